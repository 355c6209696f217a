// On paper nothing can be clicked, so every matching row is drawn and everything that is folded is opened.
import { all } from "./dom.js";
import { drawCells } from "./results.js";

let opened: HTMLDetailsElement[] = [];

addEventListener("beforeprint", unfold);
addEventListener("afterprint", fold);
// Some ways to save a page as PDF only switch its medium.
matchMedia("print").addEventListener("change", ({ matches }) => (matches ? unfold() : fold()));

function unfold(): void {
  const drawer = document.querySelector("dialog[open]");
  if (!drawer) for (const row of all("#grid tbody tr:not(.left-out)")) drawCells(row);
  opened.push(...all<HTMLDetailsElement>("details:not([open])", drawer ?? document));
  for (const details of opened) details.open = true;
}

function fold(): void {
  for (const details of opened) details.open = false;
  opened = [];
}
