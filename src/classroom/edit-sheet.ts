// Changes a teacher's CSV file, and keeps every byte that the change is not about.
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding.js";
import { stringify } from "csv-stringify/sync";
import { LINE_END, type Sheet } from "./spreadsheet.js";

export interface SheetEdit {
  /** Added after the header's last column. */
  titles: string[];
  /** Added at the end. */
  rows: string[][];
  /** By the line on which a row starts: its new cells, by column. Null removes one. */
  cells?: Map<number, Map<number, string | null>>;
}

const NOT_ASCII = /\P{ASCII}/gu;

/** `before` is the file that `sheet` was read from. A letter that its code page lacks becomes "?". */
export function editedSheet(
  sheet: Sheet,
  before: Buffer,
  { titles, rows, cells = new Map() }: SheetEdit,
): Buffer {
  const { separator, newline, headerLine, legacyEncoding } = sheet;
  const mark = getBOMEncoding(before);
  // Read in code units and not as letters, so that writing it back changes nothing.
  const units = mark?.startsWith("utf-16") ? "utf16le" : "latin1";
  const inOrder = (bytes: Buffer): Buffer => (mark === "utf-16be" ? Buffer.from(bytes).swap16() : bytes);
  const old = inOrder(before).toString(units);
  const asUnits = (text: string): string => {
    if (legacyEncoding) return inCodePage(text, legacyEncoding);
    return units === "latin1" ? Buffer.from(text).toString(units) : text;
  };
  // Some spreadsheets split at a comma and a semicolon alike.
  const form = { delimiter: separator, record_delimiter: newline, quoted_match: /[\r\n,;]/ };
  const csv = (records: string[][], eof: boolean): string => asUnits(stringify(records, { ...form, eof }));

  const lineEnds = [...old.matchAll(LINE_END)];
  let text = old;
  // From the last row, so that the places of the others hold.
  for (const [line, changed] of [...cells].sort(([a], [b]) => b - a)) {
    const above = lineEnds[line - 2];
    const start = above ? above.index + above[0].length : 0;
    const written: (string | null)[] = cellsAt(old, start, separator);
    const end = start + written.join(separator).length;
    for (const [at, cell] of changed) written[at] = cell && csv([[cell]], false);
    text =
      text.slice(0, start) +
      Array.from(written)
        .filter((cell) => cell !== null)
        .join(separator) +
      text.slice(end);
  }
  const headerEnd = lineEnds[headerLine - 1]?.index ?? old.length;
  const pieces = [
    text.slice(0, headerEnd),
    titles.length > 0 ? separator + csv([titles], false) : "",
    text.slice(headerEnd),
    rows.length > 0 ? (/[\r\n]$/.test(text) ? "" : newline) + csv(rows, true) : "",
  ];
  // Excel reads UTF-8 only after a byte-order mark.
  if (!old.match(NOT_ASCII) && pieces.join("").match(NOT_ASCII)) pieces.unshift(asUnits("\ufeff"));
  return inOrder(Buffer.from(pieces.join(""), units));
}

/** The cells of the row that starts here, as they are written. */
function cellsAt(text: string, start: number, separator: string): string[] {
  const cell = new RegExp(`"[^"]*(?:""[^"]*)*"(?![^${separator}\\r\\n])|[^${separator}\\r\\n]*`, "y");
  const cells: string[] = [];
  cell.lastIndex = start;
  do cells.push(cell.exec(text)?.[0] ?? "");
  while (text[cell.lastIndex++] === separator);
  return cells;
}

function inCodePage(text: string, encoding: string): string {
  const letters = Array.from({ length: 256 }, (_, byte) => legacyHookDecode(Uint8Array.of(byte), encoding));
  return text.replace(NOT_ASCII, (letter) =>
    letters.includes(letter) ? String.fromCharCode(letters.indexOf(letter)) : "?",
  );
}
