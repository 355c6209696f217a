import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { readClass } from "../../src/classroom/hand-ins/read-class.js";
import { withAdvice } from "../../src/program/identify/reasons.js";
import { languagesWith } from "../../src/program/languages.js";
import { Store } from "../../src/store/store.js";
import { tarGzOf, withDirectory, withReplaced, zipOf } from "../archives.js";
import { folderWith } from "../harness.js";

const store = new Store(folderWith());
afterAll(() => store.close());

/** Each hand-in's `got` is the text of its program, or why it has none. */
async function read(folder: string, paths = ["."], single = false) {
  const found = await readClass(
    paths.map((path) => join(folder, path)),
    { single, store, languages: languagesWith({}) },
  );
  const handIns = found.handIns.map(({ program, ...rest }) => {
    const got =
      program.kind === "none"
        ? withAdvice(program, "Hand in")
        : program.source.files.map(({ bytes }) => bytes).join(" ");
    return { ...rest, got };
  });
  return { ...found, handIns, got: Object.fromEntries(handIns.map(({ id, got }) => [id, got])) };
}

const wrapped = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`Lab 3/${path}`, text]));

describe.each([
  ["a folder", (files) => read(folderWith(files))],
  ["a zip", async (files) => read(folderWith({ "all.zip": await zipOf(files) }), ["all.zip"])],
  [
    "a tar.gz around a folder",
    (files) => read(folderWith({ "all.tgz": tarGzOf(wrapped(files)) }), ["all.tgz"]),
  ],
])("a class as %s", (_, readFiles) => {
  test("has one submission for each file, folder and archive", async () => {
    const { platform, got } = await readFiles({
      "greedy.py": "a",
      "memo.v2/src/main.py": "b",
      "memo.v2/.git/hooks/x.py": "junk",
      "sweep.tar.gz": tarGzOf({ "lab/main.py": "c" }),
      "twin.py": "d",
      "twin.js": "e",
      "bin/x.py": "f",
      "貪欲法.PY": "g",
      "essay.pdf": "%PDF-1.7",
      ".DS_Store": "",
      "__MACOSX/._greedy.py": "",
    });
    expect(platform).toBeNull();
    expect(got).toEqual({
      ...{ greedy: "a", "memo.v2": "b", sweep: "c", "twin.py": "d", "twin.js": "e", bin: "f", 貪欲法: "g" },
      essay: expect.stringContaining("essay.pdf is a binary file"),
    });
  });

  test("from Canvas goes by user id", async () => {
    const { platform, handIns, got, warnings } = await readFiles({
      "greedy_11_501_lab_2_3_final.py": "a",
      "greedy_11_502_report.pdf": "%PDF-1.7",
      "greedy_LATE_12_503_main.py": "b",
      "brute_force_13_504_lab.tar-1.gz": tarGzOf({ "main.py": "c" }),
      "_14_505_main.py": "d",
      "essay_15_text.html": "<p>see mail</p>",
      "mailed.py": "e",
    });
    expect(platform).toBe("canvas");
    expect(got).toEqual({
      11: "a",
      12: "b",
      13: "c",
      14: "d",
      15: expect.stringContaining("text.html"),
      mailed: "e",
    });
    expect(handIns.filter(({ flaggedLate }) => flaggedLate)).toMatchObject([{ id: "12", name: "greedy" }]);
    expect(warnings).toEqual([expect.stringContaining("mailed.py")]);
  });

  test("from Moodle goes by participant id", async () => {
    const { platform, handIns, got } = await readFiles({
      "Greedy_2 Ü_21_assignsubmission_file/main.py": "a",
      "Greedy_2 Ü_21_assignsubmission_onlinetext/onlinetext.html": "<p>",
      "Жадный_22_assignsubmission_file_/main.py": "b",
      "Жадный_23_assignsubmission_file_my_lab.py": "c",
    });
    expect(platform).toBe("moodle");
    expect(got).toEqual({ 21: "a", 22: "b", 23: "c" });
    expect(handIns.map(({ name }) => name)).toEqual(["Greedy_2 Ü", "Жадный", "Жадный"]);
  });

  test("from Blackboard counts the last attempt", async () => {
    const { platform, handIns, got } = await readFiles({
      "Lab_3_s_1_attempt_2027-02-02-09-00-00_new.py": "new",
      "Lab_3_s_1_attempt_2027-02-02-09-00-00.txt": "Name: Greedy (Fast) (s_1)\r\nAssignment: Lab_3",
      "Lab_3_s_1_attempt_2027-01-30-23-00-00_old.py": "old",
      "Lab_3_s_2_attempt_2027-01-30-10-00-00_main.py": "b",
      "Lab_3_s_3_attempt_2027-01-30-10-00-00.txt": "Naam: Forgot (s_3)",
    });
    expect(platform).toBe("blackboard");
    expect(got).toEqual({ s_1: "new", s_2: "b", s_3: "It holds no files." });
    expect(handIns[0]).toMatchObject({
      name: "Greedy (Fast)",
      time: "2027-02-02T09:00:00",
      notes: ["The last of 2 attempts counts, handed in 2027-02-02 09:00:00"],
    });
  });

  test("from Gradescope goes by student id, with a row for each of a team", async () => {
    const { platform, handIns, got, warnings } = await readFiles({
      "assignment_9_export/submission_metadata.yml": [
        "---\nsubmission_1:\n  :submitters:\n  - :name: Greedy\n    :sid: 007\n  - :name: Memo\n    :sid:\n    :email: memo@example.org",
        "  :created_at: 2027-02-01 14:03:11.250000000 -08:00",
        "---\nsubmission_3:\n  :submitters:\n  - :name: Lost\n    :sid: '9'\n",
      ].join("\n"),
      "assignment_9_export/submission_1/main.py": "a",
      "assignment_9_export/submission_2/main.py": "b",
    });
    expect(platform).toBe("gradescope");
    expect(got).toEqual({ "007": "a", "memo@example.org": "a", 2: "b", 9: "It holds no files." });
    expect(handIns[0]).toMatchObject({ name: "Greedy", time: "2027-02-01T14:03:11-08:00" });
    expect(warnings).toEqual([expect.stringContaining("submission_2")]);
  });
});

test("Blackboard's title is told from the usernames without receipts", async () => {
  const name = (user) => `Lab_3_${user}_attempt_2027-01-30-10-00-00_a.py`;
  const { got } = await read(folderWith({ [name("brute_force")]: "a", [name("bfs")]: "b" }));
  expect(got).toEqual({ brute_force: "a", bfs: "b" });
});

test("Gradescope's students stay apart when they share a student id", async () => {
  const entry = (n) => `submission_${n}:\n  :submitters:\n  - :sid: n/a\n    :email: ${n}@example.org\n`;
  const folder = folderWith({
    "submission_metadata.yml": entry(1) + entry(2),
    "submission_1/a.py": "a",
    "submission_2/a.py": "b",
  });
  expect((await read(folder)).got).toEqual({ "1@example.org": "a", "2@example.org": "b" });
});

test.runIf(process.platform === "linux")(
  "names on disk that are not UTF-8 are read, and stay apart",
  async () => {
    const folder = folderWith();
    for (const name of ["für", "fär"]) {
      const path = Buffer.concat([Buffer.from(folder), Buffer.from(`/${name}`, "latin1")]);
      mkdirSync(path);
      writeFileSync(Buffer.concat([path, Buffer.from("/übung.py", "latin1")]), name);
    }
    expect((await read(folder)).got).toEqual({ für: "für", fär: "fär" });
  },
);

test("an anonymous Canvas download is read, with a warning", async () => {
  const { handIns, warnings } = await read(folderWith({ "LATE_anon_a1B2c_77_main.py": "a" }));
  expect(handIns).toMatchObject([{ id: "a1B2c", flaggedLate: true, got: "a" }]);
  expect(warnings).toEqual([expect.stringContaining("anonymous")]);
});

test.each(["a b", "b a"])("of the Canvas downloads %s, each student's later upload counts", async (paths) => {
  const downloads = folderWith({
    "a/al_11_999_main.py": "old",
    "b/al_11_1000_main.py": "new",
    "a/bo_12_501_essay.pdf": "%PDF",
    "a/bo_12_503_main.py": "new",
    "b/bo_12_501_essay.pdf": "%PDF",
    "b/bo_12_502_main.py": "old",
  });
  expect((await read(downloads, paths.split(" "))).got).toEqual({ 11: "new", 12: "new" });
});

test("names that only look like Canvas's are not merged", async () => {
  const { got } = await read(folderWith({ "greedy_2027_1_lab.py": "a", "memo_2027_1_lab.py": "b" }));
  expect(got).toEqual({ greedy_2027_1_lab: "a", memo_2027_1_lab: "b" });
});

test("a class that reads as one Canvas student gets a warning, whose remedy keeps it apart", async () => {
  const files = { "lab_3_1001_greedy.py": "a", "lab_3_1002_memo.py": "b" };
  const folder = folderWith(files);
  expect((await read(folder)).warnings).toEqual([expect.stringMatching(/2 names .* student 3's.*--single/)]);
  const { got, warnings } = await read(folder, Object.keys(files), true);
  expect([got, warnings]).toEqual([{ lab_3_1001_greedy: "a", lab_3_1002_memo: "b" }, []]);
});

describe("paths", () => {
  const folder = folderWith({ "a/main.py": "a", "b/main.py": "b", "c.zip.py": "c", "empty/.keep": "" });

  test("are one submission each with `single`", async () => {
    expect((await read(folder, ["a", "b/", "c.zip.py", "a"], true)).got).toEqual({
      a: "a",
      b: "b",
      "c.zip": "c",
    });
  });

  test("are the ids where names clash", async () => {
    const expected = { [join(folder, "a/main.py")]: "a", [join(folder, "b/main.py")]: "b" };
    expect((await read(folder, ["a/main.py", "b/main.py"])).got).toEqual(expected);
    expect((await read(folder, ["a", "b"])).got).toEqual(expected);
  });

  test("must lead to something", async () => {
    await expect(read(folder, ["nowhere"])).rejects.toThrow(/nowhere: no such file/);
    await expect(read(folder, ["empty"])).rejects.toThrow(/empty: holds no submissions/);
    await expect(read(folderWith({ "x.zip": "PK" }), ["x.zip"])).rejects.toThrow(/x.zip: is damaged/);
  });

  test("of a second download replace the first's attempts", async () => {
    const downloads = folderWith({
      "first/memo_5_1_a.py": "old",
      "first/dfs_6_2_a.py": "b",
      "second/memo_5_3_a.py": "new",
    });
    expect((await read(downloads, ["first", "second"])).got).toEqual({ 5: "new", 6: "b" });
  });

  test("of two platforms are refused", async () => {
    const downloads = folderWith({ "a/memo_5_1_a.py": "", "b/Memo_5_assignsubmission_file/a.py": "" });
    await expect(read(downloads, ["a", "b"])).rejects.toThrow(/both canvas and moodle/);
  });
});

test("a bad archive costs only its own student", async () => {
  const good = await zipOf({ "main.py": "a" });
  const nest = async (inner, times) =>
    times === 0 ? inner : nest(await zipOf({ "in.zip": inner }), times - 1);
  const download = await zipOf({
    "deep.zip": await nest(good, 2),
    "too-deep.zip": await nest(good, 3),
    "cut.zip": good.subarray(0, 60),
    "locked.zip": withDirectory(good, (record) => record.writeUInt16LE(1, 8)),
    "huge.zip": withDirectory(good, (record) => record.writeUInt32LE(2 ** 30, 24)),
    "climbs.zip": withReplaced(good, "main.py", "../a.py"),
    "link.tgz": tarGzOf({ "main.py": { link: "/answers.py" } }),
    "neighbour/main.py": { link: "../fine/main.py" },
    "fine/main.py": "b",
    "fine/venv/bin/python": { link: "/usr/bin/python3" },
    "fine/data.csv": Buffer.alloc(2 << 20, "1"),
    "long/main.py": Buffer.alloc(2 << 20, "#"),
    "long/part.py": "c",
    "other.rar": "Rar!",
    "nothing/": "",
  });
  const { got } = await read(folderWith({ "all.zip": download }), ["all.zip"]);
  expect(got).toEqual({
    deep: "a",
    fine: "b",
    "too-deep": expect.stringContaining("inside 3 other archives"),
    cut: expect.stringMatching(/^cut.zip is damaged/),
    locked: expect.stringMatching(/^locked.zip is encrypted/),
    huge: expect.stringContaining("more than 512 MiB"),
    climbs: expect.stringContaining("path that leads outside"),
    link: expect.stringContaining("link that leads outside"),
    neighbour: expect.stringContaining("link that leads outside"),
    long: expect.stringContaining("main.py is over 1 MiB"),
    other: expect.stringContaining("other.rar was not opened"),
    nothing: "It holds no files.",
  });
});

test("a link or a pipe in a student's folder is never opened", async () => {
  const folder = folderWith({ "secret/reference.py": "secret", "class/mixed/main.py": "own" });
  mkdirSync(join(folder, "class/file"));
  symlinkSync("../../secret/reference.py", join(folder, "class/file/main.py"));
  symlinkSync("../../secret", join(folder, "class/mixed/lib"));
  symlinkSync("../secret", join(folder, "class/whole"));
  execFileSync("mkfifo", [join(folder, "class/mixed/pipe.py")]);
  const { got, handIns } = await read(folder, ["class"]);
  const refused = expect.stringContaining("links are not followed");
  expect(got).toEqual({ file: refused, mixed: "own", whole: refused });
  expect(handIns[1].notes).toEqual([refused]);
});
