// What is looked for in a submission that is compiled with GoogleTest tests. Macros and the linker let its source
// change the tests themselves.

import { blanked, captured, topLevelHeads } from "../../lexer.js";
import { type SourceFile, textOf } from "../../source.js";
import { BLIND_EQUALITY } from "../../unit/protocol.js";

const MACRO = /^[ \t]*(?:#|%:)[ \t]*(define|undef)[ \t]+(\w+)/gm;
/** GoogleTest's own macros, and the words that its assertions expand to. */
const ALWAYS_USED = /^(G(OOGLE)?(TEST|MOCK)_\w+|testing|Assert\w+|\w+Helper\w*|gtest_\w+|if|else|switch)$/;
const INCLUDE_GUARD = /_(H|HH|HPP|HXX|INCLUDED)_*$/;
const USED_IF_NAMED = /^((EXPECT|ASSERT)_\w+|(TYPED_)?TEST(_[FP])?|FAIL|ADD_FAILURE)$/;
/** Tests of a student's own may capture output, and a namespace of their own may have the same name. */
const INSIDE_THE_FRAMEWORK =
  /\b(testing\s*::\s*|namespace\s+testing\s*\{\s*namespace\s+)internal\b(?!\s*::\s*(Get)?Capture)|\b(AssertHelper|EqHelper|CmpHelper\w*|AssertionResult\s*::)|\bUnitTest\s*::\s*GetInstance\b|\bint\s+dprintf\s*\(\s*int\b/;
/** The standard library calls these by name, so a reference may define them for another purpose than the tests. */
const CUSTOMARY = /^(main|swap|begin|end|size|get|operator|decltype|__attribute__|requires)$/;

/** A compiler's error for each place where the submission changes the framework. */
export function changesToFramework(student: SourceFile[], tests: string): string[] {
  const all = textOf(student) + tests;
  return student.flatMap((file) => {
    const code = blanked(textOf(file));
    const error = (at: number, what: string): string =>
      `${file.path}:${code.slice(0, at).split("\n").length}: error: ${what}; a submission must leave the test framework alone`;
    const isIncluded = all.includes(`${file.path.replace(/.*\//, "")}"`);
    const changesTests = ({ 2: name = "", index }: RegExpExecArray): boolean => {
      if (INCLUDE_GUARD.test(name)) return false;
      if (!USED_IF_NAMED.test(name)) return ALWAYS_USED.test(name);
      // Under #ifndef, it only stands in for a missing framework.
      const standsIn = new RegExp(`#\\s*ifndef\\s+${name}\\s*$`).test(
        code.slice(Math.max(0, index - 200), index),
      );
      return !standsIn && (ALWAYS_USED.test(name) || new RegExp(`\\b${name}\\s*\\(`).test(tests));
    };
    const macros = isIncluded ? [...code.matchAll(MACRO)].filter(changesTests).slice(0, 5) : [];
    const inside = INSIDE_THE_FRAMEWORK.exec(code);
    return [
      ...macros.map((found) => error(found.index, `the tests use ${found[2]}, which this line changes`)),
      ...(inside ? [error(inside.index, "this line reaches into GoogleTest")] : []),
    ];
  });
}

/** Makes each == or != that returns a constant say when it is asked, if its answer is "equal". */
export function withEqualityHeard(text: string): string {
  const constant =
    /\boperator\s*([=!])=\s*\(([^()]{0,300})\)[^{};]{0,100}\{(?:\s*\(void\)\s*\w+\s*;)*\s*return\b((?:true|false|not|[\d\s()!=<>|&]){1,100});\s*\}/dg;
  let heard = text;
  for (const found of [...blanked(text).matchAll(constant)].slice(0, 500).reverse()) {
    // All allocators of one type are equal, and so are all ends of a range.
    if (/alloc|sentinel/i.test(found[2] ?? "")) continue;
    const [from, to] = found.indices?.[3] ?? [0, 0];
    const equal = found[1] === "=";
    const say = `(__builtin_is_constant_evaluated() || __builtin_printf("${BLIND_EQUALITY}"))`;
    const value = ` !!(${text.slice(from, to)}) == ${equal} && ${say} ? ${equal} : ${!equal}`;
    heard = heard.slice(0, from) + value + heard.slice(to);
  }
  return heard;
}

/** The functions outside any class that the reference defines, and the tests call by their name alone. */
export function testedFunctions(reference: SourceFile[], tests: string): string[] {
  const code = blanked(tests);
  const headers = blanked(textOf(reference.filter(({ path }) => /\.h\w*$/.test(path))));
  const heads = topLevelHeads(textOf(reference));
  const names = heads.flatMap((head) => /^[^(=]*?(?<![:\w~])(\w+)\s*\(/.exec(head)?.[1] ?? []);
  return [...new Set(names)].filter((name) => {
    const has = (pattern: string, text = code): boolean => new RegExp(pattern).test(text);
    const isDeclared = has(`\\b${name}\\s*\\(`, headers);
    const isPrivate = heads.some((head) => has(`\\bstatic\\b[^(]*\\b${name}\\s*\\(`, head));
    const mayMeanAnother = isPrivate || has(`using\\s+(namespace\\s+std|std::${name})\\b`);
    const isCalled = has(`([(,={};!+*/-]|\\breturn)\\s*${name}\\s*\\(`);
    const isTheTests = has(`\\w[\\s*&]+${name}\\s*\\([^;{}]*\\)[\\w\\s]*\\{`);
    return isCalled && !isTheTests && (isDeclared || !mayMeanAnother) && !CUSTOMARY.test(name);
  });
}

/** Those of the names that the files define in no way, so that only a library can answer for them. */
export function undefinedIn(files: SourceFile[], names: readonly string[]): string[] {
  const text = textOf(files);
  const defined = [
    ...topLevelHeads(text).flatMap((head) => captured(head, /\b(\w+)\s*[(=)]/g)),
    ...[...blanked(text).matchAll(MACRO)].flatMap(([, , name]) => name ?? []),
    // By a macro, or as a pointer to a function.
    ...captured(blanked(text), /^[A-Z_]+\(\s*(\w+)/gm),
    ...captured(blanked(text), /^\w[^;{}=\n]{0,200}?\b(\w+)(?:\) *\([^()]{0,200}\))? ?=/gm),
  ];
  return names.filter((name) => !defined.includes(name));
}
