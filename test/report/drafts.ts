import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compareOutputs } from "../../src/check/compare.js";
import { writeRunFolder } from "../../src/report/run-folder/run-folder.js";
import { hashData } from "../../src/store/data.js";
import { folderWith } from "../harness.js";

const blobs = folderWith();

/** Markup, terminal escapes, a reordering mark, a NUL and half a surrogate pair. */
export const HOSTILE =
  '</template></script><img src=x onerror="window.ran=1"><script>window.ran=1</script>]]>&amp;\x1b[31m\x1b]0;t\x07\u202e\0\ud800';

export function blob(content: string | Buffer) {
  const bytes = Buffer.from(content);
  const path = join(blobs, `${hashData(bytes)}.blob`);
  writeFileSync(path, bytes);
  return path;
}

export function differenceOf(expected: string | Buffer, actual: string | Buffer) {
  const rules = { caseSensitive: true, spaceSensitive: true, pattern: null };
  const tolerances = { absoluteTolerance: null, relativeTolerance: null };
  return (
    compareOutputs(Buffer.from(expected), Buffer.from(actual), {
      mode: "tokens",
      ...rules,
      ...tolerances,
    })?.difference ?? null
  );
}

export function result(test, verdict = "AC", more = {}) {
  return { test, verdict, wallMs: 14, cpuMs: 12, memoryKiB: 3584, borderline: false, ...more };
}

export function accepted(id, more = {}) {
  return {
    id,
    name: id,
    language: "python",
    verdict: "AC",
    earned: 10,
    score: 10,
    maxScore: 10,
    adjustments: [],
    groups: [{ name: "secret", verdict: "AC", earned: 10, max: 10 }],
    message: "Passed all 3 tests",
    results: ["sample/1", "secret/overflow", "small/01"].map((test) => result(test)),
    counterexample: null,
    diagnosis: null,
    failure: null,
    compilerOutput: null,
    sources: [{ name: "main.py", file: blob(`def solve():\n    return 2 * int(input())\n# ${id}\n`) }],
    notes: [],
    doubts: [],
    worker: null,
    ...more,
  };
}

export function counterexample(more = {}) {
  const { input = "3\n", expected = "6\n", actual = "9\n" } = more;
  return {
    verdict: "WA",
    file: blob(input),
    ...{ input, expected, actual, difference: differenceOf(expected, actual) },
    ...{ validated: true, shrinkRuns: 7, secret: false, minimal: true, flaky: false },
    reason: "line 1, token 1: expected 6, got 9",
    gist: more.reason ? undefined : "expected 6, got 9",
    ...more,
  };
}

export function wrong(id, more = {}) {
  const reason = "line 1, token 1: expected 80, got 1600";
  return accepted(id, {
    ...{ verdict: "WA", earned: 0, score: 0, message: `Test small/01: ${reason}` },
    groups: [{ name: "secret", verdict: "WA", earned: 0, max: 10 }],
    results: [result("sample/1"), result("secret/overflow"), result("small/01", "WA")],
    failure: { test: "small/01", reason, difference: differenceOf("80\n", "1600\n"), stderr: "" },
    counterexample: counterexample(),
    ...more,
  });
}

export function unscored(id, verdict, message) {
  return accepted(id, { verdict, message, earned: null, score: null, groups: [], results: [] });
}

export function draftOf(submissions, more = {}) {
  const test = (name, origin, input, answer) => {
    return { name, group: name.split("/")[0], origin, input: blob(input), answer: blob(answer) };
  };
  return {
    schemaVersion: 1,
    revision: 2,
    problem: { name: "Double", timeLimitMs: 1000, memoryLimitMiB: 256 },
    seed: 1,
    isolation: "full",
    sandbox: { mechanism: "namespaces", lacks: [] },
    course: { title: "Lab 1", feedback: "counterexample" },
    platform: null,
    tests: [
      test("sample/1", "sample", "2\n", "4\n"),
      test("secret/overflow", "stored", "SECRET-INPUT\n", "SECRET-ANSWER\n"),
      test("small/01", "generated", "40\n", "80\n"),
    ],
    submissions,
    mistakes: [],
    similarity: null,
    changes: [],
    warnings: [],
    ...more,
  };
}

/** Every text that a student or a package's author could have chosen is hostile. */
export function hostileDraft() {
  const bytes = Buffer.concat([Buffer.from(HOSTILE), Buffer.from([0xff, 0xc3, 0x28])]);
  const difference = differenceOf("6\n", bytes);
  const submission = wrong(`../${HOSTILE}`, {
    ...{ name: HOSTILE, message: HOSTILE, notes: [HOSTILE], worker: HOSTILE, compilerOutput: HOSTILE },
    adjustments: [{ kind: "late", points: -1, reason: HOSTILE }],
    groups: [{ name: HOSTILE, verdict: "WA", earned: 0, max: 10 }],
    results: [result(HOSTILE, "WA")],
    failure: { test: HOSTILE, reason: HOSTILE, difference, stderr: HOSTILE },
    counterexample: counterexample({ input: HOSTILE, actual: bytes.toString(), reason: HOSTILE, difference }),
    diagnosis: { kind: "crash", message: HOSTILE, location: { file: HOSTILE, line: 1 }, secret: false },
    sources: [{ name: `../../${HOSTILE}.py`, file: blob(bytes) }],
  });
  const range = { file: submission.sources[0].name, from: 1, to: 1 };
  return draftOf([submission, accepted("plain", { language: HOSTILE })], {
    course: { title: HOSTILE, feedback: "all" },
    sandbox: { mechanism: "landlock", lacks: [HOSTILE] },
    tests: [{ name: HOSTILE, group: HOSTILE, origin: "sample", input: blob(bytes), answer: blob(bytes) }],
    mistakes: [{ verdict: "WA", submissions: [submission.id] }],
    similarity: [{ ids: [submission.id, "plain"], similarity: 0.9, matches: [[range, range]] }],
    warnings: [HOSTILE],
  });
}

export async function stored(draft, folder = join(folderWith(), "run"), worksheet = null) {
  const report = await writeRunFolder(folder, draft, { worksheet });
  return { folder, report, text: (file) => readFileSync(join(folder, file), "utf8") };
}
