import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CLI, folderWith, verdict } from "../harness.js";

const cwd = folderWith({ "a.py": "print(2 * int(input()))", "contest/b-taken/notes.txt": "mine" });
const server = execa(process.execPath, [CLI, "init", "--listen", "contest", "--port", "0"], {
  cwd,
  reject: false,
});
let port = 0;
beforeAll(async () => {
  const [first] = await once(server.stdout, "data");
  port = Number(/localhost:(\d+)/.exec(String(first))?.[1]);
});
afterAll(async () => {
  server.kill();
  await server;
});

const problem = (name: string, more = {}) =>
  JSON.stringify({
    ...{ name, group: "Judge - Round 1", url: "https://judge.example/1", timeLimit: 1500, memoryLimit: 64 },
    ...{ tests: [{ input: "2\r\n", output: "4" }], batch: { id: "one", size: 2 }, ...more },
  });

async function post(body: string, headers = {}): Promise<number> {
  const all = { "content-type": "application/json", origin: "chrome-extension://abc", ...headers };
  const sent = request({ host: "127.0.0.1", port, method: "POST", headers: all, agent: false });
  sent.on("error", () => {}).end(body);
  const [response] = await once(sent, "response");
  return response.resume().statusCode;
}

const folders = () => readdirSync(join(cwd, "contest")).sort();

test("each problem of a contest gets a folder on which test runs, and no file of the user's is replaced", async () => {
  expect([await post(problem("A. Double")), await post(problem("B. Taken"))]).toEqual([200, 200]);
  expect(folders()).toEqual(["a-double", "b-taken", "b-taken-2"]);
  const { stdout } = await verdict(["test", "contest/a-double", "a.py", "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({
    problem: { timeLimitMs: 1500, memoryLimitMiB: 64 },
    submissions: [{ verdict: "AC", results: [{ test: "samples/1" }] }],
  });

  const answer = join(cwd, "contest/a-double/samples/1.ans");
  writeFileSync(answer, "edited");
  await post(problem("A. Double"));
  await post(problem("A. Double", { url: "https://judge.example/2" }));
  expect(readFileSync(answer, "utf8")).toBe("edited");
  expect(folders()).toEqual(["a-double", "a-double-2", "b-taken", "b-taken-2"]);
});

test("a name chooses no path and no setting", async () => {
  const before = folders();
  for (const name of ["../up", "..", "C:\\x\nchecker: x.py", "語".repeat(300)]) await post(problem(name));
  expect(folders().filter((name) => !before.includes(name))).toEqual([
    "c-x-checker-x-py",
    "problem",
    "up",
    "語".repeat(50),
  ]);
  expect(readdirSync(cwd).sort()).toEqual(["a.py", "contest"]);
  expect((await verdict(["test", "contest/c-x-checker-x-py", "a.py"], { cwd })).exitCode).toBe(0);
});

test.each([
  ["a web page", 403, problem("X"), { origin: "https://page.example" }],
  ["a sandboxed page", 403, problem("X"), { origin: "null" }],
  ["another host name", 403, problem("X"), { host: "page.example" }],
  ["a form", 415, problem("X"), { "content-type": "text/plain" }],
  ["too much", 413, "", { "content-length": String(33 << 20) }],
  ["no JSON", 400, "{", {}],
  ["no problem", 400, problem("X", { tests: [{}] }), {}],
])("%s is refused", async (_, status, body, headers) => {
  expect(await post(body, headers)).toBe(status);
  expect(folders()).not.toContain("x");
});
