// A class that is graded by the course's own command, against a shell loop of that command. Every third is wrong.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { CLI, ROOT, sideBySide } from "./measure.mjs";

const CASES = Array.from({ length: 20 }, (_, n) => n + 2);
const COURSES = {
  Vitest: {
    run: "npx vitest run --reporter=junit --outputFile=junit.xml",
    results: "junit.xml",
    own: ["src/double.ts", (body) => `export const double = (n: number): number => ${body};\n`],
    given: {
      "package.json": '{ "type": "module" }',
      "double.test.ts": `import { expect, it } from "vitest"; import { double } from "./src/double";
        it.each([${CASES}])("doubles %i", (n) => expect(double(n)).toBe(2 * n));`,
    },
  },
  "make and g++": {
    run: "make check",
    own: ["double.cpp", (body) => `#include <vector>\nint twice(int n) { return ${body}; }\n`],
    given: {
      Makefile: "check: tests\n\t./tests\ntests: tests.cpp double.cpp\n\tg++ -o $@ $^\n",
      "tests.cpp": `#include <cassert>\n#include <iostream>\nint twice(int);
        int main() { for (int n : {${CASES}}) assert(twice(n) == 2 * n); std::cout << "done"; }`,
    },
  },
};

/** Copies the starter, lays a hand-in over it, and prints the hand-in's name if the command passes. */
const ONE = `work=$(mktemp -d -p "$PWD"); cp -a lab/handout/. "class/$1/." "$work"
  (cd "$work" && timeout 60 sh -c "$RUN" >/dev/null 2>&1) && echo "$1"; rm -rf "$work"`;

export default async function ({ scratch, quick }) {
  const size = quick ? 12 : 60;
  const rows = [];
  for (const [name, { run, results, own, given }] of Object.entries(COURSES)) {
    const cwd = join(scratch, String(rows.length));
    const write = (path, text) => {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    };
    const [path, source] = own;
    for (const [each, text] of Object.entries({ ...given, [path]: source("0") }))
      write(`lab/handout/${each}`, text);
    if (results) symlinkSync(join(ROOT, "node_modules"), join(cwd, "lab/handout/node_modules"));
    write(`lab/solution/${path}`, source("2 * n"));
    write("lab/verdict.yaml", "starter: handout\nref: solution\n");
    write("lab/tests.yaml", JSON.stringify([{ run, results, show: true }]));
    for (let id = 0; id < size; id++)
      write(`class/${id}/${path}`, source(`${id % 3 ? "n + n" : "n * n"} /* ${id} */`));

    const passed = [];
    const exec = (env, file, ...args) =>
      execFileSync(file, args, {
        cwd,
        env: { ...process.env, ...env },
        stdio: "pipe",
        maxBuffer: 2 ** 28,
      }).toString();
    const grade = () => {
      const env = { VERDICT_CACHE_DIR: join(cwd, `cache-${passed.length}`) };
      const { submissions } = JSON.parse(exec(env, process.execPath, CLI, "grade", "lab", "class", "--json"));
      passed.push(
        submissions
          .flatMap(({ id, verdict }) => (verdict === "AC" ? id : []))
          .sort()
          .join(),
      );
    };
    const loop = () => {
      const all = `ls class | xargs -P ${availableParallelism()} -n 1 sh -c "$ONE" sh`;
      passed.push(exec({ RUN: run, ONE }, "sh", "-c", all).trim().split("\n").sort().join());
    };
    const ratios = await sideBySide(quick ? 1 : 3, grade, loop);
    if (new Set(passed).size > 1) throw new Error(`the two pass different hand-ins: ${passed.join(" / ")}`);
    const work = `grading ${size} hand-ins by ${name}, from an empty cache and explained`;
    rows.push({ work, baseline: "a parallel shell loop with no sandbox", ratios, atMost: 1.2 });
  }
  return rows;
}
