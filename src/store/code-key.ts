import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Hash, hashData, keyOf } from "./data.js";

const keys = new Map<string, Hash>();

/** A hash of our own code in these folders, so that a cached result never outlives the code that made it. */
export function codeKey(...folders: string[]): Hash {
  return keyOf(folders.map(folderKey));
}

function folderKey(folder: string): Hash {
  let key = keys.get(folder);
  if (!key) {
    const path = fileURLToPath(new URL(`../${folder}`, import.meta.url));
    const files = readdirSync(path, { recursive: true, encoding: "utf8" })
      .filter((name) => /(?<!\.d)\.([jt]s|[ch])$/.test(name))
      .sort();
    key = hashData(Buffer.concat(files.map((name) => readFileSync(join(path, name)))));
    keys.set(folder, key);
  }
  return key;
}
