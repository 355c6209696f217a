const button = document.getElementById("theme");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const { style } = document.documentElement;

button.addEventListener("click", () => {
  style.colorScheme = isDark() ? "light" : "dark";
  showState();
});
systemIsDark.addEventListener("change", showState);
showState();

/** @returns {boolean} */
function isDark() {
  return style.colorScheme ? style.colorScheme === "dark" : systemIsDark.matches;
}

function showState() {
  button.setAttribute("aria-pressed", String(isDark()));
}
