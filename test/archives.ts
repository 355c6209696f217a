import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { Header } from "tar/header";
import yazl from "yazl";

export type Packed = Record<string, string | Uint8Array | { link: string }>;

export function zipOf(files: Packed, { compress = true } = {}) {
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(files)) {
    if (path.endsWith("/")) zip.addEmptyDirectory(path);
    else if (isLink(content)) zip.addBuffer(Buffer.from(content.link), path, { mode: 0o120777 });
    else zip.addBuffer(Buffer.from(content), path, { compress });
  }
  zip.end();
  return buffer(zip.outputStream);
}

export function tarGzOf(files: Packed) {
  const blocks = Object.entries(files).flatMap(([path, content]) => {
    const body = Buffer.from(isLink(content) ? "" : content);
    const header = Buffer.alloc(512);
    const kind = isLink(content)
      ? { type: "SymbolicLink" as const, linkpath: content.link }
      : { type: "File" as const };
    new Header({ path, size: body.length, mode: 0o644, ...kind }).encode(header);
    return [header, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

/** A copy of a zip with each record of its central directory edited. */
export function withDirectory(zip: Buffer, edit: (record: Buffer) => void) {
  const copy = Buffer.from(zip);
  for (let at = copy.indexOf("PK\x01\x02"); at !== -1; at = copy.indexOf("PK\x01\x02", at + 1))
    edit(copy.subarray(at));
  return copy;
}

/** For what the zip writer refuses to write. The two texts have one length. */
export function withReplaced(zip: Buffer, from: string, to: string) {
  return Buffer.from(zip.toString("latin1").replaceAll(from, to), "latin1");
}

function isLink(content: Packed[string]): content is { link: string } {
  return typeof content === "object" && "link" in content;
}
