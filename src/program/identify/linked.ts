// Where the tests start no main function of a C or C++ hand-in, it may hold any number of programs.
import type { Language } from "../language.js";
import { HEADERS } from "../languages/c/compile.js";
import { definedIn } from "../languages/c/defined.js";
import { withoutCommentsAndStrings } from "../lexer.js";
import { isSourceOf, type SourceFile, textOf } from "../source.js";
import { hasMain } from "./entry.js";

export interface Linked {
  /** Whether any of the files defines a name that the tests use. */
  isTested: boolean;
  /** Of several programs, those that define nothing which is needed. */
  spare: SourceFile[];
  /** Those of them that have a tested name too. */
  versions: SourceFile[];
  /** Programs that each define one tested name. */
  tied: SourceFile[];
}

/** `files` are sources and headers. `preferred` narrows down files that would each do. */
export function linkedFor(
  testCode: string,
  files: SourceFile[],
  language: Language,
  preferred: (files: SourceFile[]) => SourceFile[],
): Linked {
  const defined = new Map(files.map((file) => [file, definedIn(textOf(file))]));
  const definers = (name: string, among: SourceFile[]) =>
    among.filter((file) => defined.get(file)?.has(name));
  const tested = new Set(wordsIn(testCode));
  const hasTested = (file: SourceFile) => [...(defined.get(file) ?? [])].some((name) => tested.has(name));
  const isTested = files.some(hasTested);
  const clear = { isTested, spare: [], versions: [], tied: [] };
  const sources = files.filter(({ path }) => !isSourceOf({ extensions: HEADERS }, path));
  const programs = sources.filter((file) => hasMain(file, language));
  if (programs.length < 2 || !isTested) return clear;

  const kept = sources.filter((file) => !programs.includes(file));
  const unmet = (names: Iterable<string>): SourceFile[][] =>
    [...names]
      .map((name) => (definers(name, kept)[0] ? [] : preferred(definers(name, programs))))
      .filter((each) => each.length > 0)
      .sort((a, b) => a.length - b.length);
  for (;;) {
    const [asked] = unmet(tested);
    if (asked && new Set(asked.map(textOf)).size > 1) return { ...clear, tied: asked };
    const [next] = asked ?? unmet(new Set(wordsIn(textOf(kept))))[0] ?? [];
    // What is tested may all be in headers, which need a source to say their language.
    const spare = programs.filter((file) => !kept.includes(file)).slice(kept.length > 0 ? 0 : 1);
    if (!next) return { ...clear, spare, versions: spare.filter(hasTested) };
    kept.push(next);
  }
}

/** Whether `user` needs a function of `other`, whose own main may then be under an #ifdef. */
export function linksTo(user: SourceFile, other: SourceFile): boolean {
  const [own, offered] = [definedIn(textOf(user)), definedIn(textOf(other))];
  return wordsIn(textOf(user)).some((name) => offered.has(name) && !own.has(name));
}

function wordsIn(text: string): string[] {
  return withoutCommentsAndStrings(text).match(/\w+/g) ?? [];
}
