// Reads a package's data folder as a tree of groups and tests.
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { UsageError } from "../../errors.js";
import { type Content, contentOf, LARGEST_FILE_MIB } from "../../store/content.js";
import { type Entry, entriesOf, fileAt, filesBelow } from "../folder-entries.js";
import type { TestsContext } from "../format.js";
import { looksLikeTest } from "../plain/plain-tests.js";
import { testNameOf } from "../plain/test-names.js";
import type { StoredTest, ValidatorArgs, ValidatorTest } from "../problem.js";
import { firstOf } from "../test-files.js";
import { type GroupConfig, readGroupConfig } from "./group-config.js";
import type { Metadata } from "./problem-yaml.js";

/** A folder below data/, with its tests and subfolders in the order in which they are judged. */
export interface DataFolder {
  /** "secret/group1"; "data" for the top. */
  name: string;
  /** Its own configuration file, or the folder where it has none. */
  path: string;
  own: GroupConfig | null;
  /** Its own keys over those of the folders above. */
  inherited: GroupConfig;
  members: (DataFolder | StoredTest)[];
}

interface Walk extends TestsContext {
  metadata: Metadata;
  troubles: Map<string, string[]>;
}

const VALIDATOR_TESTS = ["invalid_input", "invalid_output", "valid_output"] as const;
const CONFIG_NAMES = ["test_group.yaml", "testdata.yaml"];
const VALID_NAME = /^\w[\w.-]*$/;
const GROUP_DEPTH = 2;
const NOT_JUDGED = "left out, as only data/sample and data/secret are judged";
const NO_ANSWER = "has no answer, so it is left out; add its .ans, or a reference";

/** `path` is the data folder. */
export function readPackageData(
  folder: string,
  path: string,
  metadata: Metadata,
  context: TestsContext,
): { root: DataFolder; validatorTests: ValidatorTest[]; validatorArgs: ValidatorArgs[] } {
  const walk: Walk = { ...context, metadata, troubles: new Map() };
  const root = folderAt(path, "data", {}, walk);
  const validatorTests: ValidatorTest[] = [];
  const entries = entriesOf(path, walk.warn);
  const sides = ["sample", "secret"].flatMap((name) => {
    const entry = entries.find(
      (entry) => entry.isFolder && entry.name.toLowerCase().replace(/s$/, "") === name,
    );
    return entry ? [{ name, entry }] : [];
  });

  if (sides.length === 0) {
    const secret = readFolder(path, "secret", root.inherited, walk);
    if (secret.members.length > 0)
      walk.warn(`${path}: has no sample or secret folder, so all its tests are secret`);
    root.members.push({ ...secret, own: null });
  }
  for (const { name, entry } of sides) root.members.push(readFolder(entry.path, name, root.inherited, walk));
  for (const entry of sides.length > 0 ? entries : []) {
    const kind = VALIDATOR_TESTS.find((name) => name === entry.name.replace(/s$/, ""));
    if (kind) {
      const quiet = { ...walk, answerable: true, troubles: new Map() };
      for (const test of testsBelow(readFolder(entry.path, kind, root.inherited, quiet)))
        validatorTests.push({ ...test, kind, output: fileAt(test.input.path.replace(/\.in$/i, ".out")) });
    } else if (!sides.some((side) => side.entry === entry) && holdsInputs(entry))
      note(walk, entry.path, NOT_JUDGED);
  }
  const secret = subfoldersOf(root).find(({ name }) => name === "secret");
  // A folder that only holds other folders gives no test its arguments.
  const configs = (secret ? foldersIn(secret) : [{ ...root, members: [] }])
    .filter((each) => each.members.length === 0 || subfoldersOf(each).length < each.members.length)
    .map(({ inherited }) => inherited);
  for (const entry of entriesOf(folder)) {
    const mayHoldTests =
      !entry.isFolder || /^(tests?|samples?|secret)([-_ ]?(cases|data))?$/i.test(entry.name);
    if (mayHoldTests && holdsInputs(entry)) note(walk, entry.path, NOT_JUDGED);
  }
  root.members = root.members.filter((member) => testsBelow(member).length > 0);
  const isOnlySamples = !context.generates && testsBelow(root).every(({ sample }) => sample);
  for (const [trouble, paths] of walk.troubles) {
    // Stray files are common beside a whole suite, and are no tests by the format's rules.
    const losesTests = trouble === NO_ANSWER || (isOnlySamples && trouble.startsWith("left out"));
    walk.warn(`${firstOf(paths)}: ${trouble}`, losesTests);
  }
  return { root, validatorTests, validatorArgs: configs.map(validatorArgsOf) };
}

export function testsBelow(member: DataFolder | StoredTest): StoredTest[] {
  return "members" in member ? member.members.flatMap(testsBelow) : [member];
}

export function subfoldersOf(folder: DataFolder): DataFolder[] {
  return folder.members.filter((member) => "members" in member);
}

/** A folder and all those below it, parents first. */
export function foldersIn(folder: DataFolder): DataFolder[] {
  return [folder, ...subfoldersOf(folder).flatMap(foldersIn)];
}

function readFolder(path: string, name: string, above: GroupConfig, walk: Walk): DataFolder {
  const folder = folderAt(path, name, above, walk);
  const entries = entriesOf(path, walk.warn);
  const byName = new Map(
    entries.map((entry) => [entry.name.replace(/\.\w+$/, (end) => end.toLowerCase()), entry]),
  );
  for (const [fileName, entry] of byName) {
    const [, stem, extension] = /^(.+)\.(in|ans|files)$/.exec(fileName) ?? [];
    if (walk.metadata.version === "2025-09" && !VALID_NAME.test(fileName)) {
      if (holdsInputs(entry))
        note(walk, entry.path, "left out, as a name may only hold letters, digits, _, . and -");
    } else if (entry.isFolder && extension === "files") {
      if (!byName.has(`${stem}.in`)) note(walk, entry.path, "left out, as it belongs to no input");
    } else if (entry.isFolder) {
      const below = readFolder(entry.path, `${name}/${entry.name}`, folder.inherited, walk);
      if (below.members.length > 0) folder.members.push(below);
      else if (below.own) note(walk, entry.path, "left out, as it holds no tests");
    } else if (extension === "in") {
      const test: StoredTest = testOf(folder, stem ?? "", entry, byName, walk);
      if (!test.answer && !walk.metadata.interactive && !walk.metadata.passes) {
        note(walk, entry.path, walk.answerable ? "has no answer, so the reference gives it" : NO_ANSWER);
      }
      if (test.answer || walk.answerable) folder.members.push(test);
    } else if (extension === "ans" && !byName.has(`${stem}.in`)) {
      note(walk, entry.path, "left out, as it is an answer with no input");
    } else if (extension !== "ans") {
      const named = testNameOf(entry.name);
      const isExtra = ["in", "interaction"].some((end) => byName.has(`${named?.name}.${end}`));
      if (named && looksLikeTest(named) && !isExtra)
        note(walk, entry.path, "left out, as a package's tests are named X.in and X.ans");
    }
  }
  folder.members.sort((a, b) => (a.name < b.name ? -1 : 1));
  return folder;
}

function testOf(folder: DataFolder, stem: string, input: Entry, files: Map<string, Entry>, walk: Walk) {
  const ownPath = CONFIG_NAMES.includes(`${stem}.yaml`) ? undefined : files.get(`${stem}.yaml`)?.path;
  const own =
    ownPath && walk.metadata.version !== "legacy" ? readGroupConfig(ownPath, new Map(), walk.warn) : {};
  const config = { ...folder.inherited, ...own };
  const { args = [], output_validator_args: checkerArgs = config.output_validator_flags ?? [] } = config;

  const answer = files.get(`${stem}.ans`) ?? files.get(`${stem}.out`);
  if (answer && !files.has(`${stem}.ans`))
    note(walk, answer.path, "is taken as the answer, as there is no .ans");
  return {
    name: `${folder.name}/${stem}`,
    group: folder.name.split("/").slice(0, GROUP_DEPTH).join("/"),
    sample: folder.name.split("/")[0] === "sample",
    input,
    answer: answer ?? null,
    ...walk.formFor(checkerArgs, ownPath ?? folder.path),
    given: { kind: "run" as const, args, files: filesOf(files.get(`${stem}.files`), walk) },
    validatorArgs: validatorArgsOf(config),
  };
}

/** What a test's own folder puts in the program's working folder. */
function filesOf(folder: Entry | undefined, { warn }: Walk): Record<string, Content> {
  if (!folder?.isFolder) return {};
  const found = filesBelow(folder.path, warn);
  if (found.reduce((sum, { size }) => sum + size, 0) > LARGEST_FILE_MIB * 2 ** 20) {
    throw new UsageError(
      `${folder.path}: holds over ${LARGEST_FILE_MIB} MiB; give large inputs on standard input`,
    );
  }
  const named = found.map(({ path }) => [relative(folder.path, path), contentOf(readFileSync(path))]);
  return Object.fromEntries(named);
}

function validatorArgsOf({ args = [], ...config }: GroupConfig): ValidatorArgs {
  const byName = { "*": [], ...(config.input_validator_args ?? config.input_validator_flags) };
  return Object.fromEntries(Object.entries(byName).map(([name, own]) => [name, [...own, ...args]]));
}

/** A folder with its configuration, and no members yet. */
function folderAt(folder: string, name: string, above: GroupConfig, walk: Walk): DataFolder {
  const path = CONFIG_NAMES.map((each) => join(folder, each)).find(fileAt);
  const own = path ? readGroupConfig(path, walk.metadata.constants, walk.warn) : null;
  return { name, path: path ?? folder, own, inherited: { ...above, ...own }, members: [] };
}

function holdsInputs(entry: Entry): boolean {
  const files = entry.isFolder ? filesBelow(entry.path) : [entry];
  return files.some(({ name }) => testNameOf(name)?.role === "input");
}

function note({ troubles }: Walk, path: string, trouble: string): void {
  if (!troubles.get(trouble)?.push(path)) troubles.set(trouble, [path]);
}
