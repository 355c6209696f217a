// Tells a test's calls which of their names the student must write, so that no built-in answers in their place.

import { needImplicitNames } from "../program/calls/leetcode.js";
import { parseSteps } from "../program/calls/parse-steps.js";
import type { Step } from "../program/calls/protocol.js";
import { isPartOf, type Source, sourceKey } from "../program/source.js";
import type { DefinedNames } from "../program/syntax-tree/signatures.js";
import type { Problem, StoredTest } from "./problem.js";
import type { Reader } from "./programs.js";
import { stepsOf } from "./test.js";

/** What the reference defines, with the problem's own files. Null if there is none that can be read. */
export async function referenceNames(
  reference: Source | null,
  include: Problem["include"],
  { languages, store }: Reader,
): Promise<DefinedNames | null> {
  const language = reference && languages[reference.language];
  if (!reference || !language) return null;
  const files = [...reference.files, ...(include[reference.language] ?? include.default ?? [])].filter(
    ({ path }) => isPartOf(language, path) || path === reference.entry,
  );
  const read = async () => {
    const { namesDefinedIn } = await import("../program/syntax-tree/signatures.js");
    const names = await namesDefinedIn(language.grammar, files);
    return names && { ...names, implicit: needImplicitNames(files, language.syntax.lexicon) };
  };
  return store.memo(["names", sourceKey({ ...reference, files })], read, Boolean);
}

/** A function that one test calls by itself, on literals, is the student's in the others too. */
export async function testsWithNames(
  tests: StoredTest[],
  ofReference: Problem["referenceNames"],
): Promise<StoredTest[]> {
  const steps = tests.flatMap(({ given }) => stepsOf(given));
  if (steps.length === 0) return tests;
  const asked = steps.flatMap((step) => {
    const plain = step.kind === "code" && step.setup.trim() === "" ? parseSteps(step.call) : null;
    return plain?.[0]?.kind === "call" && /^\w+$/.test(plain[0].name) ? plain[0].name : [];
  });
  const names = await ofReference();
  return tests.map((test) => {
    const { given } = test;
    if (given.kind !== "calls") return test;
    return { ...test, given: { ...given, steps: given.steps.map((step) => withNames(step, names, asked)) } };
  });
}

export function withNames(step: Step, reference: DefinedNames | null, asked: string[] = []): Step {
  const words = wordsIn(step);
  const own = [...new Set(reference?.written ?? asked)].filter((name) =>
    words.includes(name.slice(name.indexOf(".") + 1)),
  );
  const helpers = reference && words.filter((word) => !reference.all.includes(word));
  const declared = reference && declaredFor(words, reference);
  const given = ["ListNode", "TreeNode"].filter((name) => !reference?.top.includes(name));
  const types = declared && { declared, nodes: [...reference.nodes, ...given] };
  const implicit = reference?.implicit && { implicit: reference.implicit };
  return { ...step, own, ...(helpers && { helpers }), ...types, ...implicit };
}

/** The types of the functions that these words name, if one of them names a class. Only a harness knows which are nodes. */
function declaredFor(words: string[], { declared, written }: DefinedNames): Step["declared"] {
  const named = Object.entries(declared).filter(([name]) => words.includes(name.replace(/.*\./, "")));
  const types = named.flatMap(([, each]) => each.join(" ").match(/\w+/g) ?? []);
  const hasClass = types.some((word) => /Node$/.test(word) || written.includes(word));
  return hasClass ? Object.fromEntries(named) : undefined;
}

/** Every word of a step that could be a name. */
export function wordsIn(step: Step): string[] {
  const text = step.kind === "code" ? `${step.setup}\n${step.call}` : step.name;
  return [...new Set(text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu))];
}
