// The grid's cells and a submission's chart of times, both drawn from its row's `data-results`.
import { all, element, listen } from "./dom.js";

let tests = all("th[data-test]");
listen("updated", () => {
  tests = all("th[data-test]");
});

/** `share` is of the time limit. */
type Result = { verdict: string; time: string; memory: string; share: number; borderline: boolean };

/** One for each test; null where it was not run. */
export function resultsOf(row: HTMLElement): (Result | null)[] {
  return (row.dataset.results?.split(";") ?? []).map((fields) => {
    const [verdict, time = "", memory = "", share, borderline] = fields.split(",");
    return verdict ? { verdict, time, memory, share: Number(share), borderline: borderline === "*" } : null;
  });
}

export function drawCells(row: HTMLElement): void {
  if (row.querySelector("i")) return;
  for (const [i, result] of resultsOf(row).entries()) {
    const cell = row.appendChild(element("td", `${result?.verdict ?? "unrun"} ${tests[i]?.className}`));
    cell.classList.toggle("borderline", result?.borderline === true);
    cell.title = describe(result, i);
    cell.append(element("i", "", glyphOf(result)));
  }
}

export function drawTimes(row: HTMLElement, chart: HTMLElement, table: HTMLElement): void {
  for (const [i, result] of resultsOf(row).entries()) {
    const bar = chart.appendChild(element("i", result?.verdict ?? "unrun"));
    if (!result) continue;
    bar.style.setProperty("--share", String(result.share));
    bar.dataset.glyph = glyphOf(result);
    bar.title = describe(result, i);
    const texts = [tests[i]?.dataset.test, outcomeOf(result), result.time, result.memory];
    table.appendChild(element("tr", result.verdict)).append(...texts.map((text) => element("td", "", text)));
  }
}

function describe(result: Result | null, test: number): string {
  const outcome = result ? `${outcomeOf(result)}, ${result.time}, ${result.memory}` : "not run";
  return `${tests[test]?.dataset.test}: ${outcome}`;
}

function outcomeOf({ verdict, borderline }: Result): string {
  return borderline ? `${verdict} (borderline)` : verdict;
}

function glyphOf(result: Result | null): string {
  return result?.verdict === "AC" ? "✓" : (result?.verdict.charAt(0) ?? "");
}
