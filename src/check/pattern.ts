// The `pattern` setting: takes from an output what a regular expression captures.
import { isUtf8 } from "node:buffer";
import { type Context, createContext, Script } from "node:vm";
import { JudgeError, messageOf, UsageError } from "../errors.js";
import type { Span } from "./mismatch.js";

const TIMEOUT_MS = 3000;

const CALL_WORK = new Script("work()");
let context: Context | undefined;

/** What a pattern's groups capture at each of its matches, one a line; the whole match, if it has no groups. */
export function capture(output: Buffer, pattern: string, caseSensitive: boolean) {
  const regex = compile(pattern, caseSensitive);
  // Either decoding loses nothing, so captures are still compared as bytes.
  const encoding = isUtf8(output) ? "utf8" : "latin1";
  const text = output.toString(encoding);
  const parts: string[] = [];
  const starts: number[] = [];
  withTimeout(pattern, () => {
    for (const { indices = [] } of text.matchAll(regex)) {
      for (const range of indices.length > 1 ? indices.slice(1) : indices) {
        if (!range || range[0] === range[1]) continue;
        parts.push(text.slice(...range));
        starts.push(range[0]);
      }
    }
  });

  /** Where a part of `bytes` is in the output. */
  const locate = ({ start, end }: Span): Span => {
    let offset = start;
    for (const [index, part] of parts.entries()) {
      const length = Buffer.byteLength(part, encoding) + 1;
      if (offset < length) {
        const position = Buffer.byteLength(text.slice(0, starts[index]), encoding) + offset;
        return { start: position, end: Math.min(position + end - start, output.length) };
      }
      offset -= length;
    }
    return { start: output.length, end: output.length };
  };
  return { bytes: Buffer.from(parts.length > 0 ? `${parts.join("\n")}\n` : "", encoding), locate };
}

function compile(pattern: string, caseSensitive: boolean): RegExp {
  try {
    return new RegExp(pattern, caseSensitive ? "dgm" : "dgmi");
  } catch (error) {
    throw new UsageError(`pattern: ${messageOf(error)}; write it as a JavaScript regular expression`);
  }
}

/** A pattern such as (a+)+$ can backtrack for years, and only a script's timeout can interrupt a match. */
function withTimeout(pattern: string, work: () => void): void {
  context ??= createContext();
  context.work = work;
  try {
    CALL_WORK.runInContext(context, { timeout: TIMEOUT_MS });
  } catch {
    throw new JudgeError(
      `the pattern /${pattern}/ takes too long on this output; start it with a fixed word, and put no repeat inside a repeat`,
    );
  } finally {
    context.work = null;
  }
}
