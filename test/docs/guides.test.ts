// The commands of both guides, read from the pages. The tests supply only what a page leaves to its reader.
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { zipOf } from "../archives.js";
import { CLI, folderWith, missing, ROOT, verdict } from "../harness.js";
import { generateFewTests, keepToCPython } from "../support/lab-settings.js";

const page = (name: string) => readFileSync(join(ROOT, "docs", name), "utf8");
const block = (text: string, language: string) => text.split(`\`\`\`${language}\n`)[1].split("```")[0];

/** The arguments of each line that starts with `verdict`, without its comment. */
function commandsIn(text: string) {
  return [...text.matchAll(/^verdict ([^#\n]+)/gm)].map(([, line]) =>
    [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word),
  );
}

describe.skipIf(missing("python3"))("the teacher's guide", () => {
  const [starter, functions, programs] = page("teacher-guide.md").split(
    /\n## (?:Functions or a class|A program that reads input)\n/,
  );

  async function follow(commands: string[][], cwd: string, afterInit: (problem: string) => void) {
    for (const command of commands) {
      const { exitCode, stderr } = await verdict(command, { cwd });
      expect(exitCode, `verdict ${command.join(" ")}\n${stderr}`).toBe(0);
      if (command[0] === "init") afterInit(join(cwd, command[1]));
    }
  }
  const scoresIn = (cwd: string) =>
    JSON.parse(readFileSync(join(cwd, "verdict-out/lab3/report.json"), "utf8")).submissions.map(
      ({ id, verdict, score }) => [id, verdict, score],
    );

  test("grades with a starter's own command, and then with secret tests too", async () => {
    const roman = join(ROOT, "problems/roman");
    const wrong = readFileSync(join(roman, "submissions/wrong_answer/roman.js"));
    const cwd = folderWith({ "submissions.zip": await zipOf({ "107/roman.js": wrong, "108/roman.js": "" }) });
    for (const name of ["handout", "solution"])
      cpSync(join(roman, name), join(cwd, name), { recursive: true });
    await follow(commandsIn(starter), cwd, (problem) => {
      cpSync(join(roman, "test"), join(problem, "test"), { recursive: true });
      appendFileSync(join(problem, "tests.yaml"), block(starter, "yaml"));
    });
    expect(scoresIn(cwd)).toEqual([
      ["107", "WA", 60],
      ["108", "WA", 0],
    ]);
  });

  test("reaches grades for a function in three commands, and its rule is applied", async () => {
    const cwd = folderWith({
      "solution.py": block(functions, "python"),
      "calls.txt": `\uFEFF${block(functions, "text").replaceAll("\n", "\r\n")}`,
      "submissions/counts.py": "def search(x, seq):\n    return sum(item < x for item in seq)\n",
      "submissions/after-equal.py": "def search(x, seq):\n    return sum(item <= x for item in seq)\n",
      "submissions/library.py":
        "\nfrom bisect import bisect_left as place\ndef search(x, seq): return place(seq, x)\n",
      "course.yaml": "feedback: verdict\n",
    });
    const commands = commandsIn(functions.replaceAll(".zip", ""));
    expect(commands.map(([name]) => name)).toEqual(["init", "verify", "grade"]);
    commands[2].push("--allow-unisolated");
    await follow(commands, cwd, keepToCPython);
    const read = (path: string) => readFileSync(join(cwd, path), "utf8");
    const rows = () =>
      Object.fromEntries(
        JSON.parse(read("verdict-out/lab3/report.json")).submissions.map((row) => [row.id, row]),
      );
    expect(rows()).toMatchObject({
      counts: { score: 100 },
      library: { score: 100 },
      "after-equal": { verdict: "WA" },
    });
    expect(JSON.parse(read("verdict-out/lab3/report.json")).warnings).toEqual([]);
    expect(read("lab3/input.ts")).toContain(block(functions, "ts").trim().split("\n").join("\n  "));

    appendFileSync(join(cwd, "lab3/verdict.yaml"), "forbid: [bisect, enumerate]\n");
    const { stderr } = await verdict([...commands[2], "--course", "course.yaml"], { cwd });
    expect(stderr).toContain("the reference breaks a rule");
    expect(rows()).toMatchObject({ counts: { score: 100 }, library: { verdict: "WA", score: 0 } });
    expect(read("verdict-out/lab3/feedback/library.txt")).toContain(
      "line 2: uses bisect, which is not allowed",
    );
  });

  test("grades a program, under the course's policy and an override", async () => {
    const prints = (average: string) =>
      `t = [int(input()) for _ in range(int(input()))]\nprint("Highest", max(t), "average", ${average})\n`;
    const cells = programs.match(/^\| `1\.txt`.*\n.*\n\|(.*)\|$/m)[1].split("|");
    const cwd = folderWith({
      ...Object.fromEntries(cells.map((cell, i) => [`${i + 1}.txt`, `${cell.match(/-?\d+/g).join("\n")}\n`])),
      "solution.py": prints("sum(t) / len(t)"),
      "course.yaml": block(programs, "yaml"),
      "overrides.csv": block(programs, "csv"),
      "submissions.zip": await zipOf({ "107.py": prints("1.0 * sum(t) / len(t)"), "108.py": "def (" }),
    });
    appendFileSync(join(cwd, "course.yaml"), programs.match(/add the line `(.+?)`/)[1]);
    await follow(commandsIn(programs), cwd, generateFewTests);
    expect(scoresIn(cwd)).toEqual([
      ["107", "AC", 10],
      ["108", "CE", 4],
    ]);
  });
});

describe.skipIf(missing("python3") || missing("g++"))("the contestant's guide", () => {
  const guide = page("contestant-guide.md");
  // The task is the greatest of n numbers. The solution is wrong if all are negative.
  const solution = `#include <cstdio>
int main() { int n, a, best = 0; scanf("%d", &n); while (n-- && scanf("%d", &a)) if (a > best) best = a; printf("%d\\n", best); }\n`;
  const files = {
    "a.cpp": solution,
    "a_1.in": "2\n3 -4\n",
    "a_1.ans": "3\n",
    "brute.py": "input()\nprint(max(map(int, input().split())))\n",
    "gen.py": `import random, sys
random.seed(sys.argv[1])
n = random.randint(1, 3)
print(n)
print(*(random.randint(-9, 3) for _ in range(n)))\n`,
    "check.py": `import sys
sys.exit(42 if int(input()) == max(map(int, open(sys.argv[1]).read().split()[1:])) else 43)\n`,
    "judge.py": `import sys
text = open(sys.argv[1]).read()
print(text, flush=True)
sys.exit(42 if int(input()) == max(map(int, text.split()[1:])) else 43)\n`,
    "input.ts": block(page("input-spec.md"), "ts"),
  };
  const commands = commandsIn(guide).map((args) => ({ args, line: args.join(" ") }));

  test.for(commands.filter(({ args }) => !args.includes("--watch")))("$line", async ({ args, line }) => {
    const canTell = /--ref|--checker|--interactor/.test(line);
    // A search that finds nothing would use all of its time.
    const bounds = args[0] === "stress" ? ["--seed", "1", "--runs", canTell ? "200" : "5"] : [];
    const { exitCode, stdout, stderr } = await verdict([...args, ...bounds], { cwd: folderWith(files) });
    expect(exitCode, stdout + stderr).toBe(canTell ? 1 : 0);
    if (line.includes("--ref")) expect(stdout).toContain(block(guide, "text"));
  });

  test.for(commands.filter(({ args }) => args.includes("--watch")))("$line", async ({ args }) => {
    const cwd = folderWith(files);
    const watching = execa(process.execPath, [CLI, ...args], { cwd, reject: false, all: true });
    let printed = "";
    watching.all.on("data", (chunk) => (printed += chunk));
    try {
      await expect.poll(() => printed, { timeout: 60_000 }).toMatch(/AC +a_1/);
      writeFileSync(join(cwd, "a.cpp"), solution.replace("best = 0", "best = 9"));
      await expect.poll(() => printed, { timeout: 60_000 }).toMatch(/WA +a_1/);
    } finally {
      watching.kill();
      await watching;
    }
  });
});
