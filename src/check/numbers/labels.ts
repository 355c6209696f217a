// Removes the digits that belong to the words around a result. Each function keeps the text's length.
import { blank } from "./printed.js";

/** Up to the end of a line or of a label. */
const PHRASE = /[^:?>\n]+[:?>]?/g;

/** "Enter 2 numbers:". A stored answer may hold such a prompt, and has no run that would show it to be one. */
export function withoutRequests(text: string): string {
  return text.replace(PHRASE, (phrase) => phrase.replace(/\b(?:enter|please)\b.{0,200}[:?>]$/i, blank));
}

/** "num1 + num2" */
export function withoutNames(text: string): string {
  return text.replace(/(?<=[a-z_])\d+(?![\d.])/gi, blank);
}

/** "Marks above 12.5:", but not the 9 of "Max: 9 Min:" */
export function withoutLabels(text: string): string {
  return text.replace(PHRASE, (phrase, at: number) => {
    if (!/[:?>]$/.test(phrase) || !/[a-z]/i.test(phrase)) return phrase;
    const labelled = (text[at - 1] === ":" && /^ *-?[\d.]+(?![\w.])/.exec(phrase)?.[0]) || "";
    return labelled + blank(phrase.slice(labelled.length));
  });
}
