// Joins what was graded for each part of an assignment into one result, of the same shape as a single problem's.
import type { HandIn } from "../../classroom/hand-ins/read-class.js";
import { versionedHash } from "../../judge/suite/suite-hash.js";
import type { Part } from "../../problem/settings/part.js";
import { flattened, saidOf } from "../../report/model/part-rows.js";
import type { ReportedSubmission } from "../../report/model/report.js";
import { rounded } from "../../score.js";
import type { gradeProblem } from "./grade-problem.js";

type Graded = Awaited<ReturnType<typeof gradeProblem>>;
type Named = ReportedSubmission & { part: string };

const DOCUMENT = /(\.(pdf|docx?|odt|rtf|pages|pptx?|md|png|jpe?g)|(?<!\.\w+)\.txt)$/i;

/** Manual parts are left unmarked. `graded` has the same hand-ins for every part, in the same order. */
export function sumParts(name: string, parts: Part[], graded: (Graded & { part: Part | null })[]): Graded {
  const [first] = graded;
  if (!first) throw new Error("an assignment has no problem");
  const named = graded.flatMap(({ part, ...result }) => (part ? [{ ...result, part }] : []));
  const { part: _, ...alone } = first;
  if (named.length === 0) return alone;
  const most = (limit: "timeLimitMs" | "memoryLimitMiB") =>
    Math.max(...named.map(({ problem }) => problem[limit]));
  const pairs = named.flatMap(({ part: { name }, similarity }) =>
    (similarity ?? []).map((pair) => ({
      ...pair,
      matches: pair.matches.map(([a, b]): [typeof a, typeof b] => [
        flattened(name, a, "file"),
        flattened(name, b, "file"),
      ]),
    })),
  );
  return {
    problem: { name, timeLimitMs: most("timeLimitMs"), memoryLimitMiB: most("memoryLimitMiB") },
    seed: first.seed,
    suiteHash: versionedHash(
      parts,
      named.map(({ suiteHash }) => suiteHash),
    ),
    tests: named.flatMap(({ part, tests }) =>
      tests.map((test) => flattened(part.name, test, "name", "group")),
    ),
    rows: first.rows.map(({ handIn, row }, at) => {
      const rows = named.map(({ part, rows }) => asPart(rows[at]?.row ?? row, part));
      return { handIn, row: sumRows(row, rows, parts, handIn) };
    }),
    mistakes: named.flatMap(({ part, mistakes }) =>
      mistakes.map((mistake) => ({ ...mistake, part: part.name })),
    ),
    similarity: first.similarity && pairs.sort((a, b) => b.similarity - a.similarity),
  };
}

/** A problem's row in the part's points, with the part's name in front of every name. */
function asPart(row: ReportedSubmission, { name: part, points }: Part): Named {
  const scaled = (earned: number): number => (row.maxScore > 0 ? (earned * points) / row.maxScore : 0);
  const { failure, diagnosis, verdict, message } = row;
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
    doubts: saidOf(part, [...(verdict === null ? [message] : []), ...row.doubts]),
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
  const ownNotes = all(({ part, notes }) =>
    saidOf(
      part,
      notes.filter((note) => !commonNotes.includes(note)),
    ),
  );
  const cautions = all((row) => row.cautions ?? []);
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
      return { name, verdict: row?.verdict ?? null, earned: row ? earnedBy(row) : null, max: points };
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
    notes: [...commonNotes, ...ownNotes],
    cautions: cautions.length > 0 ? cautions : undefined,
    doubts: all(({ doubts }) => doubts),
  };
}
