// Reads a package's submissions folder, with each one's expected verdicts.
import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import { languageKey } from "../../program/languages.js";
import { type Entry, entriesOf } from "../folder-entries.js";
import type { LabelledSubmission } from "../problem.js";
import { type Found, findProgram, HEADER, type Reader } from "../programs.js";
import { suggestion } from "../settings/suggestion.js";
import { firstOf } from "../test-files.js";
import { globMatcher } from "./glob.js";
import { LABEL_FOLDERS, type LabelRule, labelOf, readLabelRules } from "./labels.js";

/** Build products and notes, which lie among submissions and are none. */
const NO_PROGRAM = /^(|\.(bin|exe|out|o|class|pyc|jar|dSYM|h|hpp|in|ans|txt|md|pdf|yaml|log))$/i;

/** The labelled submissions, accepted ones first. */
export function readSubmissions(folder: string, everyTest: boolean, reader: Reader): LabelledSubmission[] {
  const home = join(folder, "submissions");
  const rulesPath = join(home, "submissions.yaml");
  const rules = existsSync(rulesPath) ? readLabelRules(rulesPath, reader.constants) : [];
  const entries = entriesOf(home, reader.warn);
  const unlabelled = new Set<Entry>();
  const submissions: LabelledSubmission[] = [];
  const folders = entries.filter(({ isFolder }) => isFolder);
  for (const each of folders.sort((a, b) => Number(b.name === "accepted") - Number(a.name === "accepted"))) {
    for (const entry of entriesOf(each.path, reader.warn)) {
      // Unit tests and calls may need no more than a header.
      const isCalled = HEADER.test(entry.name) && (reader.called || reader.hasCalls);
      if (!mayBeProgram(entry) && !isCalled) continue;
      const path = `${each.name}/${entry.name}`;
      const matching = rules.filter(({ glob }) => globMatcher(glob)(path));
      const label = labelOf(each.name, matching, everyTest);
      if (label)
        submissions.push({
          path,
          ...label,
          ...programOf(entry, matching, isCalled ? { ...reader, called: true } : reader),
        });
      else unlabelled.add(each);
    }
  }

  const others = entries.filter((entry) => !entry.isFolder && mayBeProgram(entry)).map(({ path }) => path);
  for (const { name, path } of unlabelled) {
    const hint = suggestion(name, LABEL_FOLDERS);
    if (hint) reader.warn(`${path}: is no known label, so verify leaves it out; ${hint}`);
    else others.push(path);
  }
  // With no label at all, the folder is more likely to be a class.
  if (others.length > 0 && submissions.length > 0) {
    reader.warn(`${firstOf(others)}: is under no known label, so verify leaves it out`);
  }
  for (const { glob, message, scoped } of rules) {
    if (!submissions.some(({ path }) => globMatcher(glob)(path)))
      reader.warn(`${rulesPath}: "${glob}" matches no submission`);
    if (message || scoped.some(([, demands]) => demands.message))
      reader.warn(`${rulesPath}: "message" is not checked`);
  }
  return submissions;
}

function mayBeProgram({ name, isFolder }: Entry): boolean {
  return isFolder ? !name.endsWith(".dSYM") : !NO_PROGRAM.test(extname(name));
}

function programOf(entry: Entry, rules: LabelRule[], reader: Reader): Found {
  const stated = rules.findLast((rule) => rule.language)?.language;
  const entrypoint = rules.findLast((rule) => rule.entrypoint)?.entrypoint;
  const found = findProgram(entry.path, reader, { scripts: false, entrypoint });
  if (!found.source) return found;
  const language = stated === undefined ? found.source.language : languageKey(stated, reader.languages);
  if (!language) return { source: null, skipped: `the language ${stated} is not supported` };
  return { source: { ...found.source, language }, skipped: null };
}
