// Finds pairs of submissions that may have been copied.

import { groupBy } from "../../group-by.js";
import { listingAt } from "../../program/languages/python/notebook.js";
import type { Source, SourceFile } from "../../program/source.js";
import type { SimilarPair } from "../schema.js";
import { type Fingerprint, fingerprintsOf } from "./fingerprints.js";

type LineRange = Omit<Fingerprint, "hash">;

interface Program {
  id: string;
  source: Source;
}

/** Code that more programs than this, or half of the class, share is the usual solution and not a copy. */
const MOST_SHARERS = 50;
/** A small class says little about what is rare, so it is weighed as one of this size. */
const LEAST_CLASS = 30;
const LEAST_SIMILARITY = 0.7;
/** About this many fingerprints that nobody else has, or more of those that a few have. */
const LEAST_EVIDENCE = 18;
/** Twenty copies of one program make 190 pairs, so only a few are listed for each. */
const PAIRS_EACH = 3;

/**
 * The pairs of programs that share code which is rare in the class, most alike first. Short programs are alike
 * by chance, so a fingerprint weighs by its rarity, and a pair needs both a high share and enough weight.
 */
export function findSimilar(programs: Program[], starter: SourceFile[]): SimilarPair[] {
  const code = starter.map((file) => listingAt(file) ?? file);
  // A team's members have the very same source, and count once.
  const distinct = [...new Map(programs.map((program) => [program.source, program])).values()];
  const given = new Set(
    [...new Set(distinct.map(({ source }) => source.language))].flatMap((language) =>
      fingerprintsOf(code, language, { every: true }).map(({ hash }) => hash),
    ),
  );
  const printsOf = ({ source }: Program): Fingerprint[] =>
    fingerprintsOf(source.files, source.language).filter(({ hash }) => !given.has(hash));

  const ranked = rankPairs(distinct.map((each) => [...new Set(printsOf(each).map(({ hash }) => hash))]));
  const listed = new Map<Program, number>();
  return ranked.flatMap(({ first, second, similarity }): SimilarPair[] => {
    const [a, b] = [distinct[first], distinct[second]];
    if (!a || !b || [a, b].every((program) => (listed.get(program) ?? 0) >= PAIRS_EACH)) return [];
    for (const program of [a, b]) listed.set(program, (listed.get(program) ?? 0) + 1);
    return [{ ids: [a.id, b.id], similarity, matches: matchesOf(printsOf(a), printsOf(b)) }];
  });
}

function rankPairs(programs: number[][]): { first: number; second: number; similarity: number }[] {
  const sharers = new Map<number, number[]>();
  for (const [at, hashes] of programs.entries())
    for (const hash of hashes) if (!sharers.get(hash)?.push(at)) sharers.set(hash, [at]);
  const mostSharers = Math.min(MOST_SHARERS, Math.max(3, programs.length / 2));
  const size = Math.max(LEAST_CLASS, programs.length);
  // 1 for a fingerprint of one or two programs, and falling as more have it.
  const weightOf = ({ length }: number[]): number =>
    length > mostSharers ? 0 : Math.min(1, Math.log(size / length) / Math.log(size / 2)) ** 2;
  const lists = programs.map((hashes) => hashes.map((hash) => sharers.get(hash) ?? []));
  const totals = lists.map((own) => own.reduce((sum, list) => sum + weightOf(list), 0));

  const pairs: { first: number; second: number; similarity: number; evidence: number }[] = [];
  for (const [first, own] of lists.entries()) {
    const shared = new Float64Array(programs.length);
    for (const list of own) {
      const weight = weightOf(list);
      if (weight > 0) for (const other of list) shared[other] = (shared[other] ?? 0) + weight;
    }
    for (let second = first + 1; second < programs.length; second++) {
      const evidence = shared[second] ?? 0;
      if (evidence < LEAST_EVIDENCE) continue;
      // Of the shorter program, so that padding a copy does not hide it.
      const similarity = Number((evidence / Math.min(totals[first] ?? 0, totals[second] ?? 0)).toFixed(3));
      if (similarity >= LEAST_SIMILARITY) pairs.push({ first, second, similarity, evidence });
    }
  }
  return pairs.sort((a, b) => b.similarity - a.similarity || b.evidence - a.evidence);
}

/** Joins shared fingerprints into passages, for as long as they follow one another in both programs. */
function matchesOf(left: Fingerprint[], right: Fingerprint[]): SimilarPair["matches"] {
  const matches: SimilarPair["matches"] = [];
  const unmatched = groupBy(right, ({ hash }) => hash);
  const continues = (range: LineRange, { file, from }: LineRange): boolean =>
    file === range.file && from >= range.from && from <= range.to + 1;

  for (const { hash, ...a } of left) {
    const candidates = unmatched.get(hash) ?? [];
    const last = matches.at(-1);
    const next = last && continues(last[0], a) ? candidates.findIndex((b) => continues(last[1], b)) : -1;
    const [b] = candidates.splice(Math.max(0, next), 1);
    if (!b) continue;
    if (last && next !== -1) {
      last[0].to = Math.max(last[0].to, a.to);
      last[1].to = Math.max(last[1].to, b.to);
    } else matches.push([a, { file: b.file, from: b.from, to: b.to }]);
  }
  return matches;
}
