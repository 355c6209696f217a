// A run folder behind the real `verdict serve`, and the requests that its page makes.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { folderWith, verdict } from "../harness.js";
import { serving } from "./serving.js";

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
  const server = await serving(cwd, args, { env });
  onTestFinished(() => void server.stop("SIGKILL"));
  const { ask: get, json, post } = server.teacher;
  const api = `/api/problems/${args[0]}`;

  /** A student's form as it is shown now. The result saves these cells of it. */
  const formOf = async (id: string) => {
    const { markup = "" } = await json(`${api}/report/details?student=${id}`);
    const result = /data-result="(\w+)"/.exec(markup)?.[1] ?? "";
    return async (cells: Record<string, string>) => {
      const edits = Object.entries(cells).map(([column, value]) => {
        const was = new RegExp(`name="${column}" data-was="(\\w+)"`).exec(markup)?.[1] ?? "";
        return { id, result, column, was, value };
      });
      const reply = await post(`${api}/marks`, edits);
      return { status: reply.status, ...(await reply.json()) };
    };
  };
  const save = async (id: string, cells) => (await formOf(id))(cells);
  return { ...server, get, formOf, save, report: () => json(`${api}/report`) };
}
