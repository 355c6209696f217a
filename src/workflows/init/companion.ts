// Stores a problem that the Competitive Companion browser extension sent. All of it comes from a web page.
import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

const limit = (most: number) => z.number().min(1).max(most).nullable().catch(null);

export const SENT_PROBLEM = z.object({
  name: z.string(),
  url: z.string().catch(""),
  interactive: z.boolean().catch(false),
  /** Milliseconds. */
  timeLimit: limit(3_600_000),
  memoryLimit: limit(2 ** 20),
  tests: z.array(z.object({ input: z.string(), output: z.string() })).max(1000),
  batch: z.object({ id: z.string(), size: z.int().positive() }).nullable().catch(null),
});

export type SentProblem = z.infer<typeof SENT_PROBLEM>;

/** Letters may take four bytes each, of the 255 that a name has. */
const NAME_LETTERS = 50;
const TITLE_CHARS = 500;

/** A problem that was sent before keeps its folder as it is. Another of the same name gets a folder of its own. */
export function storeProblem(home: string, sent: SentProblem): { folder: string; isNew: boolean } {
  const words = sent.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["problem"];
  const name = [...words.join("-")].slice(0, NAME_LETTERS).join("");
  const title = `# ${`${sent.name} ${sent.url}`
    .slice(0, TITLE_CHARS)
    .replace(/[\p{C}\p{Z}]+/gu, " ")
    .trim()}`;
  for (let n = 1; ; n++) {
    const folder = join(home, n === 1 ? name : `${name}-${n}`);
    const settings = join(folder, "verdict.yaml");
    const taken = lstatSync(folder, { throwIfNoEntry: false });
    if (!taken) {
      mkdirSync(join(folder, "samples"), { recursive: true });
      for (const [at, { input, output }] of sent.tests.entries()) {
        writeFileSync(join(folder, "samples", `${at + 1}.in`), asLines(input));
        writeFileSync(join(folder, "samples", `${at + 1}.ans`), asLines(output));
      }
      writeFileSync(settings, settingsOf(sent, title));
      return { folder, isNew: true };
    }
    if (
      taken.isDirectory() &&
      existsSync(settings) &&
      readFileSync(settings, "utf8").split(/\r?\n/).includes(title)
    )
      return { folder, isNew: false };
  }
}

function settingsOf({ timeLimit, memoryLimit, interactive }: SentProblem, title: string): string {
  return [
    title,
    ...(timeLimit ? [`time-limit: ${timeLimit / 1000}`] : []),
    ...(memoryLimit ? [`memory-limit: ${Math.ceil(memoryLimit)}`] : []),
    "habits: strict # as on a contest's judge",
    ...(interactive ? ["# interactor: judge.py"] : []),
    "",
  ].join("\n");
}

function asLines(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/(?<=[^\n])$/, "\n");
}
