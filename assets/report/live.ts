// Keeps the served page up to date, and keeps the reader's place in it.
import { all, announce, element, one } from "./dom.js";

const POLL_MS = 1500;
/** The parts that the server's changes replace. The search box and the open submission are not among them. */
const PARTS =
  ".bar nav, .masthead, #tools, .needs-review, .overview, #mistakes, #filter, #mark, #grid, .key, #similarity";
const { api = "" } = one("main").dataset;
/** Each part as the server last sent it. The script has added to it since. */
const sent = new Map<Element, string>();
let version = one("main").dataset.version;
let updating = Promise.resolve();

/** The server's own refusal, with all of its reply. */
export class Refusal extends Error {
  constructor(readonly reply: { error?: string; conflicts?: unknown }) {
    super(reply.error ?? "The server gave no reason.");
  }
}

export async function fetchMarkup(path: string): Promise<string> {
  return (await (await ask(`${api}/report/${path}`)).json()).markup;
}

export async function post(path: string, body: unknown): Promise<void> {
  const headers = { "Content-Type": "application/json" };
  await ask(`${api}/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
}

/** Brings the page up to date, after any update that is under way. */
export function update(): Promise<void> {
  updating = updating.then(async () => {
    try {
      const now: { version: string } = await (await ask(`${api}/version`)).json();
      if (now.version !== version) show(await fetchMarkup("body"));
      warn("stale", "");
    } catch (error) {
      warn("stale", `This page is out of date. ${messageOf(error)}`);
    }
  });
  return updating;
}

/** Shows one kind of message at the top of the page, until it is empty or another. */
export function warn(kind: string, message: string): void {
  const shown = document.getElementById(`alert-${kind}`);
  if ((shown?.textContent ?? "") === message) return;
  shown?.remove();
  if (message)
    one("#alerts").append(Object.assign(element("p", "notice bad", message), { id: `alert-${kind}` }));
}

export function messageOf(error: unknown): string {
  return error instanceof Refusal ? error.message : "The server does not answer.";
}

async function ask(address: string, options?: RequestInit): Promise<Response> {
  const reply = await fetch(address, { cache: "no-store", ...options });
  if (reply.ok) return reply;
  throw new Refusal(await reply.json().catch(() => ({ error: `The server replied ${reply.status}.` })));
}

function show(markup: string): void {
  const fresh = new DOMParser().parseFromString(markup, "text/html");
  const parts = all(PARTS);
  const anchor = all("main > *").findLast(
    (part) => part.offsetHeight && part.getBoundingClientRect().top < 80,
  );
  const top = anchor?.getBoundingClientRect().top ?? 0;
  const focused = document.activeElement;
  const focus = focused && parts.some((part) => part.contains(focused)) ? keyOf(focused) : null;
  const unfolded = new Map(all<HTMLDetailsElement>("main details").map((each) => [keyOf(each), each.open]));

  for (const [at, next] of all(PARTS, fresh).entries()) {
    const part = parts[at];
    if (!part || sent.get(part) === next.outerHTML) continue;
    sent.set(part, next.outerHTML);
    // A filter stays, though nobody is left under it.
    const chosen = part instanceof HTMLSelectElement && part.value ? part.selectedOptions[0] : undefined;
    if (chosen && !next.querySelector(`[value="${chosen.value}"]`)) {
      next.append(new Option(chosen.text.replace(/\d+\)$/, "0)"), chosen.value));
      next.hidden = false;
    }
    for (const name of part.getAttributeNames()) if (!next.hasAttribute(name)) part.removeAttribute(name);
    for (const { name, value } of next.attributes) part.setAttribute(name, value);
    part.replaceChildren(...next.childNodes);
  }
  for (const each of all<HTMLDetailsElement>("main details"))
    each.open = unfolded.get(keyOf(each)) ?? each.open;
  version = one("main", fresh).dataset.version;
  announce("updated");

  if (focus && document.activeElement !== focused)
    all("a, button, summary")
      .find((each) => keyOf(each) === focus)
      ?.focus({ preventScroll: true });
  if (anchor && scrollY > 0) scrollBy(0, anchor.getBoundingClientRect().top - top);
}

/** What tells an element from its neighbours, whatever their number and order. */
function keyOf(part: Element): string {
  const own = part instanceof HTMLDetailsElement ? part.firstElementChild : part;
  const label =
    own?.getAttribute("data-sort") ?? own?.textContent.replace(/^\d+|\d+(?= (score|student|earlier))/g, "");
  const within =
    part.closest("[data-list], section")?.getAttribute("data-list") ?? part.closest("section")?.id;
  return [part.tagName, within, label].join("|");
}

void (async () => {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (!document.hidden) await update();
  }
})();
