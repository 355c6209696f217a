import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";
import { CLI, folderWith, missing } from "../harness.js";

const cwd = folderWith({
  "work.mjs": `
    const { withProgress } = await import(${JSON.stringify(pathToFileURL(join(CLI, "../progress.js")))});
    console.log(await withProgress(async (onProgress) => {
      onProgress({ kind: "note", message: "mind \\x1b]0;this" });
      for (let done = 500; done <= 1000; done++) onProgress({ kind: "step", stage: "Judging", done, total: 1000 });
      return "result";
    }));`,
});

async function onTerminal(env) {
  const args = ["-qec", `stty cols 80 rows 24; '${process.execPath}' work.mjs`, "/dev/null"];
  return (await execa("script", args, { cwd, env: { TERM: "xterm", NO_COLOR: undefined, ...env } })).stdout;
}

test("piped, progress is a few plain lines on standard error", async () => {
  const { stdout, stderr } = await execa(process.execPath, ["work.mjs"], { cwd });
  expect([stdout, stderr]).toEqual(["result", "note: mind \\x1b]0;this\nJudging"]);
});

test.skipIf(missing("script"))("on a terminal it is a live line, erased at the end", async () => {
  const screen = await onTerminal({});
  expect(screen).toContain(`Judging  ${"█".repeat(10)}${"░".repeat(10)}  500/1,000`);
  expect(screen.slice(screen.lastIndexOf("Judging"))).toContain("\x1b[2K");
});

test.skipIf(missing("script"))("under NO_COLOR a terminal gets no escapes", async () => {
  expect(await onTerminal({ NO_COLOR: "1" })).toBe("note: mind \\x1b]0;this\r\nJudging\r\nresult");
});
