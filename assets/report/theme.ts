import { one } from "./dom.js";

const button = one("#theme");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const { style } = document.documentElement;

button.addEventListener("click", () => {
  style.colorScheme = isDark() ? "light" : "dark";
  showState();
});
systemIsDark.addEventListener("change", showState);
showState();

function isDark(): boolean {
  return style.colorScheme ? style.colorScheme === "dark" : systemIsDark.matches;
}

function showState(): void {
  button.setAttribute("aria-pressed", String(isDark()));
}
