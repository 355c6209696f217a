// Starting, stopping, and what the machine can do to a server.

import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { describe, expect, test } from "vitest";
import { missing, verdict } from "../harness.js";
import { startRedis, startWorker, until } from "../remote/processes.js";
import { newCache } from "../support/new-cache.js";
import { clientOf, courseFolder, PASSES, RIGHT, scoresOf, serving } from "./serving.js";

describe.skipIf(missing("python3"))("the server", () => {
  test("loses nothing to a kill, and judges again at its start what other tests judged", async () => {
    const cwd = courseFolder();
    let server = await serving(cwd);
    const link = server.linkOf("ann");
    await server.as("bo").judged("double", PASSES[3]);
    await server.as("ann").judged("double", PASSES[0]);
    const id = await server.as("ann").submit("double", `import time\ntime.sleep(0.5)\n${RIGHT}# ${cwd}\n`);
    const { time } = await server.as("ann").json(`/api/submissions/${id}`);
    await expect(serving(cwd)).rejects.toThrow("another server is using it");
    await server.stop("SIGKILL");

    const graded = await verdict(["grade", "double", "verdict-data", "--json"], { cwd });
    expect(scoresOf(JSON.parse(graded.stdout))).toEqual({ ann: 100, bo: 75 });
    const tests = join(cwd, "double/tests.yaml");
    writeFileSync(tests, readFileSync(tests, "utf8").replace("-9182736", "5"));
    server = await serving(cwd);
    expect(await clientOf(server.url, link).done(id)).toMatchObject({ verdict: "AC", time });
    const report = () => server.teacher.json("/api/problems/double/report");
    await until(async () => (await report()).changes.length > 0);
    expect((await report()).changes).toContainEqual(
      expect.objectContaining({ id: "bo", before: 75, after: 100 }),
    );
    expect(statSync(join(cwd, "verdict-data")).mode & 0o077).toBe(0);
    expect((await server.stop()).exitCode).toBe(0);

    const db = new Sqlite(join(cwd, "verdict-data/verdict.db"));
    db.exec("PRAGMA user_version = 99");
    db.close();
    await expect(serving(cwd)).rejects.toThrow("written by a newer verdict");
  });

  test("starts with a slip in the marks, and its verdicts stand when grade has another cache", async () => {
    const cwd = courseFolder();
    let server = await serving(cwd);
    const byChance = "import random\nprint(2 * int(input()), random.getrandbits(64))\n";
    await server.as("ann").judged("double", byChance);
    const [served] = (await server.teacher.json("/api/problems/double/report")).submissions;
    writeFileSync(server.marks("double"), "id,adjust\nann,much\n");
    await server.stop();
    server = await serving(cwd);
    expect((await server.teacher.json("/api/problems/double/report")).error).toContain("marks.csv, line 2");
    rmSync(server.marks("double"));
    const env = { VERDICT_CACHE_DIR: await newCache() };
    const { stdout } = await verdict(["grade", "double", "verdict-data", "--json"], { cwd, env });
    expect(JSON.parse(stdout).submissions[0].failure.difference).toEqual(served.failure.difference);
  });

  test("is ready to try with no roster, and shows the teacher's tries until there is a student", async () => {
    const cwd = courseFolder();
    const { teacher } = await serving(cwd, ["double"]);
    expect(await teacher.judged("double", RIGHT)).toMatchObject({ verdict: "AC", score: 100 });
    expect(scoresOf(await teacher.json("/api/problems/double/report"))).toEqual({ teacher: 100 });
    await teacher.post("/api/students", { id: "ann" });
    expect(scoresOf(await teacher.json("/api/problems/double/report"))).toEqual({ ann: null });
  });

  test.for([
    [["double", "--data", "double/data"], "lies inside the problem"],
    [["double", "--data", "."], "is not a data folder of ours"],
    [["double", "./double/"], "has the name of another problem"],
    [["double", "--url", "https://example.test/judge"], "an address with no path"],
    [["absent"], "no such folder"],
  ])("refuses %j", async ([args, message]) => {
    await expect(serving(courseFolder(), args)).rejects.toThrow(message);
  });

  test("refuses to judge without full isolation", async () => {
    const env = { VERDICT_SANDBOX: "limits" };
    await expect(serving(courseFolder(), ["double"], { env })).rejects.toThrow("cannot be isolated");
  });

  test.skipIf(missing("unshare"))("says that its disk is full, and goes on when there is room", async () => {
    const cwd = courseFolder();
    mkdirSync(join(cwd, "disk"));
    const before = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=40m none disk && exec "$@"', "sh"];
    const server = await serving(cwd, ["double", "--data", "disk/data"], { before });
    const { teacher } = server;
    const id = await teacher.submit("double", `import time\ntime.sleep(0.5)\n${RIGHT}# ${cwd}\n`);
    const filler = `/proc/${server.pid}/cwd/disk/filler`;
    expect(() => writeFileSync(filler, Buffer.alloc(41 << 20))).toThrow("ENOSPC");
    const refused = await teacher.send("double", RIGHT);
    expect([refused.status, (await refused.json()).error]).toEqual([
      507,
      expect.stringContaining("disk is full"),
    ]);
    await until(() => server.printed.stderr.includes("judging has to wait"));
    expect((await teacher.ask("/problems/double")).status).toBe(200);
    rmSync(filler);
    expect(await teacher.done(id)).toMatchObject({ verdict: "AC" });
  });

  test.skipIf(missing("redis-server"))("hands its judging to workers", async () => {
    const { url } = await startRedis();
    const worker = await startWorker(url, { PATH: process.env.PATH });
    const server = await serving(courseFolder(), ["double", "--course", "course.yaml", "--redis", url]);
    const told = await Promise.all(["ann", "bo"].map((id) => server.as(id).judged("double", PASSES[3])));
    expect(told.map(({ score }) => score)).toEqual([75, 75]);
    const { submissions } = await server.teacher.json("/api/problems/double/report");
    expect(submissions[0].worker).toMatch(new RegExp(`-${worker.pid}$`));
  });

  test("is not loaded by the other commands", async () => {
    const cwd = courseFolder("", {
      "class/a.py": RIGHT,
      "list.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache).join()));',
    });
    const { stderr } = await verdict(["grade", "double", "class"], {
      cwd,
      env: { NODE_OPTIONS: "--require ./list.cjs" },
    });
    expect(stderr).toContain("list.cjs");
    expect(stderr).not.toMatch(/hono|libsql|katex|markdown-it|busboy/);
  });
});
