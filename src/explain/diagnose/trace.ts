export interface Frame {
  file: string;
  line: number;
}

export interface Crash {
  /** Its kind alone, the same on any input: "IndexError". */
  error: string;
  /** With what the runtime said: "IndexError: list index out of range". */
  message: string;
  /** The innermost first. */
  frames: Frame[];
}

/** What a runtime printed as a program died of an uncaught error. Null if this is no trace that we know. */
export function readCrash(stderr: string): Crash | null {
  return python(stderr) ?? java(stderr) ?? rust(stderr) ?? node(stderr) ?? native(stderr);
}

/** Each match of `pattern`, which captures a file and then a line. */
export function framesIn(text: string, pattern: RegExp): Frame[] {
  return [...text.matchAll(pattern)].map(([, file = "", line]) => ({ file, line: Number(line) }));
}

function python(stderr: string): Crash | null {
  // Of chained exceptions, the last is the one that was not caught.
  const trace = stderr.slice(Math.max(0, stderr.lastIndexOf("Traceback (most recent call last):")));
  const frames = framesIn(trace, /^ {2}File "(.+)", line (\d+)/gm).reverse();
  const [message, error] =
    /^([\w.]+)(?:: .*)?$/m.exec(trace.slice(trace.lastIndexOf('\n  File "') + 1)) ?? [];
  return frames.length > 0 && message && error ? { error, message, frames } : null;
}

function java(stderr: string): Crash | null {
  const heads = [
    ...stderr.matchAll(/^(?:Exception in thread ".*?" |Caused by: )(?:[\w$]+\.)*(([\w$]+).*)$/gm),
  ];
  const root = heads.at(-1);
  if (!root) return null;
  const frames = framesIn(stderr.slice(root.index), /^\s+at (?!java\.|jdk\.)[^(\n]+\((.+\.java):(\d+)\)$/gm);
  return { error: root[2] ?? "", message: root[1] ?? "", frames };
}

function rust(stderr: string): Crash | null {
  // Before Rust 1.73 the message came first, in quotes.
  const match = /^thread '.*panicked at (?:'(.*)', )?(.+?):(\d+):\d+(?::\n(.*))?$/m.exec(stderr);
  if (!match) return null;
  const [, before, file = "", line, after] = match;
  const message = before ?? after ?? "a panic";
  return { error: message.replace(/:.*|\d+/g, ""), message, frames: [{ file, line: Number(line) }] };
}

function node(stderr: string): Crash | null {
  const [message, error] = /^(\w*(?:Error|Exception))\b.*$(?=(?:\n.*){0,20}?\n {4}at )/m.exec(stderr) ?? [];
  if (!message || !error) return null;
  const frames = framesIn(stderr, /^ {4}at (?:.*? \()?(?:file:\/\/)?(.+?):(\d+):\d+\)?(?: \{)?$/gm);
  return { error, message, frames };
}

function native(stderr: string): Crash | null {
  const [, file, line, condition] =
    /(?:^|: )([^:\n]+):(\d+):.* Assertion [`'](.*)' failed\.$/m.exec(stderr) ?? [];
  if (file && condition) {
    const message = `the assertion ${condition} failed`;
    return { error: message, message, frames: [{ file, line: Number(line) }] };
  }
  const [, error, what] = /after throwing an instance of '(.+)'(?:\n\s+what\(\):\s+(.*))?/.exec(stderr) ?? [];
  return error ? { error, message: `an uncaught ${error}${what ? `: ${what}` : ""}`, frames: [] } : null;
}
