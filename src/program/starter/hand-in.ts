// Takes the student's own files from a hand-in, at their paths in the starter.

import { posix } from "node:path";
import picomatch from "picomatch";
import { withoutJunk } from "../../files/junk.js";
import { firstFew } from "../../text.js";
import { pathsClash } from "../identify/data-files.js";
import { hasMain } from "../identify/entry.js";
import { isFolderMark } from "../identify/made.js";
import { type NoProgram, none } from "../identify/reasons.js";
import { isText, mentions, NOT_READ, withShortNames } from "../identify/tidy.js";
import { NOTEBOOK } from "../languages/python/notebook.js";
import { BUILT_IN } from "../languages.js";
import { edited, isSourceOf, type Source, type SourceFile, textOf, withoutMark } from "../source.js";
import { isSame, matchPaths } from "./match.js";
import {
  configuresRunner,
  isBuilt,
  isOtherVersion,
  isOwnTest,
  isTestPath,
  standsInForCommand,
} from "./not-taken.js";
import { withListings, withNotebookInPlace } from "./notebooks.js";
import { hasOwnMakefile, overlaid, type Starter } from "./starter.js";

/** `doubts` are all that the teacher should know of its files, if it fails. */
type Taken = { kind: "program"; source: Source; doubts: string[] };

/** `commands` are the test commands of the problem. */
export function handInOn(starter: Starter, handedIn: SourceFile[], commands = ""): NoProgram | Taken {
  const { own, globs, dependencies } = starter;
  const given = new Map(starter.files.map(({ path, bytes }) => [path, bytes]));
  const known = [...new Set([...own, ...given.keys()])];
  // A student's own Makefile may count on an empty folder. Another command could fail on one, as `mkdir build` does.
  const marks = hasOwnMakefile(starter) ? handedIn.filter(isFolderMark) : [];
  const files = [...withoutJunk(handedIn).filter(({ bytes }) => bytes !== NOT_READ), ...marks];
  const matched = matchPaths(
    files,
    known.map((path) => ({ path, bytes: given.get(path), isOwn: own.includes(path) })),
  );
  if (matched.kind === "unclear") {
    const names = firstFew(matched.files.map(({ path }) => path));
    return none(
      `It is unclear how ${names} fits the starter's ${matched.paths.join(" or ")}`,
      "one copy, in the starter's folders.",
    );
  }
  const found = [...matched.paths].map(([{ bytes }, path]) => ({ path: withShortNames(path), bytes }));
  // Only the reference had that path. A script's imports may name the student's own, so it lies at both.
  const language = BUILT_IN[starter.language];
  for (const [file, path] of language?.syntax.main ? [] : matched.paths) {
    const unmoved = matched.unmoved?.get(file) ?? path;
    const isImported = () => files.some((user) => mentions(textOf(user), unmoved));
    if (
      !given.has(path) &&
      !known.includes(unmoved) &&
      !found.some((each) => each.path === unmoved) &&
      isImported()
    )
      found.push({ path: withShortNames(unmoved), bytes: file.bytes });
  }
  const undoneIn = (work: SourceFile[]): string[] =>
    own.filter((path) => !work.some((file) => file.path === path && !isSame(file, given.get(path))));
  const placed = withNotebookInPlace(found, known, undoneIn(found));
  const isNamed = globs ? ownMatcher(globs) : () => true;
  const taken = [...known, ...dependencies.map(({ path }) => path)];
  const kept = placed.filter(({ path }) => own.includes(path));
  const code = textOf(kept.filter(isText));
  const [changed, refused]: [string[], string[]] = [[], []];
  const added: SourceFile[] = [];
  for (const file of placed.filter((each) => !kept.includes(each))) {
    const { path } = file;
    if (given.has(path)) {
      if (!isSame(file, given.get(path))) changed.push(path);
    } else if (taken.some((other) => pathsClash(path, other))) continue;
    else if (isBuilt(file, known, code) && !isFolderMark(file)) continue;
    else if (configuresRunner(path) || standsInForCommand(path, commands, known)) refused.push(path);
    else if (isNamed(path) && !added.some((other) => pathsClash(path, other.path))) added.push(file);
    else if (isLike(path, own)) refused.push(path);
  }
  const versions = added.filter((file) => isOtherVersion(file, kept, placed));
  // A scratch program would be a second main function for a Makefile that builds every source.
  const startsProgram = (file: SourceFile): boolean =>
    !!language?.native && isSourceOf(language, file.path) && hasMain(file, language);
  const hasOwnMain = overlaid(starter.files, kept).some(startsProgram) && kept.length === own.length;
  const isScratch = (file: SourceFile): boolean =>
    hasOwnMain && startsProgram(file) && !code.includes(`${posix.parse(file.path).name}.`);
  const fresh = added.filter(
    (file) =>
      !(language?.syntax.main && versions.includes(file)) &&
      !isScratch(file) &&
      (globs || !isOwnTest(file, [...kept, ...added])),
  );
  if (
    !placed.some(({ path }) => known.includes(path)) &&
    !fresh.some(({ path }) => globs || isLike(path, own))
  )
    return none("It holds none of the files that students write", `${firstFew(globs ?? own)}.`);

  // Where the starter has files to fill in, those that only the reference has are its own choice.
  const asked = own.some((path) => given.has(path)) ? own.filter((path) => given.has(path)) : own;
  const undone = undoneIn(kept).filter((path) => asked.includes(path));
  const unplaced = files.filter((file) => !matched.paths.has(file));
  // With no work where it belongs, any new file may hold it: a script for a notebook, or a name with no ending.
  const strays = [...new Set([...fresh, ...versions, ...unplaced])].filter(
    (file) =>
      isLike(file.path, undone) ||
      (undone.length === asked.length && isText(file) && !isFolderMark(file) && !/\.md$/i.test(file.path)),
  );
  const isCopy = (file: SourceFile): boolean =>
    kept.some(
      (each) => hasNameOf(each, file) && !isSame(file, each.bytes) && !isSame(file, given.get(each.path)),
    );
  const notebooks = fresh.filter(({ path }) => NOTEBOOK.test(path) && isLike(path, own));
  const copies = [...[...versions, ...unplaced].filter(isCopy), ...notebooks].filter(
    (file) => !strays.includes(file),
  );
  // Of many, a source says most about a failure, and a README least.
  const rank = (path: string): number => Number(!isLike(path, own)) * 2 + Number(isTestPath(path));
  const said = (paths: string[], sentence: (names: string) => string): string[] =>
    paths.length > 0 ? [sentence(firstFew(paths.sort((a, b) => rank(a) - rank(b))))] : [];
  const doubts = [
    ...said(
      strays.map(({ path }) => path),
      (names) =>
        `It has no work in ${firstFew(undone)}, but has ${names}, which may be misnamed or misplaced.`,
    ),
    ...said(changed, (names) => `It changed ${names}, but the starter's own was used.`),
    ...said(
      refused,
      (names) =>
        `We left out ${names}, as students' files do not include it, or it could change how the tests run.`,
    ),
    ...said(
      copies.map(({ path }) => path),
      (names) => `It has another version, which was not used: ${names}.`,
    ),
  ];
  return { kind: "program", source: sourceOf([...kept, ...fresh], starter), doubts };
}

/** Whether the `files` setting names a path, or a folder that holds it. */
export function ownMatcher(globs: readonly string[]): (path: string) => boolean {
  const plain = globs.map((glob) => glob.replaceAll("\\", "/").replace(/^\.\/|\/$/g, ""));
  const isMatch = picomatch(plain.flatMap((glob) => [glob, `${glob}/**`]));
  return (path) => plain.includes(path) || isMatch(path);
}

/** A source of these files. Only its texts are `files`, which the report shows and similarity compares. */
export function sourceOf(
  files: SourceFile[],
  { language, entry, own }: Pick<Starter, "language" | "entry" | "own">,
): Source {
  const { code, notebooks } = withListings(files, own);
  const all = code.map(asUnixReads).sort((a, b) => (a.path < b.path ? -1 : 1));
  const data = [...all.filter((file) => !isText(file) || isFolderMark(file)), ...notebooks];
  return {
    language,
    entry,
    files: all.filter((file) => !data.includes(file)),
    ...(data.length > 0 && { data }),
  };
}

/** A shell cannot read a script that was saved on Windows. */
export function asUnixReads(file: SourceFile): SourceFile {
  const isScript = /\.(ba)?sh$/i.test(file.path) || /^(efbbbf)?2321/.test(file.bytes.toString("hex", 0, 5));
  return isScript && isText(file) ? edited(withoutMark(file), (text) => text.replaceAll("\r\n", "\n")) : file;
}

function isLike(path: string, others: string[]): boolean {
  return others.some((other) => posix.extname(other) === posix.extname(path));
}

function hasNameOf(known: SourceFile, { path }: SourceFile): boolean {
  return (
    posix.basename(path).toLowerCase().startsWith(posix.parse(known.path).name.toLowerCase()) &&
    isLike(path, [known.path])
  );
}
