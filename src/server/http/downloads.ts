// Replies that are files: the pages' own style and scripts, and zips.

import { createReadStream, readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { ReadableStream } from "node:stream/web";
import yazl from "yazl";
import { cached } from "../../cached.js";
import type { PackageFile } from "../../problem/export/package-files.js";
import { hashData } from "../../store/data.js";
import { refuse } from "./refuse.js";

/** scripts/bundle-site.mjs makes them. */
const ASSETS = { "site.css": "text/css", "site.js": "text/javascript", "editor.js": "text/javascript" };
type Asset = keyof typeof ASSETS;

const loaded = new Map<Asset, { bytes: Buffer<ArrayBuffer>; hash: string }>();

/** The address holds a hash, so a browser keeps the file and still gets a new release's. */
export function assetUrl(name: Asset): string {
  return `/assets/${name}?${load(name).hash}`;
}

export function assetReply(name: string): Response {
  if (!Object.hasOwn(ASSETS, name)) refuse(404, "There is no such file.");
  const headers = {
    "content-type": `${ASSETS[name as Asset]}; charset=utf-8`,
    "cache-control": "max-age=31536000, immutable",
  };
  return new Response(load(name as Asset).bytes, { headers });
}

function load(name: Asset) {
  return cached(loaded, name, () => {
    const bytes = readFileSync(new URL(`../../../dist/site/${name}`, import.meta.url));
    return { bytes, hash: hashData(bytes).slice(0, 10) };
  });
}

export function zipReply(name: string, files: PackageFile[]): Response {
  const headers = {
    "content-type": "application/zip",
    "content-disposition": `attachment; filename="${name.replace(/[^\w.-]+/g, "_")}.zip"`,
  };
  return new Response(
    bodyOf(() => zipOf(files)),
    { headers },
  );
}

/**
 * Opens the stream only if the body is read, which for HEAD it is not. Node 20's `Readable.toWeb` would end the process
 * when a client leaves early.
 */
export function bodyOf(open: () => Readable): globalThis.ReadableStream {
  async function* chunks(): AsyncIterable<Uint8Array> {
    yield* open();
  }
  return ReadableStream.from(chunks()) as globalThis.ReadableStream;
}

function zipOf(files: PackageFile[]): Readable {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on("error", fail);
  let reading: Readable | undefined;
  output.once("close", () => reading?.destroy());
  for (const [path, data] of files) {
    const isScript = Buffer.isBuffer(data) && data.toString("latin1", 0, 2) === "#!";
    // Compressing would take the cores that judge.
    const options = { compress: false, mode: isScript ? 0o100755 : 0o100644 };
    zip.addReadStreamLazy(path.replace(/^([a-z]):/i, "$1_"), options, (give) => {
      if (output.destroyed) return;
      reading = Buffer.isBuffer(data) ? Readable.from(data) : createReadStream(data.path);
      give(null, reading.on("error", fail));
    });
  }
  zip.end();
  return output;
}
