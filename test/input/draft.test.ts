import { expect, test } from "vitest";
import { Random } from "../../src/input/generate/draw/random.js";
import { generateInput } from "../../src/input/generate/generate.js";
import { editedSample } from "../../src/input/generate/hard/hard-inputs.js";
import { drafterFor } from "../../src/input/infer/draft/drafter.js";
import { specFile } from "../../src/input/infer/writer.js";
import { validateInput } from "../../src/input/parse/validate.js";
import { draftMarkOf } from "../../src/input/spec/draft-mark.js";

/** A slash ends a line. */
const text = (lines: string) => Buffer.from(`${lines.replaceAll("/", "\n")}\n`);

// The samples, a new input that keeps their promise, and inputs that break it.
test.each([
  ["a permutation from 0", ["4/2 0 3 1", "3/0 2 1"], "5/4 3 2 1 0", ["2/1 2", "2/0 0"]],
  ["a permutation from 1", ["4/2 4 3 1", "3/3 1 2"], "1/1", ["2/0 1", "2/2 2"]],
  ["two words of one length", ["abcde/fghij", "xy/zz"], "q/r", ["ab/c"]],
  ["rows of one length", ["2/abcde/fghij", "3/xy/zz/ab"], "2/q/r", ["2/ab/c"]],
  ["a word of a stated length", ["4 1/4320", "3 2/010"], "2 1/00", ["3 1/10"]],
  ["distinct values", ["6/7 3 9 2 8 5", "8/12 4 9 1 7 3 10 6", "5/6 2 7 1 4"], "2/90 7", ["2/7 7"]],
  ["sorted values", ["5/10 20 20 45 70", "3/1 8 9"], "2/5 5", ["2/6 5"]],
  ["ranges", ["5 2/1 3/2 5", "9 3/2 2/4 9/1 7"], "3 1/3 3", ["3 1/3 2", "3 1/1 4"]],
  ["k within n", ["5 2/9 40 7 7 1", "3 3/8 1 60", "4 1/2 2 9 30"], "2 2/1 1", ["2 3/1 1"]],
  ["a tree", ["4/2 1/3 2/1 4", "2/2 1"], "3/3 1/2 3", ["3/1 2/2 1"]],
  ["a tree from 0", ["5/0 1/1 2/3 1/0 4", "4/2 0/1 2/3 0"], "3/2 0/1 2", ["3/0 1/1 0", "2/1 2"]],
  ["a tree in order", ["5/1 2/2 3/2 4/1 5", "4/1 3/2 3/3 4"], "3/1 3/2 3", ["3/2 1/2 3", "4/1 2/2 3/1 3"]],
  ["a simple graph", ["4 3/1 2/3 2/4 1", "5 2/2 1/4 5"], "3 1/3 1", ["3 1/2 2", "3 2/1 2/2 1"]],
  ["one start cell", ["3 4/S..#/.#../...#", "2 5/.#.#./#..S."], "2 2/.S/#.", ["2 2/SS/..", "2 2/../.#"]],
  ["a square matrix", ["2 2/5 1/7 3", "3 3/1 9 4/8 2 2/6 7 5"], "1 2/4 4", ["1 2/4"]],
  ["n * m values", ["2 3/5 1 7 3 9 9", "3 4/1 9 4 8 2 2 6 7 5 1 1 3"], "1 2/4 4", ["2 2/4 4 4"]],
  ["cases, in one sample", ["2/3/7 1 9/2/40 5"], "1/4/1 1 1 1", ["2/1/5"]],
  ["a size that one sample shows", ["3/5 2 9"], "7/1 1 1 1 1 1 1", ["2/1"]],
  ["queries with a type", ["4 6/1 2 70/2 3/1 4 9/2 1/2 4/1 1 35"], "2 1/1 2 99", ["2 1/2 3", "2 1/2 1 1"]],
  ["a time of day", ["12:30", "09:15", "23:59"], "10:00", ["1:300", "12:3"]],
])("drafts %s, also at its widest", (_, samples, valid, invalid) => {
  const drafter = drafterFor(samples.map(text), true);
  const spec = drafter.draft("far");
  expect(validateInput(spec, text(valid))).toEqual({ ok: true });
  for (const input of invalid) expect(validateInput(spec, text(input)).ok, input).toBe(false);
  const edits = Array.from({ length: 10 }, (_, at) =>
    editedSample(spec, text(samples[0]), { numbers: [], words: [] }, new Random(at)),
  );
  expect(new Set(edits.map(String)).size).toBeGreaterThan(3);
  for (const input of [...edits, generateInput(spec, { seed: 1, index: 0, scale: 0.2 })])
    expect(validateInput(spec, input)).toEqual({ ok: true });
});

test.each([
  ["3/3/2 1 2/2 3 2/1 2 0", "0/-1"],
  ["2 3/abc/cab", "3 5/abcab/bbbbb/cacac", "0 -1"],
  ["2 7/1 2 3 4 5 6 7/7 5 4 3 2 1", "3 5/5 4 3 2 1/9 8 7 6/1 1 2"],
])("no length is drawn below 0, after %s", (...samples) => {
  const spec = drafterFor(samples.map(text), true).draft("far");
  for (let index = 0; index < 40; index++)
    expect(validateInput(spec, generateInput(spec, { seed: 1, index, scale: index / 80 })).ok).toBe(true);
});

test("what holds by chance is kept only close to the samples", () => {
  const drafter = drafterFor(["3/500 20 900", "4/70 810 33 260"].map(text), true);
  const accepts = (reach: string, input: string) => validateInput(drafter.draft(reach), text(input)).ok;
  for (const input of ["3/50 50 60", "3/50 60 1000", "2/50 60"])
    expect([accepts("close", input), accepts("near", input)], input).toEqual([false, true]);
});

test("a draft stays unedited through reformatting, and no longer once its code changes", () => {
  const draft = specFile("// A draft.", [
    'const n = input.int("n", 1, 1000); // how many',
    "input.endLine();",
  ]);
  const states = (changed: string) => [draftMarkOf(changed).isUnedited, draftMarkOf(changed).isUntouched];
  expect(states(draft.replaceAll("\n", "\r\n"))).toEqual([true, true]);
  const reformatted = draft.replaceAll('"', "'").replaceAll(";", "").replace("1, 1000)", "1,\n\t1_000,\n)");
  expect(states(reformatted)).toEqual([true, false]);
  expect(states(`${draft}// mine\n`)).toEqual([true, false]);
  expect(states(draft.replace("1, 1000", "11, 000"))).toEqual([false, false]);
  expect(states(draft.replace("1, 1000", "-1, 1000"))).toEqual([false, false]);
});
