// Makes mutants: copies of the reference with one small change each.

import { isUtf8 } from "node:buffer";
import type { Language } from "../../program/language.js";
import { isSourceOf, type Source, type SourceFile } from "../../program/source.js";
import { hashData } from "../../store/data.js";
import { truncated } from "../../text.js";
import { type Change, changesTo } from "./changes.js";

/** A program with one small change. */
export interface Mutant {
  source: Source;
  /** Within the program. */
  file: string;
  line: number;
  /** The line as it was, and as it is: "i < n" and "i <= n". */
  before: string;
  after: string;
  /** The constants that stand nearest to the change. It often shows only on an input that holds one. */
  constants: bigint[];
}

interface Candidate extends Change {
  file: SourceFile;
  text: string;
  encoding: BufferEncoding;
}

/** How much of its line is shown on each side of a change. */
const CONTEXT = 24;
const CONSTANTS = 2;

/** At most `most` mutants, in source order, and the same every time. Each kind of change gets an equal share. */
export async function mutantsOf(language: Language, source: Source, most: number): Promise<Mutant[]> {
  let all: Candidate[] = [];
  for (const file of source.files.filter(({ path }) => isSourceOf(language, path))) {
    const encoding = isUtf8(file.bytes) ? "utf8" : "latin1";
    const text = file.bytes.toString(encoding);
    const changes = (await changesTo(language, text)) ?? [];
    all = all.concat(changes.map((change) => ({ ...change, file, text, encoding })));
  }
  const taken = new Map<Change["kind"], number>();
  const chosen = all
    .map((candidate, index) => ({ candidate, index, lot: hashData(Buffer.from(String(index))) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .map((each) => {
      const round = taken.get(each.candidate.kind) ?? 0;
      taken.set(each.candidate.kind, round + 1);
      return { ...each, round };
    })
    .sort((a, b) => a.round - b.round)
    .slice(0, most)
    .sort((a, b) => a.index - b.index);
  return chosen.map(({ candidate }) => ({
    ...mutantOf(source, candidate),
    constants: constantsNear(candidate, all),
  }));
}

function mutantOf(
  source: Source,
  { file, text, encoding, start, end, replacement }: Candidate,
): Omit<Mutant, "constants"> {
  const [head, tail] = [text.slice(0, start), text.slice(end)];
  const bytes = Buffer.from(head + replacement + tail, encoding);
  const lines = head.split(/\r\n?|\n/);
  const before = (lines.at(-1) ?? "").trimStart();
  const after = (/.*/.exec(tail)?.[0] ?? "").trimEnd();
  const shown = (middle: string): string =>
    (before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before) +
    middle.replace(/\s+/g, " ") +
    truncated(after, CONTEXT);
  return {
    source: { ...source, files: source.files.map((each) => (each === file ? { ...file, bytes } : each)) },
    file: file.path,
    line: lines.length,
    before: shown(text.slice(start, end)),
    after: shown(replacement),
  };
}

/** Random inputs hold 0, 1 and 2 anyway. */
function constantsNear(change: Candidate, all: Candidate[]): bigint[] {
  const nearestFirst = all
    .filter(({ kind, file }) => kind === "constant" && file === change.file)
    .sort((a, b) => Math.abs(a.start - change.start) - Math.abs(b.start - change.start))
    .map(({ text, start, end }) =>
      BigInt(/[\d_']+/.exec(text.slice(start, end))?.[0].replace(/[_']/g, "") ?? 0),
    );
  return [...new Set(nearestFirst)].filter((value) => value > 2n).slice(0, CONSTANTS);
}
