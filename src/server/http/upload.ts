// Reads the files of a submission from a request, within limits of size, time and memory.

import type { IncomingMessage } from "node:http";
import busboy from "busboy";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { ifPossible } from "../../errors.js";
import { entryPath } from "../../files/archive-entry.js";
import type { SourceFile } from "../../program/source.js";
import { MOST_SILENCE_MS } from "./guards.js";
import { refuse } from "./refuse.js";

export const MOST_UPLOAD_MIB = 16;
const MOST_BYTES = MOST_UPLOAD_MIB * 2 ** 20;
const MOST_FILES = 200;
/** For all uploads under way. A small one always has room, so large ones cannot shut a class out. */
const HELD = { mostBytes: 64 * 2 ** 20, smallBytes: 256 * 1024 };

const TOO_LARGE = `A submission may have ${MOST_UPLOAD_MIB} MiB. Leave out build output and libraries.`;
const HOW = 'Send multipart/form-data, with one "file" field for each file or for a zip.';

export class Uploads {
  readonly #open = new Set<{ bytes: number }>();

  async read(request: IncomingMessage): Promise<SourceFile[]> {
    if (Number(request.headers["content-length"]) > MOST_BYTES) refuse(413, TOO_LARGE);
    const upload = { bytes: 0 };
    this.#open.add(upload);
    const hasRoom = (bytes: number): boolean => {
      upload.bytes = bytes;
      return (
        bytes <= HELD.smallBytes ||
        [...this.#open].reduce((sum, each) => sum + each.bytes, 0) <= HELD.mostBytes
      );
    };
    return checked(await receive(request, hasRoom).finally(() => this.#open.delete(upload)));
  }
}

function receive(request: IncomingMessage, hasRoom: (bytes: number) => boolean) {
  const settings = { preservePath: true, defParamCharset: "utf8", limits: { parts: MOST_FILES + 1 } };
  const parser = ifPossible(() => busboy({ headers: request.headers, ...settings })) ?? refuse(400, HOW);
  const files: { name: string; chunks: Buffer[] }[] = [];
  let silence: NodeJS.Timeout | undefined;
  return new Promise<typeof files>((resolve, reject) => {
    const fail = (status: ContentfulStatusCode, message: string): void => {
      // The rest is read and dropped, or the client would see a broken connection and not our reply.
      request.unpipe(parser).off("data", count).resume();
      files.length = 0;
      reject(new HTTPException(status, { message }));
    };
    let bytes = 0;
    const count = (chunk: Buffer): void => {
      silence?.refresh();
      bytes += chunk.length;
      if (bytes > MOST_BYTES) fail(413, TOO_LARGE);
      else if (!hasRoom(bytes)) fail(503, "Too many large uploads are under way. Try again in a moment.");
    };
    const cutShort = () =>
      fail(400, `The upload was cut short or malformed, and nothing was submitted. ${HOW}`);
    silence = setTimeout(
      () => fail(408, "The upload stalled, and nothing was submitted. Try again."),
      MOST_SILENCE_MS,
    );
    parser.on("file", (field, stream, { filename = "" }) => {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => chunks.push(chunk)).on("error", cutShort);
      if (field === "file") files.push({ name: filename, chunks });
      else fail(400, HOW);
    });
    parser.on("field", (field) => field === "file" && fail(400, `A file came with no name. ${HOW}`));
    parser.on("partsLimit", () =>
      fail(413, `A submission may have ${MOST_FILES} files. Send more as a zip.`),
    );
    parser.on("error", cutShort).on("close", () => resolve(files));
    request.on("error", cutShort).on("data", count).pipe(parser);
  }).finally(() => clearTimeout(silence));
}

function checked(received: { name: string; chunks: Buffer[] }[]): SourceFile[] {
  if (received.length === 0) refuse(400, `No file came. ${HOW}`);
  const paths = new Set<string>();
  return received.map(({ name, chunks }) => {
    const path = ifPossible(() => entryPath(name));
    const quoted = JSON.stringify(name.slice(0, 100));
    if (!path)
      refuse(400, `The name ${quoted} is empty, too long, or leads out of its folder. Rename the file.`);
    if (paths.has(path)) refuse(400, `Two files are called ${quoted}. Send their folders as a zip.`);
    paths.add(path);
    return { path, bytes: Buffer.concat(chunks) };
  });
}
