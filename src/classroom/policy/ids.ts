import { UsageError } from "../../errors.js";
import { asCellText } from "../cells.js";

/** An id as it may come back from a spreadsheet: in another case, without its zeros, or in Moodle's words. */
export function idKey(id: string): string {
  return exactId(id)
    .toLowerCase()
    .replace(/^(?:participant ?)?0*(\d+)(?:\.0+)?$/, "$1");
}

/** The same for an id and for its cell in grades.csv, which may have an apostrophe in front. */
export function exactId(id: string): string {
  return asCellText(id.normalize("NFC")).replace(/^'+/, "");
}

export function refuseShortened(id: string, where: string): void {
  if (!/^\d([.,]\d+)?E\+\d+$/i.test(id)) return;
  throw new UsageError(
    `${where} a spreadsheet has shortened the id to ${id}; format that column as text, and copy the ids again`,
  );
}

/** A name without its case, accents and punctuation, which a platform or a spreadsheet may drop. */
export function nameKey(name: string): string {
  return lettersOf(name, "NFD");
}

/** Only the letters and digits, in lower case. */
export function lettersOf(text: string, form: "NFC" | "NFD" = "NFC"): string {
  const lower = text.normalize(form).toLowerCase();
  return lower.replace(/[^\p{L}\d]/gu, "");
}
