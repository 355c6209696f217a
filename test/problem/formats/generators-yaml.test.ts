import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { folderWith } from "../../harness.js";
import { ECHO_ARGUMENTS, json, loaded, RIGHT } from "./programs.js";

function bapc(yaml: string, files = {}) {
  return {
    "problem.yaml": "problem_format_version: 2025-09\nconstants: { most: 1.50 }\nlimits: { time_limit: 2 }\n",
    "generators/generators.yaml": yaml,
    "generators/echo.py": ECHO_ARGUMENTS,
    "submissions/accepted/right.py": RIGHT,
    ...files,
  };
}
const seed = (text: string) => BigInt(`0x${createHash("sha512").update(text).digest("hex")}`) % 2n ** 31n;

test("tests get the names, seeds and contents that the file gives them", async () => {
  const yaml = `random_salt: salt
generators: { pair: [main.py, part.py] }
data:
  secret:
    data:
      - seeded: { generate: "echo.py {seed} {count}", count: 9..=10 }
      - "": echo.py {{most}} 'a  b'
      - easy:
          test_group.yaml: { output_validator_args: [float_tolerance, 1e-3] }
          include: [01]
          data:
            by-hand: { copy: manual/one }
            file: pair
  sample:
    data:
      01: { in: 007, ans: 14 }
`;
  const problem = await loaded(
    bapc(yaml, {
      "generators/manual/one.in": "1\n",
      "generators/main.py": "import part\nprint(part.N, file=open('testcase.in', 'w'))\n",
      "generators/part.py": "N = 5\n",
    }),
  );
  expect(problem.inputs).toEqual({
    "sample/01": "007\n",
    "secret/1-easy/01": "007\n",
    "secret/1-easy/by-hand": "1\n",
    "secret/1-easy/file": "5\n",
    "secret/1-seeded-09": `${seed("salt:8echo.py {seed} 9")} 9\n`,
    "secret/2-seeded-10": `${seed("salt:9echo.py {seed} 10")} 10\n`,
    "secret/3": "1.50 a  b\n",
  });
  expect(problem.tests[1].expected.compare.absoluteTolerance).toBe(0.001);
});

test("a command runs once, is retried with the next seed, and its solution answers", async () => {
  const first = seed("odd.py {seed}");
  const odd = `import sys, time\nassert sys.argv[1] == "${first + 1n}"\nprint(time.time_ns())\n`;
  const yaml =
    "solution: /submissions/accepted/right.py\nretries: 2\ndata: { secret: { data: { a: 'odd.py {seed}' } } }";
  const files = bapc(yaml, { "generators/odd.py": odd });
  const { inputs, answers } = await loaded(files);
  expect(answers).toEqual([`${2n * BigInt(inputs["secret/a"])}\n`]);
  expect((await loaded(files)).inputs).toEqual(inputs);
});

test.each([
  ["data: { secret: { data: { a: gone.py, b: echo.py 2 } } }", { "secret/a": "1\n", "secret/b": "2\n" }],
  ["data: { secret: { data: [a: gone.py] } }", { "secret/a": "1\n" }],
  ["data: 5", { "secret/a": "1\n" }],
])("stored tests are kept under %s", async (yaml, inputs) => {
  expect((await loaded(bapc(yaml, { "data/secret/a.in": "1\n" }))).inputs).toEqual(inputs);
});

test.each([
  ["{ a: gone.py 1 }", /gone.py: generators.yaml names this generator, but it is missing/],
  ["{ a: { copy: gone } }", /gone.in: is missing/],
  ["{ a: { generate: echo.py, count: 1000000000 } }", /count is "1000000000"; write 1 to 100 values/],
  ["{ ../a: echo.py }", /"..\/a" cannot name a test/],
  ["{ a: { include: [b] } }", /includes "b"/],
])("%s is refused", (data, message) =>
  expect(loaded(bapc(`data: { secret: { data: ${data} } }`))).rejects.toThrow(message),
);

test("a package whose generators were never run is not sound", async () => {
  const { "generators/generators.yaml": _, ...files } = bapc("", {
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "2\n",
  });
  expect((await json(["verify", folderWith(files)])).faults).toEqual([expect.stringContaining("never made")]);
  const { faults } = await loaded(bapc("data: { secret: { data: { a: , b: echo.py 1 } } }"));
  expect(faults).toEqual([expect.stringContaining("secret/a.in: was never made")]);
});
