// Writes a source's files into its build folder.
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { JudgeError } from "../../errors.js";
import type { Language } from "../language.js";
import { fileOf, isPartOf, type SourceFile, textOf, withoutMark } from "../source.js";

/** A source saved as UTF-16, or in an encoding that its compiler refuses, becomes UTF-8. */
export function asCompilerReads(file: SourceFile, language: Language): SourceFile {
  if (!isPartOf(language, file.path)) return file;
  return language.syntax.needsUtf8?.(textOf(file)) ? fileOf(file.path, textOf(file)) : withoutMark(file);
}

/** Fills an empty folder so that the sandbox's user, who may not be ours, can work in it. */
export function writeFiles(folder: string, files: readonly SourceFile[]): void {
  for (const { path, bytes } of files) {
    const names = path.split("/");
    if (names.some((name) => ["", ".", ".."].includes(name))) {
      throw new JudgeError(`the source path ${JSON.stringify(path)} leads outside its folder`);
    }
    for (let depth = 1; depth < names.length; depth++) {
      const parent = join(folder, ...names.slice(0, depth));
      mkdirSync(parent, { recursive: true });
      chmodSync(parent, 0o777);
    }
    writeFileSync(join(folder, path), bytes);
    chmodSync(join(folder, path), 0o777);
  }
}
