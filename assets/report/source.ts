// Turns a source file into numbered, highlighted lines.
import hljs from "highlight.js/lib/core";
import { element, fill, one } from "./dom.js";

/** `source` is a file's figure, as stored. */
export function linesOf(source: HTMLElement): HTMLElement[] {
  const { dataset, textContent: text } = one("code", source);
  const language = hljs.getLanguage(dataset.language ?? "") && dataset.language;
  // The highlighter escapes the text, and the page's policy would run no script in it anyway.
  const markup = language ? hljs.highlight(text, { language }).value : element("i", "", text).innerHTML;
  /** A comment or a string may run over several lines. */
  const openTags: string[] = [];
  return markup.split("\n").map((part, at) => {
    const line = element("span", "source-line");
    line.dataset.number = String(at + 1);
    line.innerHTML = `<span class="text">${openTags.join("")}${part}`;
    for (const tag of part.match(/<[^>]+>/g) ?? []) {
      if (tag === "</span>") openTags.pop();
      else openTags.push(tag);
    }
    return line;
  });
}

export function showSource(source: HTMLElement): void {
  const lines = linesOf(source);
  lines[Number(source.dataset.line) - 1]?.classList.add("marked");
  fill(one("code", source), lines);
}
