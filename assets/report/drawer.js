// Opens a submission, or a similar pair, from its template.
const drawer = document.getElementById("drawer");
const content = document.getElementById("content");
const buttons = { previous: document.getElementById("previous"), next: document.getElementById("next") };
const testNames = [...document.querySelectorAll("th[data-test]")].map((header) => header.dataset.test);

/** The ids of the templates before and after the open one. */
let neighbours = {};

document.addEventListener("click", ({ target }) => {
  const opener =
    target.closest("[data-open]") ?? target.closest("#grid tbody tr")?.querySelector("[data-open]");
  if (opener) open(opener.dataset.open);
});

for (const [way, button] of Object.entries(buttons))
  button.addEventListener("click", () => open(neighbours[way]));
document.getElementById("close").addEventListener("click", () => drawer.close());

drawer.addEventListener("pointerdown", ({ target }) => {
  // Only the backdrop is the dialog itself: its children cover the rest.
  if (target === drawer) drawer.close();
});

drawer.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (!ctrlKey && !metaKey && !altKey) open({ j: neighbours.next, k: neighbours.previous }[key]);
});

/** @param {string | undefined} id */
function open(id) {
  if (!id) return;
  content.replaceChildren(document.getElementById(id).content.cloneNode(true));
  for (const source of content.querySelectorAll(".source")) {
    const line = Number(source.dataset.line);
    showSource(source, line ? [{ from: line, to: line }] : []);
  }
  for (const side of content.querySelectorAll("[data-side]")) showSide(side);
  if (content.querySelector(".times")) showTimes(document.getElementById(id.replace("submission", "row")));
  showPlace(id);
  if (!drawer.open) drawer.showModal();
  content.scrollTop = 0;
  content.focus();
  // Not every browser lets the keyboard reach a scrolling box by itself.
  for (const box of content.querySelectorAll("pre")) if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
}

/**
 * Previous and next follow the grid as it is searched and sorted.
 * @param {string} id
 */
function showPlace(id) {
  const openers = document.querySelectorAll(
    id.startsWith("pair") ? ".pair" : "#grid tr:not(.left-out) .name",
  );
  const ids = [...openers].map((opener) => opener.dataset.open);
  const position = ids.indexOf(id);
  neighbours = position < 0 ? {} : { previous: ids[position - 1], next: ids[position + 1] };
  document.getElementById("place").textContent = position < 0 ? "" : `${position + 1} of ${ids.length}`;
  for (const [way, button] of Object.entries(buttons))
    button.setAttribute("aria-disabled", String(!neighbours[way]));
}

/** @param {HTMLElement} side */
function showSide(side) {
  const ranges = JSON.parse(side.dataset.ranges);
  for (const original of document.getElementById(side.dataset.side)?.content.querySelectorAll(".source") ??
    []) {
    const source = side.appendChild(original.cloneNode(true));
    delete source.dataset.line;
    showSource(
      source,
      ranges.filter(({ file }) => file === source.dataset.name),
    );
  }
}

/**
 * @param {HTMLElement} source
 * @param {{ from: number, to: number }[]} ranges Lines to mark.
 */
function showSource(source, ranges) {
  const code = source.querySelector("code");
  const { language } = code.dataset;
  const text = code.textContent;
  // The highlighter escapes the text, and the page's policy would run no script in it anyway.
  if (hljs.getLanguage(language)) code.innerHTML = hljs.highlight(text, { language }).value;

  const lines = text.split("\n").map((_, i) => i + 1);
  const numbers = element("span", "numbers", lines.join("\n"));
  numbers.setAttribute("aria-hidden", "true");
  code.before(numbers);
  const isMarked = (line) =>
    line <= lines.length && ranges.some(({ from, to }) => from <= line && line <= to);
  for (const from of lines.filter((line) => isMarked(line) && !isMarked(line - 1))) {
    let to = from;
    while (isMarked(to + 1)) to++;
    const mark = element("span", "marked", "");
    mark.style.cssText = `--from:${from};--lines:${to - from + 1}`;
    code.before(mark);
  }
}

/** @param {HTMLTableRowElement} row The submission's row in the grid. */
function showTimes(row) {
  const chart = content.querySelector(".times");
  const table = content.querySelector(".runs tbody");
  for (const [i, cell] of [...row.cells].slice(-testNames.length).entries()) {
    const { time, memory, share } = cell.dataset;
    const [verdict] = cell.classList;
    const bar = chart.appendChild(element("i", verdict, ""));
    if (!time) continue;
    bar.style.setProperty("--share", share);
    bar.dataset.glyph = cell.textContent;
    bar.title = `${testNames[i]}: ${verdict}, ${time}`;
    const outcome = cell.classList.contains("borderline") ? `${verdict} (borderline)` : verdict;
    const texts = [testNames[i], outcome, time, memory];
    table.appendChild(element("tr", verdict, "")).append(...texts.map((text) => element("td", "", text)));
  }
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} textContent
 * @returns {HTMLElement}
 */
function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}
