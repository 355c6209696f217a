import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { newCache } from "../support/new-cache.js";
import { filesOf, printed, tryingOut } from "./try-out.js";

const { builderWith, cache, sourceOf, tryOut } = await tryingOut(await newCache());

const STRICT = ["-Wall", "-Wextra", "-Werror", "-ansi", "-pedantic", "-lm"];

describe.concurrent("C and C++", () => {
  test("a folder links, whether its files are compiled apart or included", async () => {
    const files = {
      "src/main.cpp":
        '#include <cstdio>\n#include "one.h"\n#include "two.cpp"\nint main() { printf("%d\\n", one() + two()); }',
      "src/one.cpp": "int one() { return 1; }",
      "src/two.cpp": "int two() { return 2; }",
      "include/one.h": "int one();",
    };
    expect(await tryOut(files)).toMatchObject(printed("3\n"));
  });

  test("flags replace the defaults, and a library among them links", async () => {
    const builder = builderWith({ c: { flags: STRICT } });
    const root =
      '#include <math.h>\n#include <stdio.h>\nint main(void) { double x; scanf("%lf", &x); printf("%.0f\\n", sqrt(x)); return 0; }\n';
    expect(await tryOut({ "a.c": root }, { builder, stdin: "49" })).toMatchObject(printed("7\n"));
    expect(await tryOut({ "a.c": `// comment\n${root}` }, { builder })).toMatchObject({
      verdict: "CE",
      reason: expect.stringContaining("C++ style comments"),
    });
  });

  test.each([
    ["C++20", "template <class T> concept Small = sizeof(T) < 8;\nint main() { return !Small<char>; }"],
    ["C++11", "#include <array>\nusing namespace std;\nint size;\nint main() { return size; }"],
    ["C++11, with gets", "#include <stdio.h>\nint main() { char line[9]; return gets(line) != 0; }"],
  ])("a program in %s builds, unless the flags name another standard", async (_, text) => {
    expect(await tryOut({ "a.cpp": text })).toMatchObject(printed(""));
    const builder = builderWith({ cpp: { flags: ["-std=gnu++17"] } });
    expect(await tryOut({ "a.cpp": text }, { builder })).toMatchObject({ verdict: "CE" });
  });

  test("threads work", async () => {
    const text =
      '#include <cstdio>\n#include <thread>\nint main() { std::thread([] { puts("in"); }).join(); }';
    expect(await tryOut({ "a.cpp": text })).toMatchObject(printed("in\n"));
  });

  test("an array too large for static linking is no compile error", async () => {
    const text = "volatile char all[3L << 30];\nint main(void) { return all[0]; }";
    expect((await tryOut({ "a.c": text })).verdict).not.toBe("CE");
  });

  test("a missing function is named", async () => {
    expect(await tryOut({ "a.c": "int solve(void);\nint main(void) { return solve(); }" })).toMatchObject({
      verdict: "CE",
      reason: expect.stringMatching(/^undefined reference to .solve/),
    });
  });

  test("the problem's files replace the submission's, and may hold the main function", async () => {
    const include = filesOf({
      "driver.c": '#include <stdio.h>\nint answer(void);\nint main(void) { printf("%d\\n", answer()); }',
      "size.h": "#define SIZE 7",
    });
    const files = {
      "a.c": '#include "size.h"\nint answer(void) { return SIZE; }',
      "size.h": "#define SIZE 1",
    };
    expect(await tryOut(files, { include })).toMatchObject(printed("7\n"));
  });

  test.each([
    ["a.c", "int all[4];\nint main(int n, char **v) {\n  return all[n + 3];\n}"],
    ["a.c", "#include <stdlib.h>\nint main(void) { int *p = malloc(4); free(p);\n  return *p;\n}"],
    ["a.cpp", "#include <vector>\nint main() { std::vector<int> none;\n  return none[0];\n}"],
  ])("a sanitizer build of %s names the line", async (name, text) => {
    const { verdict, stderr } = await tryOut({ [name]: text }, { sanitize: true });
    expect(verdict).toBe("RTE");
    expect(stderr).toContain(`${name}:3`);
  });
});

test("the precompiled header is made for a class, and changes no program's fate", async () => {
  const headers = () =>
    readdirSync(cache, { recursive: true }).filter((name) => String(name).endsWith(".gch"));
  const builder = builderWith({ cpp: { flags: ["-std=gnu++11"] } });
  const twice =
    "#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { std::cout << std::max(1, 2); }";
  builder.expect(Array(4).fill(sourceOf({ "a.cpp": twice })));
  expect(await tryOut({ "a.cpp": "int main() { std::vector<int> v; }" }, { builder })).toMatchObject({
    verdict: "CE",
  });
  expect(headers()).toEqual([]);

  expect(await tryOut({ "a.cpp": twice }, { builder })).toMatchObject(printed("2"));
  expect(headers()).toHaveLength(1);
  expect(await tryOut({ "b.cpp": "int main() { std::vector<int> v; }" }, { builder })).toMatchObject({
    verdict: "CE",
  });
  const checked =
    "#define _GLIBCXX_ASSERTIONS\n#include <bits/stdc++.h>\nint main() { std::vector<int> v(1); v[1]; }";
  expect(await tryOut({ "a.cpp": checked }, { builder })).toMatchObject({ verdict: "RTE" });
  const broken = await tryOut(
    { "a.cpp": "#include <bits/stdc++.h>\nint main() { std::sort(1, 2); }" },
    { builder },
  );
  expect(broken.verdict).toBe("CE");
  expect(broken.stderr).not.toContain(cache);
}, 240_000);
