// Makes mutants: copies of the reference with one small change each.

import { isUtf8 } from "node:buffer";
import { CompileError } from "../../judge/cached-outcomes.js";
import type { Judge } from "../../judge/judge.js";
import type { Suite } from "../../judge/types.js";
import type { Language } from "../../program/language.js";
import { isSourceOf, type Source, type SourceFile } from "../../program/source.js";
import { hashData } from "../../store/data.js";
import { truncated } from "../../text.js";
import { searchTests } from "../search/search.js";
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
  return chosen.map(({ candidate }) => mutantOf(source, candidate, all));
}

/** Runs it from the smallest test up, until one fails or `ms` have passed. */
export async function runMutant(judge: Judge, { rules, tests }: Suite, source: Source, ms = Infinity) {
  const bySize = tests.toSorted((a, b) => a.input.size - b.input.size);
  const subject = { judge, rules, source };
  const budget = { ms, leastTries: 0 };
  try {
    const { found, outOfTime } = await searchTests(
      subject,
      bySize,
      ({ verdict }) => verdict !== "AC",
      budget,
    );
    if (found) return found.outcome.verdict === "CE" ? "not compiled" : "caught";
    return outOfTime ? "out of time" : "passed";
  } catch (error) {
    if (error instanceof CompileError) return "not compiled";
    throw error;
  }
}

function mutantOf(source: Source, candidate: Candidate, all: Candidate[]): Mutant {
  const { file, text, encoding, start, end, replacement } = candidate;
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
    constants: constantsNear(candidate, all),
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
