// The texts that a command can read, for where an input spec has no call that says the same.
import { cached } from "../../../cached.js";
import { Random } from "../../generate/draw/random.js";
import { decimalText } from "../../spec/decimal.js";
import { parseRegex, type Regex } from "../parse/regex.js";
import { boundsOf, decimalsOf } from "../run/text-reader.js";
import { fractionOf, stringOf } from "../run/values.js";
import type { Variables } from "../run/variables.js";
import type { Read } from "../script.js";

const MAX_WORDS = 400;
const DECIMALS = 6;
const MAX_EXTRA_REPEATS = 12;
const MAX_CHARACTERS = 30_000;
/** Simplest first. */
const LETTERS = `abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-+*#!"$%&'(),/:;<=>?@[\\]^\`{|}~ `;

type Draw = (random: Random) => string;

const known = new Map<string, string[]>();
const alphabets = new WeakMap<Regex, string>();

/**
 * A sample of the texts that one of these runs of commands reads, shortest first. It is the same every time,
 * and holds them all if they are few. With `length`, a regular expression is stretched to that.
 */
export function textsOf(runs: Read[][], variables: Variables, length?: number): string[] {
  const drawers = runs.map((run) => run.map((command) => drawerOf(command, variables, length)));
  const key = JSON.stringify(drawers);
  const remembered = known.get(key);
  if (remembered) return remembered;
  const words = new Set<string>();
  const random = new Random(0, 0);
  for (let i = 0, drawn = 0; i < 8 * MAX_WORDS && words.size < MAX_WORDS && drawn < MAX_CHARACTERS; i++) {
    const word = drawers[i % drawers.length]?.map(({ draw }) => draw(random)).join("") ?? "";
    drawn += word.length;
    if (/^[ -~]*$/.test(word)) words.add(word);
  }
  const sorted = [...words].sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  if (known.size > 1000) known.clear();
  known.set(key, sorted);
  return sorted;
}

/** The visible characters of a regular expression that matches just one, in a form that `input.string` takes. */
export function alphabetOf(regex: Regex): string {
  const has = (part: Regex, letter: string): boolean | null => {
    if (part.kind === "set") return !!part.has[letter.charCodeAt(0)];
    const each = part.kind === "choice" ? part.parts.map((choice) => has(choice, letter)) : [null];
    return each.includes(null) ? null : each.includes(true);
  };
  return cached(alphabets, regex, () => [...LETTERS].filter((letter) => has(regex, letter)).join(""));
}

/** The bounds of a number, in units of the last decimal that we give it. */
export function rangeOf(command: Read & { kind: "INT" | "FLOAT" }, variables: Variables) {
  if (command.kind === "INT") return { ...boundsOf(command, variables), decimals: 0 };
  const [least, most] = decimalsOf(command, variables);
  const decimals = Math.max(least, Math.min(most, DECIMALS));
  const floor = (sign: bigint, bound: typeof command.min): bigint => {
    const { numerator, denominator } = fractionOf(variables.evaluate(bound));
    const units = sign * numerator * 10n ** BigInt(decimals);
    return units / denominator - (units % denominator < 0n ? 1n : 0n);
  };
  return { min: -floor(-1n, command.min), max: floor(1n, command.max), decimals };
}

function drawerOf(command: Read, variables: Variables, length?: number): { key: string; draw: Draw } {
  if (command.kind === "INT" || command.kind === "FLOAT") {
    const { min, max, decimals } = rangeOf(command, variables);
    const draw: Draw = (random) => {
      const near = BigInt(random.between(0, 3)) % (max > min ? max - min + 1n : 1n);
      const anywhere = min + (((max - min + 1n) * BigInt(random.between(0, 2 ** 30 - 1))) >> 30n);
      return decimalText([min + near, max - near][random.between(0, 3)] ?? anywhere, decimals);
    };
    return { key: `${min} ${max} ${decimals}`, draw };
  }
  const text = stringOf(variables.evaluate(command.text));
  if (command.kind === "STRING") return { key: `= ${text}`, draw: () => text };
  const regex = parseRegex(text);
  const draw: Draw = (random) => {
    if (length === undefined) return drawMatch(regex, random);
    return drawMatch(regex, random, { left: length - drawMatch(regex, random, { left: 0 }).length });
  };
  return { key: `${length} ${text}`, draw };
}

/** With `extras`, the first repeats that can take so many more turns than their least do so. */
function drawMatch(regex: Regex, random: Random, extras?: { left: number }): string {
  switch (regex.kind) {
    case "set": {
      const letters = alphabetOf(regex).trimEnd();
      return letters === "" ? " " : letters.charAt(random.between(0, letters.length - 1));
    }
    case "sequence":
      return regex.parts.map((part) => drawMatch(part, random, extras)).join("");
    case "choice":
      return drawMatch(regex.parts[random.between(0, regex.parts.length - 1)] as Regex, random, extras);
    case "repeat": {
      const most = regex.max - regex.min;
      const extra = extras
        ? Math.min(most, extras.left)
        : random.between(0, Math.min(most, random.oneIn(2) ? 2 : MAX_EXTRA_REPEATS));
      if (extras) extras.left -= extra;
      let text = "";
      for (let i = 0; i < regex.min + extra && text.length < MAX_CHARACTERS; i++)
        text += drawMatch(regex.part, random, extras);
      return text;
    }
    default:
      return "";
  }
}
