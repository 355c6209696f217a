import { chmodSync, lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hashData, keyOf } from "./data.js";

const SEPARATOR = Buffer.from("/");

/** Records what a cached folder holds, so that damage shows. Links and devices are removed, unfollowed. */
export function seal(entry: string): void {
  tidy(Buffer.from(join(entry, "files")));
  const { checksum, bytes } = survey(join(entry, "files"));
  writeFileSync(join(entry, "seal"), `${checksum} ${bytes}`);
}

export function isSealed(entry: string): boolean {
  try {
    const { checksum, bytes } = survey(join(entry, "files"));
    return readFileSync(join(entry, "seal"), "utf8") === `${checksum} ${bytes}`;
  } catch {
    return false;
  }
}

/** The size that the seal states; 0 for a damaged one. */
export function sealedBytes(entry: string): number {
  try {
    return Number(readFileSync(join(entry, "seal"), "utf8").split(" ")[1]) || 0;
  } catch {
    return 0;
  }
}

// Names are bytes here, since a build may leave one that is not UTF-8.
function tidy(folder: Buffer): void {
  chmodSync(folder, 0o755);
  for (const name of readdirSync(folder, { encoding: "buffer" })) {
    const path = Buffer.concat([folder, SEPARATOR, name]);
    const stats = lstatSync(path);
    if (stats.isDirectory()) tidy(path);
    else if (stats.isFile()) chmodSync(path, stats.mode & 0o100 ? 0o755 : 0o644);
    const nameable = Buffer.from(name.toString()).equals(name);
    if (!nameable || !(stats.isDirectory() || stats.isFile())) rmSync(path, { recursive: true });
  }
}

function survey(folder: string): { checksum: string; bytes: number } {
  let bytes = 0;
  const parts = readdirSync(folder)
    .sort()
    .map((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      if (stats.isDirectory()) {
        const inner = survey(path);
        bytes += inner.bytes;
        return [name, inner.checksum];
      }
      bytes += stats.size;
      return [name, stats.mode, stats.isFile() && hashData({ path, size: stats.size })];
    });
  return { checksum: keyOf(parts), bytes };
}
