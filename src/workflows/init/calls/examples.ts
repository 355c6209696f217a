// Reads the teacher's example calls, for `init --calls`.
import { UsageError } from "../../../errors.js";
import { parseSteps } from "../../../program/calls/parse-steps.js";
import { isOpen, type Statement, splitOutside, statementsIn, withoutQuoted } from "./statements.js";

/** One example call, as a test. */
export interface Example {
  /** "calls.txt:3". */
  where: string;
  /** The earlier statements that make or change its variables. */
  setup: string[];
  call: string;
  /** What the teacher wrote that it gives, or raises. */
  result?: string;
  raises?: string;
  /** If the teacher prints the result: the expression for its text. */
  asText?: string;
  /** A later example continues from it. */
  isSetup?: boolean;
}

const MAX_EXAMPLES = 500;
/** In every language, what prints or checks a call says so in its name. */
const WRAPPER = /print|console|assert/i;
/** What stands between a call and its result: an arrow, or after a bracket also a sign or a verb. */
const GIVES =
  /\s*(?:-+>(?![A-Za-z_]\w*\()|=+>|→)\s*|\s+(?=raises |throws )|(?<=\))\s*(?:=(?!=)|:(?=\s)|(?:should )?(?:is|be|returns?|gives?)\b)\s*/;
const RAISES = /(?<=^(?:raises|throws)\s+)[\w.:]+|^[A-Z]\w*(?:Error|Exception)$/;
const ASSIGNMENT = /^(?:[\w:<>,[\]*&]+\s+[*&]*)*([\p{L}_$][\p{L}\w$]*)(?:\[\d*\])*\s*=(?![=>])/u;
/** `Stack s` and `Stack s(3)` in C++. */
const DECLARATION = /^\p{Lu}[\w<>]*\s+(\w+)\s*(?:\(.*\))?$/u;

/** Reads calls as people type them: bare, printed, asserted, with their results, or as doctests. `own` are the solution's names. */
export function readExamples(
  path: string,
  text: string,
  { doctests = false, own = new Set<string>() },
): Example[] {
  const examples: Example[] = [];
  const earlier: { code: string; defines?: string; example?: Example }[] = [];
  for (const statement of statementsIn(text, doctests)) {
    const where = `${path}:${statement.line}`;
    if (isOpen(statement.text)) throw new UsageError(`${where}: a bracket is never closed; close it`);
    if (/^(import|from|using)\s|\brequire\(/.test(statement.text)) continue;
    const defines = (ASSIGNMENT.exec(statement.text) ?? DECLARATION.exec(statement.text))?.[1];
    if (defines || /^(for|while|def|if)\b.*[:{]/.test(statement.text)) {
      earlier.push({ code: statement.text, defines });
      continue;
    }
    const variables = new Set(earlier.map((each) => each.defines));
    const stated = callAndResult(
      statement,
      (name) => name !== "print" && (own.has(name) || variables.has(name)),
    );
    const needed = new Set(namesIn(stated.call).filter((name) => variables.has(name)));
    if (needed.size === 0 && !/^(new\s+)?[^\s()]+\s*\(/.test(stated.call)) {
      // A title, or a sentence between the examples.
      if (!/[([\d]/.test(stated.call) || /^\p{L}+ .*[^)\]]$|:$/u.test(statement.text)) continue;
      if (!stated.call.includes("("))
        throw new UsageError(`${where}: is not a call; write one to a line, as search(5, [1, 5])`);
    }
    const setup: string[] = [];
    for (const { code, defines: name, example } of earlier.toReversed()) {
      if (name ? !needed.has(name) : !namesIn(code).some((each) => needed.has(each))) continue;
      setup.unshift(code);
      if (example) example.isSetup = true;
      needed.delete(name ?? "");
      for (const each of namesIn(name ? code.replace(/^[^=]*/, "") : code))
        if (variables.has(each)) needed.add(each);
    }
    const example = { where, setup, ...stated };
    if (examples.push(example) > MAX_EXAMPLES)
      throw new UsageError(`${path}: has over ${MAX_EXAMPLES} calls; keep fewer`);
    if (setup.length > 0 && !stated.raises && stated.call.includes("("))
      earlier.push({ code: stated.call, example });
  }
  return examples;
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
