// The grid's cells and a submission's chart of times, both drawn from its row's `data-results`.
const tests = [...document.querySelectorAll("th[data-test]")];
const glyphs = new Map(
  [...document.querySelectorAll(".key li")].map((li) => [li.className, li.firstChild.textContent]),
);

/**
 * @typedef {{ verdict: string, time: string, memory: string, share: number, borderline: boolean }} Result
 * `share` is of the time limit.
 */

/**
 * One for each test; null where it was not run.
 * @param {HTMLTableRowElement} row
 * @returns {(Result | null)[]}
 */
export function resultsOf(row) {
  return (row.dataset.results?.split(";") ?? []).map((fields) => {
    const [verdict, time, memory, share, borderline] = fields.split(",");
    return verdict ? { verdict, time, memory, share: Number(share), borderline: borderline === "*" } : null;
  });
}

/** @param {HTMLTableRowElement} row */
export function drawCells(row) {
  if (row.querySelector("i")) return;
  for (const [i, result] of resultsOf(row).entries()) {
    const cell = row.appendChild(element("td", `${result?.verdict ?? "unrun"} ${tests[i].className}`, ""));
    cell.classList.toggle("borderline", result?.borderline === true);
    cell.title = describe(result, i);
    cell.append(element("i", "", glyphOf(result)));
  }
}

/**
 * @param {HTMLTableRowElement} row
 * @param {HTMLElement} chart
 * @param {HTMLTableSectionElement} table
 */
export function drawTimes(row, chart, table) {
  for (const [i, result] of resultsOf(row).entries()) {
    const bar = chart.appendChild(element("i", result?.verdict ?? "unrun", ""));
    if (!result) continue;
    bar.style.setProperty("--share", result.share);
    bar.dataset.glyph = glyphOf(result);
    bar.title = describe(result, i);
    const texts = [tests[i].dataset.test, outcomeOf(result), result.time, result.memory];
    table
      .appendChild(element("tr", result.verdict, ""))
      .append(...texts.map((text) => element("td", "", text)));
  }
}

/** @type {(result: Result | null, test: number) => string} */
function describe(result, test) {
  const outcome = result ? `${outcomeOf(result)}, ${result.time}, ${result.memory}` : "not run";
  return `${tests[test].dataset.test}: ${outcome}`;
}

/** @type {(result: Result) => string} */
function outcomeOf({ verdict, borderline }) {
  return borderline ? `${verdict} (borderline)` : verdict;
}

/** @type {(result: Result | null) => string} */
function glyphOf(result) {
  return glyphs.get(result?.verdict) ?? "";
}

/** @type {(tag: string, className: string, textContent: string) => HTMLElement} */
export function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}
