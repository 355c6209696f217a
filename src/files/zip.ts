// Lists and reads the entries of a zip archive.
import { isUtf8 } from "node:buffer";
import { text } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { type Archive, asRefusal, type Entry, entryPath, Refusal, type Tally } from "./archive-entry.js";

const UTF8_FLAG = 0x800;
const TYPE_BITS = 0o170000;
const LINK_TYPE = 0o120000;
const MOST_LINK_BYTES = 4096;

/** Reads the zip's directory alone: an entry is inflated only when it is asked for. */
export async function openZip(path: string, count: Tally): Promise<Archive> {
  const zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false });
  try {
    count(zip.entryCount, 0);
    const entries: Entry[] = [];
    for await (const stored of zip.eachEntry()) {
      // yauzl fails an entry that outgrows the size that it states.
      count(0, stored.uncompressedSize);
      entries.push(await entryOf(zip, stored));
    }
    return { entries: entries.filter((entry) => entry.path !== ""), close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw error;
  }
}

async function entryOf(zip: yauzl.ZipFile, stored: yauzl.Entry): Promise<Entry> {
  if (stored.isEncrypted()) throw new Refusal("is encrypted; pack it again without a password");
  // macOS and Info-ZIP write UTF-8 names without setting the flag that says so.
  const flags = isUtf8(stored.fileNameRaw) ? UTF8_FLAG : stored.generalPurposeBitFlag;
  const name = yauzl.getFileNameLowLevel(flags, stored.fileNameRaw, stored.extraFields, false);
  const path = entryPath(name);
  if (name.endsWith("/")) return { kind: "folder", path };

  const mode = stored.externalFileAttributes >>> 16;
  const size = stored.uncompressedSize;
  const chunks = (): AsyncIterable<Buffer> => inflate(zip, stored);
  if ((mode & TYPE_BITS) === LINK_TYPE && size <= MOST_LINK_BYTES) {
    return { kind: "link", path, target: await text(chunks()) };
  }
  return { kind: "file", path, size, executable: (mode & 0o100) !== 0, chunks };
}

async function* inflate(zip: yauzl.ZipFile, stored: yauzl.Entry): AsyncIterable<Buffer> {
  if (!stored.canDecodeFileData()) {
    throw new Refusal("uses a compression method other than Deflate; pack it again as an ordinary zip");
  }
  try {
    // yauzl leaves the checksum to its caller, and a flipped bit in a source must not become a verdict.
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(stored)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== stored.crc32) throw new Error("a checksum is wrong");
  } catch (error) {
    throw asRefusal(error);
  }
}
