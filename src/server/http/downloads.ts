// Replies that are files: the pages' own style and scripts, and zips.

import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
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
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  zip.on("error", (error) => output.destroy(error));
  for (const [path, data] of files) {
    // Compressing would take the cores that judge.
    const isScript = Buffer.isBuffer(data) && data.toString("latin1", 0, 2) === "#!";
    const options = { compress: false, mode: isScript ? 0o100755 : 0o100644 };
    const inZip = path.replace(/^([a-z]):/i, "$1_");
    if (Buffer.isBuffer(data)) zip.addBuffer(data, inZip, options);
    else zip.addFile(data.path, inZip, options);
  }
  zip.end();
  const headers = {
    "content-type": "application/zip",
    "content-disposition": `attachment; filename="${name.replace(/[^\w.-]+/g, "_")}.zip"`,
  };
  return new Response(Readable.toWeb(output) as ReadableStream, { headers });
}
