// Opens a submission, or a similar pair, from its stored markup.
import { drawTimes, element } from "./results.js";

const drawer = document.getElementById("drawer");
const content = document.getElementById("content");
const buttons = { previous: document.getElementById("previous"), next: document.getElementById("next") };

/** The ids of what comes before and after the open one. */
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
  content.replaceChildren(markupOf(id));
  for (const source of content.querySelectorAll(".source")) {
    const line = Number(source.dataset.line);
    showSource(source, line ? [{ from: line, to: line }] : []);
  }
  for (const side of content.querySelectorAll("[data-side]")) showSide(side);
  const chart = content.querySelector(".times");
  const row = document.getElementById(id.replace("submission", "row"));
  if (chart) drawTimes(row, chart, content.querySelector(".runs tbody"));
  showPlace(id);
  if (!drawer.open) drawer.showModal();
  content.scrollTop = 0;
  content.focus();
  // Not every browser lets the keyboard reach a scrolling box by itself.
  for (const box of content.querySelectorAll("pre"))
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.tabIndex = 0;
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
  for (const source of markupOf(side.dataset.side).querySelectorAll(".source")) {
    side.append(source);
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

/** @type {(id: string) => DocumentFragment} */
function markupOf(id) {
  const template = document.createElement("template");
  template.innerHTML = document.getElementById(id)?.textContent ?? "";
  return template.content;
}
