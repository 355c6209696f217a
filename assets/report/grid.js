// Searching, sorting and moving about in the submissions × tests grid.
import { drawCells, resultsOf } from "./results.js";

const grid = document.getElementById("grid");
const search = document.getElementById("search");
const filter = document.getElementById("filter");
const more = document.getElementById("more");
const [body] = grid.tBodies;
const FIRST_TEST = grid.querySelectorAll("th[rowspan]").length;
const ROWS_AT_FIRST = Number(grid.dataset.rowsAtFirst);
const MORE_ROWS = 200;
const collator = new Intl.Collator(undefined, { numeric: true });
const words = new Map([...body.rows].map((row) => [row, fold(row.dataset.words)]));
let rowsShown = ROWS_AT_FIRST;

for (const control of [search, filter]) {
  control.addEventListener("input", () => {
    rowsShown = ROWS_AT_FIRST;
    showMatches();
  });
}

more.addEventListener("click", () => {
  const next = body.querySelector("tr[hidden]:not(.left-out) .name");
  rowsShown += MORE_ROWS;
  showMatches();
  next?.focus();
});

grid.tHead.addEventListener("click", ({ target }) => {
  if (target.dataset.sort) sortBy(target);
});

grid.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const inTests = target.closest(".tests") !== null;
  const step = (inTests ? { ArrowLeft: -1, ArrowRight: 1 } : { ArrowUp: -1, ArrowDown: 1 })[key];
  if (!step) return;
  const stops = [...grid.querySelectorAll(inTests ? ".tests button" : "tr:not([hidden]) .name")];
  const next = stops[stops.indexOf(target) + step];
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

// A browser may have restored the search of an earlier visit.
showMatches();

function showMatches() {
  const wanted = fold(search.value).split(/\s+/);
  let matches = 0;
  for (const row of body.rows) {
    const match =
      (filter.value === "" || row.dataset.verdict === filter.value) &&
      wanted.every((word) => words.get(row).includes(word));
    row.classList.toggle("left-out", !match);
    row.hidden = !match || matches++ >= rowsShown;
    if (!row.hidden) drawCells(row);
  }
  const total = `${words.size.toLocaleString("en-US")} ${words.size === 1 ? "submission" : "submissions"}`;
  document.getElementById("shown").value = matches === words.size ? total : `${matches} of ${total}`;
  document.getElementById("no-match").hidden = matches > 0;
  more.hidden = matches <= rowsShown;
  more.textContent = `Show ${Math.min(MORE_ROWS, matches - rowsShown)} more`;
}

/** @param {HTMLButtonElement} button */
function sortBy(button) {
  const column = Number(button.dataset.sort);
  const header = button.parentElement;
  const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  grid.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");

  const keyed = [...body.rows].map((row) => ({ row, key: sortKey(row, column) }));
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  keyed.sort((a, b) => direction * compare(a.key, b.key));
  body.replaceChildren(...keyed.map(({ row }) => row));
  showMatches();
}

/**
 * On a test: those that failed it, then the others from slow to fast, then those that did not reach it.
 * @param {HTMLTableRowElement} row
 * @param {number} column
 * @returns {number | string}
 */
function sortKey(row, column) {
  if (column < FIRST_TEST) {
    const cell = row.cells[column];
    return cell.dataset.value ? Number(cell.dataset.value) : cell.textContent;
  }
  const result = resultsOf(row)[column - FIRST_TEST];
  if (!result) return 1;
  return result.verdict === "AC" ? -result.share : -1000;
}

/**
 * Without accents or letter case.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
