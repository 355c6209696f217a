// A running server follows its course's files, and `grade` on its data folder agrees with it.
import { appendFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { missing, verdict } from "../harness.js";
import { until } from "../remote/processes.js";
import { clientOf, courseFolder, DOUBLE, PASSES, RIGHT, scoresOf, serving, under } from "./serving.js";

const COURSE = "roster: roster.csv\npoints: 8\nstandings: points\nlate: { percent-per-day: 30 }\n";
const at = (ms) => new Date(ms).toISOString().replace(/\.\d+/, "");

describe.skipIf(missing("python3"))("a served course", () => {
  let [server, cwd] = [];
  const write = (path, text) => writeFileSync(join(cwd, path), text);
  const report = (problem = "double") => server.teacher.json(`/api/problems/${problem}/report`);
  async function expectScores(scores, problem = "double") {
    expect(scoresOf(await report(problem))).toEqual(scores);
    const { stdout, stderr } = await verdict(["grade", problem, "verdict-data", "--json", "--no-explain"], {
      cwd,
    });
    expect(stdout && scoresOf(JSON.parse(stdout)), stderr).toEqual(scores);
    expect(JSON.parse(stdout).warnings.join()).not.toContain("No penalty");
  }
  const rowsOf = (html) =>
    [...html.matchAll(/<tr.*?<\/tr>/g)].map(([row]) => row.replace(/(<[^>]*>)+/g, "|"));

  beforeAll(async () => {
    cwd = courseFolder("", {
      "course.yaml": COURSE,
      "roster.csv": "\ufeffID;Name;Folder\r\n007;Ann Lee;\r\nbo;Bo Chen;pair\r\ncy;Cy Diaz;pair\r\n",
      "lab/verdict.yaml": "parts:\n  double: { points: 3 }\n  style: { points: 1, manual: true }\n",
      "lab/course.yaml": "title: Lab 1\npoints: 4\nstandings: icpc\n",
      ...under("lab/double", DOUBLE),
    });
    server = await serving(cwd, ["double", "lab", "--course", "course.yaml"]);
  });

  test("counts the best after lateness, for a whole team, and follows an extension", async () => {
    const ann = server.as("007");
    await ann.judged("double", PASSES[3]);
    await ann.judged("double", PASSES[2]);
    const { id } = await server.as("bo").judged("double", PASSES[2]);
    expect(await server.as("cy").done(id)).toMatchObject({ score: 4, counts: true });
    const due = Date.now();
    write("course.yaml", `${COURSE}due: ${at(due)}\n`);
    await until(() => Date.now() > due + 1000);
    expect(await ann.judged("double", RIGHT)).toMatchObject({
      verdict: "AC",
      score: 5.6,
      isLate: true,
      counts: false,
    });
    await server.as("cy").judged("double", RIGHT);
    await expectScores({ "007": 6, bo: 5.6, cy: 5.6 });

    writeFileSync(server.marks("double"), `id,due\n007,${at(due + 3_600_000)}\n`);
    await expectScores({ "007": 8, bo: 5.6, cy: 5.6 });
    expect(rowsOf(await ann.text("/standings")).slice(1, 4)).toEqual([
      "|1|Ann Lee|8|8|",
      "|2|Bo Chen|5.6|5.6|",
      "|2|Cy Diaz|5.6|5.6|",
    ]);

    // An extension is that of the team that made the submission, and not of today's.
    const roster = readFileSync(join(cwd, "roster.csv"));
    write("roster.csv", "id,name,folder\n007,Ann Lee,new\nbo,Bo Chen,new\ncy,Cy Diaz,\n");
    writeFileSync(server.marks("double"), `id,due\nbo,${at(due + 3_600_000)}\n`);
    await expectScores({ "007": 6, bo: 8, cy: 8 });
    write("roster.csv", roster);

    // Lateness would take from the points that were given back, so the submission in time counts again.
    writeFileSync(server.marks("double"), `id,due,test points\n007,${at(due + 3_600_000)}\nbo,,100%\n`);
    await expectScores({ "007": 8, bo: 8, cy: 5.6 });
    const page = () => server.teacher.text("/problems/double/report");
    expect(await page()).not.toContain("Marked below the tests");
    const marks = readFileSync(server.marks("double"), "utf8");
    writeFileSync(server.marks("double"), `${marks}cy,,1\n`);
    expect(await page()).toContain("Marked below the tests");
    writeFileSync(server.marks("double"), marks);
    write("course.yaml", COURSE);
  });

  test("adds a problem's own file, waits for the marks, and ranks a contest", async () => {
    const ann = server.as("007");
    write(
      "lab/course.yaml",
      `title: Lab 1\npoints: 4\nstandings: icpc\nopens: ${at(Date.now() - 10 * 60_000)}\n`,
    );
    expect(await ann.json("/api/problems")).toEqual([
      { id: "double", name: "double" },
      { id: "lab", name: "Lab 1" },
    ]);
    for (const text of ["def (", PASSES[0]]) await ann.judged("lab", text);
    expect(await ann.judged("lab", RIGHT)).toMatchObject({ score: null, earned: 3, maxScore: 4 });
    writeFileSync(server.marks("lab"), "id,style\n007,50%\n");
    await expectScores({ "007": 3.5, bo: null, cy: null }, "lab");
    expect(rowsOf(await server.as("bo").text("/standings")).at(-1)).toMatch(
      /^\|1\|Ann Lee\|1\|3[01]\|✓ 3[01] min, 2 tries\|$/,
    );

    await ann.judged("lab", `${RIGHT}# tidied\n`);
    expect((await report("lab")).warnings.join()).toContain("007 changed after they were marked");
  });

  test("takes new students and replaces links without a restart", async () => {
    const old = server.as("007");
    // As a spreadsheet saves it.
    write("roster.csv", "id,name,folder\n7,Ann Lee,\nbo,Bo Chen,pair\ndi,Di Fox,\n");
    const gone = server.as("cy");
    await until(() => server.linkOf("di"));
    expect(await server.as("di").judged("double", PASSES[2])).toMatchObject({ score: 4 });
    expect([(await old.ask("/")).status, (await gone.ask("/")).status]).toEqual([200, 401]);

    const { link } = await (
      await server.teacher.post("/api/students", { id: "=ed", name: "<b>Ed</b>" })
    ).json();
    expect((await server.teacher.post("/api/students", { id: "BO" })).status).toBe(400);
    expect(await clientOf(server.url, link).text("/")).toContain("&lt;b>Ed");
    expect(readFileSync(server.links, "utf8")).toContain("'=ed,");
    await server.teacher.post("/api/students/link", { id: "007" });
    expect([(await old.ask("/")).status, (await server.as("007").ask("/")).status]).toEqual([401, 200]);
    await expectScores({ "007": 8, bo: 8, di: 4, "=ed": null, cy: 8 });
  });

  test("goes on as it was while a file is broken, and tells only the teacher", async () => {
    write("course.yaml", "points: [");
    expect(await server.as("di").judged("double", PASSES[3])).toMatchObject({ score: 6 });
    expect(await report()).toEqual({ error: expect.stringContaining("course.yaml: is not valid YAML") });
    write("course.yaml", COURSE);
    write("lab/course.yaml", "opens: 2999-01-01 UTC\n");
    const open = () => server.as("di").json("/api/problems");
    expect(await open()).toHaveLength(1);
    renameSync(join(cwd, "lab"), join(cwd, "moved"));
    expect(await open()).toHaveLength(1);
    write("overrides.csv", "id,due\ndi,soon\n");
    write("course.yaml", `${COURSE}overrides: overrides.csv\nattempts: 2\n`);
    expect((await server.as("di").send("double", RIGHT)).status).toBe(403);
    expect(await report()).toEqual({ error: expect.stringContaining("overrides.csv, line 2") });
    write("course.yaml", COURSE);
    expect(scoresOf(await report())).toMatchObject({ di: 6 });
  });

  test("rejudges on changed tests, and says whose score moved", async () => {
    const problem = readFileSync(join(cwd, "double/tests.yaml"), "utf8");
    appendFileSync(join(cwd, "double/tests.yaml"), '- { stdin: "1\\n", stdout: "3\\n" }\n');
    const refused = await server.teacher.post("/api/problems/double/rejudge");
    expect([refused.status, scoresOf(await report()).di]).toEqual([400, 6]);

    // Di's earlier submission, which squares, is now the better one.
    write(
      "double/tests.yaml",
      problem
        .replace("7310421", "-1")
        .replace(/- .*"0.*\n/, "")
        .replace("-9182736", "0"),
    );
    const moved = { "007": 8, bo: 8, di: 5.3333, "=ed": null, cy: 8 };
    const { stdout } = await verdict(["grade", "double", "verdict-data", "--json", "--no-explain"], { cwd });
    expect(scoresOf(JSON.parse(stdout))).toEqual(moved);
    expect((await server.teacher.post("/api/problems/double/rejudge")).status).toBe(200);
    const { changes } = await until(async () => ((each) => each.changes.length > 0 && each)(await report()));
    expect(changes.map(({ id, before, after }) => [id, before, after])).toEqual([["di", 6, 5.3333]]);
    await expectScores(moved);
  });
});
