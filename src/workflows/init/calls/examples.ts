// Reads the teacher's example calls, for `init --calls`.
import { UsageError } from "../../../errors.js";
import type { CallSupport } from "../../../program/calls/call-support.js";
import { parseSteps } from "../../../program/calls/parse-steps.js";
import { isOpen, type Statement, splitOutside, statementsIn, withoutQuoted } from "./statements.js";

/** One example call, as a test. */
export interface Example {
  /** "calls.txt:3". */
  where: string;
  /** The earlier statements that bear on it. */
  setup: string[];
  /** The earlier imports of a library's names that it uses. */
  imports?: string[];
  call: string;
  /** What the teacher wrote that it gives, or raises. */
  result?: string;
  raises?: string;
  /** If the teacher prints the result: the expression for its text. */
  asText?: string;
  /** A later example continues from it. */
  isSetup?: boolean;
}

export interface Reading {
  doctests?: boolean;
  /** The solution's names. */
  own: Set<string>;
  /** The solution's files, as modules. A student's may have other names. */
  modules?: string[];
  caught: CallSupport["writeCaught"];
}

interface Earlier {
  code: string;
  defines?: string;
  example?: Example;
}

const MAX_EXAMPLES = 500;
const IMPORTING = /^(import|from|as|using|namespace|static|const|let|var|require)$/;
/** In every language, what prints or checks a call says so in its name. */
const WRAPPER = /print|console|assert/i;
/** What stands between a call and its result: an arrow, or after a bracket also a sign or a verb. */
const GIVES =
  /\s*(?:-+>(?![A-Za-z_]\w*\()|=+>|→)\s*|\s+(?=raises |throws )|(?<=\))\s*(?:=(?!=)|:(?=\s)|(?:should )?(?:is|be|returns?|gives?)\b)\s*/;
const RAISES = /(?<=^(?:raises|throws)\s+)[\w.:]+|^[A-Z]\w*(?:Error|Exception)$/;
const ASSIGNMENT = /^(?:[\w:<>,[\]*&]+\s+[*&]*)*([\p{L}_$][\p{L}\w$]*)(?:\[\d*\])*\s*=(?![=>])/u;
/** `p.x = 2`, `xs[0] += 1` and `n++`. */
const CHANGE = /^[\w$]+(?:(?:\.|->)\w+|\[[^\]]*\])*\s*(?:[-+*/%]?=(?![=>])|(?:\+\+|--)$)/;
/** `Stack s` and `Stack s(3)` in C++. */
const DECLARATION = /^\p{Lu}[\w<>]*\s+(\w+)\s*(?:\(.*\))?$/u;

/** Reads calls as people type them: bare, printed, asserted, with their results, or as doctests. */
export function readExamples(
  path: string,
  text: string,
  { doctests = false, own, modules = [], caught }: Reading,
): Example[] {
  const examples: Example[] = [];
  const earlier: Earlier[] = [];
  const imported: { code: string; names: string[] }[] = [];
  for (const statement of statementsIn(text, doctests)) {
    const where = `${path}:${statement.line}`;
    if (isOpen(statement.text)) throw new UsageError(`${where}: a bracket is never closed; close it`);
    if (/^(import|from|using)\s|\brequire\(/.test(statement.text)) {
      const names = statement.text.match(/[\p{L}\w$]+|\*/gu)?.filter((name) => !IMPORTING.test(name)) ?? [];
      const isOwn = names.some((name) => own.has(name) || modules.includes(name));
      if (!isOwn && !/(from\s+|["'])\./.test(statement.text)) imported.push({ code: statement.text, names });
      continue;
    }
    const defines = (ASSIGNMENT.exec(statement.text) ?? DECLARATION.exec(statement.text))?.[1];
    if (defines || CHANGE.test(statement.text) || /^(for|while|def|if)\b.*[:{]/.test(statement.text)) {
      earlier.push({ code: statement.text, defines });
      continue;
    }
    const variables = new Set(earlier.map((each) => each.defines));
    const stated = callAndResult(
      statement,
      (name) => name !== "print" && (own.has(name) || variables.has(name)),
    );
    const hasVariable = namesIn(stated.call).some((name) => variables.has(name));
    if (!hasVariable && !/^(new\s+)?[^\s()]+\s*\(/.test(stated.call)) {
      // A title, or a sentence between the examples.
      if (!/[([\d]/.test(stated.call) || /^\p{L}+ .*[^)\]]$|:$/u.test(statement.text)) continue;
      if (!stated.call.includes("("))
        throw new UsageError(`${where}: is not a call; write one to a line, as search(5, [1, 5])`);
    }
    const before = statementsBefore(stated.call, earlier, own);
    for (const { example } of before) if (example) example.isSetup = true;
    const setup = before.map(({ code }) => code);
    const used = ["*", ...namesIn([...setup, stated.call].join("\n"))];
    const imports = imported.flatMap(({ code, names }) =>
      names.some((name) => used.includes(name)) ? code : [],
    );
    const example = { where, setup, ...(imports[0] && { imports: [...new Set(imports)] }), ...stated };
    if (examples.push(example) > MAX_EXAMPLES)
      throw new UsageError(`${path}: has over ${MAX_EXAMPLES} calls; keep fewer`);
    if (setup.length > 0 && stated.call.includes("("))
      earlier.push({ code: stated.raises ? caught(stated.call) : stated.call, example });
  }
  return examples;
}

/**
 * The statements that a call depends on, or may in a wrong solution, whose objects share a list or change before they
 * raise. To make a variable again starts afresh.
 */
function statementsBefore(call: string, earlier: Earlier[], own: Set<string>): Earlier[] {
  const variables = new Set(earlier.map(({ defines }) => defines));
  const isVariable = (name: string): boolean => variables.has(name);
  const isClass = (name: string): boolean => own.has(name) && /^\p{Lu}/u.test(name);
  const usedIn = ({ code, defines = "" }: Earlier): string[] => {
    const names = namesIn(code);
    return names.slice(names.indexOf(defines) + 1);
  };
  const start = earlier.findLastIndex(
    (each, at) =>
      each.defines &&
      !usedIn(each).some(isVariable) &&
      earlier.findIndex(({ defines }) => defines === each.defines) < at,
  );
  const needed = new Set(namesIn(call).filter(isVariable));
  const related = new Set(
    namesIn(call).filter((name) => needed.has(name) || (isClass(name) && call.includes(`${name}.`))),
  );
  const sinceStart = earlier.slice(Math.max(start, 0)).map((each) => ({
    each,
    names: namesIn(each.code).filter((name) => isVariable(name) || isClass(name)),
  }));
  const linked = new Set<Earlier>();
  for (const name of related)
    for (const { each, names } of sinceStart) {
      if (!names.includes(name)) continue;
      linked.add(each);
      for (const other of names) related.add(other);
    }
  const before: Earlier[] = [];
  for (const each of earlier.toReversed()) {
    const used = usedIn(each).filter(isVariable);
    if (!linked.has(each) && ![each.defines ?? "", ...used].some((name) => needed.has(name))) continue;
    before.unshift(each);
    for (const name of used) needed.add(name);
    if (each.defines && !used.includes(each.defines)) needed.delete(each.defines);
  }
  return before;
}

/** A line is an expression, perhaps inside what prints or checks it, and perhaps followed by its result. */
function callAndResult(
  { text, printed = [] }: Statement,
  isOwn: (name: string) => boolean,
): Omit<Example, "where" | "setup"> {
  const [claim = "", after = ""] = splitOutside(text, GIVES);
  const { wrapper, parts } = unwrapped(claim, isOwn);
  const expression = parts.find(hasCall) ?? parts.find((part) => /^\p{L}/u.test(part)) ?? claim;
  const error = printed[0]?.startsWith("Traceback") && printed.findLast((line) => /^[\w.]+(:|$)/.test(line));
  const raises = error ? /\w+(?=:|$)/.exec(error)?.[0] : RAISES.exec(after)?.[0];
  if (raises) return { call: expression, raises };
  if (/(?<!not\w*)equal/i.test(wrapper)) {
    // JUnit puts the expected value first, and the others last.
    const [call = "", result] = wrapper.endsWith("Equals") ? [parts[1], parts[0]] : parts;
    return { call, result };
  }
  const told = after || printed.join("\n") || undefined;
  const [left = "", right] = splitOutside(expression, /===?/);
  // In `a == b -> False` the comparison itself is tested, as with a class's own equality.
  const isStated = right && (parseSteps(`f(${right})`) || (!told && hasCall(left)));
  if (isStated) return { call: left, result: told ? undefined : right };
  const call = told ? expression : expression.replace(/^(not\s+|!)/, "");
  const asText = { print: "str", System: "String.valueOf" }[wrapper.split(".")[0] ?? ""];
  return { call, result: told, asText: asText && `${asText}(${call})` };
}

/** What is given to a `print`, `cout` or `assert`; or else the text itself. */
function unwrapped(text: string, isOwn: (name: string) => boolean): { wrapper: string; parts: string[] } {
  const [, wrapper = "", rest = ""] = /^([\w.:]+)\s*(.*)/s.exec(text) ?? [];
  const isCall = rest.startsWith("(") && splitOutside(rest, /(?<=\))\s*(?=\S)/).length === 1;
  if (isCall && WRAPPER.test(wrapper) && !isOwn(wrapper.split(".")[0] ?? ""))
    return { wrapper, parts: splitOutside(rest.slice(1, -1), /,/) };
  return {
    wrapper: "",
    parts: /^(assert|(std::)?cout)$/.test(wrapper) ? splitOutside(rest, /,|<</) : [text],
  };
}

function hasCall(code: string): boolean {
  return withoutQuoted(code).includes("(");
}

function namesIn(code: string): string[] {
  return withoutQuoted(code).match(/(?<![.\w])[\p{L}_$][\p{L}\w$]*/gu) ?? [];
}
