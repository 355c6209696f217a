// Turns each `run` entry of tests.yaml into one entry for each test that its command reports.

import picomatch from "picomatch";
import type { NamedSource } from "../../program/source.js";
import type { Starter } from "../../program/starter/starter.js";
import { type Hash, keyOf } from "../../store/data.js";
import { counted, truncated } from "../../text.js";
import type { Problem } from "../problem.js";
import type { Reader } from "../programs.js";
import type { TestCommand } from "../test.js";
import { distinctNames, sharesOf } from "./listed-tests.js";
import type { Groups, Member } from "./unit-tests.js";
import type { YamlReader } from "./yaml-reader.js";

/** `skipped` are the names of the tests that the reference's run skips. */
export type ListCommand = (
  stated: Pick<TestCommand, "run" | "results" | "files">,
  reference: NamedSource,
  starter: Starter,
) => Promise<{ command: TestCommand; skipped: string[] }>;

export type CommandContext = Pick<Reader, "warn"> &
  Pick<Problem, "reference" | "starter"> & { listCommand: ListCommand };

const COMMAND_KEYS = ["run", "results", "name", "points", "show", "files"];
const NAME_CHARS = 200;

/** Replaces each `run` entry by its tests, and returns the commands. */
export async function listCommands(yaml: YamlReader, groups: Groups, context: CommandContext) {
  const commands: Record<Hash, TestCommand> = {};
  const listing = [...groups.values()].map(async (group) => {
    const runs = group.members.filter(({ entry }) => entry.run !== undefined);
    const lists = group.members.map(async (member) => {
      if (!runs.includes(member)) return member;
      const command = await commandOf(yaml, member, context);
      const key = keyOf(command);
      commands[key] = command;
      return testsOf(member, command, key, runs.length > 1 ? `run-${runs.indexOf(member) + 1}` : undefined);
    });
    group.members = (await settled(lists)).flat();
  });
  await settled(listing);
  return Object.fromEntries(Object.entries(commands).sort());
}

/** The first mistake in the file is the one to report, and no run outlives the report. */
async function settled<T>(promises: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

async function commandOf(
  yaml: YamlReader,
  { node, entry }: Member,
  context: CommandContext,
): Promise<TestCommand> {
  const { reference, starter, listCommand, warn } = context;
  const { run = "", results, files = {} } = entry;
  const other = Object.entries(entry).find(
    ([key, value]) => value !== undefined && !COMMAND_KEYS.includes(key),
  );
  if (other)
    yaml.fail(node, `a test command takes no ${other[0]}; remove it, or write it in an entry of its own`);
  if (run.trim() === "") yaml.fail(node, "its command is empty; write one, as run: make check");
  if (!reference || !starter)
    yaml.fail(
      node,
      "a test command needs your solution, to learn its tests and its time; name it as ref in verdict.yaml",
    );
  const { command, skipped } = await listCommand({ run, results, files }, reference, starter);
  if (skipped.length > 0)
    warn(
      `${run.trim()}: ${counted(skipped.length, "test")} left out, as skipped or disabled, such as ${skipped[0]}`,
    );
  return command;
}

/** `fallback` tells the tests of an entry with no name from those of the others in its group. */
function testsOf(
  { node, entry }: Member,
  { run, results, tests }: TestCommand,
  key: Hash,
  fallback?: string,
): Member[] {
  const { points, show = false, name: prefix = fallback } = entry;
  const owns = tests.map(({ name }) => truncated(name.replace(/[\s\p{Cc}]+/gu, " "), NAME_CHARS));
  const names = distinctNames(owns, prefix);
  const weights = tests.map(({ weight }) => weight);
  const worths =
    points === undefined
      ? weights
      : sharesOf(
          points,
          weights.map((weight) => weight ?? 1),
        );
  return tests.map(({ isHidden }, at): Member => {
    const worth = worths[at];
    return {
      node,
      entry: {
        name: results === undefined ? (prefix ?? "run") : names[at],
        show: show && !isHidden,
        ...(worth !== undefined && { points: worth }),
      },
      unit: {
        input: `${results === undefined ? run.trim() : owns[at]}\n`,
        given: { kind: "command", command: key, at },
      },
    };
  });
}

/** Whether a path in the working folder is one where the command leaves results. */
export function resultsMatcher({ results }: Pick<TestCommand, "results">): (path: string) => boolean {
  return results === undefined || results === "-" ? () => false : picomatch(results, { dot: true });
}
