// Turns each `unit` entry of tests.yaml into one entry for each of its tests.

import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { JudgeError } from "../../errors.js";
import type { Language } from "../../program/language.js";
import { NOTEBOOK } from "../../program/languages/python/notebook.js";
import { isPartOf, type NamedSource, type SourceFile, textOf } from "../../program/source.js";
import type { Starter } from "../../program/starter/starter.js";
import type { Cut } from "../../program/unit/cut/without-tests.js";
import { sourcesOf, type UnitFile } from "../../program/unit/unit-file.js";
import { type Hash, keyOf } from "../../store/data.js";
import { counted, decodeText } from "../../text.js";
import type { Warn } from "../folder-entries.js";
import type { Problem } from "../problem.js";
import type { Reader } from "../programs.js";
import type { Given } from "../test.js";
import type { Entry } from "./entry.js";
import { distinctNames, sharesOf } from "./listed-tests.js";
import { layoutsOf, readUnitFile } from "./read-unit-file.js";
import type { YamlReader } from "./yaml-reader.js";

export interface UnitListing {
  file: UnitFile;
  reference: NamedSource;
  include: SourceFile[] | undefined;
  starter: Starter | undefined;
  /** With no starter: the paths that the reference's files may have in the working folder. */
  layouts: string[][];
  habits: boolean;
  show: boolean;
  /** The paths of the entry's own `files`. */
  told: string[];
  /** The path and the text of each file of unit tests that is not shown. */
  secretPaths: string[];
  secretSources: string[];
  /** The text of the problem's other files that may hold secret tests, and of the helpers that only they have. */
  otherSources: string[];
}

export interface ListedTest {
  id: string;
  name: string;
  weight: number | null;
  isHidden: boolean;
  isSkipped: boolean;
}

/** What a file's shown tests run with. */
export interface ShownFiles {
  paths: string[];
  /** In place of the sources that hold hidden tests, or what only secret tests use. */
  cut: UnitFile["files"];
  /** Of the shown tests, in their order. */
  ids: string[];
  /** What only secret tests use, and cannot be cut out. If there is any, no test is shown. */
  mixed: Cut["mixed"];
  /** What only secret tests name, and the shown tests fail without. */
  spared: string[];
}

/** What the reference's runs have shown of a file. */
export type Observed = Pick<UnitFile, "allowed" | "paths" | "isNumbered" | "runsInOwnFolder">;

export interface UnitList {
  tests: ListedTest[];
  observed: Observed;
  /** Null if no test is shown. */
  shown: ShownFiles | null;
}

export type ListUnitTests = (listing: UnitListing) => Promise<UnitList>;

export interface UnitContext extends Reader, Pick<Problem, "reference" | "include" | "keyboard" | "starter"> {
  list: ListUnitTests;
}

/** A test of tests.yaml, and its node there. */
export interface Member {
  node: unknown;
  entry: Entry;
  /** For one test of a `unit` or `run` entry. */
  unit?: { input: string; given: Given };
}

export type Groups = Map<string, { points?: number; members: Member[] }>;

/** `secret` and `shown` are the paths of all the files of unit tests. Listing adds to `unitFiles`. */
type Listing = { yaml: YamlReader; secret: string[]; shown: string[]; unitFiles: Record<Hash, UnitFile> };

const UNIT_KEYS = ["unit", "name", "points", "show", "files"];

/** Replaces each `unit` entry by its tests, and returns their files. */
export async function listUnitTests(yaml: YamlReader, groups: Groups, context: UnitContext) {
  const entries = [...groups.values()].flatMap(({ members }) => members.map(({ entry }) => entry));
  const shown = entries.flatMap(({ unit, show }) => (show && unit) || []);
  const secret = entries.flatMap(({ unit }) => (unit && !shown.includes(unit) ? unit : []));
  const about: Listing = { yaml, secret, shown, unitFiles: {} };
  for (const { members } of groups.values()) {
    const hasSeveral = members.filter(({ entry }) => entry.unit).length > 1;
    for (const member of members.splice(0))
      members.push(...(await testsOf(member, hasSeveral, about, context)));
  }
  return about.unitFiles;
}

/** Where a group `hasSeveral` files, the names of their tests start with the file's. */
async function testsOf(member: Member, hasSeveral: boolean, about: Listing, context: UnitContext) {
  const { node, entry } = member;
  const { unit, points, show = false, files } = entry;
  if (unit === undefined) return [member];
  const { reference, include, keyboard, starter, languages, list, warn } = context;
  const folder = dirname(about.yaml.path);
  const fail: (message: string) => never = (message) => about.yaml.fail(node, message);
  const other = Object.entries(entry).find(([key, value]) => value !== undefined && !UNIT_KEYS.includes(key));
  if (other) fail(`unit tests take no ${other[0]}; remove it, or write it in an entry of its own`);
  if (!reference)
    fail(
      "unit tests need a reference to list them; name one with ref in verdict.yaml, or put it in submissions/accepted/",
    );
  const name = entry.name ?? (hasSeveral ? unit.replace(/\.\w+$/, "").replace(/^.*\//, "") : undefined);
  const withheld = show ? about.secret : [];
  const reading = { folder, reference, starter, languages, fail };
  const file = readUnitFile(unit, { ...reading, withheld, given: files });
  for (const path of Object.keys(file.files)) about.yaml.named.add(resolve(folder, path));
  const others = (show ? [...about.secret, ...about.shown] : []).flatMap((path) => {
    if (path === unit) return [];
    const own = sourcesOf(readUnitFile(path, { ...reading, withheld: [] }).files);
    return about.secret.includes(path) || /visibility|GradedTest/.test(textOf(own)) ? own : [];
  });
  const isOthers = ({ path }: SourceFile): boolean =>
    !(path in file.files) && isPartOf(languages[file.language] as Language, path);
  const listed = await list({
    ...{ file, reference, include: include[file.language] ?? include.default, habits: keyboard, show },
    starter,
    layouts: layoutsOf(file, reading),
    told: Object.keys(files ?? {}),
    secretPaths: withheld,
    secretSources: withheld.map((path) => decodeText(readFileSync(join(folder, path)))),
    otherSources: [...new Set(others.filter(isOthers).map(textOf))],
  }).catch((error: unknown) => {
    if (!(error instanceof JudgeError)) throw error;
    warn(`${unit}: cannot be run, so no submission can be judged: ${error.message}`);
    file.fault = error.message;
    return null;
  });
  Object.assign(file, listed?.observed);
  const skipped = listed?.tests.filter(({ isSkipped }) => isSkipped) ?? [];
  if (skipped.length > 0)
    warn(
      `${unit}: ${counted(skipped.length, "test")} left out, as skipped or disabled, such as ${skipped[0]?.name}`,
    );

  const given = listed?.shown && withoutMixed(unit, listed.shown, warn);

  // With no list, one secret test stands for the file, and makes each submission a JE.
  const unlisted = { id: "", name: unit, weight: null, isHidden: true };
  const tests = listed?.tests.filter(({ isSkipped }) => !isSkipped) ?? [unlisted];
  const shown = tests.filter(({ isHidden }) => given && !isHidden);
  const secret = tests.filter((test) => !shown.includes(test));
  const keyFor = (each: UnitFile): Hash => {
    const key = keyOf(each);
    about.unitFiles[key] = each;
    return key;
  };
  const secretKey =
    secret.length > 0 ? keyFor({ ...file, ids: listed ? secret.map(({ id }) => id) : [] }) : "";
  const shownKey = given ? keyFor(asShown(file, given)) : "";
  // As on Gradescope, a test with no weight earns nothing where others have one.
  const usual = tests.some(({ weight }) => weight) ? 0 : null;
  const weights = tests.map(({ weight }) => weight ?? usual);
  // A notebook for practice may give every test 0 points.
  const isPractice = NOTEBOOK.test(unit) && weights.every((weight) => weight === 0);
  const stated = isPractice ? [] : weights;
  const worths =
    points === undefined
      ? stated
      : sharesOf(
          points,
          weights.map((weight) => weight ?? 1),
        );
  const names = distinctNames(
    tests.map((test) => test.name),
    name,
  );
  return tests.map((test, at): Member => {
    const { id, name: own } = test;
    const shownId = given?.ids[shown.indexOf(test)];
    const worth = worths[at] ?? null;
    const place = { file: shownId === undefined ? secretKey : shownKey, id: shownId ?? id };
    return {
      node,
      entry: {
        name: names[at],
        show: shownId !== undefined,
        ...(worth !== null && { points: worth }),
      },
      unit: { input: `${file.path}: ${own}\n`, given: { kind: "unit", ...place } },
    };
  });
}

/** Null if the files hold a secret, since a hand-in could print it. */
function withoutMixed(unit: string, files: ShownFiles, warn: Warn): ShownFiles | null {
  const { mixed, spared } = files;
  const names = [...new Set(mixed.map(({ name, path }) => `${name} in ${path}`))].join(", ");
  if (mixed.length > 0)
    warn(
      `${unit}: its tests are kept secret, as they cannot be shown without ${names}, which only secret tests use; give that a variable and a statement of its own, or a file of its own`,
    );
  else if (spared.length > 0)
    warn(
      `${unit}: students can see ${spared.join(", ")}, as the shown tests fail without that; keep secret values out of it`,
    );
  return mixed.length > 0 ? null : files;
}

function asShown(file: UnitFile, { paths, cut, ids }: ShownFiles): UnitFile {
  const files = Object.fromEntries(paths.map((path) => [path, cut[path] ?? file.files[path] ?? ""]));
  const words = new Set(textOf(sourcesOf(files)).match(/[\w$]+/g));
  const signatures = file.signatures.filter((text) => words.has(/([\w$]+)\s*\(/.exec(text)?.[1] ?? ""));
  return { ...file, files, ids, signatures, tested: file.tested?.filter((name) => words.has(name)) };
}
