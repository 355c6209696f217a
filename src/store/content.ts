import { isUtf8 } from "node:buffer";
import { z } from "zod";

export const word = z.string().refine((text) => !text.includes("\0"), "holds a zero byte");
export const pathInside = word.refine(
  (path) => path.split(/[/\\]/).every((part) => !["", ".", ".."].includes(part)),
  "leads outside its folder",
);

/** A file's bytes inside JSON: readable where they are text. */
export const contentSchema = z.union([z.string(), z.object({ base64: z.string() })]);
export type Content = z.infer<typeof contentSchema>;

export const filesSchema = z.record(pathInside, contentSchema);

export const sourceFiles = z
  .array(z.object({ path: pathInside, bytes: z.custom<Buffer>(Buffer.isBuffer) }))
  .max(10_000);

/** Such files are held in memory. */
export const LARGEST_FILE_MIB = 32;

export function contentOf(bytes: Buffer): Content {
  return isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString("base64") };
}

export function bytesOf(content: Content): Buffer {
  return typeof content === "string" ? Buffer.from(content) : Buffer.from(content.base64, "base64");
}
