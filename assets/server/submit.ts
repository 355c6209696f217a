// Sends a submission, and keeps the list of submissions up to date without a reload.
import { all, one } from "../report/dom.js";
import type * as Editor from "./editor.js";
import { fetchPage, post, showFresh } from "./requests.js";

/** The pause between two looks starts short and grows. With nothing pending, a rejudge or a mark may still come. */
const PAUSE_MS = { first: 200, pending: 2000, idle: 30_000 };

export async function startSubmitting(): Promise<void> {
  const [card, list, refusal] = [one("#submit"), one("#submissions"), one("#refusal")];
  let timer: number | undefined;
  let looks = 0;

  const look = async (pauseMs = PAUSE_MS.first): Promise<void> => {
    clearTimeout(timer);
    const own = ++looks;
    const fresh = await fetchPage(`${list.dataset.from}${location.search}`);
    if (own !== looks) return;
    if (fresh && showFresh(list, fresh))
      one("#news").textContent = list.querySelector(".result header")?.textContent ?? "";
    lookLater(pauseMs);
  };
  const lookLater = (pauseMs: number): void => {
    const next = list.querySelector("[data-pending]") ? Math.min(pauseMs, PAUSE_MS.pending) : PAUSE_MS.idle;
    timer = setTimeout(() => (document.hidden ? lookLater(next) : look(next * 1.3)), next);
  };
  const choose = async (id: string): Promise<void> => {
    const query = new URLSearchParams(location.search);
    query.set("submission", id);
    history.replaceState(null, "", `?${query}`);
    await look();
    list.querySelector(".result")?.scrollIntoView({ block: "nearest" });
  };
  const send = async (event: Event, filesOf: () => FormData): Promise<void> => {
    event.preventDefault();
    const buttons = all<HTMLButtonElement>("[type=submit]", card);
    // Not `disabled`, which would drop the keyboard's place.
    if (buttons[0]?.ariaDisabled) return;
    for (const button of buttons) button.ariaDisabled = "true";
    refusal.textContent = "";
    try {
      await choose((await post<{ id: string }>(card.dataset.to ?? "", filesOf())).id);
    } catch (error) {
      refusal.textContent = error instanceof Error ? error.message : String(error);
      refusal.scrollIntoView({ block: "nearest" });
      void look();
    }
    for (const button of buttons) button.ariaDisabled = null;
  };

  lookLater(PAUSE_MS.first);
  const uploaded = one<HTMLFormElement>("#uploaded");
  const chosen = (): FormData => {
    const files = new FormData(uploaded);
    // A browser refuses to send a file that was saved again since it was chosen.
    uploaded.reset();
    return files;
  };
  uploaded.addEventListener("submit", (event) => send(event, chosen));
  list.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest<HTMLElement>("[data-submission]");
    if (!link) return;
    event.preventDefault();
    void choose(link.dataset.submission ?? "");
  });

  // Uploading works while the editor, which is large, is on its way.
  const settings: Editor.Settings & { script: string } = JSON.parse(card.dataset.editor ?? "");
  const editor = ((await import(settings.script)) as typeof Editor).openEditor(settings);
  one("#typed").addEventListener("submit", (event) => send(event, editor.files));
  list.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement && "edit" in target.dataset)) return;
    const files = all("[data-file]", list);
    editor.replace(
      files.map((file) => ({ name: file.dataset.file ?? "", text: one("code", file).textContent })),
    );
  });
}
