// Reads a large output a piece at a time, in constant memory.
import { JudgeError } from "../errors.js";
import { type Data, readPart, sizeOf } from "../store/data.js";

/** Small enough for two to stay in the processor's cache. */
export const WINDOW_BYTES = 128 * 1024;
export const NEWLINE = 0x0a;

/** The package format's six: space, tab, line feed, vertical tab, form feed and carriage return. */
export function isSpace(byte: number): boolean {
  return byte <= 0x20 && (byte === 0x20 || (byte >= 0x09 && byte <= 0x0d));
}

/** Reads an output of any size by position, holding one part of it at a time. */
export class Window {
  readonly size: number;
  /** The part now held, and the position of its first byte. */
  bytes: Buffer;
  base = 0;
  readonly #data: Data;
  readonly #buffer: Buffer;

  constructor(data: Data) {
    this.#data = data;
    this.size = sizeOf(data);
    this.#buffer = Buffer.isBuffer(data) ? data : Buffer.allocUnsafe(Math.min(WINDOW_BYTES, data.size));
    this.bytes = Buffer.isBuffer(data) ? data : this.#buffer.subarray(0, 0);
  }

  /** Makes `bytes` hold this position, unless it is the end, and returns its index there. */
  seek(position: number): number {
    const index = position - this.base;
    if (position >= this.size || (index >= 0 && index < this.bytes.length)) return index;
    this.bytes = readPart(this.#data, position, WINDOW_BYTES, this.#buffer);
    if (this.bytes.length === 0) throw new JudgeError("an output was cut short while it was being compared");
    this.base = position;
    return 0;
  }

  /** -1 past the end. */
  byteAt(position: number): number {
    const index = this.seek(position);
    return this.bytes[index] ?? -1;
  }

  skipSpace(from: number): number {
    let position = from;
    while (position < this.size && isSpace(this.byteAt(position))) position++;
    return position;
  }

  skipToken(from: number): number {
    let position = from;
    while (position < this.size && !isSpace(this.byteAt(position))) position++;
    return position;
  }

  /** A few bytes, one character each. */
  latin1(start: number, end: number): string {
    let text = "";
    while (start + text.length < end) {
      const index = this.seek(start + text.length);
      text += this.bytes.toString("latin1", index, index + end - start - text.length);
    }
    return text;
  }
}
