import { z } from "zod";
import { bytesOf, filesSchema, pathInside, word } from "../../store/content.js";
import type { SourceFile } from "../source.js";

/** A teacher's file of unit tests, with all that it needs. Plain JSON. */
export type UnitFile = z.infer<typeof unitFileSchema>;
export const unitFileSchema = z.lazy(() =>
  z.strictObject({
    /** From the problem's folder, as the keys of `files` are. */
    path: pathInside,
    language: word,
    /** The name of one of that language's frameworks. */
    framework: word,
    /** The file itself, and its helpers, settings, data and libraries. */
    files: filesSchema,
    /** The tests that may share a process: all shown, or all secret. */
    ids: z.array(word),
    /** How the reference declares the functions that the tests name, for messages. */
    signatures: z.array(word),
    /** The functions or classes that the tests take from the reference. A submission must define them itself. */
    tested: z.array(word).optional(),
    /** The suspicions that the reference raises too, by name. Without this list, none counts. */
    allowed: z.array(word).optional(),
    /** Why its tests could not be listed. */
    fault: word.optional(),
  }),
);

export function sourcesOf(files: UnitFile["files"]): SourceFile[] {
  return Object.entries(files).map(([path, content]) => ({ path, bytes: bytesOf(content) }));
}
