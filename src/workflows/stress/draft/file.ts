// Saves a drafted spec where the user can correct it, and never over a file that they have changed.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, UsageError } from "../../../errors.js";
import { specFile } from "../../../input/infer/writer.js";
import { draftMarkOf, shortHash } from "../../../input/spec/draft-mark.js";
import { decodeText } from "../../../text.js";
import { DEFAULT_FOLDER } from "../files.js";
import type { StressSetup } from "../set-up.js";

const COMMENT = `// What an input looks like, guessed from the samples. Compare it with the statement.
// The last two numbers of a call are its least and greatest value. Delete each promise that the problem does not make.`;
/** It has a line of its own, since the user is told to delete the first. */
const ORIGIN = "// Keep this line, by which stress finds the draft of these samples:";

/** The file that was drafted from one of these samples, or a new one. `isUsers`: it has been changed since. */
export function draftFileFor({ options, note }: StressSetup, samples: Buffer[]) {
  const origins = samples.map((sample) => shortHash(`${sample}`));
  for (let n = 1; ; n++) {
    const path = join(options.out ?? DEFAULT_FOLDER, n === 1 ? "input.ts" : `input-${n}.ts`);
    if (!existsSync(path)) return { path, isUsers: false };
    if (!statSync(path).isFile()) continue;
    const text = decodeText(readFileSync(path));
    if (origins.some((origin) => text.includes(origin)))
      return { path, isUsers: !draftMarkOf(text)?.isUntouched };
    if (!text.includes(ORIGIN))
      note(`${path}: is not used; if it describes this problem, pass it as --input`);
  }
}

export function saveDraft(path: string, statements: string[], samples: Buffer[]): void {
  // The longest is the least likely to be another problem's too.
  const origin = samples.reduce((a, b) => (b.length > a.length ? b : a));
  const folder = dirname(path);
  const text = specFile(`${ORIGIN} ${shortHash(`${origin}`)}\n${COMMENT}`, statements);
  try {
    mkdirSync(folder, { recursive: true });
    // --watch would take the same text for a change.
    if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
  } catch (error) {
    throw new UsageError(
      `${folder}: cannot be written to (${messageOf(error, folder)}); name a folder that can`,
    );
  }
}
