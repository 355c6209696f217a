// Opens the submission, or the similar pair, that the address names.
import { followState, setState, state } from "./address.js";
import { all, announce, element, isTyping, listen, one } from "./dom.js";
import { showPair } from "./pair.js";
import { drawTimes } from "./results.js";
import { showSource } from "./source.js";

/** It names students by their ids, so that a link still works after a regrade. */
type Address = { student: string } | { pair: string };
type Way = (typeof WAYS)[number];

const drawer = one<HTMLDialogElement>("#drawer");
const content = one("#content");
const WAYS = ["previous", "next"] as const;
const CLOSED = { student: "", pair: "", in: "" };

/** report.html holds the markup of all details. The served page fetches it, and has a form beside it. */
export const drawerSource = {
  markupOf: (address: Address): string | Promise<string> =>
    document.getElementById(idOf(address) ?? "")?.textContent ?? "",
  beside: (_markup: DocumentFragment, _student: string): void => {},
  explain: (error: unknown): string => String(error),
  reload: (): Promise<void> => (shown ? load(shown) : Promise.resolve()),
};

/** By the id of the markup, which is a position and so changes with the class. */
let addresses = readAddresses();
let shown: Address | undefined;
let shownMarkup = "";
let loads = 0;
/** The list that is being walked. It stays as it was found, though marking takes students out of a filter. */
let walk: { addresses: Address[]; title: string | undefined; list: string | undefined } | undefined;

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
drawer.addEventListener("close", () => {
  // A browser may skip "cancel" in a page that was not yet clicked, as after a reload.
  if (!drawer.open && shown !== undefined) close();
});
drawer.addEventListener("pointerdown", ({ target }) => {
  // Only the backdrop is the dialog itself: its children cover the rest.
  if (target === drawer) close();
});

drawer.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (!ctrlKey && !metaKey && !altKey && !isTyping(target) && (key === "j" || key === "k"))
    step(key === "j" ? "next" : "previous");
});

listen("updated", () => {
  addresses = readAddresses();
  void drawerSource.reload();
});

/** Called once `drawerSource` is set. */
export function followAddress(): void {
  followState(({ student, pair }) => {
    const address = [...addresses.values()].find((each) => isSame(each, { student, pair }));
    const last = shown;
    if (address && drawer.open && isSame(address, last)) return;
    announce("leaving");
    [shown, shownMarkup] = [address, ""];
    if (address) {
      showPlace(address);
      void load(address);
      return;
    }
    walk = undefined;
    loads++;
    drawer.close();
    // The button that opened it may have been replaced since.
    if (last && !document.activeElement?.closest("main"))
      document
        .querySelector<HTMLElement>(`#grid [data-open="${idOf(last)}"]`)
        ?.focus({ preventScroll: true });
  });
}

/** False at the end of the list. Back leaves the list, however far it was walked. */
export function step(way: Way): boolean {
  const address = neighbour(way);
  if (address) setState(address, { replace: true });
  return !!address;
}

function close(): void {
  setState(CLOSED);
}

async function load(address: Address): Promise<void> {
  const own = ++loads;
  const show = (markup: string, sides: string[] = []) => own === loads && open(address, markup, sides);
  const markup = drawerSource.markupOf(address);
  const sidesIn = (text: string) =>
    ("pair" in address ? one(".sides", parsed(text)).dataset.sides?.split(" ") : [])?.map((id) =>
      drawerSource.markupOf(addresses.get(id) ?? address),
    ) ?? [];
  // At once where nothing is fetched, so that keys pressed in a row each find their submission.
  if (typeof markup === "string") return void show(markup, sidesIn(markup).map(String));
  try {
    const text = await markup;
    show(text, await Promise.all(sidesIn(text)));
  } catch (error) {
    // What is open stays, with anything typed beside it.
    const message = element("p", "notice bad", drawerSource.explain(error));
    if (shownMarkup === "") show(`<h2 id="drawer-title">Cannot be shown</h2>${message.outerHTML}`);
  }
}

function open(address: Address, text: string, sides: string[]): void {
  const markup = parsed(text);
  drawerSource.beside(markup, "student" in address ? address.student : "");
  const own = [...markup.children].map(({ outerHTML }) => outerHTML).join("");
  const isFirst = shownMarkup === "";
  if (own === shownMarkup) return;
  shownMarkup = own;
  const scrolled = isFirst ? 0 : content.scrollTop;
  const unfolded = isFirst ? [] : all<HTMLDetailsElement>("details", content).map(({ open }) => open);
  const takesFocus = isFirst || content.contains(document.activeElement);

  content.replaceChildren(markup);
  for (const source of all(".source", content)) showSource(source);
  if (sides.length > 0) showPair(one(".sides", content), sides.map(parsed));
  const chart = content.querySelector<HTMLElement>(".times");
  const row = document.getElementById(idOf(address)?.replace("submission", "row") ?? "");
  if (chart && row) drawTimes(row, chart, one(".runs tbody", content));
  for (const [at, details] of all<HTMLDetailsElement>("details", content).entries())
    details.open = unfolded[at] ?? details.open;
  one("#who").textContent = one("#drawer-title").textContent;
  if (!drawer.open) drawer.showModal();
  content.scrollTop = scrolled;
  if (takesFocus) content.focus();
  // Not every browser lets the keyboard reach a scrolling box by itself.
  for (const box of [content, ...all("pre", content)])
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.tabIndex = 0;
}

/** Previous and next follow the list that it was opened from, such as a mistake's; else the grid as it is now. */
function showPlace(address: Address): void {
  const placeOf = () => walk?.addresses.findIndex((each) => isSame(each, address)) ?? -1;
  if (placeOf() < 0 || walk?.list !== state().in) {
    const named = document.getElementById(state().in ?? "");
    const list = named?.matches(`[data-list]:has([data-open="${idOf(address)}"])`) ? named : null;
    const openers = list
      ? all("[data-open]", list)
      : all("pair" in address ? ".pair" : "#grid tr:not(.left-out) .name");
    const ids = [...new Set(openers.map((opener) => opener.dataset.open))];
    walk = {
      addresses: ids.flatMap((id) => addresses.get(id) ?? []),
      title: list?.dataset.list,
      list: state().in,
    };
  }
  const place = [placeOf() >= 0 && `${placeOf() + 1} of ${walk?.addresses.length}`, walk?.title];
  one("#place").textContent = place.filter(Boolean).join(" · ");
  for (const way of WAYS) one(`#${way}`).setAttribute("aria-disabled", String(!neighbour(way)));
}

function neighbour(way: Way): Address | undefined {
  const at = walk?.addresses.findIndex((each) => isSame(each, shown)) ?? -1;
  return at < 0 ? undefined : walk?.addresses[at + (way === "next" ? 1 : -1)];
}

function readAddresses(): Map<string | undefined, Address> {
  return new Map(
    all("#grid [data-student], [data-pair]").map(({ dataset: { open, pair, student = "" } }) => [
      open,
      pair === undefined ? { student } : { pair },
    ]),
  );
}

function idOf(address: Address): string | undefined {
  return [...addresses].find(([, each]) => isSame(each, address))?.[0];
}

function isSame(a: { student?: string; pair?: string }, b: typeof a | undefined): boolean {
  return a.student === b?.student && a.pair === b?.pair;
}

function parsed(markup: string): DocumentFragment {
  return Object.assign(document.createElement("template"), { innerHTML: markup }).content;
}
