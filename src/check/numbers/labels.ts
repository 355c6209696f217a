// Removes the digits that belong to the words around a result. Each function keeps the text's length.
import { blank } from "./printed.js";

/** Up to the end of a line or of a label. */
const PHRASE = /[^:?>\n]+[:?>]?/g;

/** "Enter 2 numbers:". A stored answer may hold such a prompt, and has no run that would show it to be one. */
export function withoutRequests(text: string): string {
  return text.replace(PHRASE, (phrase) => phrase.replace(/\b(?:enter|please)\b.{0,200}[:?>]$/i, blank));
}

/** The dash of "Sum is:-46" or "Max-9", which may be a sign or the end of a label. */
export const DASH_AT_LABEL = /(?<=([a-z]{2,9} ?:|[a-z]{2,9}))-(?=[-\d])/gi;

/** Such a dash may be no sign where the program prints it with the label, before a value that it computes. */
export function withoutLabelDashes(text: string, source: string): string {
  const code = source.replace(/-\d/g, "");
  return text.replace(DASH_AT_LABEL, (dash, label: string) => (code.includes(label + dash) ? " " : dash));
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
