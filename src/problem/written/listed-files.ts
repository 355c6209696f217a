// Reads an entry's `files` where they are paths or globs in the problem's folder. Each keeps its path.

import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import picomatch from "picomatch";
import { type FolderEntry, walk } from "../../files/walk.js";
import { type Content, contentOf, LARGEST_FILE_MIB } from "../../store/content.js";
import { readVerdictYaml } from "../settings/verdict-yaml.js";
import type { YamlReader } from "./yaml-reader.js";

const MOST_FILES = 5000;
/** No wildcard leads into these, nor into the starter or the reference. */
const PRIVATE = /^(submissions|verdict-out|(tests|verdict|problem)\.ya?ml)$|(^|\/)(\.git|node_modules)$/i;

/** A folder stands for all that it holds. */
export function readListedFiles(yaml: YamlReader, node: unknown): Record<string, Content> {
  const folder = dirname(yaml.path);
  const { ref, starter } = readVerdictYaml(folder).settings;
  const others = [ref, starter].flatMap((path) => (path ? resolve(path) : []));
  const files = new Map<string, Content>();
  let bytes = 0;
  for (const item of yaml.list(node) ?? [node]) {
    const given = yaml.text(item, "a file's path");
    const glob = given.replaceAll("\\", "/").replace(/^\.\/|\/$/g, "");
    if (glob.split("/").some((part) => ["", ".", ".."].includes(part)))
      yaml.fail(item, `"${given}" is outside the problem's folder; write a path such as tests/hidden.py`);
    const { base } = picomatch.scan(glob);
    const isMatch = picomatch([glob, `${glob}/**`], { dot: true });
    const isNamed = (path: string): boolean => `${path}/`.startsWith(`${glob}/`);
    const skip = ({ path, junk }: FolderEntry): boolean => {
      if (`${glob}/`.startsWith(`${path}/`)) return false;
      const isOnTheWay = base === "" || path.startsWith(`${base}/`) || isNamed(path);
      return !isOnTheWay || junk === "system" || PRIVATE.test(path) || others.includes(resolve(folder, path));
    };
    const found = [...walk(folder, { followLinks: true, skip })].filter(
      ({ kind, path }) => kind === "file" && (isNamed(path) || isMatch(path)),
    );
    if (found.length === 0)
      yaml.fail(item, `no file matches ${given}; give its path from the problem's folder`);
    for (const { path, onDisk, size } of found) {
      bytes += size;
      if (bytes > LARGEST_FILE_MIB * 2 ** 20 || files.size === MOST_FILES)
        yaml.fail(
          item,
          `these are over ${MOST_FILES} files or ${LARGEST_FILE_MIB} MiB, with ${path}; name fewer`,
        );
      files.set(path, contentOf(readFileSync(onDisk)));
      yaml.named.add(resolve(folder, path));
    }
  }
  return Object.fromEntries(files);
}
