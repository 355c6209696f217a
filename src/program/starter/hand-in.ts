// Takes the student's own files from a hand-in, at their paths in the starter.

import { posix } from "node:path";
import picomatch from "picomatch";
import { withoutJunk } from "../../files/junk.js";
import { firstFew } from "../../text.js";
import { pathsClash } from "../identify/data-files.js";
import { hasMakefile, isFolderMark } from "../identify/made.js";
import { type NoProgram, none } from "../identify/reasons.js";
import { isText, mentions, NOT_READ, withShortNames } from "../identify/tidy.js";
import { edited, type Source, type SourceFile, textOf, withoutMark } from "../source.js";
import { isSame, matchPaths } from "./match.js";
import { configuresRunner, isBuilt, isOwnTest, standsInForCommand } from "./not-taken.js";
import { withListings, withNotebookInPlace } from "./notebooks.js";
import type { Starter } from "./starter.js";

/** `doubts` are all that the teacher should know of its files, if it fails. */
type Taken = { kind: "program"; source: Source; doubts: string[] };

/** `commands` are the test commands of the problem. */
export function handInOn(starter: Starter, handedIn: SourceFile[], commands = ""): NoProgram | Taken {
  const { own, globs, dependencies } = starter;
  const given = new Map(starter.files.map(({ path, bytes }) => [path, bytes]));
  const known = [...new Set([...own, ...given.keys()])];
  // A student's own Makefile may count on an empty folder. Another command could fail on one, as `mkdir build` does.
  const marks = hasMakefile(own.map((path) => ({ path, bytes: NOT_READ })))
    ? handedIn.filter(isFolderMark)
    : [];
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
  const undoneIn = (work: SourceFile[]): string[] =>
    own.filter((path) => !work.some((file) => file.path === path && !isSame(file, given.get(path))));
  const placed = withNotebookInPlace(found, known, undoneIn(found));
  const isNamed = globs ? ownMatcher(globs) : () => true;
  const taken = [...known, ...dependencies.map(({ path }) => path)];
  const [kept, doubts]: [SourceFile[], string[]] = [[], []];
  const added: SourceFile[] = [];
  for (const file of placed) {
    const { path } = file;
    if (own.includes(path)) kept.push(file);
    else if (given.has(path)) {
      if (!isSame(file, given.get(path))) doubts.push(`It changed ${path}, but the starter's own was used.`);
    } else if (taken.some((other) => pathsClash(path, other))) continue;
    else if (isBuilt(file, known) && !isFolderMark(file)) {
      const isUsed =
        isLike(path, own) && placed.some((user) => own.includes(user.path) && mentions(textOf(user), path));
      if (isUsed) doubts.push(`Its ${path} was not used, as it was taken for a build's output.`);
    } else if (configuresRunner(path) || standsInForCommand(path, commands, known))
      doubts.push(`Its ${path} was not used, as it could change how the tests run.`);
    else if (isNamed(path) && !added.some((other) => pathsClash(path, other.path))) added.push(file);
    else if (isLike(path, own)) doubts.push(`Its ${path} was not used, as "files" does not name it.`);
  }
  const fresh = added.filter((file) => globs || !isOwnTest(file, [...kept, ...added]));
  if (
    !placed.some(({ path }) => known.includes(path)) &&
    !fresh.some(({ path }) => globs || isLike(path, own))
  )
    return none("It holds none of the files that students write", `${firstFew(globs ?? own)}.`);

  const undone = undoneIn(kept);
  const strays = [...fresh, ...files.filter((file) => !matched.paths.has(file))].filter(({ path }) =>
    isLike(path, undone),
  );
  if (strays.length > 0)
    doubts.push(
      `It has no work in ${firstFew(undone)}, but has ${firstFew(strays.map(({ path }) => path))}, which may be misnamed or misplaced.`,
    );
  const copies = files.filter(
    (file) =>
      !matched.paths.has(file) &&
      kept.some(
        (each) => hasNameOf(each, file) && !isSame(file, each.bytes) && !isSame(file, given.get(each.path)),
      ),
  );
  if (copies.length > 0)
    doubts.push(`It has another version, which was not used: ${firstFew(copies.map(({ path }) => path))}.`);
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
