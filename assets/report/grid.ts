// Searching, sorting and moving about in the submissions × tests grid.
import { followState, type State, setState, state } from "./address.js";
import { all, listen, one } from "./dom.js";
import { drawCells, resultsOf } from "./results.js";
import { matcherFor, searchable } from "./search.js";

const grid = one("#grid");
const search = one<HTMLInputElement>("#search");
const controls = all<(HTMLInputElement | HTMLSelectElement) & { name: keyof State }>(".toolbar [name]");
const more = one("#more");
let body = one<HTMLTableSectionElement>("tbody", grid);
/** In the class's order. */
let rows = [...body.rows];
const ROWS_AT_FIRST = Number(grid.dataset.rowsAtFirst);
const MORE_ROWS = 200;
const collator = new Intl.Collator(undefined, { numeric: true });
const words = new WeakMap<HTMLElement, string>();
let shownOrder = "";

for (const control of controls) {
  control.addEventListener("input", () => {
    // Back undoes a whole search, not each letter.
    const replace = control === search && Boolean(state().search && search.value);
    setState({ [control.name]: control.value, rows: "" }, { replace });
  });
}

more.addEventListener("click", () => {
  const next = body.querySelector<HTMLElement>("tr[hidden]:not(.left-out) .name");
  setState({ rows: String(rowsShown() + MORE_ROWS) }, { replace: true });
  next?.focus();
});

grid.addEventListener("click", ({ target }) => {
  const sort = target instanceof HTMLElement && target.dataset.sort;
  if (sort) setState({ sort, order: state().sort === sort && !state().order ? "descending" : "" });
});

grid.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!(target instanceof HTMLElement)) return;
  const inTests = target.closest(".tests") !== null;
  const [back, forth] = inTests ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
  if (key !== back && key !== forth) return;
  const stops = all(inTests ? ".tests button" : "tr:not([hidden]) .name", grid);
  const next = stops[stops.indexOf(target) + (key === back ? -1 : 1)];
  if (!next) return;
  event.preventDefault();
  if (inTests) [target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  search.focus();
});

listen("updated", () => {
  if (!body.isConnected) {
    body = one("tbody", grid);
    [rows, shownOrder] = [[...body.rows], ""];
  }
  show(state());
});
followState(show);

function show(now: State): void {
  for (const control of controls) {
    const value = now[control.name] ?? "";
    if (control.value !== value) control.value = value;
    // A link may be from an earlier run, and name a choice that is gone.
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.value = "";
  }
  sortBy(now);
  showMatches();
}

function rowsShown(): number {
  return Number(state().rows) || ROWS_AT_FIRST;
}

function showMatches(): void {
  const wanted: State = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
  const matches = matcherFor(search.value);
  const most = rowsShown();
  let count = 0;
  for (const row of body.rows) {
    const { verdict, marks = "" } = row.dataset;
    if (wanted.search && !words.has(row)) words.set(row, searchable(row.dataset.words ?? ""));
    const match =
      (!wanted.verdict || verdict === wanted.verdict) &&
      (!wanted.mark || marks.split(" ").includes(wanted.mark)) &&
      (!wanted.search || matches(words.get(row) ?? ""));
    row.classList.toggle("left-out", !match);
    row.hidden = !match || count++ >= most;
    if (!row.hidden) drawCells(row);
  }
  const total = `${rows.length.toLocaleString("en-US")} ${rows.length === 1 ? "submission" : "submissions"}`;
  one<HTMLOutputElement>("#shown").value = count === rows.length ? total : `${count} of ${total}`;
  one("#no-match").hidden = count > 0;
  more.hidden = count <= most;
  more.textContent = `Show ${Math.min(MORE_ROWS, count - most)} more`;
}

/** Ties keep the class's order, so that an address always gives the same rows. */
function sortBy({ sort = "", order = "" }: State): void {
  if (shownOrder === sort + order) return;
  shownOrder = sort + order;
  const sorters = all("[data-sort]", grid);
  const firstTest = all("th[rowspan]", grid).length;
  const column = sorters.findIndex((button) => button.dataset.sort === sort);
  grid.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  sorters[column]?.parentElement?.setAttribute("aria-sort", order ? "descending" : "ascending");

  const keyed = rows.map((row) => ({ row, key: column < 0 ? 0 : sortKey(row, column, firstTest) }));
  const compare = (a: number | string, b: number | string) =>
    typeof a === "number" ? a - Number(b) : collator.compare(a, String(b));
  keyed.sort((a, b) => (order ? -1 : 1) * compare(a.key, b.key));
  body.replaceChildren(...keyed.map(({ row }) => row));
}

/** On a test: those that failed it, then the others from slow to fast, then those that did not reach it. */
function sortKey(row: HTMLTableRowElement, column: number, firstTest: number): number | string {
  const cell = row.cells[column];
  if (cell && column < firstTest) {
    return cell.dataset.value
      ? Number(cell.dataset.value)
      : (cell.querySelector(".name") ?? cell).textContent;
  }
  const result = resultsOf(row)[column - firstTest];
  if (!result) return 1;
  return result.verdict === "AC" ? -result.share : -1000;
}
