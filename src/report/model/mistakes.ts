// The class's mistakes as the page and the terminal show them, and what to call each submission.

import { scoreWith } from "../../classroom/policy/policy.js";
import type { Mistake } from "../../explain/explanation.js";
import { groupBy } from "../../group-by.js";
import { VERDICT_NAMES } from "../../verdict.js";
import { hasAdjustment } from "./figures.js";
import { failedParts } from "./part-rows.js";
import type { Report, ReportedSubmission } from "./report.js";

export type ShownMistake = ReturnType<typeof shownMistake>;

/** Matters of form come first; then the most common, then wrong answers, then by the size of the input. */
export function mistakesOf(report: Report): ShownMistake[] {
  const byId = new Map(report.submissions.map((submission) => [submission.id, submission]));
  const size = ({ counterexample }: ShownMistake): number => counterexample?.input.length ?? 1e9;
  return report.mistakes
    .map((mistake) => shownMistake(mistake, byId))
    .filter(({ submissions }) => submissions.length > 0)
    .sort(
      (a, b) =>
        Number(b.isForm) - Number(a.isForm) ||
        b.submissions.length - a.submissions.length ||
        Number(b.verdict === "WA") - Number(a.verdict === "WA") ||
        size(a) - size(b),
    );
}

/** What to call each submission: its name, with its id where two share a name. */
export function namesOf({ submissions }: Report): (id: string) => string {
  const byName = groupBy(submissions, ({ name }) => name);
  const isShared = (name: string): boolean => byName.get(name)?.length !== 1;
  const names = new Map(submissions.map(({ id, name }) => [id, isShared(name) ? `${name} (${id})` : name]));
  return (id) => names.get(id) ?? id;
}

function shownMistake(mistake: Mistake, byId: Map<string, ReportedSubmission>) {
  const { verdict, form, reason, part = null } = mistake;
  const submissions = mistake.submissions.flatMap((id) => byId.get(id) ?? []);
  const telling = submissions.flatMap(failedParts).filter((row) => row.part === mistake.part);
  const shown = telling.find(({ counterexample }) => counterexample);
  const speaker = shown ?? telling.find(({ diagnosis }) => diagnosis) ?? telling[0];
  const moves = (form?.gains ?? []).flatMap(({ id, share }) => {
    const row = byId.get(id);
    if (!row || row.earned === null || hasAdjustment(row, "override")) return [];
    const { earned } = row;
    const own = row.parts?.find(({ name }) => name === part);
    if ((own ?? row).byTests !== undefined) return [];
    const max = own?.max ?? row.maxScore;
    const [before = 0, after = 0] = [0, share * max].map((gain) => scoreWith(earned + gain, row.adjustments));
    return after === before ? [] : { id, before, after };
  });
  const cause = reason ?? (speaker ? gistOf(speaker) : "");
  const unadvised = form && `${form.title} No setting is advised for that; to allow it, override the score.`;
  return {
    ...{ verdict, part, submissions, isForm: form !== undefined },
    title: form ? (form.setting ? form.title : "May be right") : VERDICT_NAMES[verdict],
    /** The smallest of its submissions'. A compile error has none, nor has a timeout on a large test. */
    counterexample: (reason === undefined && shown?.counterexample) || null,
    /** The cause, in one sentence that names nobody's file or line. */
    explanation: form?.setting ? "" : (unadvised ?? cause),
    /** What would accept it, and each score that this would move, after lateness and adjustments. */
    remedy: form?.setting ? { setting: form.setting, file: form.file ?? "verdict.yaml", moves } : null,
  };
}

function gistOf({ diagnosis, counterexample, failure, message }: ReportedSubmission): string {
  const words = counterexample ?? failure;
  return diagnosis?.gist ?? diagnosis?.message ?? words?.gist ?? words?.reason ?? message;
}
