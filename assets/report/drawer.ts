// Opens the submission, or the similar pair, that the address names, from its stored markup.
import { followState, type State, setState, state } from "./address.js";
import { all, one } from "./dom.js";
import { showPair } from "./pair.js";
import { drawTimes } from "./results.js";
import { showSource } from "./source.js";

const drawer = one<HTMLDialogElement>("#drawer");
const content = one("#content");
const WAYS = ["previous", "next"] as const;
type Way = (typeof WAYS)[number];
const CLOSED = { student: "", pair: "", in: "" };

/** The address names students by their ids, so that a link still works after a regrade. */
const addresses = new Map<string | undefined, State>(
  all("#grid [data-student], [data-pair]").map(({ dataset }) => [
    dataset.open,
    dataset.pair === undefined ? { student: dataset.student } : { pair: dataset.pair },
  ]),
);

/** The ids of the open markup, and of what comes before and after it. */
let shown: string | undefined;
let neighbours: Partial<Record<Way, string>> = {};

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const opener =
    target.closest<HTMLElement>("[data-open]") ??
    target.closest("#grid tbody tr")?.querySelector<HTMLElement>("[data-open]");
  if (!opener) return;
  setState({ ...CLOSED, ...addresses.get(opener.dataset.open), in: opener.closest("[data-list]")?.id });
});

for (const way of WAYS) one(`#${way}`).addEventListener("click", () => step(way));
one("#close").addEventListener("click", close);

drawer.addEventListener("cancel", close);
// A browser may skip "cancel" in a page that was not yet clicked, as after a reload.
drawer.addEventListener("close", () => {
  if (!drawer.open && shown !== undefined) close();
});
drawer.addEventListener("pointerdown", ({ target }) => {
  // Only the backdrop is the dialog itself: its children cover the rest.
  if (target === drawer) close();
});

drawer.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (!ctrlKey && !metaKey && !altKey && (key === "j" || key === "k"))
    step(key === "j" ? "next" : "previous");
});

followState(({ student, pair }) => {
  const [id] =
    [...addresses].find(([, address]) => address.student === student && address.pair === pair) ?? [];
  if (id === undefined) drawer.close();
  else if (id !== shown || !drawer.open) open(id);
  if (id !== undefined) showPlace(id);
  shown = id;
});

function close(): void {
  setState(CLOSED);
}

/** Back leaves the list, however far it was walked. */
function step(way: Way): void {
  const address = addresses.get(neighbours[way]);
  if (address) setState(address, { replace: true });
}

function open(id: string): void {
  content.replaceChildren(markupOf(id));
  for (const source of all(".source", content)) showSource(source);
  const sides = content.querySelector<HTMLElement>(".sides");
  if (sides) showPair(sides, (sides.dataset.sides ?? "").split(" ").map(markupOf));
  const chart = content.querySelector<HTMLElement>(".times");
  if (chart) drawTimes(one(`#${id.replace("submission", "row")}`), chart, one(".runs tbody", content));
  if (!drawer.open) drawer.showModal();
  content.scrollTop = 0;
  content.focus();
  // Not every browser lets the keyboard reach a scrolling box by itself.
  for (const box of all("pre", content))
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.tabIndex = 0;
}

/** Previous and next follow the list that it was opened from, such as a mistake's; else the grid as it is now. */
function showPlace(id: string): void {
  const named = document.getElementById(state().in ?? "");
  const list = named?.matches(`[data-list]:has([data-open="${id}"])`) ? named : null;
  const openers = list
    ? all("[data-open]", list)
    : all(id.startsWith("pair") ? ".pair" : "#grid tr:not(.left-out) .name");
  const ids = [...new Set(openers.map((opener) => opener.dataset.open))];
  const position = ids.indexOf(id);
  neighbours = position < 0 ? {} : { previous: ids[position - 1], next: ids[position + 1] };
  const place = [position >= 0 && `${position + 1} of ${ids.length}`, list?.dataset.list];
  one("#place").textContent = place.filter(Boolean).join(" · ");
  for (const way of WAYS) one(`#${way}`).setAttribute("aria-disabled", String(!neighbours[way]));
}

function markupOf(id: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = document.getElementById(id)?.textContent ?? "";
  return template.content;
}
