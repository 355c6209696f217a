import { createWriteStream, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { expect, test } from "vitest";
import { ZipFile } from "yazl";
import { arrangeGroups, maxScore } from "../../src/judge/suite/groups.js";
import { loadProblem } from "../../src/problem/load.js";
import { readAll } from "../../src/store/data.js";
import { folderWith } from "../harness.js";
import { CURRENT, load, namesOf, PROGRAM, packageWith, pairs, store } from "./fixtures.js";

test("tests come samples first, in the order of their names, with groups among them", async () => {
  const problem = await load(
    packageWith(
      "",
      pairs("data/secret/10", "data/secret/2", "data/secret/1-b", "data/secret/15/x/y", "data/sample/z"),
    ),
  );
  expect(problem.tests.map(({ name, group }) => [name, group])).toEqual([
    ["sample/z", "sample"],
    ["secret/1", "secret"],
    ["secret/1-b", "secret"],
    ["secret/10", "secret"],
    ["secret/15/x/y", "secret/15"],
    ["secret/2", "secret"],
  ]);
  expect(problem).toMatchObject({ format: "legacy", scoring: "all-or-nothing", warnings: [] });
});

test.each([["sum/"], [""]])("a zip is read with the package under %j", async (prefix) => {
  const zip = new ZipFile();
  for (const [name, text] of Object.entries(packageWith(""))) zip.addBuffer(Buffer.from(text), prefix + name);
  zip.addBuffer(Buffer.from("x"), "__MACOSX/._sum");
  zip.end();
  const path = join(folderWith(), "sum.kpp");
  await pipeline(zip.outputStream, createWriteStream(path));
  const problem = await loadProblem(path, {}, store);
  expect([problem.name, problem.format, ...namesOf(problem)]).toEqual(["sum", "legacy", "secret/1"]);
});

test("links are followed, and one that dangles or loops is named", async () => {
  const folder = folderWith(
    packageWith("", { ...pairs("data/secret/g/1"), "data/secret/2.ans": "1\n", "data/secret/3.ans": "1\n" }),
  );
  const link = (target, name) => symlinkSync(target, join(folder, "data/secret", name));
  link("1.in", "2.in");
  link("gone.in", "3.in");
  link("4.in", "4.in");
  link("..", "g/up");
  link("g", "h");
  const problem = await loadProblem(folder, {}, store);
  expect(namesOf(problem)).toEqual(["secret/1", "secret/2", "secret/g/1", "secret/h/1"]);
  for (const warning of [
    /3\.in: .* link to nothing/,
    /4\.in: .* link to nothing/,
    /up: .* folder that holds it/,
  ]) {
    expect(problem.warnings).toContainEqual(expect.stringMatching(warning));
  }
});

test("a link that git saved as text is followed, and an LFS pointer refused", async () => {
  const problem = await load(
    packageWith("", { "data/secret/g/1.in": "../1.in", "data/secret/g/1.ans": "../1.ans" }),
  );
  expect(problem.tests.map(({ input, answer }) => `${readAll(input)}${readAll(answer)}`)).toEqual([
    "1\n1\n",
    "1\n1\n",
  ]);
  const pointer = { "data/secret/1.in": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n" };
  await expect(load(packageWith("", pointer))).rejects.toThrow(/git lfs pull/);
});

test("backups and stray folders add no tests", async () => {
  const problem = await load(
    packageWith("", {
      ...pairs("data/secret/.1", "data/secret/._1", "data/secret/g.bak/1", "data/drafts/1"),
      "data/secret/1.in~": "",
      "data/secret/#1.in#": "",
    }),
  );
  expect(namesOf(problem)).toEqual(["secret/1"]);
  expect(problem.warnings).toEqual([
    expect.stringMatching(/g\.bak: .* backup/),
    expect.stringMatching(/drafts: left out/),
  ]);
});

test("a test with no answer is kept only where a reference can give one", async () => {
  const files = packageWith("", { "data/secret/2.in": "2\n", "data/secret/3.ans": "3\n" });
  const without = await load(files);
  expect(namesOf(without)).toEqual(["secret/1"]);
  expect(without.warnings).toEqual([
    expect.stringMatching(/2\.in: has no answer/),
    expect.stringMatching(/3\.ans: left out/),
  ]);
  expect((await load({ ...files, "submissions/accepted/a.c": PROGRAM })).tests[1]).toMatchObject({
    name: "secret/2",
    answer: null,
  });
});

test.each(["utf8", "utf16le"])(
  "a byte-order mark in %s reaches no program or comparison",
  async (encoding) => {
    const saved = Buffer.from("\ufeff1 2\r\n", encoding);
    const { tests, warnings } = await load({ "1.in": saved, "1.out": saved }, { compare: "exact" });
    expect([tests[0].input, tests[0].answer].map((file) => readAll(file).toString())).toEqual([
      "1 2\n",
      "1 2\n",
    ]);
    expect(warnings).toContainEqual(expect.stringMatching(/1\.in: .*CRLF/));
  },
);

test("line ends stay as saved, with a warning, and an answer loses its byte-order mark", async () => {
  const problem = await load(
    packageWith("", {
      "data/secret/1.in": "1\r\n",
      "data/secret/1.ans": Buffer.from("\ufeff42\r\n", "utf16le"),
      "data/secret/2.in": "",
      "data/secret/2.ans": Buffer.from([0xff, 0xfe, 10]),
    }),
  );
  expect(readAll(problem.tests[0].input).toString()).toBe("1\r\n");
  expect(problem.tests.map(({ answer }) => readAll(answer).toString("latin1"))).toEqual([
    "42\r\n",
    "\xff\xfe\n",
  ]);
  expect(problem.warnings).toEqual([
    expect.stringMatching(/1\.in: .*CRLF/),
    expect.stringMatching(/1\.ans: .*byte-order mark/),
  ]);
});

test("2025-09: arguments are inherited, constants filled in, and odd names left out", async () => {
  const problem = await load(
    packageWith(`${CURRENT}constants: {n: 5, eps: {value: 0.5, tex: x}}`, {
      ...pairs("data/secret/2", "data/secret/2 copy"),
      "data/secret/test_group.yaml":
        "input_validator_args: {v: ['{{n}}']}\noutput_validator_args: [float_tolerance, '{{eps}}']",
      "data/secret/2.yaml": "args: [fast]\noutput_validator_args: []",
      "submissions/accepted/a.c": `int a[{{n}}], b[1][1] = {{0}}; ${PROGRAM}`,
    }),
  );
  expect(namesOf(problem)).toEqual(["secret/1", "secret/2"]);
  expect(problem.tests[0]).toMatchObject({
    expected: { compare: { absoluteTolerance: 0.5 } },
    validatorArgs: { v: ["5"] },
  });
  expect(problem.tests[1]).toMatchObject({ given: { args: ["fast"], files: {} } });
  expect(problem.tests[1].expected).toEqual({ kind: "output" });
  expect(problem.tests[1].validatorArgs).toEqual({ v: ["5", "fast"], "*": ["fast"] });
  expect(problem.reference.files[0].bytes.toString()).toContain("a[5], b[1][1] = {{0}}");
});

test("includes and validators are found under each of their names", async () => {
  const problem = await load(
    packageWith("", {
      "include/python3/grader.py": "",
      "include/default/words.txt": "",
      "include/cobol/x.cob": "",
      "input_format_validators/a.c": PROGRAM,
      "input_validators/b.ctd": "EOF",
      "input_validators/c.viva": "",
    }),
  );
  expect(Object.keys(problem.include)).toEqual(["default", "python"]);
  expect(problem.validators.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    "checktestdata b",
    "program a",
  ]);
  expect(problem.warnings).toEqual([expect.stringMatching(/VIVA is not supported/)]);
});

test("an untidy submissions folder", async () => {
  const problem = await load(
    packageWith("", {
      "submissions/accepted/a.cs": "class A {}",
      "submissions/accepted/b.bin": "\x7fELF\0",
      "submissions/accepted/b.c~": PROGRAM,
      "submissions/accepted/c.c": PROGRAM,
      "submissions/wrong_answer/nothing.py": "",
      "submissions/wrong-answers/d.c": PROGRAM,
      "submissions/loose.c": PROGRAM,
    }),
  );
  expect(
    problem.submissions.map(({ path, source, permitted }) => [path, source?.language, permitted]),
  ).toEqual([
    ["accepted/a.cs", undefined, ["AC"]],
    ["accepted/c.c", "c", ["AC"]],
    ["wrong_answer/nothing.py", "python", ["WA"]],
  ]);
  expect(problem.reference.path).toMatch(/c\.c$/);
  expect(problem.warnings).toEqual([
    expect.stringMatching(/did you mean "wrong_answer"/),
    expect.stringMatching(/loose\.c/),
  ]);
});

test("submissions.yaml replaces a folder's rule by its name, and adds to it by a glob", async () => {
  const paths = [
    "accepted/a.c",
    "accepted/slow.c",
    "mine/b.c",
    "time_limit_exceeded/c.c",
    "wrong_answer/d.c",
  ];
  const problem = await load(
    packageWith(CURRENT, {
      ...Object.fromEntries(paths.map((path) => [`submissions/${path}`, PROGRAM])),
      "submissions/submissions.yaml": [
        "accepted/slow.{c,py}: {use_for_time_limit: false}",
        "mine/*: {permitted: [AC, RTE], required: [RTE], authors: someone}",
        "time_limit_exceeded: {permitted: [AC, WA, TLE]}",
      ].join("\n"),
    }),
  );
  expect(
    problem.submissions.map(({ permitted, boundsTimeLimit }) => `${permitted} ${boundsTimeLimit}`),
  ).toEqual(["AC lower", "AC null", "MLE,OLE,RTE lower", "WA,TLE upper", "WA lower"]);
});

test("an old DOMjudge package has its tests beside its ini file", async () => {
  const problem = await load({
    "domjudge-problem.ini": 'name="Sum"\ntimelimit =\u00a03 # s\n',
    "1.in": "",
    "1.out": "",
  });
  expect(problem).toMatchObject({
    name: "Sum",
    timeLimitMs: 3000,
    tests: [{ name: "1" }],
    scoring: "all-or-nothing",
  });
});

test("a path that is no problem says what to give", async () => {
  const folder = folderWith({ "contest/a/problem.yaml": "", "a.txt": "" });
  await expect(loadProblem(join(folder, "gone"), {}, store)).rejects.toThrow(/gone: no such folder/);
  await expect(loadProblem(join(folder, "a.txt"), {}, store)).rejects.toThrow(/give the problem's folder/);
  await expect(loadProblem(join(folder, "contest"), {}, store)).rejects.toThrow(
    /give one of them, such as a/,
  );
});

test("submissions.yaml says which of two programs starts a submission", async () => {
  const { submissions } = await load(
    packageWith(CURRENT, {
      "submissions/accepted/two/a.py": "print(input())\n",
      "submissions/accepted/two/b.py": "print(1)\n",
      "submissions/submissions.yaml": "accepted/two: {entrypoint: b.py}",
    }),
  );
  expect(submissions[0].source).toMatchObject({ language: "python", entry: "b.py" });
});

test.each(["", CURRENT])(
  "a scoring package that stores only samples is not out of 0: %j",
  async (version) => {
    const problem = await load({ "problem.yaml": `${version}type: scoring`, ...pairs("data/sample/1") });
    expect(maxScore(arrangeGroups(problem, [{ name: "small/01", group: "small" }]))).toBe(100);
  },
);

test("a pass-fail package whose grader excuses a failed test gets a warning", async () => {
  const warningsFor = async (flags) =>
    (await load(packageWith("", { "data/secret/testdata.yaml": `grader_flags: ${flags}` }))).warnings;
  expect(await warningsFor("min accept_if_any_accepted")).toEqual([
    expect.stringMatching(/grader_flags are ignored/),
  ]);
  expect(await warningsFor("first_error")).toEqual([]);
});
