// Infers the letters and the length of a text from its examples, whether they are typed inputs or calls.
import { rangeOf, sizeRange } from "./numbers.js";
import type { Field, Writer } from "./writer.js";

const MAX_CHOICES = 8;
const LOWER_CASE = "abcdefghijklmnopqrstuvwxyz";

/** Whether they are a few texts that come again and again. */
export function isChoice(texts: readonly string[]): boolean {
  const { size } = new Set(texts);
  return size <= MAX_CHOICES && texts.length >= 2 * size;
}

export function choiceCode(words: readonly string[], { name, writer }: Field): string {
  writer.keeps(name, "one of these words");
  const listed = [...new Set(words)].map((word) => JSON.stringify(word)).join(", ");
  return writer.means("one of these words").call("oneOf", name, `[${listed}]`);
}

/** Of the examples' own characters. `length` is the code of a length that an earlier value gives. */
export function stringCode(
  texts: readonly string[],
  { name, writer, isInner }: Field,
  length?: string,
): string {
  const alphabet = JSON.stringify(alphabetOf(texts, writer));
  const hasSpace = texts.some((text) => text.includes(" "));
  const lengths = texts.map((text) => [...text].length);
  const [[min, usual], [, longest]] = [sizeRange(lengths, { writer }), rangeOf(lengths)];
  const isCharacter = min === 1 && longest === 1;
  const max = isCharacter || isInner ? longest : usual;
  if (min > 0) writer.keeps(name, isCharacter ? "one character" : "not empty");
  if (writer.isCalls && (min === 0 || hasSpace))
    return `text(input, ${writer.name(name)}, ${min}, ${max}, ${alphabet})`;
  writer.means(
    `a ${hasSpace ? "line" : "word"} of ${length && /^\w+$/.test(length) ? `${length} of ` : ""}these characters`,
  );
  return writer.call("string", name, length ?? (isCharacter ? 1 : `{ min: ${min}, max: ${max} }`), alphabet);
}

/** In a draft, enough different letters or digits stand for all. Few may be all that the task allows, as in DNA. */
function alphabetOf(texts: readonly string[], { mode, drafting }: Writer): string {
  const letters = new Set<string>();
  for (const text of texts) for (const letter of text) letters.add(letter);
  const seen = [...letters].join("");
  const isProse = (run: RegExp): boolean => {
    const found = seen.match(run) ?? [];
    return found.length >= 5 && /[h-sv-z]/i.test(found.join(""));
  };
  const more = [
    isProse(/[a-z]/g) ? LOWER_CASE : "",
    isProse(/[A-Z]/g) || (isProse(/[a-z]/g) && /[A-Z]/.test(seen)) ? LOWER_CASE.toUpperCase() : "",
    (seen.match(/\d/g) ?? []).length >= 4 ? "0123456789" : "",
  ];
  const all = new Set(
    (drafting && drafting.reach !== "close") || mode === "calls" ? seen + more.join("") : seen,
  );
  // Anywhere but last, a hyphen would look like a range.
  return [...all].sort().join("").replace(/-(.*)/, "$1-");
}
