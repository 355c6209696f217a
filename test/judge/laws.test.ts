// Two laws, for every language, kind of test and sandbox mechanism: the reference as a hand-in gets full marks, and an
// empty hand-in does not. The task is called `abs`, which most languages have built in.
import { describe, expect, test, vi } from "vitest";
import { judgeSubmission } from "../../src/judge/submission.js";
import { judgeEmptyHandIn } from "../../src/judge/suite/empty-hand-in.js";
import { prepareSuite } from "../../src/judge/suite/suite.js";
import { withProblem } from "../../src/judge/with-problem.js";
import { emptied } from "../../src/program/syntax-tree/emptied.js";
import { folderWith, missing } from "../harness.js";
import { maySkip } from "../sandbox/programs.js";
import { lacks } from "../unit/frameworks.js";

const SCRIPT = `function abs(n) { return n < 0 ? -n : n; }
module.exports = { abs };
if (require.main === module) {
  const line = Buffer.alloc(9);
  const n = Number(line.toString("utf8", 0, require("fs").readSync(0, line)));
  console.log(abs(n));
  if (n === 0) { console.error("zero"); process.exitCode = 3; }
}`;
const C = `int scanf(const char *, ...), printf(const char *, ...), dprintf(int, const char *, ...);
int abs(int n) { return n < 0 ? -n : n; }
int main() { int n = 0; scanf("%d", &n); printf("%d\\n", abs(n)); if (n) return 0; dprintf(2, "zero\\n"); return 3; }`;

/** Each prints a number's absolute value. For 0 it also complains, and exits with 3. */
const LANGUAGES = [
  { entry: "sol.c", needs: "gcc", text: C },
  { entry: "sol.cpp", needs: "g++", text: C.replace(/.*/, 'extern "C" $&') },
  {
    entry: "sol.py",
    needs: "python3",
    text: `import sys
def abs(n): return -n if n < 0 else n
if __name__ == "__main__":
    n = int(input())
    print(abs(n))
    if n == 0:
        print("zero", file=sys.stderr)
        sys.exit(3)`,
  },
  {
    entry: "Sol.java",
    needs: "javac",
    text: `public class Sol {
  static int abs(int n) { return n < 0 ? -n : n; }
  public static void main(String[] args) {
    int n = new java.util.Scanner(System.in).nextInt();
    System.out.println(abs(n));
    if (n == 0) { System.err.println("zero"); System.exit(3); }
  }
}`,
  },
  { entry: "sol.js", needs: "node", text: SCRIPT },
  { entry: "sol.ts", needs: "node", text: SCRIPT.replace("abs(n) {", "abs(n: number): number {") },
  {
    entry: "sol.rs",
    needs: "rustc",
    text: `fn main() {
  let mut line = String::new();
  std::io::stdin().read_line(&mut line).unwrap();
  let n: i32 = line.trim().parse().unwrap();
  println!("{}", n.abs());
  if n == 0 { eprintln!("zero"); std::process::exit(3); }
}`,
  },
  {
    entry: "sol.sh",
    needs: "sh",
    text: 'read n; echo "$n" | tr -d -; [ "$n" != 0 ] || { echo zero >&2; exit 3; }',
  },
];

const judging = (type: string, validator: string) => ({
  "problem.yaml": `problem_format_version: 2025-09\nname: Abs\ntype: ${type}\n`,
  "data/secret/1.in": "-3\n",
  "data/secret/1.ans": "3\n",
  "output_validator/check.py": `import sys\ngiven = open(sys.argv[1]).read()\n${validator}
sys.exit(42 if sys.stdin.readline().strip() == "3" else 43)`,
});
const unit = (name: string, text: string) => ({ "tests.yaml": `- unit: ${name}`, [name]: text });
const junit = (from: string, assertions: string) =>
  unit(
    "SolTest.java",
    `public class SolTest { @${from}.Test public void works() { ${from}.${assertions}.assertEquals(3, Sol.abs(-3)); } }`.replace(
      /^/,
      `import ${from}.Test;\n`,
    ),
  );

const KINDS = [
  { kind: "stored answers", files: { "1.in": "-3\n", "1.ans": "3\n" } },
  { kind: "the reference's answers", files: { "1.in": "-3\n" } },
  { kind: "an exit code and errors", files: { "tests.yaml": '- { stdin: "0\\n", stderr: zero, exit: 3 }' } },
  { kind: "a checker", files: judging("pass-fail", "") },
  { kind: "an interactor", files: judging("interactive", "print(given, end='', flush=True)") },
  {
    kind: "several passes",
    files: judging(
      "multi-pass",
      `if given == "-3\\n":
    if sys.stdin.read() != "3\\n": sys.exit(43)
    open(sys.argv[3] + "/nextpass.in", "w").write("3\\n")
    sys.exit(42)`,
    ),
  },
  { kind: "calls", only: /\.(c|cpp|py|java|js|ts)$/, files: { "tests.yaml": "- call: abs(-3)" } },
  {
    kind: "GoogleTest",
    only: /\.(c|cpp)$/,
    library: "/usr/include/gtest",
    files: (entry: string) =>
      unit(
        "sol_test.cpp",
        `#include <gtest/gtest.h>\n${entry === "sol.c" ? 'extern "C" int abs(int) noexcept;' : "int abs(int) noexcept;"}
TEST(Abs, Works) { EXPECT_EQ(abs(-3), 3); }`,
      ),
  },
  {
    kind: "unittest",
    only: /\.py$/,
    files: unit(
      "test_sol.py",
      "import unittest\nfrom sol import *\nclass T(unittest.TestCase):\n    def test_it(self): self.assertEqual(abs(-3), 3)",
    ),
  },
  {
    kind: "pytest",
    only: /\.py$/,
    library: "/usr/lib/python3/dist-packages/pytest",
    files: unit("test_sol.py", "import pytest\nfrom sol import *\ndef test_it(): assert abs(-3) == 3"),
  },
  {
    kind: "JUnit 4",
    only: /\.java$/,
    library: "/usr/share/java/junit4.jar",
    files: junit("org.junit", "Assert"),
  },
  {
    kind: "JUnit 5",
    only: /\.java$/,
    library: "/usr/share/java/junit-platform-launcher.jar",
    files: junit("org.junit.jupiter.api", "Assertions"),
  },
  {
    kind: "node:test",
    only: /\.js$/,
    files: unit(
      "sol.test.js",
      'require("node:test")("works", () => require("node:assert").equal(require("./sol.js").abs(-3), 3));',
    ),
  },
];

const TABLE = LANGUAGES.flatMap((language) =>
  KINDS.filter(({ only }) => only?.test(language.entry) ?? true).map((kind) => ({ ...language, ...kind })),
);

const MECHANISMS = ["namespaces", "landlock", "limits", "portable", "none"];

/** CI runs each row under each mechanism. Elsewhere the rows take turns, and so each language meets each mechanism. */
const rowsUnder = (mechanism: string) =>
  TABLE.filter((_, at) => process.env.VERDICT_TEST_FULL || MECHANISMS[at % MECHANISMS.length] === mechanism);

describe.for(MECHANISMS)("under %s", (mechanism) => {
  test.for(rowsUnder(mechanism))(
    "$entry, $kind",
    async ({ entry, needs, text, library, files }, { skip }) => {
      if (missing(needs) || (library && lacks(library))) skip();
      const folder = folderWith({
        ...(typeof files === "function" ? files(entry) : files),
        [`submissions/accepted/${entry}`]: text,
        "verdict.yaml": 'time-limit: 10\nlanguages: { shell: { extensions: [.sh], run: [sh, "{entry}"] } }',
      });
      vi.stubEnv("VERDICT_SANDBOX", mechanism);
      const earned = await withProblem(folder, { jobs: 1 }, async (judge, problem) => {
        const suite = await prepareSuite(judge, problem, () => {});
        const { path: _, ...source } = problem.reference;
        const earnedBy = async (handIn) => (await judgeSubmission(judge, suite, handIn)).earned;
        return {
          reference: await earnedBy(source),
          emptied: await earnedBy(await emptied(judge.builder.languages[source.language], source)),
          blank: await earnedBy({ ...source, files: [{ path: entry, bytes: Buffer.alloc(0) }] }),
          trial: (await judgeEmptyHandIn(judge, problem, suite)).earned,
        };
      })
        .catch((error) => (maySkip(error.message) ? skip() : Promise.reject(error)))
        .finally(() => vi.unstubAllEnvs());
      expect(earned).toEqual({ reference: 100, emptied: 0, blank: 0, trial: 0 });
    },
  );
});
