// Reads tests.yaml: the tests that a teacher writes by hand, as runs of the program, calls or unit tests.

import { join } from "node:path";
import { UsageError } from "../../errors.js";
import { NOTEBOOK } from "../../program/languages/python/notebook.js";
import { textOf } from "../../program/source.js";
import type { Store } from "../../store/store.js";
import type { ExpectedCalls, ExpectedRun } from "../expected.js";
import { entriesOf } from "../folder-entries.js";
import type { StoredTest } from "../problem.js";
import type { Expected, Given } from "../test.js";
import { type CommandContext, listCommands } from "./commands.js";
import { type Entry, readEntry } from "./entry.js";
import { withoutSecretFiles } from "./group-files.js";
import { type Groups, listUnitTests, type Member, type UnitContext } from "./unit-tests.js";
import { YamlReader } from "./yaml-reader.js";

const UNGROUPED = "tests";

export function readTestsYaml(folder: string | null) {
  const [file, twin] = (folder ? entriesOf(folder) : []).filter(({ name }) => /^tests\.ya?ml$/i.test(name));
  if (twin) throw new UsageError(`${file?.path}: lies beside ${twin.name}; keep one of them`);
  const yaml = file && new YamlReader(file.path);
  const groups: Groups = yaml ? groupsIn(yaml) : new Map();
  const hasUnitTests = [...groups.values()].some(({ members }) => members.some(({ entry }) => entry.unit));
  const commands = [...groups.values()].flatMap(({ members }) =>
    members.flatMap(({ entry }) => (entry.run === undefined ? [] : entry)),
  );
  /** `base` is how the problem's tests are checked. `named` are the files that the tests take data from. */
  const tests = async (base: Expected, context: UnitContext & CommandContext) => {
    if (!yaml) return { tests: [], named: new Set<string>() };
    const unitFiles = hasUnitTests ? await listUnitTests(yaml, groups, context) : undefined;
    const reference = textOf(context.reference?.files ?? []);
    for (const { members } of groups.values()) {
      const entries = members.map(({ entry }) => entry);
      for (const member of members) member.entry = withoutSecretFiles(member.entry, entries, reference);
    }
    const listed = commands.length > 0 ? await listCommands(yaml, groups, context) : undefined;
    return {
      tests: testsIn(yaml, groups, base, context.store),
      named: yaml.named,
      unitFiles,
      commands: listed,
    };
  };
  const notebooks = [...groups.values()].flatMap(({ members }) =>
    members.flatMap(({ entry: { unit = "" } }) => (NOTEBOOK.test(unit) ? join(folder ?? "", unit) : [])),
  );
  const hasCalls = [...groups.values()].some(({ members }) => members.some(({ entry }) => entry.call));
  return { hasUnitTests, hasCalls, commands, notebooks: [...new Set(notebooks)], tests };
}

function groupsIn(yaml: YamlReader): Groups {
  const nodes = yaml.root === null ? [] : yaml.list(yaml.root);
  const read = (node: unknown): Member => ({ node, entry: readEntry(yaml, node) });
  const top = (nodes ?? yaml.fail(yaml.root, 'must be a list of tests; start each with "- "')).map(read);
  const groups: Groups = new Map();
  for (const { node, entry } of top) {
    const { name = `group-${groups.size + 1}`, points, tests, ...defaults } = entry;
    if (!tests) {
      groups.set(UNGROUPED, { members: top.filter(({ entry }) => !entry.tests) });
      continue;
    }
    if (groups.has(name) || (name === UNGROUPED && top.some(({ entry }) => !entry.tests))) {
      yaml.fail(node, `there is already a group "${name}"; rename one`);
    }
    if (tests.length === 0) yaml.fail(node, `the group "${name}" has no tests; add some, or remove it`);
    const members = tests.map(read).map((member) => {
      if (member.entry.tests) yaml.fail(member.node, "a group cannot hold a group; move it to the top level");
      return { ...member, entry: withDefaults(member.entry, defaults) };
    });
    groups.set(name, { points, members });
  }
  return groups;
}

function testsIn(yaml: YamlReader, groups: Groups, base: Expected, store: Store): StoredTest[] {
  const all = [...groups.values()];
  const isScored = all.some(
    ({ points, members }) => points !== undefined || members.some(({ entry }) => "points" in entry),
  );
  return [...groups].flatMap(([group, { points, members }]) => {
    const sum = members.reduce((total, { entry }) => total + (entry.points ?? 1), 0);
    const names = new Set<string>();
    let unnamed = 0;
    return members.map(({ node, entry, unit }): StoredTest => {
      const name = entry.name ?? String(++unnamed);
      if (names.has(name)) yaml.fail(node, `there is already a test "${name}"; rename one`);
      names.add(name);
      const mistake = mistakeIn(entry);
      if (mistake) yaml.fail(node, mistake);
      const { input, answer, given, expects } = asWritten(entry, unit);
      const own = entry.points ?? 1;
      return {
        name: `${group}/${name}`,
        group,
        sample: entry.show ?? false,
        written: { points: isScored ? (points === undefined ? own : (points * own) / (sum || 1)) : null },
        input: store.put(Buffer.from(input)),
        answer: answer === null ? null : store.put(Buffer.from(answer)),
        given,
        expected: { ...base, kind: expects },
        validatorArgs: {},
      };
    });
  });
}

/** A test that says how its call ends replaces whichever way its group said. */
function withDefaults(entry: Entry, { returns, raises, ...defaults }: Entry): Entry {
  return { ...defaults, ...("returns" in entry || "raises" in entry ? {} : { returns, raises }), ...entry };
}

function mistakeIn({ call, setup, returns, leaves, raises, args, exit, results }: Entry): string | null {
  if (results !== undefined) return "this test has results, but no command; add one, as run: make check";
  if (call === undefined) {
    const isForCall = [setup, returns, leaves, raises].some((value) => value !== undefined);
    return isForCall
      ? "this test has setup, returns, leaves or raises, but no call; add one, as call: f(1)"
      : null;
  }
  if (call.trim() === "") return "its call is empty; write one, as call: f(1)";
  if (args) return "a call has no args; write the arguments inside the call, as call: f(1, 2)";
  const endings = [returns === undefined ? leaves : returns, raises, exit || undefined].filter(
    (value) => value !== undefined,
  );
  return endings.length > 1 ? "a call either returns, raises or exits; keep one of them" : null;
}

interface Written {
  input: string;
  /** Null where the reference decides. */
  answer: string | null;
  given: Given;
  expects: Expected["kind"];
}

function asWritten(entry: Entry, unit: Member["unit"]): Written {
  if (unit) return { ...unit, answer: "", expects: "pass" };
  const { setup = "", call, args = [], stdin, files = {} } = entry;
  const { returns, leaves, raises, stdout, stderr, writes, exit } = entry;
  const isStated = [returns, leaves, raises, stdout, stderr, writes, exit].some(
    (value) => value !== undefined,
  );
  const outputs = leaves === undefined ? undefined : { 0: leaves };
  const effects = { stderr, writes, exit: exit ?? 0 };
  const byChannel = (channels: ExpectedRun | ExpectedCalls) =>
    ({ answer: isStated ? JSON.stringify(channels) : null, expects: "channels" }) as const;
  if (call !== undefined) {
    return {
      input: `${[setup.trim(), call.trim()].filter(Boolean).join("\n")}\n`,
      given: { kind: "calls", steps: [{ kind: "code", setup, call }], files, stdin },
      ...byChannel({ results: [{ returns, raises, stdout, outputs }], tuples: null, ...effects }),
    };
  }
  const run = { input: stdin ?? "", given: { kind: "run", args, files } } as const;
  const isOnlyOutput = stdout !== undefined && stderr === undefined && !writes && !exit;
  if (isOnlyOutput) return { ...run, answer: stdout, expects: "output" };
  return { ...run, ...byChannel({ stdout, ...effects }) };
}
