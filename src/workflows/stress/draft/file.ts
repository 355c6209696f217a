// Saves a drafted spec where the user can correct it, and never over a file that they have changed.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, UsageError } from "../../../errors.js";
import { specFile } from "../../../input/infer/writer.js";
import { draftMarkOf, shortHash } from "../../../input/spec/draft-mark.js";
import { decodeText } from "../../../text.js";
import { DEFAULT_FOLDER } from "../files.js";

const COMMENT = `// What an input looks like, guessed from the samples. Compare it with the statement.
// The last two numbers of a call are its least and greatest value. Delete each promise that the problem does not make.`;

/** `isUsers`: it was drafted from one of these samples and has been changed since, so it is the one to use. */
export function draftFileFor(out: string | undefined, samples: Buffer[]): { path: string; isUsers: boolean } {
  const origins = samples.map((sample) => shortHash(`${sample}`));
  for (let n = 1; ; n++) {
    const path = join(out ?? DEFAULT_FOLDER, n === 1 ? "input.ts" : `input-${n}.ts`);
    if (!existsSync(path)) return { path, isUsers: false };
    const mark = statSync(path).isFile() ? draftMarkOf(decodeText(readFileSync(path))) : null;
    if (mark && (mark.isUntouched || origins.includes(mark.origin)))
      return { path, isUsers: !mark.isUntouched };
  }
}

export function saveDraft(path: string, statements: string[], samples: Buffer[]): void {
  // The longest is the least likely to be another problem's too.
  const origin = samples.reduce((a, b) => (b.length > a.length ? b : a));
  const [folder, text] = [dirname(path), specFile(COMMENT, statements, `${origin}`)];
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
