// What students are given of a problem: its shown tests and its starter. They are those of `export --to students`.

import { join } from "node:path";
import type { Course } from "../../classroom/policy/course.js";
import { walk } from "../../files/walk.js";
import { previewOf } from "../../judge/preview.js";
import type { PackageFile } from "../../problem/export/package-files.js";
import { isFolder, type Warn } from "../../problem/folder-entries.js";
import { SHOWN_TESTS } from "../../problem/students/shown-tests.js";
import { STARTER } from "../../problem/students/starter-files.js";
import { testFiles } from "../../problem/students/student-files.js";
import { isRunnersOwn } from "../../problem/test.js";
import { isSourceOf, type SourceFile, textOf } from "../../program/source.js";
import { sourcesOf } from "../../program/unit/unit-file.js";
import type { Evidence } from "../../report/evidence.js";
import { shownTestsOf } from "../../workflows/export-students.js";
import type { Ready } from "../../workflows/grade/one-by-one.js";

export interface Handout {
  /** A test that the course's own runner decides has only its name. */
  tests: { name: string; evidence: Evidence | null }[];
  testFiles: PackageFile[];
  /** Those of them that hold the code of such tests. */
  testCode: { name: string; text: string }[];
  starter: PackageFile[];
  /** What the editor opens with. */
  drafts: { name: string; text: string }[];
  /** Those that a file in the editor can be given. */
  languages: { name: string; extensions: readonly string[] }[];
}

const MOST_DRAFTS = 20;
const MOST_DRAFT_BYTES = 256 * 1024;

export function handoutOf({ problems, allowedLanguages }: Ready, course: Course, warn: Warn): Handout {
  const handout: Handout = { tests: [], testFiles: [], testCode: [], starter: [], drafts: [], languages: [] };
  const starter = new Map<string, PackageFile[1]>();
  const drafts = new Map<string, string>();
  for (const { part, problem, suite, judge } of problems) {
    const named = (name: string): string => (part ? `${part.name}/${name}` : name);
    const shown = shownTestsOf(problem, suite, warn);
    for (const test of shown) {
      const evidence = isRunnersOwn(test.given)
        ? null
        : { ...previewOf(judge, problem, test), actual: null, difference: null };
      handout.tests.push({ name: named(test.name), evidence });
    }
    for (const [path, data] of testFiles(problem, shown, suite.rules.limits)) {
      if (path.startsWith(`${STARTER}/`)) starter.set(path.slice(STARTER.length + 1), data);
      else if (path !== SHOWN_TESTS) handout.testFiles.push([named(path), data]);
    }
    const commands = new Set(shown.flatMap(({ given }) => (given.kind === "command" ? given.command : [])));
    for (const { path, bytes } of [...commands].flatMap((key) =>
      sourcesOf(problem.commands?.[key]?.files ?? {}),
    ))
      handout.testFiles.push([named(path), bytes]);
    for (const [path, data] of attachmentsIn(problem.folder)) starter.set(named(path), data);

    const { languages } = judge.builder;
    const allowed = Object.entries(languages).filter(([key]) => allowedLanguages?.includes(key) ?? true);
    handout.languages = allowed.flatMap(([, { name, extensions }]) =>
      extensions[0] ? { name, extensions } : [],
    );
    const isCode = ({ path }: SourceFile): boolean =>
      allowed.some(([, language]) => isSourceOf(language, path));
    const given =
      problem.starter?.files.filter(({ path }) => problem.starter?.own.includes(path)) ??
      course.starter.filter(isCode);
    for (const file of given.filter(isTypable)) drafts.set(file.path, textOf(file));
    if (given.length > 0) continue;
    const [, usual] = allowed.find(([key]) => key === problem.reference?.language) ?? allowed[0] ?? [];
    drafts.set(`${part?.name ?? "solution"}${usual?.extensions[0] ?? ""}`, "");
  }
  if (problems.every(({ problem }) => !problem.starter))
    for (const { path, bytes } of course.starter) starter.set(path, bytes);
  starter.delete(".gitkeep");
  return {
    ...handout,
    testFiles: [...new Map(handout.testFiles)],
    // A test's input and answer are in the cache. Only code is in memory.
    testCode: [...new Map(handout.testFiles)].flatMap(([path, bytes]) =>
      Buffer.isBuffer(bytes) && isTypable({ path, bytes })
        ? { name: path, text: textOf({ path, bytes }) }
        : [],
    ),
    starter: [...starter],
    drafts: [...drafts].slice(0, MOST_DRAFTS).map(([name, text]) => ({ name, text })),
  };
}

export function isTypable({ path, bytes }: SourceFile): boolean {
  return bytes.length <= MOST_DRAFT_BYTES && !bytes.includes(0) && !/\.(ipynb|pdf)$/i.test(path);
}

/** An ICPC package keeps there what contestants are to get, such as a testing tool. */
function attachmentsIn(folder: string | null): PackageFile[] {
  const attachments = join(folder ?? "", "attachments");
  const entries = folder !== null && isFolder(attachments) ? [...walk(attachments)] : [];
  return entries.flatMap(({ kind, path, onDisk, size }): PackageFile[] =>
    kind === "file" ? [[path, { path: onDisk.toString(), size }]] : [],
  );
}
