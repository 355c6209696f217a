// Tells a student's own unit tests from their program.
import { posix } from "node:path";
import type { Language } from "../language.js";
import { isListing } from "../languages/python/cells.js";
import { isSourceOf, type SourceFile, textOf } from "../source.js";
import { hasDefaultName, hasMain } from "./entry.js";
import { mentions } from "./tidy.js";

/** "test" as a word of the name, so not in "contest" or "latest". */
export const TEST_NAME = /(^|[^a-z])test|Test|TEST/;

/** A student's own unit tests. They would pass for the program's entry, or fail to build without their framework. */
export function unitTestsAmong(texts: SourceFile[], language: Language): SourceFile[] {
  const sources = texts.filter(({ path }) => isSourceOf(language, path));
  const tests = sources.filter((file) => looksLikeTest(file, language));
  const others = sources.filter((file) => !tests.includes(file));
  const canStart = others.some((file) => hasMain(file, language));
  // A test that holds the only main function, or that the program uses, is a part of the program.
  return tests.filter((test) =>
    hasMain(test, language)
      ? canStart && !others.some((other) => mentions(textOf(other), test.path))
      : others.length > 0,
  );
}

function looksLikeTest(file: SourceFile, language: Language): boolean {
  const [path, text] = [file.path, textOf(file)];
  if (isListing(file)) return false;
  const usesFramework = language.syntax.testFramework?.test(text) ?? false;
  if (!hasMain(file, language)) return usesFramework;
  if (language.syntax.readsInput?.test(text) || hasDefaultName(path)) return false;
  return (
    usesFramework ||
    (TEST_NAME.test(posix.basename(path)) && (!!language.syntax.main || /\bassert\b/.test(text)))
  );
}
