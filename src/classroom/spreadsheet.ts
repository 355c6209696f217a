import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding.js";
import { detect } from "chardet";
import { CsvError, parse } from "csv-parse/sync";
import { UsageError } from "../errors.js";
import { truncated } from "../text.js";

/** A CSV file that a teacher saved, with what is needed to write it back in the same form. */
export interface Sheet {
  path: string;
  header: string[];
  /** The line on which the header ends. A title may stand above it. */
  headerLine: number;
  /** The rows below the header that are not empty, each with the line on which it starts. */
  rows: { line: number; cells: string[] }[];
  separator: string;
  newline: string;
  hasByteOrderMark: boolean;
  /** Our guess, where the file is not Unicode. */
  legacyEncoding: string | null;
}

const SEPARATORS = [",", ";", "\t", "|"];
const MOST_BYTES = 32 << 20;
export const LINE_END = /\r\n|\n|\r/g;

/**
 * A CSV file as a spreadsheet saved it. `findHeader` gives the index of the header among the rows, or -1.
 * The separator is the one that gives the widest header; null if there is none. A `copy` is read in the file's place.
 */
export function readSheet(path: string, findHeader: (rows: string[][]) => number, copy = path): Sheet | null {
  const bytes = readBytes(copy);
  const hasByteOrderMark = getBOMEncoding(bytes) !== null;
  // Excel's plain "CSV" is in the machine's own code page.
  const legacyEncoding = hasByteOrderMark || isUtf8(bytes) ? null : detect(bytes);
  const text = legacyHookDecode(bytes, legacyEncoding?.replace(/^UTF-32.*/, "utf-8") ?? "utf-8");
  const newline = text.match(LINE_END)?.[0] ?? "\r\n";

  const { separator, brokenLine, header, rows } = SEPARATORS.filter(
    (each, at) => at === 0 || text.includes(each),
  )
    .map((separator) => {
      const { rows, brokenLine } = parseRows(text, separator);
      const at = findHeader(rows.map(({ cells }) => cells));
      return { separator, brokenLine, header: rows[at], rows: rows.slice(at + 1) };
    })
    .reduce((a, b) => ((b.header?.cells.length ?? 0) > (a.header?.cells.length ?? 0) ? b : a));
  if (brokenLine !== null) {
    throw new UsageError(
      `${path}, line ${brokenLine}: is not valid CSV, as a quote is not closed where its cell ends; put quotes right around the cell's text, and double each quote inside it`,
    );
  }
  if (!header) return null;
  const form = { separator, newline, hasByteOrderMark, legacyEncoding };
  return { path, header: header.cells, headerLine: header.lastLine, rows, ...form };
}

function readBytes(path: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UsageError(`${path}: no such file`);
  if (stats.size > MOST_BYTES) throw new UsageError(`${path}: is over 32 MiB, too large for a class's sheet`);
  const bytes = readFileSync(path);
  if (["504b0304", "d0cf11e0"].includes(bytes.toString("hex", 0, 4))) {
    throw new UsageError(`${path}: is a workbook; save it as "CSV UTF-8"`);
  }
  return bytes;
}

/** The rows up to the first one with a broken quote, which could join cells or take in the next row. */
function parseRows(text: string, delimiter: string) {
  const rows: { line: number; lastLine: number; cells: string[] }[] = [];
  // A cell is quoted whole, or has only quotes that leave no doubt where it ends, as in: "Good" work, 5" disk.
  const plain = `[^${delimiter}\\r\\n]*`;
  const cell = new RegExp(
    `(?:"[^"]*(?:""[^"]*)*"| *"[^"${delimiter}\\r\\n]*"(?!")${plain}|(?! *")${plain})(?:[${delimiter}]|[\\r\\n]*$)`,
    "gy",
  );
  let line = 1;
  try {
    parse(text, {
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      raw: true,
      on_record: (record: unknown) => {
        // The library's types leave out what `raw` does to a record.
        const { record: cells, raw } = record as { record: string[]; raw: string };
        if (raw.includes('"') && raw.replace(cell, "") !== "")
          throw new CsvError("INVALID_OPENING_QUOTE", raw);
        const lastLine = line + (cells.join().match(LINE_END)?.length ?? 0);
        if (cells.some((cell) => cell.trim() !== "")) rows.push({ line, lastLine, cells });
        line = lastLine + 1;
        return null;
      },
    });
  } catch (error) {
    if (error instanceof CsvError) return { rows, brokenLine: line };
    throw error;
  }
  return { rows, brokenLine: null };
}

/** Nothing in a file that is not Unicode says which code page it is in. */
export function encodingWarning({ path, legacyEncoding, header, headerLine, rows }: Sheet): string[] {
  if (legacyEncoding === null) return [];
  const [first] = [...rows, { line: headerLine, cells: header }].flatMap(({ line, cells }) =>
    cells.flatMap((cell) => (/\P{ASCII}/u.test(cell) ? { line, cell } : [])),
  );
  if (!first) return [];
  return [
    `${path}, line ${first.line}: is not UTF-8, so its letters are a guess (${legacyEncoding}): "${truncated(first.cell, 60)}". Save it as "CSV UTF-8"`,
  ];
}
