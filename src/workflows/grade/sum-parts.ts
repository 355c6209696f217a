// Joins what was graded for each part of an assignment into one result, of the same shape as a single problem's.

import type { HandIn } from "../../classroom/hand-ins/read-class.js";
import type { SimilarPair } from "../../classroom/schema.js";
import { versionedHash } from "../../judge/suite/suite-hash.js";
import type { Part } from "../../problem/settings/part.js";
import { flattened, saidOf } from "../../report/model/part-rows.js";
import type { Report, ReportedSubmission } from "../../report/model/report.js";
import { rounded } from "../../score.js";

type Graded = { part: Part | null; report: Report };
type Named = ReportedSubmission & { part: string };

const DOCUMENT = /(\.(pdf|docx?|odt|rtf|pages|pptx?|md|png|jpe?g)|(?<!\.\w+)\.txt)$/i;

/** Manual parts are left unmarked. Each report has a row for each of the hand-ins, in their order. */
export function sumParts(name: string, parts: Part[], graded: Graded[], handIns: HandIn[]): Report {
  const first = graded[0]?.report;
  if (!first) throw new Error("an assignment has no problem");
  const named = graded.flatMap(({ part, report }) => (part ? [{ ...report, part }] : []));
  if (named.length === 0) return first;
  const most = (limit: "timeLimitMs" | "memoryLimitMiB") =>
    Math.max(...named.map(({ problem }) => problem[limit]));
  const pairs = named.flatMap(({ part, similarity }) => (similarity ?? []).map((pair) => pairIn(part, pair)));
  const hashes = named.map(({ suiteHash }) => suiteHash);
  return {
    ...first,
    problem: { name, timeLimitMs: most("timeLimitMs"), memoryLimitMiB: most("memoryLimitMiB") },
    suiteHash: versionedHash(parts, hashes),
    course: { ...first.course, title: name },
    tests: named.flatMap(({ part, tests }) =>
      tests.map((test) => flattened(part.name, test, "name", "group")),
    ),
    submissions: first.submissions.map((row, at) => {
      const rows = named.map(({ part, submissions }) => asPart(submissions[at] ?? row, part));
      return sumRows(row, rows, parts, handIns[at] as HandIn);
    }),
    mistakes: named.flatMap(({ part, mistakes }) =>
      mistakes.map((mistake) => ({ ...mistake, part: part.name })),
    ),
    similarity: first.similarity && pairs.sort((a, b) => b.similarity - a.similarity),
  };
}

function pairIn({ name }: Part, pair: SimilarPair): SimilarPair {
  const inPart = (range: SimilarPair["matches"][0][0]) => flattened(name, range, "file");
  return { ...pair, matches: pair.matches.map(([a, b]) => [inPart(a), inPart(b)]) };
}

/** A problem's row in the part's points, with the part's name in front of every name. */
function asPart(row: ReportedSubmission, { name: part, points }: Part): Named {
  const scaled = (earned: number): number => (row.maxScore > 0 ? (earned * points) / row.maxScore : 0);
  const { failure, diagnosis } = row;
  const location = diagnosis?.location ?? null;
  return {
    ...row,
    part,
    earned: row.earned === null ? null : rounded(scaled(row.earned)),
    groups: row.groups.map((group) => ({
      ...flattened(part, group, "name"),
      earned: scaled(group.earned),
      max: scaled(group.max),
    })),
    results: row.results.map((result) => flattened(part, result, "test")),
    failure: failure && flattened(part, failure, "test"),
    failures: row.failures?.map((each) => flattened(part, each, "test")),
    diagnosis: diagnosis && { ...diagnosis, location: location && flattened(part, location, "file") },
    sources: row.sources.map((source) => flattened(part, source, "name")),
    cautions: saidOf(part, row.cautions),
  };
}

function sumRows(
  base: ReportedSubmission,
  rows: Named[],
  parts: Part[],
  { notes: commonNotes, fileNames }: HandIn,
): ReportedSubmission {
  const failed = rows.filter(({ verdict }) => verdict !== "AC");
  const judged =
    failed.find(({ verdict }) => verdict === "JE") ?? failed.find(({ verdict }) => verdict !== null);
  const hasProgram = rows.some(({ verdict }) => verdict !== null);
  // A report alone earns the marks that are given by hand. Other files may hold a program that we could not find.
  const isReport =
    parts.some(({ manual }) => manual) &&
    fileNames.length > 0 &&
    fileNames.every((name) => DOCUMENT.test(name));
  const earnedBy = (row: Named): number | null => (row.verdict === null ? 0 : row.earned);
  const all = <Item>(pick: (row: Named) => Item[]): Item[] => rows.flatMap(pick);
  const isOwn = (note: string): boolean => !commonNotes.includes(note);
  const ifAny = (texts: string[]) => (texts.length > 0 ? texts : undefined);
  const { counterexample = null, diagnosis = null, failure = null, compilerOutput = null } = judged ?? {};
  return {
    ...base,
    ...{ counterexample, diagnosis, failure, compilerOutput, timeLimitMs: undefined },
    language: rows.find(({ language }) => language !== null)?.language ?? null,
    verdict: hasProgram ? (judged?.verdict ?? (failed.length > 0 ? "WA" : "AC")) : null,
    earned:
      (hasProgram || isReport) && judged?.verdict !== "JE"
        ? rows.reduce((sum, row) => sum + (earnedBy(row) ?? 0), 0)
        : null,
    maxScore: rounded(parts.reduce((sum, { points }) => sum + points, 0)),
    parts: parts.map(({ name, points }) => {
      const row = rows.find(({ part }) => part === name);
      if (!row) return { name, verdict: null, earned: null, max: points };
      const [notes, doubts] = [row.notes.filter(isOwn), row.doubts].map(ifAny);
      return { name, verdict: row.verdict, earned: earnedBy(row), max: points, notes, doubts };
    }),
    partFailures: failed.map(
      ({ part, verdict, message, failure, counterexample, diagnosis, compilerOutput }) => {
        return { part, verdict, message, failure, counterexample, diagnosis, compilerOutput };
      },
    ),
    message:
      failed.map(({ part, message }) => `${part}: ${message.replace(/\.$/, "")}`).join(". ") ||
      "Passed the tests of every part",
    groups: all(({ groups }) => groups),
    results: all(({ results }) => results),
    failures: all(({ failures }) => failures ?? []),
    sources: all(({ sources }) => sources),
    notes: [...commonNotes, ...all(({ part, notes }) => saidOf(part, notes.filter(isOwn)))],
    cautions: ifAny(all((row) => row.cautions ?? [])),
    doubts: all(({ part, verdict, message, doubts }) =>
      saidOf(part, verdict ? doubts : [message, ...doubts]),
    ),
  };
}
