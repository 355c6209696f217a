// Reads the files of a program that the user named by its path.
import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { codeOf, messageOf, PathError } from "../../errors.js";
import { walk } from "../../files/walk.js";
import type { SourceFile } from "../source.js";
import { folderMark } from "./made.js";

const MAX_FILES = 2000;
const MAX_BYTES = 64 * 2 ** 20;
const MAX_DEPTH = 16;

/** The files of a program that a trusted user named, as a file or a folder. Links are followed. */
export function readSourceFiles(path: string, marksFolders = false): SourceFile[] {
  const files: SourceFile[] = [];
  let bytes = 0;
  try {
    const stats = statSync(path);
    const kind = stats.isFile() ? "file" : "other";
    const alone = { kind, path: basename(path), onDisk: path, size: stats.size };
    for (const entry of stats.isDirectory() ? walk(path, { followLinks: true }) : [alone]) {
      if (entry.kind === "unreadable" && "error" in entry) throw entry.error;
      bytes += entry.size;
      if (files.length >= MAX_FILES || bytes > MAX_BYTES || entry.path.split("/").length > MAX_DEPTH) {
        throw new PathError(
          path,
          `a program may have ${MAX_FILES} files, ${MAX_BYTES / 2 ** 20} MiB and ${MAX_DEPTH} levels of folders; name the program's own file or folder`,
        );
      }
      if (entry.kind === "folder" && marksFolders) files.push(folderMark(entry.path));
      if (entry.kind === "file") files.push({ path: entry.path, bytes: readFileSync(entry.onDisk) });
    }
  } catch (error) {
    if (error instanceof PathError) throw error;
    const why = codeOf(error) === "ENOENT" ? "there is no such file or folder" : messageOf(error);
    throw new PathError(path, `${why}; check the path`);
  }
  return files;
}
