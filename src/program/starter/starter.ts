// The folder that students were given. With one, a `Source` holds only a student's own files, at their paths in it.

import { z } from "zod";
import { pathInside, sourceFiles, word } from "../../store/content.js";
import { type Hash, keyOf } from "../../store/data.js";
import { hasMain } from "../identify/entry.js";
import { folderMark, hasMakefile } from "../identify/made.js";
import type { Language } from "../language.js";
import { outerClassesIn, PACKAGE } from "../languages/java/declared.js";
import { isPartOf, type Source, type SourceFile, sourceKey, textOf } from "../source.js";
import { listingsOf } from "./notebooks.js";

/** What the reference and the `files` setting tell of a starter. It is public, as the starter is. */
export const layoutSchema = z.lazy(() =>
  z.strictObject({
    /** The student's files that are known: those that the reference adds or changes, or that match `globs`. */
    own: z.array(pathInside),
    /** The `files` setting. Without it, every new file is the student's too. */
    globs: z.array(word).optional(),
    /** The reference's language, or "script" if it is in none that we know. */
    language: word,
    /** The file that starts the program, where the tests need one. */
    entry: pathInside.nullable(),
    /** The starter's sources that are not built with the program, such as its tests and tools. */
    apart: z.array(pathInside),
  }),
);

/** An installed folder or library, which runs may read where it lies. */
const dependencySchema = z.lazy(() =>
  z.strictObject({
    path: pathInside,
    onDisk: word,
    /** What it links to and cannot do without: a linked package, or the Python that made a virtual environment. */
    linked: z.array(word).optional(),
    /** Changes whenever it does. */
    stamp: word,
  }),
);

export const starterSchema = z.lazy(() =>
  layoutSchema.unwrap().extend({
    files: sourceFiles,
    emptyFolders: z.array(pathInside),
    dependencies: z.array(dependencySchema),
  }),
);

export type Layout = z.infer<typeof layoutSchema>;
export type Dependency = z.infer<typeof dependencySchema>;
export type Starter = z.infer<typeof starterSchema>;

/** Each list of files goes over those before it. */
export function overlaid(...layers: (readonly SourceFile[])[]): SourceFile[] {
  return layers.reduce<SourceFile[]>((below, above) => {
    const paths = new Set(above.map(({ path }) => path));
    const folders = new Set(above.flatMap(({ path }) => foldersOf(path)));
    const isCovered = ({ path }: SourceFile): boolean =>
      folders.has(path) || [path, ...foldersOf(path)].some((each) => paths.has(each));
    return [...below.filter((file) => !isCovered(file)), ...above];
  }, []);
}

/** Those that hold a path: "a" and "a/b" for "a/b/c". */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

export function filesOf({ files, data = [] }: Source): SourceFile[] {
  return [...files, ...data];
}

/** The whole working folder as a source: its `files` are the program's code, and all else is `data`. */
export function withStarter(source: Source, starter: Starter, language: Language): Source {
  const known = new Set([...starter.own, ...starter.files.map(({ path }) => path)]);
  const all = overlaid(
    starter.emptyFolders.map(folderMark),
    starter.files,
    listingsOf(starter.files, starter.own),
    filesOf(source),
  );
  const unused = language.syntax.requiredName
    ? unusedClasses(
        all.filter(({ path }) => isPartOf(language, path)),
        known,
      )
    : [];
  const isCode = (file: SourceFile): boolean =>
    (isPartOf(language, file.path) || file.path === starter.entry || hasMakefile([file])) &&
    !starter.apart.includes(file.path) &&
    !unused.includes(file) &&
    // A second main function, in a student's new file, would not link.
    !(language.native && !known.has(file.path) && hasMain(file, language));
  return { ...source, files: all.filter(isCode), data: all.filter((file) => !isCode(file)) };
}

/** A student's new files that no other file needs. Java's are compiled together, so an unfinished one would break all. */
function unusedClasses(files: SourceFile[], known: Set<string>): SourceFile[] {
  const used = files.filter(({ path }) => known.has(path));
  const classesOf = (file: SourceFile): string[] => {
    const home = PACKAGE.exec(textOf(file))?.[1] ?? "";
    return outerClassesIn(textOf(file)).map((name) => `${home}.${name}`);
  };
  const defined = new Set(used.flatMap(classesOf));
  const added = files.filter((file) => !used.includes(file));
  const unused = new Map(added.map((file) => [file, classesOf(file)]));
  // The tests may ask for a class of the reference, in whichever file the student has it.
  const asked = [...known].join();
  for (const user of used) {
    const words = new Set(`${textOf(user)} ${asked}`.match(/[\p{L}\w$]+/gu));
    for (const [file, classes] of unused) {
      if (!classes.some((name) => !defined.has(name) && words.has(name.replace(/.*\./, "")))) continue;
      for (const name of classes) defined.add(name);
      used.push(file);
      unused.delete(file);
    }
  }
  return [...unused.keys()];
}

/** A problem with a test command and no `starter` has an empty one, which says nothing of where unit tests look. */
export function hasFiles(starter: Starter | undefined): starter is Starter {
  return !!starter && starter.files.length > 0;
}

/** The starter, handed in as it is. */
export function untouched({ language, entry }: Starter): Source {
  return { language, entry, files: [] };
}

export function starterKey({ files, dependencies, ...layout }: Starter): Hash {
  return keyOf(
    layout,
    sourceKey({ ...layout, files }),
    dependencies.map(({ path, stamp }) => [path, stamp]),
  );
}

export function readableOf(starter: Pick<Starter, "dependencies"> | undefined): string[] {
  return starter?.dependencies.flatMap(({ onDisk, linked = [] }) => [onDisk, ...linked]) ?? [];
}

export function hasOwnMakefile({ own }: Starter): boolean {
  return hasMakefile(own.map((path) => ({ path })));
}
