import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import { afterAll, expect } from "vitest";
import { CLI, folderWith } from "../harness.js";
import { until } from "../remote/processes.js";

/** Doubles a number. The hidden tests' numbers stand out in any reply. */
export const DOUBLE = {
  "verdict.yaml": "time-limit: 1\nref: reference.py\nscoring: tests\n",
  "reference.py": "print(int(input()) << 1)  # REFERENCE-TEXT\n",
  "tests.yaml":
    '- { stdin: "2\\n", show: true }\n- { stdin: "7310421\\n" }\n- { stdin: "-9182736\\n" }\n- { stdin: "0\\n" }\n',
};
export const RIGHT = "print(2 * int(input()))\n";
/** Each passes this many of the four tests. */
export const PASSES = {
  3: "print(2 * abs(int(input())))\n",
  2: "print(int(input()) ** 2)\n",
  0: "print(-1)\n",
};
export const ROSTER = "id,name\nann,Ann Lee\nbo,Bo Chen\n";

export function under(folder: string, files: Record<string, string | Uint8Array>) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

export function courseFolder(course = "", files = {}) {
  return folderWith({
    ...under("double", DOUBLE),
    "roster.csv": ROSTER,
    "course.yaml": `roster: roster.csv\n${course}`,
    ...files,
  });
}

const running = new Set();
afterAll(() => Promise.all([...running].map((stop) => stop("SIGKILL"))));

/** The real command. It is killed after the test file, if no test has stopped it. `before` is a command to run it under. */
export async function serving(
  cwd,
  args = ["double", "--course", "course.yaml"],
  { before = [], env = {} } = {},
) {
  const [file, ...rest] = [...before, process.execPath, CLI, "serve", "--port", "0", "--json", ...args];
  const child = execa(file, rest, { cwd, env, reject: false, stdin: "ignore" });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (printed[name] += chunk));
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return child;
  };
  running.add(stop);
  await until(() => printed.stdout.includes("\n") || child.exitCode !== null);
  if (child.exitCode !== null) throw new Error((await child).stderr);
  const shown = JSON.parse(printed.stdout);
  const links = () =>
    Object.fromEntries(parse(readFileSync(shown.links), { columns: true }).map(({ id, link }) => [id, link]));
  const as = (id) => clientOf(shown.url, links()[id]);
  const marks = (problem) => join(cwd, "verdict-data/problems", problem, "marks.csv");
  return {
    ...shown,
    pid: child.pid,
    printed,
    stop,
    linkOf: (id) => links()[id],
    as,
    marks,
    teacher: clientOf(shown.url, shown.teacherLink),
  };
}

export function formOf(files) {
  const form = new FormData();
  for (const [name, text] of Object.entries(typeof files === "string" ? { "a.py": files } : files))
    form.append("file", new Blob([text]), name);
  return form;
}

export function clientOf(url, link = undefined) {
  const token = link?.split("/").at(-1);
  const ask = (path, init = {}) =>
    fetch(url + path, {
      redirect: "manual",
      ...init,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...init.headers },
    });
  const json = async (path) => (await ask(path)).json();
  const send = (problem, files) =>
    ask(`/api/problems/${problem}/submissions`, { method: "POST", body: formOf(files) });
  const submit = async (problem, files) => {
    const response = await send(problem, files);
    const reply = await response.json();
    expect(response.status, reply.error).toBe(202);
    return reply.id;
  };
  const done = (id) =>
    until(async () => ((each) => each.status === "done" && each)(await json(`/api/submissions/${id}`)));
  return {
    ...{ token, ask, json, send, submit, done },
    text: async (path) => (await ask(path)).text(),
    post: (path, body = {}) =>
      ask(path, {
        method: "POST",
        body: JSON.stringify(body),
        headers: { "content-type": "application/json" },
      }),
    judged: async (problem, files) => done(await submit(problem, files)),
  };
}

export function scoresOf({ submissions }) {
  return Object.fromEntries(submissions.map(({ id, score }) => [id, score]));
}
