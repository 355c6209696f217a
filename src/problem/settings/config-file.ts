// Reads a YAML file against a schema, with errors that name the key and the remedy.
import { readFileSync, statSync } from "node:fs";
import { isPair, parseDocument, visit } from "yaml";
import { z } from "zod";
import { codeOf, messageOf, UsageError } from "../../errors.js";
import { OPERATORS } from "../../program/syntax-tree/operator-names.js";
import { decodeText, truncated } from "../../text.js";
import { suggestion } from "./suggestion.js";

const LARGEST_BYTES = 2 ** 20;

/** The value of `forbid` or `require`: a list in brackets, or the rest of the line and the items below it. */
const RULES = /^ *(forbid|require) *:(\s*\[[^\]]*|.*(?:\n *(?:- .*|x)?$)*)/gm;

const KINDS: Readonly<Record<string, string>> = {
  string: "text, in quotes if need be",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list, as [a, b]",
  object: "lines of the form key: value",
  record: "lines of the form key: value",
};

/**
 * Reads one of our own YAML files. A strict object in `schema` makes an unknown key an error that suggests the
 * nearest known one. A schema's own `error` is the remedy, and follows the key and its value.
 */
export function readConfigFile<T>(path: string, schema: z.ZodType<T>): T {
  const text = readConfigText(path);
  refuseBareOperators(path, text);
  return checkShape(path, parseYaml(path, text, { uniqueKeys: true }), schema);
}

/** YAML reads `*`, `&&` and `!=` as its own syntax, and some of them as nothing at all. */
function refuseBareOperators(path: string, text: string): void {
  const plain = text.replace(/\r\n?/g, "\n").replace(/"[^"\n]*"|'[^'\n]*'|(?<!\S)#.*/g, "x");
  for (const [, key, value = ""] of plain.matchAll(RULES)) {
    // Alone, these mean no value, or a block of text.
    if (/^\s*[~|>]\s*x?\s*$/.test(value)) continue;
    const items = value.replace(/^ *- /gm, "").split(/[\s,[\]]+/);
    const bare = items.find((item) => OPERATORS.has(item) && /^([*&!|>%@?~]|-$)/.test(item));
    if (bare)
      throw new UsageError(
        `${path}: ${key} has ${bare} without quotes, which means something else in YAML; write it as "${bare}"`,
      );
  }
}

/** Reads a file that a tool wrote. Nobody edits it, so `fault` says all that there is to say of a damaged one. */
export function readJsonFile<T>(path: string, schema: z.ZodType<T>, fault: string): T {
  const text = decodeText(readFileSync(path));
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new UsageError(`${path}: ${fault}`);
  }
}

export function readConfigText(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new UsageError(`${path}: is not a file; remove or rename it`);
    if (stats.size > LARGEST_BYTES) throw new UsageError(`${path}: is over 1 MiB; is it the right file?`);
    return decodeText(readFileSync(path));
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new UsageError(`${messageOf(error)}; check the path and its permissions`);
  }
}

/**
 * An empty file is an empty map, and a key with no value is left out, or has the value `empty`.
 * Below a key that matches `textBelow`, numbers and booleans are the text that was written.
 */
export function parseYaml(
  path: string,
  text: string,
  { textBelow, empty, ...options }: { uniqueKeys: boolean; textBelow?: RegExp; empty?: string },
): unknown {
  try {
    const document = parseDocument(text.replace(/\r\n?/g, "\n"), {
      ...options,
      merge: true,
      logLevel: "silent",
    });
    if (document.errors[0]) throw document.errors[0];
    if (textBelow) {
      visit(document, {
        Scalar(_, node, above) {
          const isTyped = typeof node.value === "number" || typeof node.value === "boolean";
          if (isTyped && above.some((each) => isPair(each) && textBelow.test(String(each.key))))
            node.value = node.source;
        },
      });
    }
    return document.toJS({ reviver: (_key, value) => value ?? empty }) ?? {};
  } catch (error) {
    const what = messageOf(error).split("\n")[0]?.replace(/:$/, "");
    const remedy = text.includes("\u00a0") ? "retype its no-break spaces as plain ones" : "fix it there";
    throw new UsageError(`${path}: is not valid YAML: ${what}; ${remedy}`);
  }
}

export function checkShape<T>(path: string, value: unknown, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value, { reportInput: true, error: remedyFor });
  if (result.success) return result.data;
  const { issues } = result.error;
  // A mistyped key may be what leaves another one missing.
  const [issue = issues[0]] = issues.filter(({ code }) => code === "unrecognized_keys");
  const keys = issue?.path.map(String) ?? [];
  if (issue?.code === "unrecognized_keys") {
    throw new UsageError(`${path}: unknown key "${[...keys, issue.keys[0]].join(".")}"; ${issue.message}`);
  }
  throw new UsageError(
    `${path}: ${keys.join(".") || "its content"} is ${quote(issue?.input)}; ${issue?.message}`,
  );
}

/** A number, also where it is written in quotes. */
export function numeric(schema: z.ZodType<number>): z.ZodType<number> {
  return z.preprocess(
    (value) => (typeof value === "string" && /^\s*[-+.\d][.\de-]*\s*$/i.test(value) ? Number(value) : value),
    schema,
  );
}

function remedyFor(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "unrecognized_keys": {
      const known = Object.keys((issue.inst as z.ZodObject).shape);
      return suggestion(issue.keys[0] ?? "", known) ?? `the keys are ${known.join(", ")}`;
    }
    case "invalid_value":
      return `write one of ${issue.values.join(", ")}`;
    case "invalid_type":
      return `write ${KINDS[issue.expected] ?? issue.expected}`;
    default:
      return undefined;
  }
}

function quote(value: unknown): string {
  if (value === undefined) return "missing";
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  try {
    return truncated(JSON.stringify(value), 60);
  } catch {
    return "a value that contains itself";
  }
}
