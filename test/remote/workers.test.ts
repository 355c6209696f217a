import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, missing, ROOT, verdict } from "../harness.js";
import { labWith } from "../starter/lab.js";
import { newCache } from "../support/new-cache.js";
import {
  freePort,
  graded,
  kill,
  lockOf,
  pathWith,
  startGrade,
  startRedis,
  startWorker,
  until,
} from "./processes.js";

const c = (body) =>
  `#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\n` +
  `int main(int argc, char **argv) { int n = 0; scanf("%d", &n); ${body} return 0; }\n`;
const DOUBLE = 'printf("%d\\n", 2 * n);';

const TESTS = { "1.in": "2\n", "1.ans": "4\n", "2.in": "3\n", "2.ans": "6\n" };
const problem = folderWith({ ...TESTS, "verdict.yaml": "time-limit: 20\n" });
const QUICK = { "double.c": c(DOUBLE), "square.c": c('printf("%d\\n", n * n);') };
const quickClass = folderWith(QUICK);
/** The slow program is new each time, so that no worker has its result already. */
const newSlowClass = () =>
  folderWith({ ...QUICK, "dozes.c": c(`/* ${randomUUID()} */ if (n == 2) sleep(1); ${DOUBLE}`) });
const QUICK_GRADES = { double: ["AC", 2], square: ["WA", 2] };
const SLOW_GRADES = { ...QUICK_GRADES, dozes: ["AC", 2] };

const grades = ({ submissions }) =>
  Object.fromEntries(submissions.map(({ id, verdict, results }) => [id, [verdict, results.length]]));
const gradingKeys = async (client) => (await client.keys("*")).filter((key) => key !== "verdict:workers");

describe.skipIf(missing("redis-server"))("grading on workers", { timeout: 240_000 }, () => {
  test("grades an assignment of calls, runs and unit tests as this machine does", async () => {
    const { url } = await startRedis();
    const PATH = pathWith();
    const python = spawnSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" });
    symlinkSync(python.stdout.trim(), join(PATH, "python3"));
    await startWorker(url, { PATH });
    const args = [join(ROOT, "problems/lab"), join(ROOT, "submissions/lab"), "--no-explain"];
    const [local, remote] = await Promise.all([args, [...args, "--redis", url]].map(graded));
    const partsOf = ({ submissions }) => submissions.map(({ parts, message }) => [parts, message]);
    expect(partsOf(remote)).toEqual(partsOf(local));
    expect(remote.submissions[0]).toMatchObject({ verdict: "AC", worker: expect.any(String) });
  });

  test("runs a course's command with its dependencies, and leaves to this machine what no worker can run", async () => {
    const { url } = await startRedis();
    await startWorker(url, { VERDICT_CACHE_DIR: await newCache() });
    const cwd = labWith({
      handout: { "n.txt": "0", "node_modules/is/two": '#!/bin/sh\ntest "$(cat n.txt)" = 2\n' },
      solution: { "n.txt": "2" },
      tests: "- run: sh node_modules/.bin/two",
      handIns: { right: { "n.txt": "2\n" }, wrong: { "n.txt": "3" } },
    });
    const bin = join(cwd, "lab/handout/node_modules/.bin");
    mkdirSync(bin);
    symlinkSync("../is/two", join(bin, "two"));
    const rows = async () =>
      (await graded([join(cwd, "lab"), join(cwd, "class"), "--redis", url])).submissions.map(
        ({ score, worker }) => [score, worker === hostname()],
      );
    expect(await rows()).toEqual([
      [100, false],
      [0, false],
    ]);
    // By its path on this machine, which a worker's sandbox does not show.
    writeFileSync(join(cwd, "lab/tests.yaml"), `- run: sh ${bin}/two`);
    expect(await rows()).toEqual([
      [100, true],
      [0, true],
    ]);
  });

  test("gives the report of a local run, to two gradings at once, and leaves nothing in Redis", async () => {
    const checked = folderWith({
      ...TESTS,
      "check.c": c('int want; fscanf(fopen(argv[2], "r"), "%d", &want); return abs(n) == want ? 42 : 43;'),
      "verdict.yaml":
        "time-limit: 20\nchecker: check.c\nchecker-style: kattis\nlanguages: { C: { flags: [-DSIGN=-1] } }\nforbid: [labs]\n",
    });
    const everyKind = folderWith({
      ...QUICK,
      "twin/double.c": QUICK["double.c"],
      "negative.c": c('printf("%d\\n", SIGN * 2 * n);'),
      "crash.c": c("abort();"),
      "library.c": c(`labs(1); ${DOUBLE}`),
      "typo.c": c("oops"),
      "script.js": 'console.log(2 * require("fs").readFileSync(0, "utf8"));\n',
    });
    const { url, client } = await startRedis();
    await Promise.all([startWorker(url), startWorker(url)]);
    const [local, remote, other] = await Promise.all(
      [
        [checked, everyKind],
        [checked, everyKind, "--redis", url],
        [problem, quickClass, "--redis", url],
      ].map(graded),
    );

    const lasting = ({ submissions }) =>
      submissions.map(({ id, verdict, score, groups, message, results }) => {
        return { id, verdict, score, groups, message, results: results.map((result) => result.verdict) };
      });
    expect(lasting(remote)).toEqual(lasting(local));
    expect(grades(remote)).toMatchObject({
      negative: ["AC", 2],
      crash: ["RTE", 2],
      library: ["WA", 0],
      typo: ["CE", 0],
    });
    for (const { worker } of remote.submissions) expect(worker).toMatch(new RegExp(`^${hostname()}-\\d+$`));
    expect(grades(other)).toEqual(QUICK_GRADES);
    await until(async () => (await gradingKeys(client)).length === 0);
  });

  test("builds with make and finds leaks", async () => {
    const project = folderWith({
      ...TESTS,
      "verdict.yaml": "time-limit: 20\nmake: app\nmemory-errors: fail\n",
    });
    const Makefile = "app: a.c\n\tcc -DTWO=2 -o app a.c\n";
    const handIns = folderWith({
      ...{ "clean/Makefile": Makefile, "clean/a.c": c(DOUBLE.replace("2", "TWO")) },
      ...{ "leaks/Makefile": Makefile, "leaks/a.c": c(`malloc(1); ${DOUBLE}`) },
    });
    const { url } = await startRedis();
    await startWorker(url, { PATH: pathWith({ make: '#!/bin/sh\nexec /usr/bin/make "$@"\n' }) });
    expect(grades(await graded([project, handIns, "--redis", url]))).toEqual({
      clean: ["AC", 2],
      leaks: ["RTE", 2],
    });
  });

  test("survives a worker that is killed mid-job", async () => {
    const { url, client } = await startRedis();
    const doomed = await startWorker(url);
    const report = graded([problem, newSlowClass(), "--redis", url]);
    await until(() => lockOf(client, "dozes.c"));
    await kill(doomed, client);
    await startWorker(url);
    expect(grades(await report)).toEqual(SLOW_GRADES);
  });

  test("survives a Redis that restarts empty", async () => {
    const redis = await startRedis();
    const worker = await startWorker(redis.url);
    const grade = startGrade([problem, newSlowClass(), "--redis", redis.url]);
    await until(() => lockOf(redis.client, "dozes.c"));
    await redis.stop("SIGKILL");
    await until(() => grade.said().includes("Waiting for Redis") && worker.said().includes("Lost Redis"));
    await startRedis([], redis.port);
    expect(grades(await grade.report())).toEqual(SLOW_GRADES);
  });

  test("resumes when grade is killed and started again, with no worker left to redo anything", async () => {
    const { url, client } = await startRedis();
    const worker = await startWorker(url);
    const slowClass = newSlowClass();
    const first = startGrade([problem, slowClass, "--redis", url]);
    await until(() => lockOf(client, "dozes.c"));
    await first.stop("SIGKILL");
    const completed = await until(async () => (await client.keys("*:completed"))[0]);
    await until(async () => (await client.zcard(completed)) === 3);
    await worker.stop("SIGTERM");
    expect(grades(await graded([problem, slowClass, "--redis", url]))).toEqual(SLOW_GRADES);
  });

  test("ends a job that keeps killing its worker as a JE, and no other", async () => {
    const { url, client } = await startRedis();
    const grade = startGrade([problem, folderWith({ ...QUICK, "poison.c": c("sleep(3);") }), "--redis", url]);
    for (let deaths = 0; deaths < 4; deaths++) {
      const worker = await startWorker(url);
      await until(async () => {
        const lock = await lockOf(client, "poison.c");
        // One that has stalled too often is taken only to be marked as failed.
        return lock && (await client.hget(lock.replace(/:lock$/, ""), "stc")) < 2;
      });
      await kill(worker, client);
    }
    await startWorker(url);
    const report = await grade.report();
    expect(grades(report)).toEqual({ ...QUICK_GRADES, poison: ["JE", 0] });
    expect(report.submissions.find(({ id }) => id === "poison")).toMatchObject({
      score: null,
      message: expect.stringContaining("each worker that took it died"),
    });
    expect((await grade.ended).exitCode).toBe(3);
  });

  test("leaves the second attempt to another worker, and takes it itself only if there is none", async () => {
    const { url, client } = await startRedis();
    const rejectsAll = '#!/bin/sh\n[ "$1" = --version ] || { echo "error: broken" >&2; exit 1; }\n';
    const broken = await startWorker(url, {
      PATH: pathWith({ gcc: rejectsAll, cc: rejectsAll }),
      VERDICT_CACHE_DIR: await newCache(),
    });
    const args = [problem, join(quickClass, "double.c"), "--redis", url];
    expect(grades(await graded(args))).toEqual({ double: ["JE", 1] });

    // The sound worker is listed, but takes nothing until the broken one has been offered the job again.
    const sound = await startWorker(url);
    process.kill(sound.pid, "SIGSTOP");
    const report = graded([problem, join(quickClass, "square.c"), "--redis", url]);
    const timesStarted = async () =>
      client.hget((await client.keys(`*.c:${"?".repeat(64)}`))[0] ?? "", "ats");
    await Promise.race([report, until(async () => (await timesStarted()) >= 2)]);
    process.kill(sound.pid, "SIGCONT");
    expect((await report).submissions).toMatchObject([
      { verdict: "WA", worker: `${hostname()}-${sound.pid}` },
    ]);
    expect(broken.said()).toContain("A job failed");
  });

  test("ends a job that fails on every worker as a JE", async () => {
    const { url, client } = await startRedis();
    // With no copy of the files.
    const env = { VERDICT_CACHE_DIR: await newCache() };
    const workers = await Promise.all([startWorker(url, env), startWorker(url, env)]);
    for (const { pid } of workers) process.kill(pid, "SIGSTOP");
    const report = graded([problem, join(quickClass, "double.c"), "--redis", url]);
    await until(async () => (await client.keys(`*.c:${"?".repeat(64)}`)).length > 0);
    const [files] = await client.keys("*files*");
    for (const part of await client.hkeys(files)) await client.hset(files, part, "");
    for (const { pid } of workers) process.kill(pid, "SIGCONT");
    expect((await report).submissions).toMatchObject([
      { verdict: "JE", message: expect.stringContaining("damaged") },
    ]);
  });

  const userWith = (rules) => ["--user", "default", "on", "nopass", ...rules.split(" ")];
  const CLUSTER = ["--cluster-enabled", "yes"];

  test.each([
    ["is a cluster", CLUSTER, "", /is a cluster/],
    ["is a cluster, given a database", CLUSTER, "/1", /is a cluster/],
    ["forbids INFO", userWith("~* +@all -@dangerous"), "", /ACL rules/],
    ["forbids our keys", userWith("~other:* +@all"), "", /ACL rules/],
    ["forbids scripts", userWith("~* +@all -@scripting"), "", /ACL rules/],
    ["forbids a command that only scripts use", userWith("~* +@all -xadd"), "", /ACL rules/],
  ])("says so when Redis %s", async (_, settings, database, message) => {
    // A cluster's node also listens on a second port, which is otherwise derived from the first.
    const bus = settings === CLUSTER ? ["--cluster-port", `${await freePort()}`] : [];
    const { url } = await startRedis([...settings, ...bus]);
    const { exitCode, stderr } = await verdict(["grade", problem, quickClass, "--redis", url + database]);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/NOPERM|CLUSTERDOWN|ERR /);
  });

  test("stops a worker that may not wait for jobs, and works under the ACL rules that it names", async () => {
    const { url, client } = await startRedis(userWith("~* +@all -bzpopmin"));
    const report = graded([problem, quickClass, "--redis", url]);
    // A worker waits only on an empty queue, so one job is put off.
    const waiting = await until(async () => (await client.keys("*:wait"))[0]);
    const held = await client.rpop(waiting);
    const worker = await startWorker(url);
    const { exitCode, stderr } = await worker.ended;
    expect(exitCode).toBe(2);
    await client.acl(
      "SETUSER",
      "default",
      "resetkeys",
      "-@all",
      .../ACL rules (.*)/.exec(stderr)[1].split(" "),
    );
    await client.rpush(waiting, held);
    await startWorker(url);
    expect(grades(await report)).toEqual(QUICK_GRADES);
  });

  test("lets a worker finish its job on SIGTERM", async () => {
    const { url, client } = await startRedis();
    const worker = await startWorker(url);
    const report = graded([problem, join(newSlowClass(), "dozes.c"), "--redis", url]);
    await until(() => lockOf(client, "dozes.c"));
    expect((await worker.stop("SIGTERM")).exitCode).toBe(0);
    expect(grades(await report)).toEqual({ dozes: ["AC", 2] });
  });

  test("says what it waits for, and withdraws its jobs on Ctrl-C", async () => {
    const { url, client } = await startRedis();
    const worker = await startWorker(url);
    const grade = startGrade([
      problem,
      folderWith({ "double.py": "print(2 * int(input()))\n" }),
      "--redis",
      url,
    ]);
    await until(
      () => grade.said().includes("Waiting for a worker with python") && worker.said().includes("Joined"),
    );
    expect((await gradingKeys(client)).length).toBeGreaterThan(0);
    expect((await grade.stop("SIGINT")).exitCode).toBe(130);
    expect(await gradingKeys(client)).toEqual([]);
  });

  test("keeps a borderline result, and a problem's own commands, on the grading machine", async () => {
    const own = folderWith({
      ...TESTS,
      "verdict.yaml": `time-limit: 0.3\nlanguages: { javascript: { command: ${process.execPath}, time-factor: 50 } }\n`,
    });
    const submissions = folderWith({
      "double.c": QUICK["double.c"],
      "close.c": c(`while (n == 2 && clock() < CLOCKS_PER_SEC * 0.33); ${DOUBLE}`),
      "script.js": "console.log(4);\n",
    });
    const { url } = await startRedis();
    const { pid } = await startWorker(url);
    const report = await graded([own, submissions, "--redis", url]);
    expect(report.submissions.map(({ id, verdict, worker }) => [id, verdict, worker]).sort()).toEqual([
      ["close", "TLE", hostname()],
      ["double", "AC", `${hostname()}-${pid}`],
      ["script", "WA", hostname()],
    ]);
  });

  test("takes a password from the URL or the environment, and never prints it", async () => {
    const { url } = await startRedis(["--requirepass", "right/p@ss"]);
    const withPassword = (password) => url.replace("//", `//:${encodeURIComponent(password)}@`);
    const worker = await startWorker(withPassword("right/p@ss"));
    const grade = startGrade([problem, quickClass, "--redis="], {
      VERDICT_REDIS_URL: url,
      VERDICT_REDIS_PASSWORD: "right/p@ss",
    });
    expect(grades(await grade.report())).toEqual(QUICK_GRADES);
    expect(worker.said() + grade.said()).not.toMatch(/p(@|%40)ss/);

    for (const [given, message] of [
      [withPassword("wrong/p@ss"), /refused the password/],
      [url, /needs a password/],
      [url.replace("//", "//:wrong/p@ss@"), /malformed/],
      [
        `redis://:p%40ss@127.0.0.1:${await freePort()}`,
        /Cannot reach Redis at 127.0.0.1:\d+ \(ECONNREFUSED\)/,
      ],
    ]) {
      const { exitCode, stderr } = await verdict(["grade", problem, quickClass, "--redis", given]);
      expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
      expect(stderr).not.toMatch(/p(@|%40)ss/);
    }
  });

  test.skipIf(missing("openssl"))("speaks TLS, to a certificate that it trusts", async () => {
    const folder = folderWith();
    const [key, certificate] = [join(folder, "key"), join(folder, "certificate")];
    const subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"];
    spawnSync("openssl", [
      "req",
      "-x509",
      "-newkey",
      "ec",
      "-pkeyopt",
      "ec_paramgen_curve:prime256v1",
      "-nodes",
      "-keyout",
      key,
      "-out",
      certificate,
      ...subject,
    ]);
    const port = await freePort();
    await startRedis([
      "--tls-port",
      `${port}`,
      "--tls-key-file",
      key,
      "--tls-cert-file",
      certificate,
      "--tls-auth-clients",
      "no",
    ]);
    const url = `rediss://127.0.0.1:${port}`;
    const trust = { NODE_EXTRA_CA_CERTS: certificate };
    expect((await startWorker(url)).said()).toContain("not trusted");
    await startWorker(url, trust);
    expect(grades(await startGrade([problem, quickClass, "--redis", url], trust).report())).toEqual(
      QUICK_GRADES,
    );
  });

  test("says so when Redis has no room for the tests", async () => {
    const { url, client } = await startRedis(["--maxmemory", "4mb"]);
    const large = folderWith({ "1.in": Buffer.alloc(2 ** 23, "1\n"), "1.ans": "2\n" });
    const { exitCode, stderr } = await verdict(["grade", large, quickClass, "--redis", url]);
    expect([exitCode, stderr, await client.keys("*")]).toEqual([2, expect.stringContaining("maxmemory"), []]);
  });

  test("refuses to start a worker without full isolation", async () => {
    const { url } = await startRedis();
    const { exitCode, stderr } = await verdict(["worker", "--redis", url], {
      env: { VERDICT_SANDBOX: "limits" },
    });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("needs full isolation")]);
  });
});
