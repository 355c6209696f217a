/** The number in a spreadsheet's cell: "7.5" or "7,5". */
export function parseNumber(cell: string): number | null {
  const text = cell.normalize("NFKC").trim().replace(",", ".");
  return /^(\d{1,15}(\.\d*)?|\.\d+)(e[+-]?\d\d?)?$/i.test(text) ? Number(text) : null;
}

/** The teacher's text with an apostrophe in front, if a spreadsheet would take it for a formula. */
export function escapeFormula(text: string): string {
  return text.replace(/^'*[=+\-@#]/, "'$&");
}

export function unescapeFormula(cell: string): string {
  return cell.replace(/^'(?='*[=+\-@#])/, "");
}

/** Text on one line, with no formula after a semicolon, where some spreadsheets start a new cell. */
export function asCellText(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ")
    .trim()
    .replace(/;(?=[ "]*[=+@-])/g, ";'");
}
