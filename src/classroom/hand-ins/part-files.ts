// Divides one hand-in's files among the parts of an assignment.

import { posix } from "node:path";
import picomatch from "picomatch";
import type { Part } from "../../problem/settings/part.js";
import { type Identified, type IdentifyOptions, identifyProgram } from "../../program/identify/identify.js";
import { listed } from "../../program/identify/reasons.js";
import { unwrapped, withoutCopyNumber } from "../../program/identify/tidy.js";
import { TEST_NAME } from "../../program/identify/unit-tests.js";
import { NOTEBOOK } from "../../program/languages/python/notebook.js";
import type { Languages } from "../../program/languages.js";
import { isPartOf, type LeftOut, type SourceFile } from "../../program/source.js";
import type { Starter } from "../../program/starter/starter.js";
import { firstFew } from "../../text.js";
import { dataFor, startsProgram, withClasses, withUsed } from "./used-files.js";

export interface PartToFind {
  part: Part;
  languages: Languages;
  options: IdentifyOptions;
}

/** Each part's program: its own files and all that they use; else the only program that no other part claims. */
export function programsOfParts(
  handedIn: SourceFile[],
  parts: PartToFind[],
  unread: LeftOut[] = [],
  folders: SourceFile[] = [],
): Identified[] {
  const files = unwrapped(handedIn);
  const languages = parts.flatMap((each) => Object.values(each.languages));
  const isCode = ({ path }: SourceFile): boolean =>
    NOTEBOOK.test(path) || languages.some((language) => isPartOf(language, path.replace(/(\.txt)+$/i, "")));
  const [code, data] = [files.filter(isCode), files.filter((file) => !isCode(file))];
  const exact = parts.map(({ part }) => code.filter(({ path }) => claims(part, path)));
  const free = code.filter((file) => !exact.flat().includes(file));
  const named = parts.map(({ part }, at) =>
    exact[at]?.length || part.files
      ? (exact[at] ?? [])
      : free.filter(({ path }) => holdsName(path, part.name)),
  );
  const helpers = code.filter((file) => !named.flat().includes(file) && !startsProgram(file, languages));
  const complete = (own: SourceFile[]) => withUsed(own, code, helpers, languages);
  const claimed = named.map(complete);
  const unclaimed = code.filter((file) => !claimed.flat().includes(file));
  // Where one part alone is handed in, the folder around everything may be that part's.
  const wrapper = handedIn[0]?.path.slice(0, -(files[0]?.path.length ?? 0)) ?? "";

  const marks = folders.flatMap((mark) =>
    mark.path.startsWith(wrapper) ? { ...mark, path: mark.path.slice(wrapper.length) } : [],
  );

  const judged = new Set<SourceFile>();
  const programs = parts.map(({ part, languages, options }, at): Identified => {
    if (options.laidOver) {
      const others = parts.flatMap((each) => (each.part === part ? [] : each.part));
      return identifyProgram(
        withoutOthers([...handedIn, ...folders], part, others, options.laidOver),
        languages,
        options,
      );
    }
    const identify = (own: SourceFile[]) => {
      const all = withClasses(own, code, Object.values(languages));
      const starts = named[at]?.length ? named[at] : own;
      const borrowed = all.filter((file) => !starts.includes(file));
      const found = identifyProgram([...all, ...dataFor(all, [...data, ...marks], code)], languages, {
        ...options,
        borrowed,
      });
      if (found.kind === "program") for (const file of all) judged.add(file);
      return found;
    };
    const inWrapper = unclaimed.filter(({ path }) => claims(part, wrapper + path));
    const own = claimed[at]?.length ? claimed[at] : complete(inWrapper);
    if (own.length > 0) return identify(own);
    const only = !part.files && unclaimed.length > 0 ? identify(complete(unclaimed)) : null;
    if (only?.kind === "program") return { ...only, guessed: true };
    const wanted = part.files ? `matches ${part.files.join(" or ")}` : `is named ${part.name}`;
    const others = unclaimed.length > 0 ? ` No part uses ${listed(unclaimed)}.` : "";
    const rest = [...unread, ...data].map(({ path }) => path);
    rest.sort((a, b) => Number(holdsName(b, part.name)) - Number(holdsName(a, part.name)));
    const notCode = rest.length > 0 ? ` Not read as a program: ${firstFew(rest)}.` : "";
    return { kind: "none", reason: `It was not handed in: no file ${wanted}.${others}${notCode}` };
  });
  const reason = "does not have a part's name, and no part uses it";
  const unused = unclaimed.filter((file) => !judged.has(file) && !TEST_NAME.test(posix.basename(file.path)));
  for (const found of programs)
    if (found.kind === "program" && !found.doubts)
      found.leftOut.push(...unused.map(({ path }) => ({ path, reason })));
  return programs;
}

/** The starter finds its own files. Those named after another part could pass for them, unless it holds that part too. */
function withoutOthers(files: SourceFile[], part: Part, others: Part[], starter: Starter): SourceFile[] {
  const known = [...starter.own, ...starter.files.map(({ path }) => path)];
  const apart = others.filter((other) => !known.some((path) => claims(other, path)));
  return files.filter(({ path }) => claims(part, path) || !apart.some((other) => claims(other, path)));
}

/** Whether the file matches the part's `files`, at any depth; without those, whether it or a folder has the part's name. */
function claims({ name, files }: Part, path: string): boolean {
  const plain = withoutCopyNumber(path).replace(/(\.\w+)(\.txt)+$/i, "$1");
  if (!files)
    return plain
      .split("/")
      .some((step) => wordsOf(posix.parse(step).name).join("") === wordsOf(name).join(""));
  const globs = files.flatMap((glob) => [posix.join("**", glob), posix.join("**", glob, "**")]);
  return [path, plain].some((spelling) => picomatch.isMatch(spelling, globs, { nocase: true }));
}

/** "lab3_pyramid.py" and "PyramidMain.java" hold the name pyramid. */
function holdsName(path: string, name: string): boolean {
  return ` ${wordsOf(path.replace(/\.\w+$/, "")).join(" ")} `.includes(` ${wordsOf(name).join(" ")} `);
}

function wordsOf(name: string): string[] {
  return (name.normalize("NFC").match(/\p{Lu}?\p{Ll}+|\p{L}+?(?=\p{Lu}\p{Ll}|\P{L}|$)|\d+/gu) ?? []).map(
    (word) => word.toLowerCase(),
  );
}
