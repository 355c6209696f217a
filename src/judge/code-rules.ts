// Applies `forbid` and `require` to a submission.

import { wordsIn } from "../problem/own-names.js";
import { hasCode, stepsOf } from "../problem/test.js";
import { implicitImports, isPasted } from "../program/calls/leetcode.js";
import type { Step } from "../program/calls/protocol.js";
import type { Value } from "../program/calls/value.js";
import type { Language } from "../program/language.js";
import { NOTEBOOK } from "../program/languages/python/notebook.js";
import type { Languages } from "../program/languages.js";
import { isPartOf, type Source, type SourceFile, sourceKey } from "../program/source.js";
import type { RuleCheck } from "../program/syntax-tree/check-rules.js";
import { callsIn, kindOfLiteral } from "../program/syntax-tree/overloads.js";
import { readSyntaxTree, withoutComments } from "../program/syntax-tree/parse.js";
import { hashData } from "../store/data.js";
import type { Judge } from "./judge.js";
import { withNoPoints } from "./scoring/score.js";
import type { Judgement, Rules, Test } from "./types.js";

const ASSIGNED = /[\w$]+(?=\s*=[^=])/g;
const DEFINED = /\b(?:(?:def|function) +(\w+)|void +(\w+) *\([^()]*\)[\w\s,.]*\{)/g;
const STARTS_PROGRAM = /\b(runpy|subprocess|child_process|__main__["']\s*[,)}]|popen)/;

/** One that breaks a rule is a WA with no points and no tests, as one that does not compile is a CE. */
export async function withCodeRules(
  judge: Judge,
  rules: Rules,
  source: Source,
  judgement: Judgement,
): Promise<Judgement> {
  if (!rules.code || judgement.verdict === "CE" || judgement.verdict === "JE") return judgement;
  const { broken, gists, doubts } = await checkCode(judge, rules, source);
  if (broken.length === 0) return { ...judgement, doubts: [...(judgement.doubts ?? []), ...doubts] };
  return { ...withNoPoints("WA", judgement.groups, broken.join(". ")), brokenRules: gists?.join(". ") };
}

/** The rules, knowing where these tests start a submission's code. */
export async function withTestedCode(
  rules: Rules,
  tests: Test[],
  languages: Languages,
  referenceLanguage = "",
): Promise<Rules> {
  if (!rules.code) return rules;
  const written = tests.flatMap(({ given }) => stepsOf(given));
  const getsImports = written.some(({ implicit }) => implicit) ? "always" : written[0] && "if-pasted";
  const code = { ...rules.code, ...(getsImports && ({ getsImports } as const)) };
  // A test command may start any of it.
  if (rules.commands) return { ...rules, code };
  const texts = Object.values(rules.unitFiles ?? {}).flatMap(({ files, language: key }) =>
    Object.entries(files).flatMap(([path, text]) => {
      const language = languages[key] && isPartOf(languages[key], path) ? languages[key] : undefined;
      return typeof text === "string" ? codeIn(text, language) : [];
    }),
  );
  const unitCode = (await Promise.all(texts)).join("\n");
  const ofReference = (text: string) => codeIn(text, languages[referenceLanguage]);
  const uncommented = async (step: Step): Promise<Step> =>
    step.kind === "code"
      ? { ...step, setup: await ofReference(step.setup), call: await ofReference(step.call) }
      : step;
  const steps = await Promise.all(written.map(uncommented));
  const called = steps.flatMap((step): [string, string[]][] =>
    step.kind === "code"
      ? callsIn(`${step.setup}\n${step.call}`)
      : [[step.name.replace(/.*[.:]/, ""), step.args.map(kindOfValue)]],
  );
  const calls = [
    ...new Map([...called, ...callsIn(unitCode)].map((call) => [JSON.stringify(call), call])).values(),
  ];
  const ofCalls = steps.flatMap((step) =>
    // A variable that the test sets is its own, even if the student's file has one of that name.
    wordsIn(step).filter((word) => step.kind !== "code" || !step.setup.match(ASSIGNED)?.includes(word)),
  );
  const names = [...new Set([...ofCalls, ...borrowedWords(unitCode)])].sort();
  const hasTestCells = Object.values(rules.unitFiles ?? {}).some(({ path }) => NOTEBOOK.test(path));
  const isRun = hasTestCells || STARTS_PROGRAM.test(unitCode) || !tests.every(hasCode);
  return { ...rules, code: { ...code, tested: { names, calls, isRun } } };
}

/** A student's `main` or `test_sort` is not reached because the framework or the tests have one of their own. */
function borrowedWords(code: string): string[] {
  const text = code.replace(/\b(unittest|pytest|doctest)\.\w+/g, "");
  const defined = [...text.matchAll(DEFINED)].map(([, name, method]) => name ?? method);
  const isOwn = (word: string): boolean =>
    defined.includes(word) &&
    !new RegExp(`((?<!\\b(self|this|cls))\\.|\\bimport\\b[^;\\n]*|["'])\\b${word}\\b`).test(text);
  return [...new Set(text.match(/[\p{L}\p{N}_$]+/gu))].filter((word) => !isOwn(word));
}

/** A call in a comment reaches nothing. */
async function codeIn(text: string, language: Language | undefined): Promise<string> {
  const grammar = /#|\/[/*]/.test(text) && language?.grammar;
  return (grammar && (await readSyntaxTree(grammar, text, (root) => withoutComments(root, text)))) || text;
}

function kindOfValue(value: Value): string {
  if (Array.isArray(value)) return "list";
  if (typeof value === "object") return value && "float" in value ? "float" : "";
  // One letter may be a char.
  return typeof value === "string" && value.length === 1 ? "" : kindOfLiteral(JSON.stringify(value));
}

/** The rules' code is loaded only where there are rules, and the result is not in the cache. */
export async function checkCode(
  { builder, store }: Judge,
  { code, include, starter }: Rules,
  source: Source,
): Promise<RuleCheck> {
  const language = builder.languages[source.language];
  if (!code || !language) return { broken: [], doubts: [] };
  const isCode = ({ path }: SourceFile): boolean => isPartOf(language, path) || path === source.entry;
  const given = starter?.files.filter(({ path }) => ![...starter.own, ...starter.apart].includes(path)) ?? [];
  const provided = [...given, ...(include[source.language] ?? include.default ?? [])].filter(isCode);
  // A student's copy of one of the problem's files is replaced by that file.
  const isReplaced = ({ path, bytes }: SourceFile): boolean =>
    provided.some(
      (file) =>
        file.bytes.equals(bytes) ||
        (file.path === path && (path !== source.entry || source.files.length > 1)),
    );
  const own = source.files.filter((file) => isCode(file) && !isReplaced(file));

  const files = provided.map(({ path, bytes }) => [path, hashData(bytes)]);
  return store.memo(["rules", code, sourceKey({ ...source, files: own }), files], async () => {
    const { checkRules } = await import("../program/syntax-tree/check-rules.js");
    const hasImports =
      code.getsImports === "if-pasted"
        ? [...own, ...provided].some((file) => isPasted(file, language.syntax.lexicon))
        : code.getsImports === "always";
    const implicit = hasImports ? implicitImports(source.language) : {};
    return checkRules(code, language, own, provided, source.entry, implicit);
  });
}
