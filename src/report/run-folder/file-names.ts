// Makes safe file names from the names of students and tests.
import { keyOf } from "../../store/data.js";
import type { ReportedSubmission } from "../model/report.js";

/** Two of these, a hash and an ending fit the 255 bytes of a file name. */
const MOST_BYTES = 100;

/** Someone's text as one file name that is harmless on any system and on a command line. */
export function fileNameOf(text: string): string {
  const plain = text.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}._+-]+/gu, "-");
  const name = plain.slice(0, new TextEncoder().encodeInto(plain, new Uint8Array(MOST_BYTES)).read);
  return name.replace(/^[.-]+|[.-]+$/g, "").replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_") || "_";
}

/** A file name for each submission, by id. No two are the same, even where letter case is ignored. */
export function stemsOf(submissions: Pick<ReportedSubmission, "id" | "name">[]): (id: string) => string {
  const wanted = submissions.map(({ id, name }) => ({
    id,
    stem: name === id ? fileNameOf(id) : `${fileNameOf(name)}_${fileNameOf(id)}`,
  }));
  const folded = (stem: string): string => stem.toLowerCase().toUpperCase();
  const uses = new Map<string, number>();
  for (const { stem } of wanted) uses.set(folded(stem), (uses.get(folded(stem)) ?? 0) + 1);
  const stems = new Map(
    wanted.map(({ id, stem }) => [
      id,
      uses.get(folded(stem)) === 1 ? stem : `${stem}~${keyOf(id).slice(0, 8)}`,
    ]),
  );
  return (id) => stems.get(id) ?? fileNameOf(id);
}
