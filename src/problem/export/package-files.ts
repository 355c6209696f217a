// Makes, names and writes the files of an exported package.
import { isUtf8 } from "node:buffer";
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { stringify } from "yaml";
import { UsageError, unwritable } from "../../errors.js";
import type { SourceFile } from "../../program/source.js";
import type { Data } from "../../store/data.js";
import { decodeText } from "../../text.js";

/** A file of the package that is being written. */
export type PackageFile = [path: string, data: Data];

const VALID_NAME = /^\w[\w.-]{0,254}$/;

export function yamlFile(path: string, value: unknown): PackageFile {
  return [path, Buffer.from(stringify(value, { aliasDuplicateObjects: false, version: "1.1" }))];
}

export function textFile(path: string, lines: string[]): PackageFile {
  return [path, Buffer.from(`${lines.join("\n")}\n`)];
}

/** A program's two scripts. The format allows `run` alone, but problemtools then overlooks the program. */
export function scriptFiles(folder: string, build: string, run: string[]): PackageFile[] {
  return [
    textFile(`${folder}/build`, ["#!/bin/sh", build]),
    textFile(`${folder}/run`, ["#!/bin/sh", ...run]),
  ];
}

/** Files under a folder, each text in the format's form. */
export function filesIn(folder: string, files: SourceFile[]): PackageFile[] {
  return files.map(({ path, bytes }) => [`${folder}/${path}`, asUnixText(bytes)]);
}

/** UTF-8 with no mark, LF, and a final newline. Anything that is not text is left as it is. */
export function asUnixText(bytes: Buffer): Buffer {
  const utf16 = getBOMEncoding(bytes)?.startsWith("utf-16");
  if (!utf16 && (!isUtf8(bytes) || bytes.includes(0) || bytes.toString("latin1", 0, 4) === "%PDF"))
    return bytes;
  const text = decodeText(bytes).replace(/\r+\n/g, "\n");
  return Buffer.from(text === "" || text.endsWith("\n") ? text : `${text}\n`);
}

/** A name that the format allows. */
export function validName(name: string): string {
  return name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\w.-]/g, "_")
    .replace(/^[.-]|^$/, "_");
}

export function requireUnused(out: string): void {
  const stats = statSync(out, { throwIfNoEntry: false });
  if (stats && (!stats.isDirectory() || readdirSync(out).length > 0)) {
    throw new UsageError(`${out}: already exists; remove it, or choose another folder with --out`);
  }
}

export function writePackage(out: string, files: PackageFile[]): void {
  const seen = new Set<string>();
  for (const [path] of files) {
    if (seen.has(path))
      throw new UsageError(`${path}: two files would get this name in the package; rename one`);
    if (!path.split("/").every((name) => VALID_NAME.test(name))) {
      throw new UsageError(`${path}: a package's names may hold only letters, digits and "_.-"; rename it`);
    }
    seen.add(path);
  }
  writeFolder(out, files);
}

/** The folder appears whole or not at all. */
export function writeFolder(out: string, files: PackageFile[]): void {
  let draft: string | undefined;
  try {
    mkdirSync(dirname(resolve(out)), { recursive: true });
    draft = mkdtempSync(`${resolve(out)}.draft-`);
    for (const [path, data] of files) {
      const target = join(draft, "package", path);
      mkdirSync(dirname(target), { recursive: true });
      if (Buffer.isBuffer(data)) writeFileSync(target, data);
      else copyFileSync(data.path, target);
      if (/\/(build|run)$/.test(path)) chmodSync(target, 0o755);
    }
    renameSync(join(draft, "package"), out);
  } catch (error) {
    throw unwritable(error, out, "folder");
  } finally {
    if (draft) rmSync(draft, { recursive: true, force: true });
  }
}
