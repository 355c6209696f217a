/** An element that the page always has. */
export function one<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T {
  const found = within.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function all<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T[] {
  return [...within.querySelectorAll<T>(selector)];
}

export function element(tag: string, className: string, textContent = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent });
}

/** A file may have more lines than a call takes arguments. */
export function fill(parent: Element, children: Element[]): void {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

/** "updated": the server has changed the page. "leaving": the open submission is about to close or be another. */
type News = "updated" | "leaving";

export function announce(news: News): void {
  dispatchEvent(new Event(`verdict-${news}`));
}

export function listen(news: News, listener: () => void): void {
  addEventListener(`verdict-${news}`, listener);
}

/** A key that is pressed here is text, and no shortcut. */
export function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("input:not([type=checkbox]), textarea");
}
