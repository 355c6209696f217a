// Finds the submissions that are right but for spacing or wording, by judging them again under looser settings.

import { join } from "node:path";
import { compareOutputs } from "../../check/compare.js";
import { hasTolerance } from "../../check/floats.js";
import { numberThatAlwaysPasses, openingOf, studyAnswers } from "../../check/form/answers.js";
import { DOUBTS } from "../../check/form/forms.js";
import { groupBy } from "../../group-by.js";
import { CachedOutcomes } from "../../judge/cached-outcomes.js";
import { mapConcurrently } from "../../judge/concurrency.js";
import { comparedIn } from "../../judge/doubts.js";
import { judgeSubmission } from "../../judge/submission.js";
import { maxScore } from "../../judge/suite/groups.js";
import type { Prepared } from "../../judge/suite/preparing.js";
import type { Judgement, Suite } from "../../judge/types.js";
import type { CompareRules, Problem } from "../../problem/problem.js";
import type { Source } from "../../program/source.js";
import { rounded } from "../../score.js";
import type { Mistake } from "../explanation.js";
import { isSafeSetting } from "./safe-setting.js";

export interface JudgedSubmission {
  id: string;
  source: Source;
  judgement: Judgement;
  /** Its judgement under each looser setting, from strict to loose. */
  under?: Judgement[];
}

interface Looser {
  title: string;
  setting: string;
  rules: CompareRules;
  /** It would undo a setting that the teacher chose, so it only serves to look behind a fault of form. */
  overrules: boolean;
}

/** `mistakes` has each submission under the strictest setting that accepts it and may be advised, or else its fault of form. */
export async function formMistakes(prepared: Prepared, failed: JudgedSubmission[]) {
  const { judge, problem, suite } = prepared;
  const settings = looserSettings(problem, suite);
  const tried = await mapConcurrently(judge, failed, async (submission) => {
    return { ...submission, under: await judgeUnder(prepared, submission, settings) };
  });
  const file = judge.store.withoutScratch(join(problem.folder ?? "", "verdict.yaml"));
  const forms = new Map<string, Mistake["form"]>();
  for (const [at, { title, setting, rules, overrules }] of settings.entries()) {
    const submissions = tried.flatMap(({ id, under }) =>
      under[at]?.verdict === "AC" && !forms.has(id) ? id : [],
    );
    if (overrules || submissions.length === 0) continue;
    if (!(await isSafeSetting(prepared, comparedBy(rules, suite)))) continue;
    const gains = tried.flatMap(({ id, judgement, under }) => {
      const points = (under[at]?.earned ?? 0) - (judgement.earned ?? 0);
      return points > 0 ? { id, share: rounded(points / maxScore(suite.root)) } : [];
    });
    for (const id of submissions) forms.set(id, { title, setting, file, gains });
  }
  for (const { id, judgement } of tried) {
    if (!forms.has(id) && judgement.verdict === "WA" && judgement.form && judgement.form !== "ending")
      forms.set(id, { title: DOUBTS[judgement.form], setting: null, file, gains: [] });
  }
  const ids = tried.flatMap(({ id }) => (forms.has(id) ? id : []));
  const mistakes = [...groupBy(ids, (id) => forms.get(id)?.title).values()].map(
    (submissions): Mistake => ({ verdict: "WA", submissions, form: forms.get(submissions[0] ?? "") }),
  );
  return { mistakes, others: tried.filter(({ id }) => !forms.has(id)) };
}

/** From strict to loose. */
function looserSettings({ settings }: Problem, { rules: { checking }, tests }: Suite): Looser[] {
  if (checking.kind !== "compare" || checking.rules.pattern !== null) return [];
  const { mode, absoluteTolerance, relativeTolerance } = checking.rules;
  const isTolerant = hasTolerance(checking.rules);
  const answers = tests.map(({ answer, unprompted }) => unprompted ?? answer);
  const looser = (what: string, setting: string, change: Partial<CompareRules>): Looser => {
    const overrules = change.mode
      ? settings.compare !== undefined || checking.rules.spaceSensitive
      : isTolerant;
    return { title: `Right but for ${what}`, setting, rules: { ...checking.rules, ...change }, overrules };
  };
  const exactly = { absoluteTolerance: 1e-9, relativeTolerance: 1e-9 };
  const rounding = { absoluteTolerance: 0.01, relativeTolerance };
  const mayRound =
    mode !== "exact" &&
    (absoluteTolerance ?? 0) < 0.01 &&
    numberThatAlwaysPasses(rounding, answers) === undefined;
  // Where the answers differ in their words, as "7 is prime" does, the words are the result.
  const { areNumbers } = studyAnswers(answers.map(openingOf));
  return [
    mode === "exact" && looser("spaces at line ends", "compare: lines", { mode: "lines" }),
    (mode === "exact" || mode === "lines") && looser("spacing", "compare: tokens", { mode: "tokens" }),
    (mode === "tokens" || mode === "lines") &&
      !isTolerant &&
      looser("number format", "tolerance: 1e-9", exactly),
    mayRound && looser("rounding", "absolute-tolerance: 0.01", rounding),
    mode !== "numbers" && areNumbers && looser("wording", "compare: numbers", { mode: "numbers" }),
  ].filter((setting) => setting !== false);
}

function comparedBy(rules: CompareRules, suite: Suite): Suite {
  return { ...suite, rules: { ...suite.rules, checking: { kind: "compare", rules } } };
}

/** Its judgement under each setting. It runs again only where a setting accepts other outputs of it. */
async function judgeUnder(
  { judge, suite }: Prepared,
  { source, judgement }: JudgedSubmission,
  settings: Looser[],
) {
  if (settings.length === 0 || judgement.results.every(({ verdict }) => verdict !== "WA")) return [];
  const cached = await CachedOutcomes.open(judge, suite.rules, source);
  const rejected = suite.tests.flatMap((test) => {
    const outcome = test.name === judgement.failure?.test ? judgement.failure.outcome : cached.known(test);
    const compared = outcome?.difference && !test.expected.compare && comparedIn(test, outcome);
    return compared ? { ...compared, files: source.files } : [];
  });
  const byAccepted = new Map([["", judgement]]);
  const under: Judgement[] = [];
  for (const { rules } of settings) {
    const accepted = rejected
      .flatMap((each, at) => (compareOutputs(each.answer, each.output, rules, each) ? [] : at))
      .join();
    const known = byAccepted.get(accepted);
    // A looser setting may still accept a test that the stricter one was the first to reach.
    const isSettled = known && (known === judgement || known.failure?.outcome.verdict !== "WA");
    const judged = isSettled ? known : await judgeSubmission(judge, comparedBy(rules, suite), source);
    byAccepted.set(accepted, judged);
    under.push(judged);
  }
  return under;
}
