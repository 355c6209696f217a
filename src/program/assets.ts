// Reads the harnesses and other code that assets/ holds for builds.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { fileOf, type SourceFile } from "./source.js";

export function assetText(path: string): string {
  return readFileSync(new URL(`../../assets/${path}`, import.meta.url), "utf8");
}

/** Under its name alone, with `more` at its end. */
export function assetFile(path: string, more = ""): SourceFile {
  return fileOf(posix.basename(path), assetText(path) + more);
}

/** The texts of a folder's files, by name. */
export function assetFolder(path: string): Record<string, string> {
  const names = readdirSync(new URL(`../../assets/${path}`, import.meta.url)).sort();
  return Object.fromEntries(names.map((name) => [name, assetText(`${path}/${name}`)]));
}
