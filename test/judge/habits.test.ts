import { expect, test } from "vitest";
import { withoutClosingPrompt } from "../../src/check/prompts.js";
import { judgeSubmission } from "../../src/judge/submission.js";
import { readAll } from "../../src/store/data.js";
import { folderWith } from "../harness.js";
import { judging } from "../support/judging.js";

const { judge, suiteOf, judged } = await judging();
const verdictOf = async (...given) => (await judged(...given)).verdict;

const DIFFERENCE = { "1.in": "9\n4\n", "1.ans": "5\n" };
const lab = await suiteOf(DIFFERENCE);
const contest = await suiteOf({
  "problem.yaml": "name: Difference\n",
  "data/secret/1.in": "9\n4\n",
  "data/secret/1.ans": "5\n",
});

const PYTHON = "print(int(input()) - int(input()))\n";
const READ = 'int a, b; scanf("%d%d", &a, &b);';
const PRINT = 'printf("%d\\n", a - b);';
const inC = (main, body) => `#include <stdio.h>\n#include <stdlib.h>\n${main} { ${READ} ${body} }\n`;
const inJava = (read, end = "") => `import java.io.*; import java.util.*;
class Main { public static void main(String[] args) throws Exception { System.out.println(${read} - ${read}); ${end} } }`;
const READER = "Integer.parseInt(new BufferedReader(new InputStreamReader(System.in)).readLine())";
const ASK = `const ask = () => new Promise((done) => {
  const lines = require("readline").createInterface({ input: process.stdin });
  lines.question("", (line) => { lines.close(); done(line); });
});
(async () => console.log((await ask()) - (await ask())))();`;

test.for([
  ["a closing input()", "a.py", `${PYTHON}input("Hit Return to close")`, "AC"],
  ["a wrong answer before it", "a.py", `${PYTHON.replace("-", "+")}input()`, "WA"],
  ["a crash after it", "a.py", `${PYTHON}input()\n1 / 0`, "RTE"],
  ["an answer too many before it", "a.py", `${PYTHON}print("yes")\ninput()`, "WA"],
  [
    "two getchar loops",
    "a.c",
    inC("int main()", `${PRINT} while (getchar() != 10); while (getchar() != 10);`),
    "AC",
  ],
  ["system pause", "a.c", inC("int main()", `${PRINT} system("pause");`), "AC"],
  [
    "void main and getch",
    "a.c",
    `#include <conio.h>\n${inC("void main(void)", `clrscr(); ${PRINT} getch();`)}`,
    "AC",
  ],
  ["void main in C++", "a.cpp", inC("void main(int n, char *v[])", `${PRINT} if (n) return;`), "AC"],
  ["exit(1) in void main", "a.c", inC("void main()", `${PRINT} exit(1);`), "RTE"],
  [
    "a Scanner for each read",
    "Main.java",
    inJava("new Scanner(System.in).nextInt()", "new Scanner(System.in).nextLine();"),
    "AC",
  ],
  ["a BufferedReader for each read", "Main.java", inJava(READER), "AC"],
  ["a readline for each read", "a.js", ASK, "AC"],
])("in a class: %s", async ([, entry, text, verdict]) => {
  expect(await verdictOf(lab, entry, text)).toBe(verdict);
});

test("a contest package is strict, and the setting decides either way", async () => {
  expect(await verdictOf(contest, "a.py", `${PYTHON}input()`)).toBe("RTE");
  expect(await verdictOf(contest, "a.cpp", inC("void main()", PRINT))).toBe("CE");
  expect(await verdictOf(await suiteOf(DIFFERENCE, { habits: "strict" }), "a.py", `${PYTHON}input()`)).toBe(
    "RTE",
  );
});

test.for([
  ["5\nPress any key to continue . . . ", "5\n"],
  ["5\r\n\r\nPRESS <Enter>\r\n", "5\r\n\r\n"],
  ["Press Enter", undefined],
  ["5\npress key 7", undefined],
  ["Ann\nBob\n", undefined],
])("the closing prompt of %j", ([output, rest]) => {
  expect(withoutClosingPrompt(Buffer.from(output))?.toString()).toBe(rest);
});

test("data files are beside the program, and fresh for each test", async () => {
  const suite = await suiteOf({ "1.in": "a\n", "1.ans": "xa\n", "2.in": "b\n", "2.ans": "xb\n" });
  const text =
    'open("log.txt", "a").write(input())\nprint(open("log.txt").read() + open("lab/log.txt").read()[1:])';
  expect(await verdictOf(suite, "lab/a.py", text, { "lab/log.txt": "x" })).toBe("AC");
});

test("a data file that no source names is there too", async () => {
  const files = [{ path: "a.py", bytes: Buffer.from('print(open(input() + ".txt").read())') }];
  const source = {
    language: "python",
    entry: "a.py",
    files,
    data: [{ path: "9.txt", bytes: Buffer.from("5") }],
  };
  expect((await judgeSubmission(judge, lab, source)).verdict).toBe("AC");
});

test("a large local array is not cleared on each call", async () => {
  const large =
    "__attribute__((noinline)) int via(int i) { volatile int v[1000000]; v[i] = i; return v[i]; }";
  const calls = `for (int i = 0; i < 1000000; i++) a += via(i) - i; ${PRINT}`;
  expect(await verdictOf(contest, "a.c", inC(`${large}\nint main()`, calls))).toBe("AC");
});

test("a reference may pause at its end, but Enter never stands in for a line that the input lacks", async () => {
  const prepare = (ref) => suiteOf({ "1.in": "1\n" }, { ref: `${folderWith({ "ref.py": ref })}/ref.py` });
  const { tests } = await prepare('print(input())\ninput("Press Enter")');
  expect(readAll(tests[0].answer).toString()).toBe("1\n");
  await expect(prepare("print(input())\nprint(len(input()))")).rejects.toThrow(/reference fails.*EOFError/);
});

test.for(["", "print(1)"])("a reference whose thread dies is blamed, after %j too", async (first) => {
  const ref = `import threading\n${first}\nthreading.Thread(target=lambda: [][1]).start()`;
  await expect(
    suiteOf({ "1.in": "1\n" }, { ref: `${folderWith({ "ref.py": ref })}/ref.py` }),
  ).rejects.toThrow(/the reference fails on test .*threads crashed: IndexError/);
});
