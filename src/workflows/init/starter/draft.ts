// Drafts a problem from a course's starter and solution. Both stay where they are.

import { join, relative } from "node:path";
import { stringify } from "yaml";
import { ifPossible, UsageError } from "../../../errors.js";
import { gradedAll } from "../../../judge/graders/command/command.js";
import { commandProgram } from "../../../judge/graders/command/program.js";
import { runCommand } from "../../../judge/graders/command/run-command.js";
import type { Judge } from "../../../judge/judge.js";
import { JudgeService } from "../../../judge/service/service.js";
import { commandLister } from "../../../judge/suite/list-command.js";
import { isFolder } from "../../../problem/folder-entries.js";
import { readFolder } from "../../../problem/starter/read-folder.js";
import { readStarter } from "../../../problem/starter/read-starter.js";
import type { TestCommand } from "../../../problem/test.js";
import { readTestCells } from "../../../problem/written/read-notebook.js";
import { NOTEBOOK } from "../../../program/languages/python/notebook.js";
import { BUILT_IN } from "../../../program/languages.js";
import { type Starter, untouched } from "../../../program/starter/starter.js";
import type { OnProgress } from "../../../progress.js";
import { counted, firstFew } from "../../../text.js";
import type { Draft } from "../files.js";
import { type Offer, offersOf } from "./offers.js";

interface Options {
  folder: string;
  starter: string;
  ref: string;
  onProgress: OnProgress;
}

const HOW_TO_WRITE = `# Each entry is a command that sh runs in a copy of the starter, with a student's files laid over it.
# results: where it leaves JUnit XML, TAP or Gradescope's results.json ("-" is standard output).
#   Without results, its exit code is the one test.
# files: secret tests in this folder, which are put at the same paths. Leave show out of such an entry.
# points: what the entry's tests are worth together.
`;

export async function draftFromStarter({ folder, starter: given, ref, onProgress }: Options): Promise<Draft> {
  const advice: string[] = [];
  const context = {
    folder: null,
    entries: [],
    languages: BUILT_IN,
    warn: (message: string) => advice.push(message),
  };
  const { starter, reference } = readStarter({ starter: given, ref }, context);
  if (!reference) throw new Error("a ref gave no reference");
  advice.unshift(
    `Students write ${firstFew(starter.own)}, and any new file. To name others, set files in verdict.yaml.`,
  );

  const notebooks = testedNotebooks(folder, [ref, given]);
  const offers = notebooks.length > 0 ? [] : offersOf(starter, reference);
  const failures: string[] = [];
  let chosen: Offer | undefined;
  const service = new JudgeService({ hidden: [given, ref] });
  try {
    for (const offer of offers) {
      onProgress({ kind: "step", stage: "Trying the test command", detail: offer.run });
      const judge = await service.judgeWith();
      try {
        const { command } = await commandLister(async () => judge)(
          { ...offer, files: {} },
          reference,
          starter,
        );
        advice.push(await outcomeOf(judge, starter, command));
        chosen = offer;
        break;
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        failures.push(error.message);
      }
    }
  } finally {
    await service.close();
  }
  if (notebooks.length > 0) advice.push(`The tests are those in ${firstFew(notebooks)}.`);
  else if (!chosen)
    advice.push(
      offers.length > 0
        ? `The command in tests.yaml is only a guess, and does not work yet. Correct it there.\n${failures[0]}`
        : "The starter's files name no test command. Write yours in tests.yaml.",
    );
  if (!chosen && /^(cd .*&& )?(mvn|npm)/.test(offers[0]?.run ?? ""))
    advice.push(
      "Nothing is downloaded. Install what it needs in the starter, or link to it there, as .m2/repository for Maven.",
    );
  const offer = chosen ?? offers[0];
  const paths = stringify({ starter: relative(folder, given), ref: relative(folder, ref) });
  const files = new Map([
    [
      "verdict.yaml",
      `${paths}\n# What students write. Default: the files that are new, or that ref changes.\n# files: [src/*]\n`,
    ],
    [
      "tests.yaml",
      HOW_TO_WRITE +
        (offer
          ? stringify([{ ...offer, show: true }], { lineWidth: 0 })
          : "# - { run: sh test.sh, show: true }\n"),
    ],
  ]);
  if (notebooks.length > 0) files.set("tests.yaml", stringify(notebooks.map((unit) => ({ unit }))));
  return { files, advice };
}

/** The otter or nbgrader notebooks in the first of these places that has any, by their paths from `folder`. */
function testedNotebooks(folder: string, places: string[]): string[] {
  const refuse = (message: string): never => {
    throw new UsageError(message);
  };
  const found = places.map((place) =>
    readFolder(place)
      .files.filter(({ path }) => NOTEBOOK.test(path))
      .map(({ path }) => relative(folder, isFolder(place) ? join(place, path) : place))
      .filter((path) => ifPossible(() => readTestCells(folder, path, refuse))),
  );
  return found.find(({ length }) => length > 0) ?? [];
}

async function outcomeOf(judge: Judge, starter: Starter, command: TestCommand): Promise<string> {
  const rules = { starter, limits: { ...command.limits, outputBytes: 64 * 2 ** 20 } };
  const program = await commandProgram(judge, rules, untouched(starter), command);
  const graded = gradedAll(await runCommand(judge, rules, program, command), command, program, rules);
  const passed = graded.filter(({ decision }) => decision.verdict === "AC").length;
  if (passed === graded.length)
    return `"${command.run}" passes with the starter too, so it tells nothing. Correct it in tests.yaml; or, if students only improve code that works, set starter-tests: pass.`;
  if (command.results !== undefined)
    return `"${command.run}" reports ${counted(graded.length, "test")}. Your solution passes all, and the starter ${passed}.`;
  return `"${command.run}" passes with your solution, and fails with the starter. It is one test: for a score by test, have it write JUnit XML or TAP (Jest needs the package jest-junit), and set results in tests.yaml.`;
}
