// Asks the server, and puts its markup in the page.
import { all, one } from "../report/dom.js";

const LOCAL = new Intl.DateTimeFormat(undefined, {
  ...{ month: "short", day: "numeric", year: "numeric" },
  ...{ hour: "numeric", minute: "2-digit", timeZoneName: "short" },
});
const UNREACHABLE = "The server did not answer. Check your connection, and whether this arrived.";

const headers = { "verdict-user": one(".user").dataset.key ?? "" };
const shown = new WeakMap<Element, string>();

/** Rejects with words for the user. */
export async function post<Reply>(url: string, body: FormData | object): Promise<Reply> {
  const json = { body: JSON.stringify(body), headers: { ...headers, "content-type": "application/json" } };
  const response = await fetch(url, {
    method: "POST",
    ...(body instanceof FormData ? { body, headers } : json),
  }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  // A proxy's own refusal is not JSON.
  const reply = await response.json().catch(() => ({}));
  if (response.status === 413) reply.error ??= "This is too large. Leave out build output and libraries.";
  if (!response.ok)
    throw new Error(reply.error ?? `The server refused this (${response.status} ${response.statusText}).`);
  return reply;
}

/** Null while the server is away, or refuses. */
export async function fetchPage(url: string): Promise<HTMLElement | null> {
  const text = await fetch(url, { headers })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  return text === null ? null : new DOMParser().parseFromString(text, "text/html").body;
}

/** Leaves the page alone if nothing changed, so that focus and selection stay. */
export function showFresh(place: HTMLElement, fresh: Element): boolean {
  if (shown.get(place) === fresh.innerHTML) return false;
  shown.set(place, fresh.innerHTML);
  place.replaceChildren(...fresh.childNodes);
  tidy(place);
  return true;
}

/** Writes times in the reader's zone, and lets the keyboard reach boxes that may scroll. */
export function tidy(within: HTMLElement): void {
  for (const time of all<HTMLTimeElement>("time", within))
    time.textContent = LOCAL.format(new Date(time.dateTime));
  for (const box of all("pre, .wide, math[display], .statement table", within)) box.tabIndex = 0;
}
