// A group's `files` serve all its tests, but what a shown test is given is public.
import { posix } from "node:path";
import type { Entry } from "./entry.js";

/**
 * A shown test without those of its group's files that only secret tests name. It keeps one that the `reference`, or
 * a file that it keeps, names too.
 */
export function withoutSecretFiles(entry: Entry, group: Entry[], reference: string): Entry {
  const { files } = entry;
  if (!entry.show || !files) return entry;
  const sharing = group.filter((each) => each.files === files);
  const secret = sharing.filter(({ show }) => !show).map(givenIn);
  const kept = Object.keys(files).filter((path) => !secret.some((text) => names(text, path)));
  const readers = [givenIn(entry), reference, ...kept.map((path) => String(files[path]))];
  for (const text of readers)
    for (const path of Object.keys(files).filter((path) => !kept.includes(path) && names(text, path))) {
      kept.push(path);
      readers.push(String(files[path]));
    }
  return {
    ...entry,
    files: Object.fromEntries(Object.entries(files).filter(([path]) => kept.includes(path))),
  };
}

function givenIn({ setup, call, args = [], stdin, run }: Entry): string {
  return [setup, call, ...args, stdin, run].join("\n");
}

/** By its whole name, so that "data.txt" is not found in "big-data.txt". */
function names(text: string, path: string): boolean {
  const name = posix.basename(path).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<![\\w.-])${name}(?![\\w-]|\\.\\w)`).test(text);
}
