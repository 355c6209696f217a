// Finds what all sample inputs have in common, so that shrinking keeps it true.
import { casesOf } from "../parse/fields.js";
import { parseInput, tidyInput } from "../parse/parse.js";
import type { InputRecord } from "../spec/record.js";
import { columnOf, type Facts, listFacts } from "./facts/list-facts.js";
import { pairFacts } from "./facts/pair-facts.js";
import { sequenceFacts } from "./facts/sequence-facts.js";
import type { InferredSpec } from "./infer.js";

/** Pairs of fields are compared, so their number is bounded. */
const MAX_FIELDS = 24;

/**
 * Learns what all of a generator's outputs have in common beyond their layout and ranges, such as "one S" or
 * "u < v", and returns a test of whether another input has it too. A fact that held by chance only leaves a
 * counterexample larger than it could be, so many are tried.
 */
export function promiseCheck(spec: InferredSpec, samples: Buffer[]): (input: Buffer) => boolean {
  const recordOf = (input: Buffer): InputRecord | null => {
    const tidied = tidyInput(spec, spec.toSpec(input));
    return tidied.ok ? parseInput(spec, tidied.text) : null;
  };
  // The values that each fact has had; null once it is known to be no promise.
  const seen = new Map<string, Set<unknown> | null>();
  const learn: Facts["among"] = (name, most, values) => {
    const known = seen.get(name);
    if (known === null) return;
    const all = known ?? new Set();
    for (const value of values()) if (all.add(value).size > most) break;
    seen.set(name, all.size > most || all.has(false) ? null : all);
  };
  for (const sample of samples) stateFacts(recordOf(sample) ?? [], learn);

  return (input) => {
    const record = recordOf(input);
    let keeps = record !== null;
    stateFacts(record ?? [], (name, _, values) => {
      const known = keeps && seen.get(name);
      if (known) keeps = values().every((value) => known.has(value));
    });
    return keeps;
  };
}

function stateFacts(record: InputRecord, among: Facts["among"]): void {
  const about = (subject: string): Facts => ({
    among: (name, most, values) => among(`${subject} ${name}`, most, values),
    same: (name, value) => among(`${subject} ${name}`, 1, () => [value()]),
  });
  for (const { fields, outer } of casesOf(record)) {
    const own = fields.slice(0, MAX_FIELDS).map(columnOf);
    const inherited = outer.filter(({ first, block }) => first.kind === "scalar" && !block).map(columnOf);
    const all = [...inherited.slice(0, MAX_FIELDS), ...own];
    const singles = all.filter(({ isSingle }) => isSingle);
    for (const column of own) {
      listFacts(column, about(column.name));
      sequenceFacts(column, about(column.name));
      for (const other of all) {
        if (other === column) continue;
        pairFacts(column, other, singles, about(`${column.name} ${other.name}`));
        if (!own.includes(other)) pairFacts(other, column, singles, about(`${other.name} ${column.name}`));
      }
    }
  }
}
