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
const PRINT =
  /^(?:print|console\.log|System\.out\.print(?:ln)?|printf|assert|(?:self\.)?assertTrue)\s*(?=\()/;
const ASSERT_EQUAL = /^(?:self\.assert(?:Almost)?Equal|assertEquals|assert\.\w*[eE]qual)\s*(?=\()/;
const GIVES =
  /\s*(?:===?|-+>(?![A-Za-z_]\w*\()|=+>|→)\s*|(?<=\))\s*(?:=|:(?=\s)|is\b|(?:should )?(?:returns?|gives?|be)\b)\s*/;
const ASSIGNMENT = /^(?:[\w:<>,[\]*&]+\s+[*&]*)*([\p{L}_$][\p{L}\w$]*)(?:\[\d*\])*\s*=(?![=>])/u;
/** `Stack s` and `Stack s(3)` in C++. */
const DECLARATION = /^\p{Lu}[\w<>]*\s+(\w+)\s*(?:\(.*\))?$/u;

/** Reads calls as people type them: bare, printed, asserted, with their results, or as doctests. */
export function readExamples(path: string, text: string, { doctests }: { doctests: boolean }): Example[] {
  const examples: Example[] = [];
  const earlier: { code: string; defines?: string; example?: Example }[] = [];
  for (const statement of statementsIn(text, doctests)) {
    const where = `${path}:${statement.line}`;
    if (isOpen(statement.text)) throw new UsageError(`${where}: a bracket is never closed; close it`);
    const isImport = /^(import|from|using)\s|\brequire\(/.test(statement.text);
    const defines = (ASSIGNMENT.exec(statement.text) ?? DECLARATION.exec(statement.text))?.[1];
    if (isImport) continue;
    if (defines || /^(for|while|def|if)\b.*[:{]/.test(statement.text)) {
      earlier.push({ code: statement.text, defines });
      continue;
    }
    const stated = callAndResult(statement);
    const variables = new Set(earlier.map((each) => each.defines));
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
    const print = /^(print|System\.out\.print(ln)?)(?=\s*\()/.exec(statement.text)?.[0];
    const example = {
      where,
      setup,
      ...stated,
      ...(print && { asText: `${print === "print" ? "str" : "String.valueOf"}(${stated.call})` }),
    };
    if (examples.push(example) > MAX_EXAMPLES)
      throw new UsageError(`${path}: has over ${MAX_EXAMPLES} calls; keep fewer`);
    if (setup.length > 0 && !stated.raises && stated.call.includes("("))
      earlier.push({ code: stated.call, example });
  }
  return examples;
}

function callAndResult({ text, printed = [] }: Statement): Pick<Example, "call" | "result" | "raises"> {
  const [raising = "", raises] = splitOutside(text, /\s*(?:-+>|=>)?\s*\b(?:raises|throws)\s+/);
  if (raises) return { call: unwrapped(raising), raises: /[\w.:]+/.exec(raises)?.[0] };
  const [expected, actual] = ASSERT_EQUAL.test(text) ? argumentsOf(text, ASSERT_EQUAL) : [];
  if (expected && actual) {
    // JUnit puts the expected value first, and the others last.
    return text.startsWith("assertEquals")
      ? { call: actual, result: expected }
      : { call: expected, result: actual };
  }
  // In `a == b -> False` the comparison itself is tested, as with a class's own equality.
  const [expression = "", arrowed = printed.join("\n")] = splitOutside(text, /\s+(?:-+>|=>|→)\s+/);
  const [first = "", second] = splitOutside(unwrapped(expression), /\s*===?\s*/);
  if (second && !parseSteps(`f(${second})`) && (arrowed || !first.includes("(")))
    return { call: unwrapped(expression), result: arrowed || undefined };
  const isAsserted = /^(assert\b|(self\.)?assertTrue)/.test(text);
  const [left = "", right] = splitOutside(unwrapped(text), GIVES);
  const call = unwrapped(left);
  if (right && !printed[0])
    return /^[A-Z]\w*(Error|Exception)$/.test(right) ? { call, raises: right } : { call, result: right };
  if (isAsserted && /^(not\s+|!)/.test(call)) return { call: call.replace(/^(not\s+|!)/, "") };
  if (right) return { call };
  if (printed[0]?.startsWith("Traceback"))
    return {
      call,
      raises:
        /^[\w.]+/
          .exec(printed.findLast((line) => /^[\w.]+(:|$)/.test(line)) ?? "")?.[0]
          .replace(/.*\.|^$/, "") || undefined,
    };
  return { call, result: printed.join("\n") || undefined };
}

/** Without the `print`, `cout` or `assert` around it. */
function unwrapped(text: string): string {
  const hasCall = (part: string): boolean => withoutQuoted(part).includes("(");
  const isWhole = splitOutside(text, /(?<=\))\s*(?=\S)/).length === 1;
  const parts =
    PRINT.test(text) && isWhole
      ? argumentsOf(text, PRINT)
      : /^(std::)?cout\b/.test(text)
        ? splitOutside(text, /<</).slice(1)
        : /^assert\s/.test(text)
          ? splitOutside(text.slice("assert".length), /,/)
          : [text];
  return parts.find(hasCall) ?? parts.find((part) => /^\p{L}/u.test(part)) ?? parts[0] ?? "";
}

function argumentsOf(text: string, name: RegExp): string[] {
  return splitOutside(text.replace(name, "").slice(1, -1), /,/);
}

function namesIn(code: string): string[] {
  return withoutQuoted(code).match(/(?<![.\w])[\p{L}_$][\p{L}\w$]*/gu) ?? [];
}
