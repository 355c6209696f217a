// What the server takes, what it refuses, and what it tells.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { withReplaced, zipOf } from "../archives.js";
import { missing, verdict } from "../harness.js";
import { until } from "../remote/processes.js";
import { courseFolder, DOUBLE, formOf, PASSES, RIGHT, serving, under } from "./serving.js";

const STUDENTS = ["ann", "bo", "cy", "di", "ed", "flo", "gus"];
const SLEEPS = (mark) => `import time\ntime.sleep(0.8)\n${RIGHT}# ${mark}\n`;
const SECRET = Array.from({ length: 40 }, (_, at) => 500_003 + 7919 * at);

/** The sum of a list, with a spec but no generated test, so that shrinking has to start from the secret one. */
const SUM = {
  "verdict.yaml":
    "time-limit: 1\nref: reference.py\ngroups: { edge: { tests: 0 }, small: { tests: 0 }, medium: { tests: 0 }, largest: { tests: 0 } }\n",
  "problem.yaml": "name: Sum\n",
  "reference.py": "input()\nprint(sum(map(int, input().split())))\n",
  "input.ts":
    'export default (input) => {\n  const n = input.int("n", 1, 50);\n  input.endLine();\n  input.ints("a", n, 0, 1_000_000);\n  input.endLine();\n};\n',
  "data/sample/1.in": "2\n1 2\n",
  "data/sample/1.ans": "3\n",
  "data/secret/1.in": `${SECRET.length}\n${SECRET.join(" ")}\n`,
  "data/secret/1.ans": `${SECRET.reduce((a, b) => a + b)}\n`,
};

describe.skipIf(missing("python3"))("a submission", () => {
  let [server, cwd] = [];
  beforeAll(async () => {
    cwd = courseFolder("points: 8\n", {
      "roster.csv": `id\n${STUDENTS.join("\n")}\n`,
      ...under("twice", { ...DOUBLE, "course.yaml": "attempts: 2\ncounts: last\n" }),
      ...under("sum", SUM),
    });
    server = await serving(cwd, ["double", "twice", "sum", "--course", "course.yaml", "--jobs", "1"]);
  });

  test("gets the verdict, the score and the feedback that grade gives", async () => {
    const ann = server.as("ann");
    const zipped = await ann.judged("double", { "wörk.zip": await zipOf({ "lab/main.py": PASSES[3] }) });
    expect(zipped).toMatchObject({ status: "done", verdict: "WA", score: 6, maxScore: 8, counts: true });
    const { stdout } = await verdict(["grade", "double", "verdict-data", "--json"], { cwd });
    expect(JSON.parse(stdout)).toMatchObject({ platform: "verdict" });
    expect(zipped.feedback).toBe(readFileSync(join(cwd, "verdict-out/double/feedback/ann.txt"), "utf8"));
  });

  test.for([
    ["no file", 400, () => new FormData()],
    ["no form", 400, () => "print(1)"],
    ["a name that leads out", 400, () => formOf({ "../../a.py": RIGHT })],
    [
      "201 files",
      413,
      () => formOf(Object.fromEntries(Array.from({ length: 201 }, (_, at) => [`${at}.py`, ""]))),
    ],
    ["99 MiB", 413, () => formOf({ "a.py": Buffer.alloc(99 << 20) })],
  ])("with %s is refused with %i", async ([, status, bodyOf]) => {
    const reply = await server
      .as("bo")
      .ask("/api/problems/double/submissions", { method: "POST", body: bodyOf() });
    expect([reply.status, await reply.json()]).toEqual([status, { error: expect.any(String) }]);
    expect(await server.as("bo").json("/api/problems/double/submissions")).toEqual([]);
  });

  test("of no stated length is refused once it is too long", async () => {
    const form = new Response(formOf({ "a.py": Buffer.alloc(17 << 20) }));
    const init = {
      method: "POST",
      body: form.body,
      duplex: "half",
      headers: Object.fromEntries(form.headers),
    };
    expect((await server.as("bo").ask("/api/problems/double/submissions", init)).status).toBe(413);
  });

  test("with no program says why, is no attempt, and does not replace the last", async () => {
    const cy = server.as("cy");
    const first = await cy.judged("twice", RIGHT);
    const climbs = withReplaced(await zipOf({ "aa/a.py": RIGHT }), "aa/a.py", "../a.py");
    expect(await cy.judged("twice", { "a.zip": climbs })).toMatchObject({
      ...{ verdict: null, score: null, counts: false },
      feedback: expect.stringContaining("leads outside"),
    });
    expect(await cy.done(first.id)).toMatchObject({ counts: true });
    expect(await cy.judged("twice", PASSES[0])).toMatchObject({ score: 0, counts: true });
    expect((await cy.send("twice", RIGHT)).status).toBe(403);
  });

  test("cannot pass the limits by coming at the same moment as others", async () => {
    const statuses = async (id, problem) => {
      const replies = await Promise.all(
        [1, 2, 3, 4].map((at) => server.as(id).send(problem, SLEEPS(id + at))),
      );
      return replies.map(({ status }) => status).sort();
    };
    expect(await statuses("di", "double")).toEqual([202, 202, 429, 429]);
    expect(await statuses("ed", "twice")).toEqual([202, 202, 403, 403]);
    // Both have two waiting, and there is one core.
    await server.as("flo").judged("double", RIGHT);
    const [second] = await server.as("di").json("/api/problems/double/submissions");
    expect(second.verdict).toBeNull();
  });

  test("is refused as the eleventh in a minute", async () => {
    const gus = server.as("gus");
    for (let at = 0; at < 10; at++) await gus.judged("double", { "notes.txt": "" });
    expect((await gus.send("double", RIGHT)).status).toBe(429);
  });

  test("cannot be downloaded many times at once by a client that does not read", async () => {
    const bo = server.as("bo");
    const { id } = await bo.judged("twice", { "report.pdf": Buffer.alloc(15 << 20) });
    const replies = [];
    for (let at = 0; at < 3; at++) replies.push(await bo.ask(`/api/submissions/${id}/files.zip`));
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 429]);
    await replies[0].body.cancel();
    expect((await replies[1].arrayBuffer()).byteLength).toBeGreaterThan(15 << 20);
    await until(async () => (await bo.ask(`/api/submissions/${id}/files.zip`, { method: "HEAD" })).ok);
  });

  test("never shows a piece of a secret test, though it fails only on that piece", async () => {
    const fishing = `input()\na = list(map(int, input().split()))\nprint(a if any(x > 500000 and x % 7919 == ${SECRET[0] % 7919} for x in a) else sum(a))\n`;
    const ann = server.as("ann");
    const { verdict, feedback } = await ann.judged("sum", fishing);
    expect(verdict).toBe("WA");
    const { submissions } = await server.teacher.json("/api/problems/sum/report");
    expect(submissions[0].counterexample).toMatchObject({
      input: expect.stringMatching(/^1\n\d{6}\n$/),
      secret: true,
    });
    expect(feedback + (await ann.text("/problems/sum"))).not.toMatch(
      new RegExp(`\\b(${SECRET.join("|")})\\b`),
    );
  });

  test("cannot read the data folder or the problem", async () => {
    const paths = ["verdict-data/links.csv", "verdict-data/verdict.db", "double/reference.py", "roster.csv"];
    const peeks = `import os\nn = int(input())\nprint(2 * n + sum(os.path.exists(p) for p in ${JSON.stringify(paths.map((path) => join(cwd, path)))}))\n`;
    expect(await server.as("bo").judged("double", peeks)).toMatchObject({ verdict: "AC" });
  });

  test("tells its student the teacher's feedback, but no comment", async () => {
    writeFileSync(server.marks("double"), "id,adjust,feedback,comment\nann,+1,Well named,PRIVATE-NOTE\n");
    const ann = server.as("ann");
    const [{ id }] = await ann.json("/api/problems/double/submissions");
    const told = await until(async () => ((each) => each.score === 7 && each)(await ann.done(id)));
    expect(told.feedback).toContain("Well named");
    expect(JSON.stringify(told) + (await ann.text("/problems/double")) + (await ann.text("/"))).not.toContain(
      "PRIVATE-NOTE",
    );
  });
});
