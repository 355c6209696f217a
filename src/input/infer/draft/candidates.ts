// The promises that problems often make, as conditions on a draft's variables. The samples decide which hold.
import type { Variable } from "../text/column.js";
import { ALWAYS, type Fact, fact } from "./fact.js";

/** What a field can be compared with. */
export interface Around {
  /** Single values, in the order of the input. */
  variables: readonly Variable[];
  /** Earlier lists of whole numbers. */
  lists: readonly string[];
  loop?: Loop;
}

export interface Loop {
  index: string;
  /** The code of its number of turns, if that is stated. */
  count?: string;
  /** How many variables are outside it. */
  from: number;
  /** The list of its lines, where each turn is one line of the same kind. */
  rows?: string;
}

/** Functions that a condition may call. A draft holds those that it uses. */
export const FUNCTIONS = {
  isPrime: "(p) => { for (let d = 2; d * d <= p; d++) if (p % d === 0) return false; return p > 1; }",
  count: "(items, item) => [...items].filter((each) => each === item).length",
  sum: "(values) => values.reduce((total, value) => total + value, 0)",
  ordered: "(items) => [...items].sort().join()",
  joins:
    "(edges) => { const up = new Map(); const top = (v) => (up.has(v) ? top(up.get(v)) : v); " +
    "return edges.filter(([u, v]) => top(u) !== top(v) && up.set(top(u), top(v))).length; }",
  isNested:
    "(text) => { const inner = text.replace(/\\(\\)|\\[\\]|\\{\\}/g, ''); " +
    "return inner === text ? text === '' : isNested(inner); }",
};

const MOST_OTHERS = 8;
const FEW_LETTERS = 8;
const ODD_LENGTHS = [
  "2 ** n",
  "2 ** n - 1",
  "2 * n - 1",
  "2 * n + 1",
  "3 * n",
  "4 * n - 1",
  "(n * (n - 1)) / 2",
];

/** Of a whole number `x`, or of each number in the list `x`. */
export function boundFacts(x: string, shape: "count" | "value" | "list", seen: Seen, around: Around): Fact[] {
  const { loop, variables } = around;
  const bound = (side: "min" | "max", code: string, odds: number, topic?: string): Fact => {
    const test = `${side === "min" ? ">=" : "<="} ${code}`;
    const words = `${x} is at ${side === "min" ? "least" : "most"} ${code}`;
    const whole = shape === "list" ? `${x}.every((value) => value ${test})` : `${x} ${test}`;
    return fact(whole, words, odds, { [side]: code, topic: `${side} ${topic ?? code}` });
  };
  const last = variables.at(-1);
  const numbers = numbersIn(around);
  const sizes = numbers.filter(isSize).map(({ name }) => name);
  const isInRow = shape === "value" && !!loop && variables.length > loop.from;
  const reachesOuter = variables.slice(0, loop?.from).some(({ name }) => seen.reaches.has(name));
  const relations = numbers.flatMap((other) => {
    const { name, role } = other;
    // Two neighbours in a row that never descend are most often a range, and two positions always.
    const range = isInRow && other === last && (typeof role === "object" ? ALWAYS : 0.7);
    const odds = shape !== "list" && other === last ? 0.4 : 0.2;
    const isOuter = !!loop && variables.indexOf(other) < loop.from;
    const upper =
      shape === "count"
        ? odds
        : isSize(other) && shape === "value"
          ? 1.2
          : isSize(other) || isOuter
            ? 0.5
            : odds;
    // A bound that many values reach is more likely meant, and then the number of their lines is not.
    const isReached = seen.reaches.has(name) && (isOuter || shape === "list");
    const top = isReached ? 2 * upper : name === loop?.count && reachesOuter ? 0 : upper;
    const below =
      seen.min === 0n && other.kind === "number"
        ? [bound("max", `${name} - 1`, Math.max(top, upper), name)]
        : [];
    return [...below, bound("max", name, top), bound("min", name, range || odds * 0.75)];
  });
  const texts = variables.filter(({ kind }) => kind === "text").slice(-2);
  const products = sizes.slice(-3).flatMap((a, at, all) => all.slice(0, at).map((b) => `${b} * ${a}`));
  const turns = loop ? [loop.index, `${loop.index} + 1`] : [];
  return [
    ...relations,
    ...texts.map(({ name }) => bound("max", `${name}.length`, 0.5)),
    ...products.map((code) => bound("max", code, shape === "value" && !loop ? 0.3 : 0)),
    ...turns.map((code) => bound("max", code, 0.005, "turn")),
    ...[seen.min, 2n].filter((min) => min <= seen.min).map((min) => bound("min", `${min}`, 0, "number")),
    ...seen.tops.map((max) => bound("max", `${max}`, 0, "number")),
  ];
}

/** What the samples hold in one place. */
export interface Seen {
  min: bigint;
  /** Upper bounds that they keep, from the lowest up. */
  tops: bigint[];
  /** The variables that it equals at least once. */
  reaches: Set<string>;
}

/** `self` is the variable as its bounds have made it. */
export function valueFacts(self: Variable, seen: Seen, around: Around): Fact[] {
  const { name: x, kind } = self;
  const { variables, loop, lists } = around;
  const last = variables.at(-1);
  const isPair = last?.name && last.kind !== "text";
  const arePositions = typeof self.role === "object" && typeof last?.role === "object";
  const two = kind === "bigint" ? "2n" : "2";
  const facts = [
    fact(`Number(${x}) !== 0`, `${x} is not 0`, seen.min < 0n ? 0.5 : 0),
    fact(`${x} % ${two} ? true : false`, `${x} is odd`, 0.02),
    fact(`!(${x} % ${two})`, `${x} is even`, 0.01),
  ];
  if (kind === "number") {
    facts.push(
      fact(`${x} < 1e12 && isPrime(${x})`, `${x} is prime`, 0.03),
      fact(`${x} % 100 === 0`, `${x} is round`, 0.001),
    );
    facts.push(fact(`Number.isInteger(Math.log2(${x}))`, `${x} is a power of 2`, 0.0002));
    for (const list of lists.slice(-2))
      facts.push(fact(`${list}.includes(${x})`, `${x} is in ${list}`, 0.002));
  }
  if (isPair && last.kind === kind)
    facts.push(fact(`${x} !== ${last.name}`, `${x} and ${last.name} differ`, arePositions ? 0.9 : 0.3));
  if (!loop?.rows) return facts;

  const { index, rows } = loop;
  const previous = `(${rows}[${index} - 1]?.${x} ?? -Infinity)`;
  const isNew = (same: string): string => `!${rows}.slice(0, ${index}).some((row) => ${same})`;
  if (kind === "number") facts.push(fact(`${x} >= ${previous}`, `${x} never falls`, 0.01, { min: previous }));
  facts.push(fact(isNew(`row.${x} === ${x}`), `no ${x} comes twice`, 0.15));
  if (!isPair || variables.length <= loop.from) return facts;
  const y = last.name;
  const [same, turned] = [`row.${y} === ${y} && row.${x} === ${x}`, `row.${y} === ${x} && row.${x} === ${y}`];
  const edges = `[...${rows}.slice(0, ${index}).map((row) => [row.${y}, row.${x}]), [${y}, ${x}]]`;
  const [edge, topic] = [arePositions ? 1 : 0, "pairs"];
  return [
    ...facts,
    fact(
      `joins(${edges}) > ${index}`,
      `the edges ${y} ${x} make no cycle`,
      edge && (loop.count?.endsWith("- 1") ? ALWAYS : 0.02),
      { topic },
    ),
    fact(isNew(`(${same}) || (${turned})`), `no edge ${y} ${x} comes twice`, edge, { topic }),
    fact(isNew(same), `no pair ${y} ${x} comes twice`, arePositions ? ALWAYS : 1, { topic }),
  ];
}

/** Of a list of whole numbers. `count` is the code of its length. */
export function listFacts(x: string, count: string, seen: Seen, around: Around, isSorted: boolean): Fact[] {
  const each = (test: string, words: string, odds: number, more?: Partial<Fact>): Fact =>
    fact(`${x}.every((value, at) => ${test})`, words, odds, more);
  const inOrder = (sign: string): string => `!at || value ${sign} ${x}[at - 1]`;
  const distinct = `new Set(${x}).size === ${x}.length`;
  const [min, max] = seen.min === 0n ? ["0", `${count} - 1`] : ["1", count];
  const permutation = `${distinct} && ${x}.every((value) => value >= ${min} && value <= ${max})`;
  const option = "distinct: true";
  return [
    fact(permutation, `${x} has each of ${min} to ${max} once`, 0.5, { min, max, option, topic: "distinct" }),
    fact(distinct, `${x} is distinct`, isSorted ? 1.5 : 0.3, { option, topic: "distinct" }),
    each(inOrder(">="), `${x} is sorted`, 0.1, { option: "sorted: true", topic: "order" }),
    each(inOrder("<="), `${x} never rises`, 0.001, { topic: "order" }),
    each(inOrder("!=="), `neighbours in ${x} differ`, 0.05, { topic: "distinct" }),
    each("value !== 0", `${x} holds no 0`, seen.min < 0n ? 0.8 : 0),
    each("value % 2 === 0", `all of ${x} are even`, 0.01),
    each("value % 2 !== 0", `all of ${x} are odd`, 0.01),
    each("value <= at + 1", `each of ${x} names an earlier item`, count.endsWith("- 1") ? 0.5 : 0, {
      topic: "parents",
    }),
    each(`count(${x}, value) === 2`, `each value of ${x} comes twice`, 0.05),
    fact(`${x}[0] === ${seen.min}`, `${x} starts with ${seen.min}`, 0.005),
    ...numbersIn(around).flatMap(({ name }) => [
      fact(`new Set(${x}).size === ${name}`, `${x} has ${name} different values`, name === count ? 0 : 0.1),
      fact(`sum(${x}) === ${name}`, `${x} adds up to ${name}`, 0.05),
    ]),
    ...around.lists
      .slice(-2)
      .flatMap((y) => [
        fact(`ordered(${x}) === ordered(${y})`, `${x} has the values of ${y}`, 0.01, { topic: "distinct" }),
        each(`value >= ${y}[at]`, `each of ${x} is at least its partner in ${y}`, 0.01),
        each(`!${y}.includes(value)`, `no value is in both ${y} and ${x}`, 0.1),
      ]),
    ...matrixFacts(x, [String(seen.min)], around),
  ];
}

/** Of a word. `texts` are all that the samples have there. */
export function textFacts(x: string, texts: readonly string[], around: Around): Fact[] {
  const { loop } = around;
  const letters = fewLetters(texts);
  const [first = ""] = texts;
  const facts = [
    ...(loop?.rows ? [] : letters.map((letter) => exactlyOne(x, letter, x))),
    fact(`new Set(${x}).size === ${x}.length`, `no letter of ${x} comes twice`, 0.03, { topic: "letters" }),
    fact(`${x}[0] !== "0"`, `${x} does not start with 0`, /^\d+$/.test(first) ? 0.5 : 0),
    fact(`isNested(${x})`, `the brackets of ${x} match`, 0.3),
    ...matrixFacts(x, letters, around),
    ...around.variables
      .filter(({ kind }) => kind === "text")
      .slice(-1)
      .flatMap(({ name: y }) => [
        fact(`${x} !== ${y}`, `${x} and ${y} differ`, 0.15),
        fact(`ordered(${x}) === ordered(${y})`, `${x} has the letters of ${y}`, 0.01),
        fact(`${x}.length <= ${y}.length`, `${x} is no longer than ${y}`, 0.3, { topic: "length" }),
        fact(`${x}.length >= ${y}.length`, `${x} is no shorter than ${y}`, 0.3, { topic: "length" }),
      ]),
  ];
  // A code, a date or a time has the same kind of character in each place.
  const isOneLength = texts.every(({ length }) => length === first.length);
  const places = [...first].map((_, at) => patternOf(texts.map((text) => text[at] ?? ""))).join("");
  if (isOneLength && new Set(texts).size > 1 && /[^a-z]/i.test(texts.join("")) && /[^.]/.test(places))
    facts.unshift(
      fact(`/^${places}$/.test(${x})`, `${x} is written as in the samples`, 0.01, { topic: "letters" }),
    );
  if (!loop?.rows) return facts;
  const isNew = `!${loop.rows}.slice(0, ${loop.index}).some((row) => row.${x} === ${x})`;
  const length = `${loop.rows}[0]?.${x}.length`;
  const alike = fact(`${x}.length === (${length} ?? ${x}.length)`, `all ${x} have one length`, 0.5, {
    length,
    topic: "length",
  });
  return [alike, ...facts, fact(isNew, `no ${x} comes twice`, letters.length > 0 ? 0.1 : 1)];
}

/** For a word, a list or a run of lines whose length is not stated as it is. */
export function lengthFacts(x: string, around: Around, isText: boolean): Fact[] {
  const { loop, variables } = around;
  const names = numbersIn(around).flatMap(({ name, kind }) => (kind === "number" ? name : []));
  const texts = variables.filter(({ kind }) => kind === "text").map(({ name }) => `${name}.length`);
  // In a square grid, the later number is the width.
  const lengths = [...(loop ? names.toReversed() : names), ...(isText ? texts : [])];
  const i = loop?.index;
  const codes = [
    ...lengths,
    ...lengths.flatMap((n) => [`${n} - 1`, `${n} + 1`, `2 * ${n}`]),
    ...names.flatMap((n, at) => [
      ...(i ? [`${n} - ${i}`, `${n} - ${i} - 1`] : []),
      ...names.slice(0, at + 1).map((m) => `${m} * ${n}`),
      ...(isText ? [] : ODD_LENGTHS.map((code) => code.replaceAll("n", n))),
    ]),
    ...(i && !isText ? [i, `${i} + 1`] : []),
  ];
  const as = (length: string): Partial<Fact> => ({ length, topic: "length" });
  // A list is free only if nothing simple counts it, but a word is often as long as something by chance.
  const oddsOf = (code: string): number =>
    !isText || names.includes(code) ? ALWAYS : texts.includes(code) ? 0.5 : 0.2;
  return codes.map((code) =>
    fact(`${x}.length === ${code}`, `${x} has length ${code}`, oddsOf(code), as(code)),
  );
}

/** Of all the lines of a loop, whose values are `own`. */
export function rowsFacts(rows: string, own: readonly Variable[], texts: readonly string[]): Fact[] {
  const [u, v] = own.filter(({ role }) => typeof role === "object");
  const word = own.findLast(({ kind }) => kind === "text")?.name;
  if (u && v && typeof u.role === "object") {
    const edges = `${rows}.map((row) => [row.${u.name}, row.${v.name}])`;
    return [fact(`joins(${edges}) === ${u.role.within} - 1`, "the edges join all vertices", 0.3)];
  }
  const cells = `${rows}.map((row) => row.${word}).join("")`;
  return (word ? fewLetters(texts) : []).flatMap((letter) => [
    exactlyOne(cells, letter, "the grid"),
    fact(`${cells}.includes(${letter})`, `the grid has a ${letter}`, 0),
    fact(`${cells}.startsWith(${letter})`, `the grid starts with ${letter}`, 0.15),
    fact(`${cells}.endsWith(${letter})`, `the grid ends with ${letter}`, 0.15),
  ]);
}

function exactlyOne(text: string, letter: string, name: string): Fact {
  return fact(`count(${text}, ${letter}) === 1`, `${name} has one ${letter}`, 0.3);
}

/** `values` are codes of what its diagonal may hold. */
function matrixFacts(x: string, values: string[], { loop }: Around): Fact[] {
  if (!loop?.rows || !loop.count) return [];
  const { index: i, rows } = loop;
  const mirrored = `${x}.length === ${loop.count} && ${rows}.slice(0, ${i}).every((row, at) => row.${x}[${i}] === ${x}[at])`;
  return [
    fact(mirrored, `the rows ${x} are symmetric`, 0.02),
    ...values.map((value) =>
      fact(`${x}.length === ${loop.count} && ${x}[${i}] === ${value}`, `the diagonal holds ${value}`, 0.02),
    ),
  ];
}

/** As string literals. None if there are many, or if they may stand for the whole alphabet. */
function fewLetters(texts: readonly string[]): string[] {
  const letters = [...new Set(texts.join(""))].sort();
  const isProse = /[a-z]{5}|[A-Z]{5}/.test(letters.join(""));
  return letters.length > FEW_LETTERS || isProse ? [] : letters.map((letter) => JSON.stringify(letter));
}

function patternOf(letters: string[]): string {
  const all = letters.join("");
  const [first = ""] = letters;
  if (new Set(letters).size === 1 && /[!-~]/.test(first) && !/\d/.test(first))
    return first.replace(/\W/, (sign) => `\\x${sign.charCodeAt(0).toString(16)}`);
  return ["\\d", "[a-z]", "[A-Z]"].find((kind) => new RegExp(`^${kind}+$`).test(all)) ?? ".";
}

export function isSize({ role }: Variable): boolean {
  return role === "size" || role === "order";
}

/** The first few, which hold the sizes, and the latest. */
function numbersIn({ variables }: Around): Variable[] {
  const numbers = variables.filter(({ kind }) => kind === "number" || kind === "bigint");
  return numbers.filter((_, at) => at < MOST_OTHERS / 2 || at >= numbers.length - MOST_OTHERS / 2);
}
