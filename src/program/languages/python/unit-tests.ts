// Runs unittest and pytest tests with a submission.

import { posix } from "node:path";
import { assetFile } from "../../assets.js";
import { captured } from "../../lexer.js";
import { textOf } from "../../source.js";
import type { UnitFramework } from "../../unit/unit-file.js";
import { HARNESS, start } from "./calls.js";
import { mayImport } from "./imports.js";
import { findPackage, SYSTEM_PACKAGES } from "./ipython.js";
import { testCells } from "./test-cells/framework.js";

const shared = {
  settings:
    /(^|\/)(conftest\.py|\.?pytest\.ini|pyproject\.toml|tox\.ini|setup\.cfg)$|(^|\/)(_?pytest|unittest|gradescope_utils)(\.py$|\/)/,
  // A hook, a fixture that every test gets or a top-level call may matter to a hand-in, though not to the reference.
  onlyDefines: (path, text) =>
    path.endsWith("conftest.py") && !/autouse|^(def )?pytest_(?!generate_tests)|^\w+[.([]/m.test(text),
  mayImport,
  mayRunInOwnFolder: true,
  testedIn(reference, tests) {
    const words = new Set(tests.match(/\w+/g));
    const defined = /^(?:(?:async +)?def +|class +|(?=\w+ *=))(\w+)/gm;
    return captured(textOf(reference), defined).filter((name) => words.has(name));
  },
} satisfies Partial<UnitFramework>;

const unittest: UnitFramework = {
  ...shared,
  name: "unittest",
  install: "Python 3",
  packages: {},
  isUsedBy: (text) =>
    /\bTestCase\b/.test(text) &&
    !/^[ \t]*(import|from)[ \t]+pytest\b|^(async )?def (test|pytest_)|^class Test\w*(\((object)?\))?:/m.test(
      text,
    ),
  startMs: 500,
  idsAreNames: true,
  find: () => [],
  withHarness: harnessFor("unittest"),
};

const pytest: UnitFramework = {
  ...shared,
  name: "pytest",
  install: "it (apt install python3-pytest, or pip install pytest)",
  packages: { [`${SYSTEM_PACKAGES}/pytest`]: "python3-pytest" },
  isUsedBy: () => true,
  startMs: 3000,
  find: (toolchain) => findPackage("pytest", toolchain),
  withHarness: harnessFor("pytest"),
};

export const pythonFrameworks = [testCells, unittest, pytest];

function harnessFor(runner: string): UnitFramework["withHarness"] {
  return ({ test, student, starter, installed, tested, isNumbered, runsInOwnFolder }) => {
    const modules = student.flatMap(({ path }) => (path.endsWith(".py") ? path : []));
    const folder = runsInOwnFolder ? posix.dirname(test) : ".";
    const links = starter?.dependencies.map(({ path, onDisk }) => [path, onDisk]) ?? [];
    const given = [runner, test, folder, links, modules, installed, tested, isNumbered ? 1 : 0];
    const ending = `\nmain(*${JSON.stringify(given)})\n`;
    const harness = [
      // The build starts a program from this name.
      { ...assetFile("unit/verdict_unit.py", ending), path: HARNESS },
      assetFile("unit/verdict_gradescope.py"),
      assetFile("unit/verdict_guard.py"),
      assetFile("calls/python/verdict_loading.py"),
      assetFile("calls/python/verdict_equality.py"),
    ];
    return { files: [...student, ...harness], start };
  };
}
