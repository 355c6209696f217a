import { describe, expect, test } from "vitest";
import { gradeClass } from "../calls/grade-calls.js";
import { byTest, failed, lacks } from "./frameworks.js";
import { judgeEach } from "./judge-each.js";

const COUNTER = `public class Counter {
  private int total;
  public void add(int n) { /**/ total += n; }
  public int total() { return total; }
}`;

describe.skipIf(lacks("/usr/share/java/junit-platform-launcher.jar") || lacks("/usr/share/java/junit4.jar"))(
  "JUnit",
  () => {
    const problem = {
      "tests.yaml": "- { unit: NewTest.java, show: true }\n- unit: old/OldTest.java",
      "verdict.yaml": "ref: Counter.java\ntime-limit: 1",
      "Counter.java": COUNTER,
      "NewTest.java": `import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
class NewTest {
  @ParameterizedTest @ValueSource(ints = {1, 2, 3})
  void adds(int n) { Counter c = new Counter(); c.add(n); }
  @Nested class Fresh { @Test void exists() { assertNotNull(new Counter()); } }
  @Disabled @Test void later() { fail(); }
}`,
      "old/OldTest.java": `import static org.junit.Assert.*;
import org.junit.*;
public class OldTest {
  @Test public void sums() { Counter c = new Counter(); c.add(98765); assertEquals(98765, c.total()); }
  @Test public void starts() { assertEquals(0, new Counter().total()); }
  @Ignore @Test public void later() { fail(); }
}`,
    };

    test("4 and 5 run together, and each fault costs only its own tests", async () => {
      const rows = await judgeEach(problem, "Counter.java", {
        exits: `package hw;\n${COUNTER.replace("/**/", "if (n == 2) System.exit(0); n %= 100;")}`,
        lacks: COUNTER.replace("int total()", "int sum()"),
      });
      expect(byTest(rows.exits), rows.exits.message).toEqual({
        ...{ "adds[1]": "AC", "adds[2]": "RTE", "adds[3]": "AC" },
        ...{ exists: "AC", sums: "WA", starts: "AC" },
      });
      expect(failed(rows.lacks)).toEqual({ sums: "CE", starts: "CE" });
      expect(rows.lacks.compilerOutput).toBe(
        "error: the tests need the method total() in Counter, which is missing; expected: public int total()",
      );
    }, 240_000);
  },
);

describe.skipIf(lacks("/usr/include/gtest"))("GoogleTest", () => {
  const HEADER =
    "#pragma once\nstruct Counter {\n  int sum = 0;\n  void add(int n);\n  int total() const { return sum; }\n};\n";
  const problem = {
    "tests.yaml": "- unit: counter_test.cpp",
    "verdict.yaml": 'languages: { cpp: { flags: ["-O0", "-std=gnu++17"] } }',
    "submissions/accepted/counter.h": HEADER.replace("(int n);", "(int n) { sum += n; }"),
    "counter_test.cpp": `#include <gtest/gtest.h>
#include "counter.h"
class Adds : public testing::TestWithParam<int> {};
TEST_P(Adds, Once) { Counter c; c.add(GetParam()); EXPECT_EQ(c.total(), GetParam()); }
INSTANTIATE_TEST_SUITE_P(Some, Adds, testing::Values(1, 2, 98765));
TEST(Counter, DISABLED_Later) { FAIL(); }
`,
  };

  test("a crash costs one test, and a missing method is named without the test's source", async () => {
    const { rows, stderr } = await gradeClass(
      problem,
      {
        "exits/mine.hpp": HEADER,
        "exits/mine.cpp": `#include "mine.hpp"\n#include <cstdlib>
void Counter::add(int n) { if (n == 2) exit(0); sum += n % 100; }\nint main() { return 0; }`,
        "lacks/counter.h": HEADER.replace("total", "get"),
      },
      "--no-explain",
    );
    expect(rows.exits && byTest(rows.exits), stderr).toEqual({ 0: "AC", 1: "RTE", 2: "WA" });
    expect(rows.lacks.compilerOutput).toBe(
      "error: the tests need Counter::total, which is missing; expected: int total() const",
    );
  }, 240_000);
});
