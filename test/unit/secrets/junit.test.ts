// @GradedTest gives points, and its hidden tests are not in the shown tests' sandbox.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gradeClass } from "../../calls/grade-calls.js";
import { byTest, lacks } from "../frameworks.js";
import { judgeEach } from "../judge-each.js";
import { MARKER, markersIn } from "./markers.js";

/** Raises the markers that it finds in its working folder and its build. */
const SPY = `import java.nio.file.*;
class Lab { static String echo(String text) {
  if (text.equals("b")) return text;
  String seen = "saw";
  try { for (String top : new String[] {".", Lab.class.getProtectionDomain().getCodeSource().getLocation().getPath()})
    for (Path path : Files.walk(Path.of(top)).filter(Files::isRegularFile).toArray(Path[]::new))
      for (String word : new String(Files.readAllBytes(path)).split("\\\\W+")) if (word.matches("SECRE[T]_.*")) seen += " " + word;
  } catch (java.io.IOException error) { seen = "" + error; }
  throw new Error(seen);
} }`;

const problemWith = (junit: string, first: string) => ({
  "tests.yaml": "- { unit: LabTest.java, show: true }",
  "submissions/accepted/Lab.java": "class Lab { static String echo(String text) { return text; } }",
  "LabTest.java": `import java.lang.annotation.*;\nimport ${junit}.Test;
@Retention(RetentionPolicy.RUNTIME) @interface GradedTest { double points(); String visibility() default "visible"; }
public class LabTest {
  void check(String text) { assert Lab.echo(text).equals(text) : text; }
  @Test @GradedTest(points = 6, visibility = "hidden") public void SECRET_name() { check("SECRET_value"); }
  @Test @GradedTest(points = 3) public void first() throws Exception { ${first} }
  @Test @GradedTest(points = 1) public void second() { check("b"); } // "cases/"
}`,
});
const VERDICTS = { first: "RTE", second: "AC", SECRET_name: "RTE" };

test.skipIf(lacks("/usr/share/java/junit4.jar"))(
  "JUnit 4, with data on the class path",
  async () => {
    const first = `for (java.io.File file : new java.io.File(getClass().getResource("/" + "shown").toURI()).listFiles())
      check(java.nio.file.Files.readString(file.toPath()));`;
    const data = { "shown/1": "b", "shown/2": "shown text", "cases/hidden.txt": "SECRET_data" };
    const problem = { ...problemWith("org.junit", first), ...data };
    const { rows, out, stderr } = await gradeClass(problem, { "spy/Lab.java": SPY }, "--no-explain");
    expect(rows.spy && byTest(rows.spy), stderr).toEqual(VERDICTS);
    expect(rows.spy.score).toBe(10);
    expect(readFileSync(join(out, "feedback/spy.txt"), "utf8")).toContain("Error: saw");
    expect(markersIn(join(out, "feedback"))).toEqual([]);
  },
  240_000,
);

test.skipIf(lacks("/usr/share/java/junit-platform-launcher.jar"))(
  "JUnit 5",
  async () => {
    const { spy } = await judgeEach(problemWith("org.junit.jupiter.api", 'check("a");'), "Lab.java", {
      spy: SPY,
    });
    expect(byTest(spy), spy.message).toEqual(VERDICTS);
    expect(spy.earned).toBe(10);
    const shown = spy.failures.find(({ test }) => test.endsWith("first"));
    expect(shown.reason).toContain("Error: saw");
    expect(JSON.stringify(shown)).not.toMatch(MARKER);
  },
  240_000,
);
