// Reads the cause and place of a C or C++ crash from standard error.

import { type Crash, framesIn } from "../../crash.js";
import type { SourceFile } from "../../source.js";

const CAUSES: Readonly<Record<string, string>> = {
  "global-buffer-overflow": "outside a global array",
  "stack-buffer-overflow": "outside a local array",
  "stack-buffer-underflow": "before the start of a local array",
  "dynamic-stack-buffer-overflow": "outside a local array",
  "heap-buffer-overflow": "outside a vector or an allocated block",
  "container-overflow": "past the end of a vector",
  "heap-use-after-free": "of memory that was already freed",
  "stack-use-after-return": "of a local variable after its function returned",
  "stack-use-after-scope": "of a local variable after its block ended",
  SEGV: "through a bad pointer or an index far out of range",
};

const OTHER_CAUSES: Readonly<Record<string, string>> = {
  "stack-overflow": "a stack overflow: too deep a recursion, or too large a local array",
  FPE: "a division by zero",
  "alloc-dealloc-mismatch":
    "memory was freed in the wrong way: malloc needs free, new needs delete, and new[] needs delete[]",
  attempting: "memory was freed twice, or was never allocated",
};

// A function's name and a file's may both hold spaces, so the two are captured together.
const FRAME = /^ +#\d+ 0x\w+ in (.+?):(\d+)(?::\d+)?$/gm;

/** The first fault that the address or undefined-behaviour sanitizer reported, or a crash that they traced. */
export function readSanitizer(stderr: string): Crash | null {
  const [leak, bytes] = /^ERROR: leak check: (\d+ bytes? \w+)[\s\S]*/m.exec(stderr) ?? [];
  if (leak)
    return {
      error: "memory leak",
      message: `a memory leak: ${bytes} allocated and never freed`,
      frames: framesIn(leak, FRAME),
    };
  const undefinedAt = /^(.+?):(\d+):\d+: runtime error: (.*)$/m.exec(stderr);
  const addressAt = /ERROR: AddressSanitizer: ([\w-]+)/.exec(stderr);
  if (undefinedAt && undefinedAt.index < (addressAt?.index ?? stderr.length)) {
    const [, file = "", line, output = ""] = undefinedAt;
    const message = output.replace(/ (of |at )?(address )?0x[\da-f]+/g, "");
    const frames = [{ file, line: Number(line) }, ...framesIn(stderr.slice(undefinedAt.index), FRAME)];
    return { error: "undefined behaviour", message, frames };
  }
  const plain = readCrash(stderr);
  if (!addressAt) return plain;
  const [, error = ""] = addressAt;
  // Later stacks tell where the memory came from.
  const [stack = ""] = stderr.slice(addressAt.index).split(/\n\n/);
  const frames = framesIn(stack, FRAME);
  if (plain) return { ...plain, frames: [...plain.frames, ...frames] };
  const access = /\bWRITE\b/.test(stack) ? "a write" : /\bREAD\b/.test(stack) ? "a read" : "an access";
  const cause = CAUSES[error];
  const message = cause ? `${access} ${cause}` : (OTHER_CAUSES[error] ?? error.replaceAll("-", " "));
  return { error, message: cause || error === "stack-overflow" ? `${message} (${error})` : message, frames };
}

/** A failed assertion or an uncaught C++ exception. */
export function readCrash(stderr: string): Crash | null {
  // A checked container wraps its message.
  const misuse = /^Error: (.+(?:\n.+)*?)\.\n\nObjects involved/m.exec(stderr)?.[1]?.replace(/\s+/g, " ");
  if (misuse) return { error: misuse.replace(/-?\d+/g, ""), message: misuse, frames: [] };
  const [, file, line, condition] =
    /(?:^|: )([^:\n]+):(\d+):.* Assertion [`'](.*)' failed\.$/m.exec(stderr) ?? [];
  if (file && condition) {
    const message = `the assertion ${condition} failed`;
    return { error: message, message, frames: [{ file, line: Number(line) }] };
  }
  const [, error, what] = /after throwing an instance of '(.+)'(?:\n\s+what\(\):\s+(.*))?/.exec(stderr) ?? [];
  return error ? { error, message: `an uncaught ${error}${what ? `: ${what}` : ""}`, frames: [] } : null;
}

const FRAME_LINE = /^( +#\d+ 0x\w+ )(.*)\n/gm;
/** A map of shadow memory follows the summary, which may name a library's file. */
const AFTERWORD = /^(SUMMARY: \w+Sanitizer|Shadow bytes around)[\s\S]*/m;
const SYSTEM = /\/(usr|libsanitizer|sysdeps|csu|compiler-rt)\//;

/** Leaves out the frames of libraries and of our harness, and names each file as the submission does. */
export function withOwnFrames(stderr: string, files: readonly SourceFile[]): string {
  const paths = files.map(({ path }) => path).sort((a, b) => b.length - a.length);
  return stderr.replace(AFTERWORD, "").replace(FRAME_LINE, (_, start: string, rest: string) => {
    const [, place = "", line] = /^(.*?)(:\d+)(:\d+)?$/.exec(rest) ?? [];
    const path = paths.find((each) => place.endsWith(`/${each}`) || place.endsWith(` ${each}`));
    if (!path || SYSTEM.test(place.slice(0, -path.length))) return "";
    return `${start}${place.slice(0, -path.length).replace(/ (\.?\/.*|\S*)$/, "")} ${path}${line}\n`;
  });
}
