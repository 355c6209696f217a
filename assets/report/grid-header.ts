// Keeps the grid's header in view. Style alone does that while the grid fits the page. A wider grid scrolls
// sideways in its own box, and the header would stick to that box's top instead of the window's.
import { listen, one } from "./dom.js";

const scroller = one(".scroller");
const grid = one("#grid");
const bar = one(".bar");

const observer = new ResizeObserver(() => {
  scroller.classList.toggle("fits", grid.offsetWidth <= scroller.clientWidth);
  follow();
});
observer.observe(grid);
observer.observe(scroller);
listen("updated", follow);
addEventListener("scroll", follow, { passive: true });

function follow(): void {
  const boxTop = scroller.classList.contains("fits") ? 0 : scroller.getBoundingClientRect().top;
  one("thead", grid).style.top = `${Math.max(0, bar.offsetHeight - boxTop)}px`;
}
