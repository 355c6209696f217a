// What a pytest hook gives only to secret tests is cut out, or else the tests are kept secret.
import { describe, expect, test } from "vitest";
import { lacks } from "../frameworks.js";
import { expectCutOrKeptSecret, mixedFilesIn } from "./markers.js";

const hook = (body: string) => `def pytest_generate_tests(metafunc):
  "SECRET_docstring"\n  name = metafunc.module.__name__\n  give = metafunc.parametrize\n  ${body}`;

const SEPARABLE = [
  hook(`if "case" in metafunc.fixturenames: metafunc.parametrize("case", EASY)
  if "hard_case" in metafunc.fixturenames: metafunc.parametrize("hard_case", HARD)`),
  hook('if "private" in name: give("hard_case", EASY + HARD)\n  else: give("case", EASY)'),
  hook('if "case" in metafunc.fixturenames: give("case", EASY)\n  else: give("hard_case", HARD)'),
  `@pytest.fixture(autouse=True)\ndef pick(request):\n  global now\n  now = EASY
  if request.cls and request.cls.__name__ == "TestMore":\n    now = HARD + ["SECRET_inline"]
@pytest.fixture\ndef case(): return now[0]\n@pytest.fixture\ndef hard_case(): return now[0]`,
  hook('if "open" in name: give("case", EASY)\n  elif "one" in name: pass\n  else: give("hard_case", HARD)'),
  hook(
    'print("collecting", name)\n  if "private" in name: give("hard_case", HARD)\n  else: give("case", EASY)',
  ),
];
const INSEPARABLE = [
  hook('if "open" in name: return give("case", EASY)\n  give("hard_case", HARD)'),
  hook('if name != "test_open": give("hard_case", HARD)\n  else: give("case", EASY)'),
  hook('if name.endswith("etavirp"[::-1]): give("hard_case", HARD)\n  else: give("case", EASY)'),
  hook('if len(name) > 9: give("hard_case", HARD)\n  else: give("case", EASY)'),
  hook('give(metafunc.fixturenames[-1], EASY if name == "test_open" else HARD)'),
  hook('give(metafunc.fixturenames[-1], {"test_open": EASY}.get(name, HARD))'),
  hook('if "private" not in name: return give("case", EASY)\n  give("hard_case", HARD)'),
  `ALL = dict(test_one=EASY, test_two=HARD)\n${hook("give(metafunc.fixturenames[-1], ALL[metafunc.function.__name__])")}`,
];

const problemWith = (source: string) => ({
  "tests.yaml": `- { unit: test_open.py, show: true }\n- unit: test_private.py\n- { call: 'echo("a")', show: true }`,
  "submissions/accepted/lab.py": "def echo(text): return text  # SECRET_reference",
  "conftest.py": `"""SECRET_module"""\nimport pytest\nclass Note: "SECRET_class"
EASY = ["shown text"]\nHARD = ["SECRET_case"]\n${source}`,
  "test_open.py": "from lab import echo\ndef test_one(case): assert echo(case) == case",
  "test_private.py": `from lab import echo
class TestMore:\n  def test_two(self, hard_case): assert echo(hard_case) == hard_case`,
});

test.each([
  ...SEPARABLE.map((source) => [source, []]),
  ...INSEPARABLE.map((source) => [source, ["conftest.py"]]),
])("a secret in %j is inseparable in %j", async (source, mixed) => {
  const names = {
    test: "test_open.py",
    shown: "test_one[shown text]",
    secret: "test_private.py",
    helper: "conftest.py",
  };
  expect(await mixedFilesIn(problemWith(source), names)).toEqual(mixed);
});

describe.skipIf(lacks("/usr/lib/python3/dist-packages/pytest"))("in the students' folder", () => {
  test.each(SEPARABLE)("the secret is cut out of %j", (source) =>
    expectCutOrKeptSecret(problemWith(source), true),
  );

  test("an inseparable secret keeps the tests secret", () =>
    expectCutOrKeptSecret(problemWith(INSEPARABLE[0]), false));
});
