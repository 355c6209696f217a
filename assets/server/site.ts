// The script of every page of the judge. Each part starts only on the page that has its elements.
import { one } from "../report/dom.js";
import { fetchPage, post, showFresh, tidy } from "./requests.js";
import { startStudents } from "./students.js";
import { startSubmitting } from "./submit.js";

const SCOREBOARD_EVERY_MS = 15_000;

tidy(document.body);

one("#sign-out").addEventListener("click", async () => {
  const drafts = Object.keys(localStorage).filter((key) => key.startsWith("draft "));
  // The computer may be a lab's.
  if (drafts.length > 0 && !confirm("Signing out deletes the drafts in this browser. Sign out?")) return;
  await post("/api/sign-out", {});
  for (const key of drafts) localStorage.removeItem(key);
  location.assign("/");
});

if (document.querySelector("#submit")) void startSubmitting();
if (document.querySelector("#students")) startStudents();

const scoreboards = document.querySelector<HTMLElement>("#scoreboards");
if (scoreboards) {
  setInterval(async () => {
    const fresh = !document.hidden && (await fetchPage(location.href))?.querySelector("#scoreboards");
    if (fresh) showFresh(scoreboards, fresh);
  }, SCOREBOARD_EVERY_MS);
}
