// Reads the starter, and learns from the reference which of its files students write.

import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../errors.js";
import { withoutJunk } from "../../files/junk.js";
import { isInside } from "../../files/walk.js";
import type { NamedSource, SourceFile } from "../../program/source.js";
import { ownMatcher, sourceOf } from "../../program/starter/hand-in.js";
import { isSame, matchPaths } from "../../program/starter/match.js";
import { isBuilt, isOwnTest, isTestPath } from "../../program/starter/not-taken.js";
import { withNotebookInPlace } from "../../program/starter/notebooks.js";
import { type Layout, readableOf, type Starter } from "../../program/starter/starter.js";
import { firstFew } from "../../text.js";
import { entriesOf, isFolder } from "../folder-entries.js";
import type { Reader } from "../programs.js";
import type { Settings } from "../settings/settings.js";
import { resultsMatcher } from "../written/commands.js";
import type { Entry } from "../written/entry.js";
import { programIn } from "./program.js";
import { type Folder, readFolder } from "./read-folder.js";

interface Context extends Pick<Reader, "languages" | "warn"> {
  /** The problem's folder. */
  folder: string | null;
  /** The `run` entries of tests.yaml. */
  entries: Entry[];
  /** In the students' folder, which has no reference to tell it. */
  layout?: Layout;
  /** A notebook of tests that holds its own solution. */
  solved?: string;
}

const NO_FOLDER: Folder = { files: [], emptyFolders: [], dependencies: [] };

/** With no `starter` setting it is empty, and hand-ins are matched to the reference's paths. */
export function readStarter(settings: Settings, context: Context) {
  const { layout, languages } = context;
  const ref =
    settings.ref ?? entriesOf(join(context.folder ?? "", "submissions/accepted"))[0]?.path ?? context.solved;
  const folder =
    settings.starter === undefined ? NO_FOLDER : starterFolder(settings.starter, context.folder, ref);
  if (layout) return { starter: { ...folder, ...layout }, reference: null };
  const { files: globs } = settings;
  if (ref === undefined && !globs)
    throw new UsageError(
      `${settings.starter ?? context.folder}: nothing says which files students write; name your solution as ref in verdict.yaml`,
    );
  const changed = ref === undefined ? [] : changedBy(ref, folder, globs, context);
  const named = globs ? folder.files.filter(({ path }) => ownMatcher(globs)(path)) : [];
  const own = [...new Set([...changed, ...named].map(({ path }) => path))].sort();
  if (own.length === 0)
    throw new UsageError(
      globs
        ? `"files" in verdict.yaml matches no file of the starter or the reference; write paths from the starter's top, as src/*.py`
        : `${ref}: is the same as the starter; name your solution as ref in verdict.yaml`,
    );
  const program = programIn(folder.files, changed, own, settings.main, languages);
  const starter: Starter = { ...folder, own, globs, ...program };
  const reference: NamedSource | null =
    ref === undefined ? null : { ...sourceOf(changed, starter), path: ref };
  return { starter, reference };
}

function starterFolder(path: string, problem: string | null, ref?: string): Folder {
  if (!isFolder(path))
    throw new UsageError(`${path}: no such folder; "starter" names the folder that students were given`);
  const folder = readFolder(path);
  const shown = [realpathSync(path), ...readableOf(folder)];
  for (const secret of [problem, ref]) {
    if (secret && existsSync(secret) && shown.some((each) => isInside(each, realpathSync(secret))))
      throw new UsageError(
        `${path}: the starter is public, but it holds or links to ${secret}; give the starter a folder of its own, beside the solution`,
      );
  }
  // Objects of the teacher's last build could pass for a student's.
  return { ...folder, files: folder.files.filter(({ path }) => !wasBuiltFrom(path, folder.files)) };
}

function wasBuiltFrom(path: string, files: SourceFile[]): boolean {
  const stem = /([^/$]+)(\$[^/]*)?\.class$/.exec(path)?.[1];
  return !!stem && files.some((file) => `/${file.path}`.endsWith(`/${stem}.java`));
}

/** The reference's files that are new or changed, at their paths in the starter. */
function changedBy(
  ref: string,
  starter: Folder,
  globs: string[] | undefined,
  context: Context,
): SourceFile[] {
  const { warn, entries } = context;
  // The tests' own files lie over the reference's, and its folder may hold the results of a run by hand.
  const isTests = (path: string): boolean =>
    entries.some(
      (entry) => entry.files?.[path] !== undefined || (!given.has(path) && resultsMatcher(entry)(path)),
    );
  const given = new Map(starter.files.map(({ path, bytes }) => [path, bytes]));
  const files = withoutJunk(readFolder(ref).files);
  const known = starter.files.map((file) => ({ ...file, isOwn: true }));
  const isKnown = ({ path }: SourceFile): boolean => given.has(path);
  // The solution is usually in the starter's layout, and then nothing is moved.
  const matched = isFolder(ref) && files.some(isKnown) ? null : matchPaths(files, known, (same) => same);
  if (matched?.kind === "unclear")
    throw new UsageError(
      `${ref}: it is unclear which file is the starter's ${matched.paths.join(" or ")}; lay the solution out as the starter is`,
    );
  const found = matched ? [...matched.paths].map(([{ bytes }, path]) => ({ path, bytes })) : files;
  const untouched = starter.files.filter(
    ({ path, bytes }) => !found.some((file) => file.path === path && !isSame(file, bytes)),
  );
  const placed = withNotebookInPlace(
    found,
    [...given.keys()],
    untouched.map(({ path }) => path),
  );
  const changed = placed.filter(
    (file) => !isSame(file, given.get(file.path)) && !isTests(file.path) && !isBuilt(file, [...given.keys()]),
  );
  const isTest = (file: SourceFile): boolean =>
    given.has(file.path) ? isTestPath(file.path) : isOwnTest(file, changed);
  const isNamed = globs && ownMatcher(globs);
  const work = changed.filter((file) =>
    isNamed ? isNamed(file.path) : !isTest(file) && !LOCK_FILE.test(file.path),
  );
  // Where the task is to write tests, they are all that it changes.
  if (work.length === 0 && !globs) return changed;
  const unused = changed
    .filter((file) => !work.includes(file) && !LOCK_FILE.test(file.path))
    .map(({ path }) => path);
  if (unused.length > 0 && !globs)
    warn(
      `${ref}: its ${firstFew(unused)} differs from the starter, and is left out as a test. To test with it, name it under files in tests.yaml; if students write it, set files in verdict.yaml`,
    );
  return work;
}

const LOCK_FILE = /(^|\/)(package-lock\.json|[^/]*\.lock)$/;
