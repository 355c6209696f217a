// A run folder behind the real `verdict serve`, and the requests that its page makes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { CLI, folderWith, verdict } from "../harness.js";

export const RIGHT = "print(2 * int(input()))\n";
export const WRONG = "print(0)\n";
export const LAB = {
  "lab/verdict.yaml": "parts: { double: 6, zero: 2, style: { points: 2, manual: true } }",
  "lab/double/tests.yaml": "- { stdin: 2, stdout: 4 }",
  "lab/zero/tests.yaml": "- { stdin: 2, stdout: 0 }",
};

export function workIn(files) {
  const cwd = folderWith(files);
  const at = (file: string) => join(cwd, file);
  const grade = async (line: string) => {
    const { stdout, stderr, exitCode } = await verdict(`grade ${line} --json`.split(" "), { cwd });
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const read = (file: string) => readFileSync(at(file), "utf8");
  const write = (file: string, content) => writeFileSync(at(file), content);
  return { cwd, at, grade, read, write, serve: (line = "run", env = {}) => serve(cwd, line, env) };
}

async function serve(cwd: string, line: string, env) {
  const args = line.split(" ");
  const server = spawn(process.execPath, [CLI, "serve", ...args, "--port", "0", "--json"], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  onTestFinished(() => void server.kill("SIGKILL"));
  const [first] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  const { url, teacherLink, links } = JSON.parse(first);
  const headers = {
    authorization: `Bearer ${teacherLink.split("/").at(-1)}`,
    "content-type": "application/json",
  };
  const get = (path: string) => fetch(url + path, { headers });
  const api = `/api/problems/${args[0]}`;

  /** A student's form as it is shown now. The result saves these cells of it. */
  const formOf = async (id: string) => {
    const { markup = "" } = await (await get(`${api}/report/details?student=${id}`)).json();
    const result = /data-result="(\w+)"/.exec(markup)?.[1] ?? "";
    return async (cells: Record<string, string>) => {
      const edits = Object.entries(cells).map(([column, value]) => {
        const was = new RegExp(`name="${column}" data-was="(\\w+)"`).exec(markup)?.[1] ?? "";
        return { id, result, column, was, value };
      });
      const reply = await fetch(`${url}${api}/marks`, {
        method: "POST",
        headers,
        body: JSON.stringify(edits),
      });
      return { status: reply.status, ...(await reply.json()) };
    };
  };
  const save = async (id: string, cells) => (await formOf(id))(cells);
  return {
    url,
    teacherLink,
    links,
    ended,
    get,
    formOf,
    save,
    report: async () => (await get(`${api}/report`)).json(),
  };
}

export const scoresOf = ({ submissions }) =>
  Object.fromEntries(submissions.map(({ id, score }) => [id, score]));
