// Works out, before the search, whether failing a test that `--save` adds would cost any points.
import { UsageError } from "../../errors.js";
import { GENERATED_GROUPS } from "../../input/generate/suite-plans.js";
import { arrangeGroups } from "../../judge/suite/groups.js";
import { groupsIn } from "../../problem/group.js";
import type { Problem, StoredTest } from "../../problem/problem.js";
import { listsItsTests, savedGroup, savedNeighbour } from "../../problem/saved-tests.js";
import { groupFedBy, subtasksOf, withinGroup } from "../../problem/subtasks.js";
import { PLAIN_TEST } from "../../problem/test.js";

/** Refuses a test that would be worth nothing, or may be beyond the bounds of its subtask. */
export function checkSavedWorth(problem: Problem, searched?: string): void {
  const { tests, format, spec, generators, groups, packageScoring } = problem;
  const isListed = listsItsTests(format);
  const last = savedNeighbour(problem);
  const group = savedGroup(problem);
  if (withinGroup(problem, group).subtask && !`/${group}`.endsWith(`/${searched}`))
    throw new UsageError(
      `--save would add a test to the group ${group}, whose max it may exceed; leave out --save, or search with stress --group ${group}`,
    );
  const saved: StoredTest = {
    ...{ name: `${group}/*`, group, sample: false },
    ...{ input: { path: "", size: 0 }, answer: null, ...PLAIN_TEST, validatorArgs: {} },
  };
  const generated = [...(spec ? GENERATED_GROUPS : []), ...subtasksOf(problem), ...generators.map(groupFedBy)]
    .filter((name) => groups[name]?.tests !== 0)
    .map((name) => ({ name: `${name}/*`, group: name }));
  const root = arrangeGroups({ ...problem, tests: [...tests, saved] }, generated);
  if (problem.scoring === "all-or-nothing") return;

  // A package's own groups list their tests, so there the last one stands for its new neighbour.
  const all = groupsIn(root);
  const holder = (name?: string) => all.find(({ members }) => name !== undefined && members.includes(name));
  const home = holder(saved.name) ?? holder(last?.name);
  if (
    home &&
    ((home.max !== 0 && home.scale !== 0) || all.some(({ requires }) => requires.includes(home.name)))
  )
    return;
  if (packageScoring && !holder(saved.name)) {
    // Where the checker gives all the points, it gives them on saved tests too.
    if (isListed && packageScoring.members.every((member) => typeof member === "string")) return;
    throw new UsageError(
      `--save would add a test to the group ${group}, which is worth no points; leave out --save, and add the input that is found to a group that has points`,
    );
  }
  throw new UsageError(
    `--save would add a test to the group ${group}, which is worth no points; give that group a weight in verdict.yaml, as groups: { ${group}: { weight: 10 } }`,
  );
}
