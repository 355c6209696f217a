// What an editor knows of tests.yaml. Only the build uses it: entry.ts reads the file, as it needs each text as typed.
import { z } from "zod";
import type { Entry } from "./entry.js";

const text = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const files = z.record(
  z.string(),
  z.union([text, z.strictObject({ from: z.string().describe("A file in the problem's folder") })]),
);

const test = z.strictObject({
  name: text.describe("Default: a number"),
  points: z.number().min(0).describe("Default: 1. A group's tests share its points"),
  show: z.literal([true, false, "yes", "no"]).describe("Students see it. Otherwise it is secret"),
  unit: z.string().describe("A file of unit tests"),
  setup: z.string().describe("Statements that run before the call"),
  call: z.string().describe("One expression, as f(1)"),
  returns: z.unknown().describe("The call's value. Default: the reference's"),
  raises: z.string().describe("The exception that the call raises, as ValueError"),
  args: z.union([text, z.array(text)]).describe("The program's arguments"),
  stdin: text.describe("What it reads"),
  files: files.describe("What its working folder holds, by name: a text, or { from: path }"),
  stdout: text.describe("What it should print. Default: what the reference prints"),
  stderr: text.describe("What it should print to standard error"),
  writes: files.describe("The files that it should write, by name: a text, or { from: path }"),
  exit: z.int().min(0).max(255).describe("Its exit code. Default: 0"),
} satisfies Record<Exclude<keyof Entry, "tests">, z.ZodType>);

const tests = z.array(test.partial()).min(1).describe("Makes a group, whose tests inherit its other keys");

export const TESTS_YAML = z.array(test.extend({ tests }).partial());
