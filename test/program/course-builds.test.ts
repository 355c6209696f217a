// C and C++ as courses and beginners write them.
import { expect, test } from "vitest";
import { gradeClass } from "../calls/grade-calls.js";
import { filesOf, printed, tryingOut } from "./try-out.js";

const { tryOut } = await tryingOut();

test("a header in angle brackets is the problem's, else the system's, else the student's", async () => {
  const include = filesOf({ "error.h": "#define A 1", "lib/course.h": "#include <error.h>\n#define B 2" });
  const main =
    '#include <course.h>\n#include <own.h>\n#include <stdio.h>\nint main() { printf("%d", A + B + C); }';
  const files = { "src/a.c": main, "inc/own.h": "#define C 3", "inc/stdio.h": "#error" };
  expect(await tryOut(files, { include })).toMatchObject(printed("6"));
});

const SECURE = `int main() {
  char line[20], word[9], both[30], sign; int n, m; FILE *file;
  gets_s(line, sizeof line);
  scanf_s("%*d%% %[^]x ] %c %d", word, (unsigned)_countof(word), &sign, 1, &n);
  sscanf_s("7", "%d", &m);
  strcpy_s(both, sizeof both, line);
  errno_t missing = fopen_s(&file, "none", "r");
  MORE;
  printf_s("%s %c %d %d", both, sign, n + m, missing != 0);
}`;

test.each([
  ["a.c", "#include <stdio.h>\n#include <string.h>\n#define MORE strcat_s(both, 30, word)"],
  ["a.cpp", '#include <iostream>\n#define MORE sprintf_s(line, "%s", word); strcat_s(both, line)'],
  ["own.c", '#include <stdio.h>\nvoid strcat_s(char *a) { strcat(a, "ef"); }\n#define MORE strcat_s(both)'],
])("Visual Studio's functions are a habit in %s", async (name, top) => {
  const ran = await tryOut({ [name]: `${top}\n${SECURE}` }, { habits: true, stdin: "ab cd\n5% ef + 2\n" });
  expect(ran).toMatchObject(printed("ab cdef + 9 1"));
});

test("tests call the functions of several programs, each with a helper of one name", async () => {
  const program = (name, n) =>
    `#include <stdio.h>\nint help(void) { return ${n}; }\nint ${name}(void) { return help(); }\nint main(void) { int n; scanf_s("%d", &n); }`;
  const { rows } = await gradeClass(
    { "tests.yaml": "[{ call: f(), returns: 1 }, { call: g(), returns: 2 }]" },
    { "a/f.c": program("f", 1), "a/g.c": program("g", 2), "a/tool.c": "int main(void) { broken }" },
    "--no-explain",
  );
  expect(rows.a).toMatchObject({ verdict: "AC" });
});
