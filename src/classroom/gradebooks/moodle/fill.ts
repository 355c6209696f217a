// Fills in the grades and comments of Moodle's grading worksheet.
import { stringify } from "csv-stringify/sync";
import { keyOf } from "../../../store/data.js";
import { firstFew } from "../../../text.js";
import { parseNumber } from "../../cells.js";
import { type Filled, type Gradebook, gradeOf, keepsGrade } from "../gradebook.js";
import { matchRows } from "./match.js";
import type { MoodleWorksheet } from "./read.js";

/** Moodle itself writes a lone "-". */
const FORMULA = /^\s*(?:[=+@＝＋＠]|-.*[(|!+*=])/s;
/** Our comment states its score, so after an earlier upload our grade can be told from the teacher's. */
const STATED_SCORE = /Autograder:\s+([\d.]+)\s+of/;
/** Moodle's editor and spreadsheets change this by themselves. */
const LAYOUT = /<\/?(p|br)\b[^>]*>|&nbsp;|\s/g;

/** The teacher's worksheet with our scores and comments. A grade or comment of the teacher's stays as it is. */
export function fillMoodleWorksheet(gradebook: Gradebook, sheet: MoodleWorksheet): Filled {
  const { grade, feedback, name } = sheet.columns;
  const matches = matchRows(sheet, gradebook.rows);
  const kept: string[] = [];
  const outdated: string[] = [];
  for (const row of gradebook.rows) {
    const score = gradeOf(row.score);
    if (score === null) continue;
    for (const cells of matches.get(row.id)?.rows ?? []) {
      const [before = "", comment = ""] = [cells[grade], cells[feedback]];
      const stated = STATED_SCORE.exec(comment)?.[1];
      const isOurs = isUnedited(comment);
      if (!(isOurs && parseNumber(before) === Number(stated)) && keepsGrade(before, row)) {
        kept.push(`${cells[name]} (has ${before}, scored ${score})`);
        continue;
      }
      // Moodle takes the decimal mark of the language that it wrote the sheet in.
      cells[grade] = String(score).replace(".", cells[grade + 1]?.includes(",") ? "," : ".");
      if (feedback !== -1 && row.feedback !== undefined && (isOurs || comment.trim() === ""))
        cells[feedback] = signed(`Autograder: ${score} of ${gradeOf(gradebook.maxScore)}. ${row.feedback}`);
      else if (stated && Number(stated) !== score)
        outdated.push(`${cells[name]} (says ${stated}, gets ${score})`);
    }
  }

  // Students write their names and online text. Moodle imports neither, so those can be escaped.
  const lines = sheet.rows.map(({ cells }) =>
    Array.from(cells, (cell = "", at) =>
      at === grade || at === feedback ? cell : cell.replace(FORMULA, "'$&"),
    ),
  );
  const csv = stringify([sheet.header, ...lines], {
    delimiter: sheet.separator,
    record_delimiter: sheet.newline,
    quoted_match: /[\r\n]/,
    bom: sheet.hasByteOrderMark,
  });
  const unmatched = gradebook.rows.filter((row) => !matches.has(row.id));
  const warnings = [
    outdated.length > 0 &&
      `has comments that may be yours and are kept, but state another grade: ${firstFew(outdated)}. Correct them, or empty their cells in that file.`,
    sheet.legacyEncoding && `was read as ${sheet.legacyEncoding}, and its copy is UTF-8. Check its accents.`,
  ].flatMap((text) => text || []);
  return { csv, unmatched, kept, warnings };
}

/** The checksum lets a later run tell whether the teacher has written in the comment. */
function signed(text: string): string {
  return `${text} (automatic feedback ${keyOf(text.replace(LAYOUT, "")).slice(0, 6)})`;
}

function isUnedited(comment: string): boolean {
  const bare = comment.replace(LAYOUT, "");
  return signed(bare.slice(0, bare.lastIndexOf("("))).replace(LAYOUT, "") === bare;
}
