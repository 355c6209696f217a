// The editor's files: their tabs, names and languages, and the draft that this browser keeps of them.
import { element, one } from "../report/dom.js";
import { openPane } from "./pane.js";

interface Draft {
  name: string;
  text: string;
}

export interface Settings {
  /** The key of this student's draft for this problem. */
  draft: string;
  drafts: Draft[];
  languages: { extensions: string[] }[];
}

export function openEditor({ draft: key, drafts: first, languages }: Settings) {
  const [name, language] = [one<HTMLInputElement>("#file-name"), one<HTMLSelectElement>("#language")];
  const stored = (): Draft[] => JSON.parse(localStorage.getItem(key) ?? JSON.stringify(first));
  let files = stored();
  let open: Draft = { name: "", text: "" };

  const save = (): void => {
    try {
      localStorage.setItem(key, JSON.stringify(files));
    } catch {
      one("#draft-state").textContent = "This browser has no room for your draft. Keep a copy of your own.";
    }
  };
  const pane = openPane(one("#editor"), {
    onChange(text) {
      open.text = text;
      save();
    },
    onSubmit: () => one<HTMLFormElement>("#typed").requestSubmit(),
  });
  const showName = (): void => {
    const ending = /\.[^./]+$/.exec(open.name)?.[0].toLowerCase() ?? "";
    language.value = languages.find(({ extensions }) => extensions.includes(ending))?.extensions[0] ?? "";
    pane.highlight(ending);
    const tabs = files.map((file) => {
      const tab = element("button", "chip", file.name);
      tab.ariaPressed = String(file === open);
      tab.addEventListener("click", () => show(file, true));
      return tab;
    });
    one("#files").replaceChildren(...(files.length > 1 ? tabs : []));
    one("#remove-file").hidden = files.length < 2;
  };
  const show = (file = files[0], focus = false): void => {
    open = file ?? { name: "solution", text: "" };
    if (!file) files.push(open);
    name.value = open.name;
    pane.show(open.text, focus);
    showName();
  };
  const rename = (to: string): void => {
    open.name = to;
    showName();
    save();
  };

  name.addEventListener("input", () => rename(name.value.trim()));
  language.addEventListener("change", () => {
    name.value = open.name.replace(/(\.[^./]+)?$/, language.value);
    rename(name.value);
  });
  one("#add-file").addEventListener("click", () => {
    files.push({ name: `file${files.length + 1}${language.value}`, text: "" });
    show(files.at(-1));
    name.select();
  });
  one("#remove-file").addEventListener("click", () => {
    if (open.text.trim() !== "" && !confirm(`Remove ${open.name} from your draft?`)) return;
    files = files.filter((file) => file !== open);
    show(files[0], true);
    save();
  });
  // Typing in another tab of this problem must not be overwritten by this tab's older text.
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    files = stored();
    show(files.find((file) => file.name === open.name) ?? files[0]);
  });
  show();

  return {
    files(): FormData {
      if (files.every(({ text }) => text.trim() === ""))
        throw new Error("The editor is empty. Type a solution first.");
      if (JSON.stringify(files) === JSON.stringify(first))
        throw new Error(
          'The editor holds only the starter. To send the files that you chose, press "Submit these files".',
        );
      const data = new FormData();
      // A package's empty __init__.py matters. A part that was left empty is not handed in.
      const wanted = files.filter(
        (file) => file.text.trim() !== "" || !first.some((each) => each.name === file.name),
      );
      for (const file of wanted) data.append("file", new Blob([file.text]), file.name);
      return data;
    },
    replace(others: Draft[]): void {
      if (localStorage.getItem(key) !== null && !confirm("Replace your draft with these files?")) return;
      files = others;
      show(files[0], true);
      save();
    },
  };
}
