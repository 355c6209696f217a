import { basename } from "node:path";
import type { SourceFile } from "./source.js";

/** The uncaught error that ended a program. */
export interface Crash {
  /** Its kind alone, the same on any input: "IndexError". */
  error: string;
  /** With what the runtime said: "IndexError: list index out of range". */
  message: string;
  /** The innermost first. */
  frames: Place[];
}

type Place = { file: string; line: number };

/** Each match of `pattern`, which captures a file and then a line. */
export function framesIn(text: string, pattern: RegExp): Place[] {
  return [...text.matchAll(pattern)].map(([, file = "", line]) => ({ file, line: Number(line) }));
}

/** The innermost frame that is in one of these files, under that file's own name. */
export function ownPlace(frames: Place[], files: readonly SourceFile[]): Place | null {
  for (const { file, line } of frames) {
    const own = ownFile(file, files);
    if (own !== undefined) return { file: own, line };
  }
  return null;
}

/** Which of the submission's files a frame is in, if any: most frames are the library's. */
function ownFile(path: string, files: readonly SourceFile[]): string | undefined {
  if (/^(node:|<)|\/(lib|include|rustc)\/(python|pypy|c\+\+|[\da-f]{40})/.test(path)) return undefined;
  const paths = files.map((file) => file.path);
  const endsIn = (name: string): boolean => ["/", " "].some((before) => `/${path}`.endsWith(before + name));
  return paths.find(endsIn) ?? paths.find((own) => endsIn(basename(own)));
}
