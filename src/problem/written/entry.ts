// The keys of tests.yaml. Each is read from its text as typed, and has a schema with which editors check it.

import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { z } from "zod";
import { type Content, contentOf, LARGEST_FILE_MIB } from "../../store/content.js";
import { suggestion } from "../settings/suggestion.js";
import { readVerdictYaml } from "../settings/verdict-yaml.js";
import { readListedFiles } from "./listed-files.js";
import type { YamlReader } from "./yaml-reader.js";

/** One entry of `tests.yaml`: a test, or a group of them. */
export type Entry = { [Name in keyof typeof KEYS]?: ReturnType<(typeof KEYS)[Name]["read"]> };

type Read<T> = (yaml: YamlReader, node: unknown, key: string) => T;

const TEXT = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const FROM = z.strictObject({ from: z.string().describe("A file in the problem's folder") });
const FILES = z.record(z.string(), z.union([TEXT, FROM]));

const key = <T>(about: string, schema: z.ZodType, read: Read<T>) => ({ about, schema, read });
const text = (about: string) => key(about, TEXT, (yaml, node, name) => yaml.text(node, name));
const code = (about: string) => key(about, z.string(), (yaml, node, name) => yaml.code(node, name));

const points = typed(/^\d+(\.\d+)?$|^\.\d+$/, "a number from 0, as 2 or 0.5", Number);
const yesOrNo = typed(/^(true|false|yes|no)$/i, "true or false", (word) => /^[ty]/i.test(word));
const exception = typed(/^[\p{L}\w.:$ ]+$/u, "the name of an exception, as ValueError", String);
const exitCode = typed(/^(1?\d?\d|2[0-4]\d|25[0-5])$/, "an exit code from 0 to 255", Number);
const list: Read<unknown[]> = (yaml, node) =>
  yaml.list(node) ?? yaml.fail(node, "tests must be a list; start each with -");

const KEYS = {
  name: text("Default: a number"),
  points: key("Default: 1. A group's tests share its points", z.number().min(0), points),
  show: key("Students see it. Otherwise it is secret", z.literal([true, false, "yes", "no"]), yesOrNo),
  tests: key("Makes a group, whose tests inherit its other keys", z.never(), list),
  unit: key("A file of unit tests", z.string(), readUnitPath),
  run: text("The course's own test command. sh runs it in the working folder"),
  results: key(
    "Where run leaves JUnit XML, TAP or results.json: a glob, or - for standard output",
    z.string(),
    readResults,
  ),
  setup: code("Statements that run before the call"),
  call: code("One expression, as f(1)"),
  returns: key("The call's value. Default: the reference's", z.unknown(), (yaml, node) => yaml.value(node)),
  leaves: key("What the call's first argument holds afterwards", z.unknown(), (yaml, node) =>
    yaml.value(node),
  ),
  raises: key("The exception that the call raises, as ValueError", z.string(), exception),
  args: key("The program's arguments", z.union([TEXT, z.array(TEXT)]), readArguments),
  stdin: text("What it reads"),
  files: key(
    "What its working folder holds: paths or globs in the problem's folder; or by name, a text or { from: path }",
    z.union([FILES, z.string(), z.array(z.string())]),
    (yaml, node, name) => (yaml.map(node) ? readFiles(yaml, node, name) : readListedFiles(yaml, node)),
  ),
  stdout: text("What it should print. Default: what the reference prints"),
  stderr: text("What it should print to standard error"),
  writes: key("The files that it should write, by name: a text, or { from: path }", FILES, readFiles),
  exit: key("Its exit code. Default: 0", z.int().min(0).max(255), exitCode),
};

/** What an editor knows of the file. Only the build asks for it. */
export function editorSchema(): z.ZodType {
  const shape = Object.entries(KEYS).map(([name, { schema, about }]) => [name, schema.describe(about)]);
  const test = z.strictObject(Object.fromEntries(shape)).omit({ tests: true }).partial();
  return z.array(test.extend({ tests: z.array(test).min(1).describe(KEYS.tests.about).optional() }));
}

export function readEntry(yaml: YamlReader, node: unknown): Entry {
  const pairs =
    yaml.map(node) ?? yaml.fail(node, 'a test is lines of the form key: value, as "- call: f(1)"');
  const known = Object.keys(KEYS);
  return Object.fromEntries(
    pairs.map(([typedKey, value, keyNode]) => {
      const key = typedKey.toLowerCase();
      if (known.includes(key)) return [key, KEYS[key as keyof Entry].read(yaml, value, key)];
      const remedy = /\s|^\W/.test(key)
        ? "inside { }, a value with a comma needs quotes"
        : (suggestion(key, known) ?? `the keys are ${known.join(", ")}`);
      return yaml.fail(keyNode, `unknown key "${typedKey}"; ${remedy}`);
    }),
  );
}

function typed<T>(pattern: RegExp, expected: string, convert: (text: string) => T): Read<T> {
  return (yaml, node, key) => {
    const given = yaml.text(node, key);
    return pattern.test(given) ? convert(given) : yaml.fail(node, `${key} is "${given}"; write ${expected}`);
  };
}

function readArguments(yaml: YamlReader, node: unknown): string[] {
  const list = yaml.list(node)?.map((item) => yaml.text(item, "an argument"));
  const line = list ? "" : yaml.text(node, "args");
  if (/["'\\]/.test(line)) yaml.fail(node, 'write args as a list, as [-w, "two words"]');
  if (list?.some((arg) => arg.includes("\0")))
    yaml.fail(node, "an argument cannot hold a zero byte; remove it");
  return list ?? line.match(/\S+/g) ?? [];
}

function readResults(yaml: YamlReader, node: unknown): string {
  const given = yaml.text(node, "results");
  const glob = given
    .replaceAll("\\", "/")
    .replace(/^\.\//, "")
    .replace(/(?<=.)\/$/, "/*");
  if (glob.split("/").some((part) => ["", ".", ".."].includes(part)))
    yaml.fail(
      node,
      `results is "${given}"; write a path inside the working folder, as junit.xml, or "-" for standard output`,
    );
  return glob;
}

function readFiles(yaml: YamlReader, node: unknown, key: string): Record<string, Content> {
  const pairs = yaml.map(node) ?? yaml.fail(node, `write ${key} as { name.txt: "its text" }`);
  return Object.fromEntries(
    pairs.map(([typedName, value, nameNode]) => {
      const name = typedName.replaceAll("\\", "/").replace(/^\.\//, "");
      if (name.split("/").some((part) => ["", ".", ".."].includes(part))) {
        yaml.fail(nameNode, `"${typedName}" is outside the program's folder; write a name such as data.txt`);
      }
      return [name, readContent(yaml, value, typedName)];
    }),
  );
}

function readContent(yaml: YamlReader, node: unknown, name: string): Content {
  const pairs = yaml.map(node);
  if (!pairs) return yaml.text(node, name);
  const [[key, from] = []] = pairs;
  if (key !== "from" || pairs.length > 1) yaml.fail(node, `write ${name} as its text, or as { from: path }`);
  return contentOf(readFileSync(resolve(dirname(yaml.path), readPath(yaml, from, "from"))));
}

/** The path of a file that exists, from the problem's folder. */
/** It may be one of the starter's own. */
function readUnitPath(yaml: YamlReader, from: unknown, key: string): string {
  return readPath(yaml, from, key, readVerdictYaml(dirname(yaml.path)).settings.starter);
}

function readPath(yaml: YamlReader, from: unknown, key: string, orIn = dirname(yaml.path)): string {
  const given = yaml.text(from, key);
  const [own = "", other = ""] = [dirname(yaml.path), orIn].map((top) =>
    resolve(top, given.replaceAll("\\", "/")),
  );
  const path = existsSync(own) ? own : other;
  if (!existsSync(path) || !statSync(path).isFile()) {
    yaml.fail(from, `there is no file ${given}; give its path from the problem's folder`);
  }
  if (statSync(path).size > LARGEST_FILE_MIB * 2 ** 20) {
    yaml.fail(from, `${given} is over ${LARGEST_FILE_MIB} MiB; use a smaller file`);
  }
  yaml.named.add(path);
  return relative(dirname(yaml.path), path);
}
