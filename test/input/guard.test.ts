import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { generateInput } from "../../src/input/generate/generate.js";
import { givenBy, parseInput } from "../../src/input/parse/parse.js";
import { validateInput } from "../../src/input/parse/validate.js";
import { loadSpec } from "../../src/input/spec/load.js";
import { probe } from "../../src/input/spec/replay.js";
import { folderWith } from "../harness.js";

const specWith = (body: string) =>
  loadSpec(
    join(
      folderWith({ "input.ts": `export default (input) => { const n = input.int("n", 1, 1e9); ${body} };` }),
      "input.ts",
    ),
  );
const RARE = Buffer.from("123456\n");

afterEach(() => void vi.restoreAllMocks());

test.each([
  'console.log("n", n);',
  'globalThis.process.stdout.write("n");',
  'require("node:console").info(n);',
])("%s never reaches standard output, and is cut short", async (body) => {
  const out = vi.spyOn(process.stdout, "write");
  const error = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  // The test runner's console does not go through the streams.
  vi.spyOn(console, "log").mockImplementation((text) => process.stdout.write(text));
  generateInput(await specWith(body), { seed: 1, index: 0, scale: 0 });
  expect(out).not.toHaveBeenCalled();
  expect(error).toHaveBeenCalledTimes(20);
});

test("a spec cannot exit, or set the exit code", async () => {
  const spec = await specWith("process.exitCode = 7; if (n === 123456) process.exit(0);");
  expect(() => validateInput(spec, RARE)).toThrow(/input\.ts:1: the spec calls process\.exit/);
  expect(process.exitCode).not.toBe(7);
});

test("a slow spec is waited for", async () => {
  const spec = await specWith("for (const end = Date.now() + 500; n === 123456 && Date.now() < end; );");
  expect(validateInput(spec, RARE)).toEqual({ ok: true });
});

test("a slow spec, which is started again, gives each call once", async () => {
  const slowly = "for (const end = Date.now() + 500; n === 123456 && Date.now() < end; );";
  const given = givenBy(await specWith(`input.call("f", n); ${slowly}`), RARE);
  expect(given).toMatchObject({ ok: true, steps: [{ name: "f", args: [123456] }] });
});

test("a loop on a value out of bounds is no fault of the spec", async () => {
  const spec = await specWith("while (n === 0);");
  const [node] = parseInput(spec, RARE);
  expect(probe(spec, [{ ...node, value: 0 }], new Map(), 100).finished).toBe(false);
  expect(validateInput(spec, RARE)).toEqual({ ok: true });
});
