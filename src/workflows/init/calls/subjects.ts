// Groups the example calls by the function or class that they test.
import { groupBy } from "../../../group-by.js";
import type { Method, Subject } from "../../../input/infer/calls/write-calls.js";
import { SOLUTION } from "../../../program/calls/leetcode.js";
import type { Value } from "../../../program/calls/value.js";
import type { Reference } from "./reference.js";
import type { PlainStep } from "./run-examples.js";

/** A function, constructor or method is there once for each number of arguments that it is called with. */
export async function subjectsOf(
  examples: { steps: PlainStep[] }[],
  reference: Reference,
): Promise<Subject[]> {
  const subjects = new Map<string, Subject>();
  // An example repeats the steps of those before it.
  const seen = new Set<string>();
  const firstCalls = new Set<string>();
  for (const steps of examples.map(asFunctions)) {
    if (/"(made|object|opaque|cycle)":/.test(JSON.stringify(steps.map(({ args }) => args)))) continue;
    const objects = new Map<string | undefined, Subject>();
    for (const [at, step] of steps.entries()) {
      const isNew = seen.size < seen.add(JSON.stringify(steps.slice(0, at + 1))).size;
      const owner = step.kind === "call" ? objects.get(step.on) : undefined;
      const { name } = step;
      const methods = step.kind === "create" ? [] : null;
      const subject: Subject = owner ?? subjects.get(name) ?? { name, calls: [], methods, isStrict: false };
      subjects.set(subject.name, subject);
      if (step.kind === "create") objects.set(step.as, subject);
      if (owner && steps[at - 1]?.kind === "create") firstCalls.add(`${owner.name}.${name}`);
      const method = (): Method | undefined => owner?.methods?.find((each) => each.name === name);
      if (!method()) owner?.methods?.push({ name, calls: [], needsItem: false, change: 0 });
      if (isNew) (method() ?? subject).calls.push(step.args);
    }
  }
  const all = [...subjects.values()]
    .flatMap(overloadsOf)
    .map((subject) => ({ ...subject, methods: subject.methods?.flatMap(overloadsOf) ?? null }));
  for (const subject of all) await findItemCounts(subject, firstCalls, reference);
  return all.filter(({ methods, calls }) => (methods ? methods.length > 0 : calls[0]?.length));
}

/** A Solution may keep what one call leaves, so each generated call gets a new one. */
function asFunctions({ steps }: { steps: PlainStep[] }): PlainStep[] {
  const isSolution = (step: PlainStep) =>
    step.kind === "create" && step.name === SOLUTION && step.args.length === 0;
  const variables = steps.flatMap((step) => (step.kind === "create" && isSolution(step) ? step.as : []));
  return steps.flatMap((step) => {
    if (step.kind === "create") return isSolution(step) ? [] : step;
    const isMethod = step.on !== undefined && variables.includes(step.on);
    return isMethod ? { kind: "call", name: `${SOLUTION}.${step.name}`, args: step.args } : step;
  });
}

function overloadsOf<Called extends { calls: Value[][] }>(called: Called): Called[] {
  return [...groupBy(called.calls, ({ length }) => length).values()].map((calls) => ({ ...called, calls }));
}

/** Runs the reference to find which methods fail on a new object, which ones make them work, and which ones undo that. */
async function findItemCounts(
  { name, calls, methods }: Subject,
  firstCalls: Set<string>,
  reference: Reference,
): Promise<void> {
  const works = async (...sequence: Method[]): Promise<boolean> => {
    const steps = sequence.map(
      (method): PlainStep => ({ kind: "call", on: "it", name: method.name, args: method.calls[0] ?? [] }),
    );
    const { result } = await reference.run([
      { kind: "create", name, as: "it", args: calls[0] ?? [] },
      ...steps,
    ]);
    const isAsking = sequence.at(-1)?.calls[0]?.length === 0;
    return !!result && "args" in result && !(isAsking && result.returns === null);
  };
  const all = methods ?? [];
  const adders = all.filter((method) => method.calls[0]?.length);
  for (const method of all.filter(
    (each) => !adders.includes(each) && !firstCalls.has(`${name}.${each.name}`),
  )) {
    if (await works(method)) continue;
    for (const adder of adders) if (await works(adder, method)) [adder.change, method.needsItem] = [1, true];
  }
  const [adder, probe] = [all.find(({ change }) => change > 0), all.find(({ needsItem }) => needsItem)];
  if (!adder || !probe) return;
  for (const method of all.filter(({ change }) => change === 0))
    if (!(await works(adder, method, probe))) method.change = -1;
}
