import fc from "fast-check";
import { expect, it } from "vitest";
import { handInOn } from "../../src/program/starter/hand-in.js";

const filesOf = (texts) =>
  Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(String(text)) }));
const GIVEN = {
  README: "given",
  "data/data.txt": "given",
  "index.js": "top",
  "b/index.js": "stub",
  "d/index.js": "stub",
  "d/page.html": "stub",
  "b/page.html": "given",
  "lib/util.js": "stub",
};
const OWN = ["b/index.js", "d/index.js", "d/page.html", "lib/util.js"];
const STARTER = {
  files: filesOf(GIVEN),
  own: OWN,
  language: "javascript",
  entry: null,
  apart: [],
  emptyFolders: [],
  dependencies: [],
};

function taken(texts) {
  const found = handInOn(STARTER, filesOf(texts), "make check");
  if (found.kind === "none") return "none";
  return Object.fromEntries(
    found.source.files.flatMap(({ path, bytes }) =>
      String(bytes) === "stub" ? [] : [[path, String(bytes)]],
    ),
  );
}

it.each([
  ["one folder of several that are alike", { "b/index.js": 1, "b/page.html": 2 }, { "b/index.js": "1" }],
  [
    "a lone file with a new one beside it",
    { "Util (1).JS": 1, "more.js": 2 },
    { "lib/util.js": "1", "lib/more.js": "2" },
  ],
  ["a second copy", { "util.js": 1, "util (1).js": 2 }, { "lib/util.js": "1" }],
  [
    "a backup in a whole clone",
    { ...GIVEN, "lib/util.js": 1, "old/util.js": 2 },
    { "lib/util.js": "1", "old/util.js": "2" },
  ],
  [
    "what could decide the tests",
    { "lib/util.js": 1, check: "", "jest.config.js": "", "my.test.js": "" },
    { "lib/util.js": "1" },
  ],
  [
    "the starter's other files without their folders",
    { "util.js": 1, "data.txt": "edited", README: "given" },
    { "lib/util.js": "1" },
  ],
  [
    "a fuller backup",
    { "lib/util.js": 1, "old/lib/util.js": 2, "old/d/page.html": "stub" },
    { "lib/util.js": "1", "old/lib/util.js": "2" },
  ],
  ["a stand-in for Python's runner", { "lib/util.js": 1, "unittest.py": "#" }, { "lib/util.js": "1" }],
  [
    "an older version of a script, which does no harm",
    { "lib/util.js": "function f() {", "lib/util_old.js": "function f() {}\nfunction f() {" },
    { "lib/util.js": "function f() {", "lib/util_old.js": "function f() {}\nfunction f() {" },
  ],
  [
    "a folder called build that the code uses",
    { "lib/util.js": 'require("../build/a.js")', "build/a.js": 1, "build/b.js": 2 },
    { "lib/util.js": 'require("../build/a.js")', "build/a.js": "1" },
  ],
  ["only a report", { "report.txt": 1 }, "none"],
  ["a file that fits two places", { "index.js": 1 }, "none"],
])("places %s", (_, handedIn, placed) => {
  expect(taken(handedIn)).toEqual(placed);
});

it.each([
  ["in another folder", { "app/main.py": "from app.models.car import Car", "app/models/car.py": "1" }, []],
  ["higher up", { "app/main.py": "import app.config", "app/config.py": "1" }, []],
  ["with data that was moved", { "app/main.py": "1", "app/data/a.json": "{}" }, []],
  [
    "in a folder of another case",
    { "app/main.py": "import app.BATTLE.config", "app/BATTLE/config.py": "1" },
    ["app/battle/config.py"],
  ],
])("leaves a student's own module where it lies: %s", (_, handedIn, more) => {
  const files = filesOf({ "app/main.py": "", "app/a.json": "{}" });
  const starter = {
    ...STARTER,
    files,
    language: "python",
    own: ["app/main.py", "app/car.py", "app/battle/config.py"],
  };
  const paths = handInOn(starter, filesOf(handedIn)).source.files.map(({ path }) => path);
  expect(paths).toEqual([...Object.keys(handedIn), ...more].sort());
});

it("finds all the work in any part of a clone, under any wrapper", () => {
  const wrapper = fc.array(fc.constantFrom("lab 1", "b", "lib", "src"), { maxLength: 3 });
  const law = fc.property(
    wrapper,
    fc.subarray(OWN, { minLength: 1 }),
    fc.boolean(),
    (names, done, isWhole) => {
      const work = Object.fromEntries(done.map((path) => [path, `work on ${path}`]));
      const clone = Object.entries({ ...(isWhole && GIVEN), ...work });
      expect(
        taken(Object.fromEntries(clone.map(([path, text]) => [[...names, path].join("/"), text]))),
      ).toEqual(work);
    },
  );
  fc.assert(law, { seed: 1, numRuns: 300 });
});
