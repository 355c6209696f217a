// Marking in the served page. What is typed is kept as a draft until the server has it.
import { setState } from "./address.js";
import { all, element, isTyping, listen, one } from "./dom.js";
import { drawerSource, step } from "./drawer.js";
import { fetchMarkup, messageOf, post, Refusal, update, warn } from "./live.js";

/** As the server's `Edit`. */
type Edit = { id: string; result: string; column: string; was: string; value: string };
type Draft = { student: string; name: string; edits: Edit[] };
type Field = HTMLInputElement | HTMLTextAreaElement;

const drawer = one<HTMLDialogElement>("#drawer");
const STORED = `drafts ${location.pathname}`;
const CHANGED = "This hand-in, or its result, has changed since you opened it. Look again before you save.";
const LOST = "What you typed while the form was busy was not taken. Pause, and type it again.";
const PAUSE_MS = 1000;
/** By the student's id. They outlive a reload. */
const drafts = new Map<string, Draft>(JSON.parse(sessionStorage.getItem(STORED) ?? "[]"));
/** The open form as the server sent it, and the result that the teacher has been shown in it. */
let open: { form: HTMLFormElement; markup: string; id: string; student: string; result: string } | undefined;
let isSaving = false;
let wasTyping = false;
let savedAtMs = 0;
let lostKeyMs = Number.NEGATIVE_INFINITY;

drawerSource.markupOf = (address) => fetchMarkup(`details?${new URLSearchParams(address)}`);
drawerSource.explain = messageOf;
drawerSource.beside = showForm;
showDrafts();

addEventListener("beforeunload", (event) => {
  if (drafts.size > 0) event.preventDefault();
});

drawer.addEventListener("input", keepDraft);
drawer.addEventListener("submit", (event) => {
  event.preventDefault();
  void save(true);
});
drawer.addEventListener("reset", () => {
  if (!open) return;
  setDraft(open.id, null);
  say("");
  void redraw(open.form.dataset.result);
});

// Once a key is lost, so are those that follow it, or "1.5" typed ahead would give the next student 5.
drawer.addEventListener(
  "keydown",
  (event) => {
    const isText = !event.ctrlKey && !event.metaKey && /^(.|Enter|Tab|Backspace)$/u.test(event.key);
    const isBusy = isSaving ? isTyping(event.target) : !open && wasTyping;
    if (!isText || !(isBusy || event.timeStamp - lostKeyMs < PAUSE_MS)) return;
    lostKeyMs = event.timeStamp;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (open) say(LOST, true);
  },
  { capture: true },
);

drawer.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, isComposing } = event;
  if (!open || isComposing || altKey) return;
  const isCommand = ctrlKey || metaKey;
  const content = one("#content");
  if (isCommand && (key === "Enter" || key === "s")) void save(key === "Enter");
  else if (!isCommand && key === "m" && !isTyping(target)) focusForm();
  else if (key === "Escape" && open.form.contains(document.activeElement)) content.focus();
  else if (/^Page(Up|Down)$/.test(key) && !isCommand && isTyping(target))
    content.scrollBy(0, content.clientHeight * (key === "PageUp" ? -0.8 : 0.8));
  else return;
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  // A box and a button cannot be read-only.
  if (isSaving && target instanceof Node && open?.form.contains(target)) return event.preventDefault();
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { fill, edits, draft } = button.dataset;
  if (fill) {
    const input = one<HTMLInputElement>("input", button.parentElement ?? drawer);
    input.value = fill;
    input.focus();
    keepDraft();
  } else if (button.id === "save") void save(false);
  else if (draft) setState({ student: draft, pair: "", in: "" });
  else if (button.id === "rejudge") void act("rejudge", {});
  else if (edits) {
    const list = JSON.parse(edits) as Edit[];
    if (list.length === 1 || confirm(`${button.textContent}?`)) void act("marks", list.map(stamped));
  }
});

// A form that is out of sight takes no more typing.
listen("leaving", () => {
  wasTyping = !!open?.form.contains(document.activeElement);
  if (open) for (const field of fieldsOf(open.form)) field.readOnly = true;
  open = undefined;
});

async function act(path: string, body: unknown): Promise<void> {
  warn("action", "");
  await post(path, body).catch((error) => warn("action", `Nothing was changed. ${messageOf(error)}`));
  await update();
}

/** Takes the form out of a submission's markup, and puts it beside that. */
function showForm(markup: DocumentFragment, student: string): void {
  const form = markup.querySelector("form");
  form?.remove();
  const before = open;
  if (form && before?.markup === form.outerHTML) return;
  const focused = before?.form.contains(document.activeElement) ? document.activeElement : null;
  const caret =
    focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement
      ? focused.selectionStart
      : null;
  const status = before && one("#marking-status");
  const scrolled = before ? one(".fields").scrollTop : 0;
  document.getElementById("marking")?.remove();
  open = undefined;
  if (!form) return;

  const id: string = JSON.parse(form.dataset.id ?? "");
  const { edits = [] } = drafts.get(id) ?? {};
  const result = before?.result ?? edits[0]?.result ?? form.dataset.result ?? "";
  open = { form, markup: form.outerHTML, id, student, result };
  drawer.append(form);
  showDrafts();
  for (const field of fieldsOf(form)) {
    const edit = edits.find(({ column }) => column === field.name);
    field.readOnly = isSaving;
    if (!edit) continue;
    // The edit stays one of the cell as it was seen, so that a change made meanwhile is noticed.
    field.dataset.was = edit.was;
    if (isBox(field)) field.checked = edit.value !== "";
    else field.value = edit.value;
  }
  if (status) one("#marking-status").replaceWith(status);
  else if (edits.length > 0) say("Not saved yet.");
  if (!before && wasTyping && lostKeyMs > savedAtMs) say(LOST, true);
  if (result !== form.dataset.result) say(CHANGED, true);
  one(".fields").scrollTop = scrolled;
  if (focused) {
    const same = all<Field>("input, textarea, button", form).find(({ id }) => id && id === focused.id);
    (same ?? one("[type=submit]", form)).focus({ preventScroll: true });
    if (caret !== null) same?.setSelectionRange(caret, caret);
  } else if (!before && wasTyping && drawer.open) queueMicrotask(focusForm);
}

function keepDraft(): void {
  if (!open) return;
  const { form, id, student, result } = open;
  const edits = fieldsOf(form).flatMap((field) => {
    const isSame = isBox(field) ? field.checked === field.defaultChecked : field.value === field.defaultValue;
    const value = isBox(field) ? (field.checked ? "seen" : "") : field.value;
    return isSame ? [] : stamped({ id, result, column: field.name, was: field.dataset.was ?? "", value });
  });
  setDraft(id, edits.length > 0 ? { student, name: one("#drawer-title").textContent, edits } : null);
  if (!one("#marking-status").matches(".bad")) say(edits.length > 0 ? "Not saved yet." : "");
}

/** A doubt that has come back is settled only by a new text. */
function stamped(edit: Edit): Edit {
  const now = new Date().toISOString().slice(0, 19).replace("T", " ");
  return edit.column === "reviewed" && edit.value ? { ...edit, value: `seen ${now} UTC` } : edit;
}

async function save(goesOn: boolean): Promise<void> {
  if (!open || isSaving) return;
  const { id, student } = open;
  const draft = drafts.get(id);
  savedAtMs = performance.now();
  const isStill = () => open?.id === id;
  if (draft) {
    setSaving(true);
    say("Saving…");
    try {
      await post("marks", draft.edits);
      setDraft(id, null);
      // Going on needs no update, which takes a moment for a large class.
      if (goesOn && isStill() && step("next")) return void update();
      await update();
      await redraw();
    } catch (error) {
      const conflicts = (error instanceof Refusal && (error.reply.conflicts as Edit[] | undefined)) || [];
      // The teacher is told now, so the next save may replace what was changed meanwhile.
      for (const edit of draft.edits) {
        edit.result = conflicts[0]?.result ?? edit.result;
        edit.was = conflicts.find(({ column }) => column === edit.column)?.was ?? edit.was;
      }
      setDraft(id, draft);
      const remedy = conflicts.length > 0 ? "\nSave again to keep yours, or discard." : "";
      if (!open || !isStill())
        return warn("action", `The marks of ${draft.name} were not saved. ${messageOf(error)}`);
      say(`Not saved. ${messageOf(error)}${remedy}`, true);
      if (conflicts.length === 0) return;
      await update();
      if (isStill()) await redraw(draft.edits[0]?.result);
      return;
    } finally {
      setSaving(false);
    }
  } else if (goesOn && step("next")) return;
  if (open?.student === student && lostKeyMs < savedAtMs)
    say(`${draft ? "Saved." : "Nothing to save."}${goesOn ? " This is the last of the list." : ""}`);
}

/** Gives the form the cells as they are now, under what is left of its draft. */
function redraw(result = open?.result): Promise<void> {
  if (open) Object.assign(open, { result, markup: "" });
  return drawerSource.reload();
}

function setSaving(now: boolean): void {
  isSaving = now;
  if (open) for (const field of fieldsOf(open.form)) field.readOnly = now;
}

function setDraft(id: string, draft: Draft | null): void {
  if (draft) drafts.set(id, draft);
  else drafts.delete(id);
  showDrafts();
  sessionStorage.setItem(STORED, JSON.stringify([...drafts]));
}

/** On the page, and above whichever other submission is open. */
function showDrafts(): void {
  for (const list of all(".unsaved")) {
    const chips = [...drafts].flatMap(([id, { student, name }]) => {
      if (id === open?.id && drawer.contains(list)) return [];
      const chip = element("button", "chip", name);
      chip.dataset.draft = student;
      return chip;
    });
    list.replaceChildren("Not saved: ", ...chips);
    list.hidden = chips.length === 0;
  }
}

function say(message: string, isBad = false): void {
  Object.assign(one("#marking-status"), { textContent: message, className: isBad ? "bad" : "" });
}

function focusForm(): void {
  const [first] = open ? fieldsOf(open.form) : [];
  first?.focus();
  // A part that is marked by hand needs the source, which comes last.
  if (first instanceof HTMLInputElement && one("#content").scrollTop === 0)
    document.querySelector("#content section:has(> .source)")?.scrollIntoView();
  if (first instanceof HTMLInputElement) first.select();
}

function fieldsOf(form: HTMLFormElement): Field[] {
  return all<Field>("input, textarea", form);
}

function isBox(field: Field): field is HTMLInputElement & { type: "checkbox" } {
  return field.type === "checkbox";
}
