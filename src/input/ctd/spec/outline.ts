// Works out how a checktestdata script uses its variables, for generating from it.
import {
  type Command,
  type Condition,
  type Expression,
  isRead,
  type Loop,
  nodesOf,
  type Read,
} from "../script.js";

/** What generating from a script needs to know about its commands, worked out once. */
export interface Outline {
  /** What the spec calls each value. No two are alike. */
  names: Map<Read, string>;
  /** For a command that starts a word: it, and those that follow it with no space between. */
  runs: Map<Read, Read[]>;
  /** For a string, the length that a later ASSERT in its block demands. */
  lengths: Map<Read, Expression>;
  /** The integers that are a position or a vertex. */
  positions: Set<Read>;
  /** For a loop, the arrays that it fills and that must be UNIQUE together. */
  unique: Map<Loop, Read[]>;
  /** The loops that read anything. */
  reading: Set<Loop>;
  /** The conditions that look at the input. */
  lookAheads: Set<Condition>;
}

export function outlineOf(commands: Command[]): Outline {
  const reads = readsIn(commands);
  const loops: Loop[] = [...nodesOf(commands, "REP"), ...nodesOf(commands, "WHILE")];
  const ifs = nodesOf(commands, "IF");

  const names = new Map<Read, string>();
  const taken = new Set<string>();
  for (const read of reads) {
    const name = read.target?.name ?? read.kind;
    names.set(read, read.target && !taken.has(name) ? name : `${name} at ${read.line}:${read.column}`);
    taken.add(name);
  }

  const lengths = new Map<Read, Expression>();
  const runs = new Map<Read, Read[]>();
  const blocks = [commands, ...[...loops, ...ifs].map(({ body }) => body), ...ifs.map((i) => i.otherwise)];
  for (const block of blocks) {
    const asserts = block.filter(({ kind }) => kind === "ASSERT");
    for (const { operator, left, right } of nodesOf(asserts, "comparison")) {
      const [size, length] = left.kind === "STRLEN" ? [left, right] : [right, left];
      const name =
        operator === "==" && size.kind === "STRLEN" && size.text.kind === "variable" && size.text.name;
      const reads = block.filter(isRead);
      const at = reads.findIndex(({ target }) => target?.name === name);
      const isKnown = !reads.slice(at).some(({ target }) => namesIn(length).has(target?.name ?? ""));
      if (reads[at] && isKnown) lengths.set(reads[at], length);
    }
    let run: Read[] = [];
    for (const command of block) {
      if (!isRead(command) && command.kind !== "ASSERT") run = [];
      else if (isRead(command) && run.push(command) === 1) runs.set(command, run);
    }
  }

  const counts = namesIn(nodesOf(commands, "REP").map(({ count }) => count));
  const inputs = new Set(reads.map(({ target }) => target?.name));
  const positions = nodesOf(loops, "INT").filter(({ min, max, target }) => {
    const isLessOne = max.kind === "arithmetic" && max.operator === "-" && max.right.kind === "constant";
    const size = isLessOne ? max.left : max;
    const startsLow = min.kind === "constant" && min.value === (isLessOne ? 0n : 1n);
    return startsLow && size.kind === "variable" && inputs.has(size.name) && !counts.has(target?.name ?? "");
  });

  const unique = new Map<Loop, Read[]>();
  for (const { names: arrays } of nodesOf(commands, "UNIQUE")) {
    for (const loop of loops) {
      const fills = loop.body
        .filter(isRead)
        .filter(({ target }) => target?.indices.length && arrays.includes(target.name));
      if (fills.length === arrays.length && fills.length <= (unique.get(loop) ?? fills).length)
        unique.set(loop, fills);
    }
  }

  const conditions = [...ifs, ...nodesOf(commands, "WHILE"), ...nodesOf(commands, "ASSERT")].map(
    ({ condition }) => condition,
  );
  const lookAheads = new Set(
    conditions.filter((each) => nodesOf(each, "MATCH")[0] ?? nodesOf(each, "ISEOF")[0]),
  );
  const reading = new Set(loops.filter((loop) => readsIn(loop).length > 0));
  return { names, runs, lengths, reading, unique, positions: new Set(positions), lookAheads };
}

/** The variables that a part of a script mentions. */
export function namesIn(part: unknown): Set<string> {
  return new Set(nodesOf(part, "variable").map(({ name }) => name));
}

function readsIn(part: unknown): Read[] {
  return (["INT", "FLOAT", "STRING", "REGEX"] as const).flatMap((kind) => nodesOf(part, kind));
}
