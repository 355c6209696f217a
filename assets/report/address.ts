// The page's state lives in its address, after the "#", so that reloading, Back and links all keep the place.

/** The grid's filters and order; the open `student` or `pair`, and the list that it is `in`. */
export type State = Partial<
  Record<"search" | "verdict" | "mark" | "sort" | "order" | "rows" | "student" | "pair" | "in", string>
>;

const listeners: ((state: State) => void)[] = [];

addEventListener("popstate", tellListeners);
// A browser may restore what was typed after the script has run.
addEventListener("pageshow", tellListeners);

// Following a link to a section would replace the whole state.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest<HTMLAnchorElement>("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  history.pushState(null, "");
  document.getElementById(link.hash.slice(1))?.scrollIntoView();
});

export function state(): State {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** An empty value removes its key. With `replace`, Back does not return to the present state. */
export function setState(change: State, { replace = false } = {}): void {
  const entries = Object.entries({ ...state(), ...change }).filter(([, value]) => value);
  history[replace ? "replaceState" : "pushState"](null, "", `#${new URLSearchParams(entries)}`);
  tellListeners();
}

/** The listener is called now, and on every change. */
export function followState(listener: (state: State) => void): void {
  listeners.push(listener);
  listener(state());
}

function tellListeners(): void {
  for (const listener of listeners) listener(state());
}
