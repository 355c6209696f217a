// `init --calls`: drafts a problem from the teacher's functions or class, and example calls.
import { basename, parse } from "node:path";
import { UsageError } from "../../../errors.js";
import { mapConcurrently } from "../../../judge/concurrency.js";
import { suiteSeed } from "../../../judge/suite/preparing.js";
import { withProblem } from "../../../judge/with-problem.js";
import { readConfigText } from "../../../problem/settings/config-file.js";
import { type NamedSource, textOf } from "../../../program/source.js";
import { signaturesIn } from "../../../program/syntax-tree/signatures.js";
import type { OnProgress } from "../../../progress.js";
import { isDrawing } from "../comparison.js";
import { type Draft, referenceFiles } from "../files.js";
import { callSettingsText } from "../settings-text.js";
import { draftSpec } from "./draft-spec.js";
import { type Example, type Reading, readExamples } from "./examples.js";
import { openReference } from "./reference.js";
import { testsText, tryExample } from "./run-examples.js";
import { subjectsOf } from "./subjects.js";

/** With no file of `calls`, the examples are the reference's doctests. */
export function draftFromCalls(
  ref: string,
  calls: string | undefined,
  onProgress: OnProgress,
): Promise<Draft> {
  return withProblem(null, { ref, onProgress }, async (judge, problem) => {
    const source = problem.reference as NamedSource;
    const signatures = await signaturesIn(judge.builder.languages[source.language]?.grammar, source.files);
    const own = new Set(signatures.flatMap(({ name }) => name.split(".")));
    const reference = openReference(judge, problem, source);
    const modules = source.files.map(({ path }) => parse(path).name);
    const reading = { own, modules, caught: reference.support.writeCaught };
    const examples = calls === undefined ? doctestsOf(source, reading) : examplesIn(calls, reading);
    onProgress({ kind: "step", stage: `Running ${basename(ref)}` });
    const tried = await mapConcurrently(judge, examples, (example) => tryExample(reference, example));
    const called = await subjectsOf(tried, reference);
    // An example may also call the library, as in len(s.items).
    const ownSubjects = called.filter(
      ({ name }) => own.size === 0 || name.split(".").some((part) => own.has(part)),
    );
    // Calls that neither return nor print would be passed by any class.
    const answering = new Set(tried.flatMap(({ steps, answers }) => (answers && steps.at(-1)?.name) || []));
    const silent = ownSubjects.filter(({ methods }) => methods?.every(({ name }) => !answering.has(name)));
    const subjects = ownSubjects.filter((subject) => !silent.includes(subject));
    const spec = await draftSpec({ judge, reference, signatures, seed: suiteSeed(problem) }, subjects);

    const byCall = new Map(tried.map(({ entry }) => [JSON.stringify([entry?.setup, entry?.call]), entry]));
    const entries = [...byCall.values()].filter((entry) => entry !== null);
    const files = referenceFiles(source);
    files.set("tests.yaml", testsText(entries, spec.text ? entries.length : 1));
    const draws = tried.some(({ printed = "" }) => isDrawing(printed));
    files.set("verdict.yaml", callSettingsText(spec.text === null ? null : spec.counts, draws));
    files.set("statement/problem.en.md", "Describe the task here.\n");
    if (spec.text) files.set("input.ts", spec.text);
    const advice = [...spec.advice, ...tried.flatMap((each) => each.advice ?? [])];
    for (const { name } of silent)
      advice.push(`No method of ${name} returns or prints anything in your examples, so only they test it.`);
    if (!spec.text)
      advice.push(
        "No tests are generated, so only tests.yaml counts, and students see only its first test. Add more tests to it.",
      );
    return { files, advice };
  });
}

function examplesIn(path: string, reading: Reading): Example[] {
  const examples = readExamples(path, readConfigText(path), reading);
  if (examples.length > 0) return examples;
  throw new UsageError(`${path}: has no call; write one to a line, as search(5, [1, 5, 10])`);
}

function doctestsOf({ path, files }: NamedSource, reading: Reading): Example[] {
  const examples = files.flatMap((file) =>
    readExamples(files.length > 1 ? file.path : path, textOf(file), { ...reading, doctests: true }),
  );
  if (examples.length > 0) return examples;
  throw new UsageError(
    `${path}: has no doctests, so --ref needs examples. For functions or a class, give --calls calls.txt, with one call to a line. For a program that reads input, give --examples 1.txt 2.txt 3.txt`,
  );
}
