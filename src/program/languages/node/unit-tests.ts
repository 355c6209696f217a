// Runs node:test tests with a submission.

import { join, posix } from "node:path";
import { assetFile } from "../../assets.js";
import type { UnitFramework } from "../../language.js";
import { captured } from "../../lexer.js";
import { fileOf } from "../../source.js";

const HARNESS = "verdict-unit.cjs";

export const nodeTest: UnitFramework = {
  name: "node:test",
  install: "Node.js 20.16 or later",
  packages: {},
  isUsedBy: (text) => /["']node:test["']/.test(text),
  settings: /(^|\/)package\.json$/,
  startMs: 500,
  find: () => [],
  mayImport: (text) =>
    captured(text, /\b(?:require|import)\(\s*["'](\.\.?\/[^"'\n]+)["']/g).map((path) =>
      posix.extname(path) ? path : `${path}.js`,
    ),
  withHarness: ({ test, student, teacher }, language) => ({
    files: [
      ...student,
      assetFile(
        `unit/${HARNESS}`,
        `main(process.argv[2], ${JSON.stringify(student.map(({ path }) => path))});\n`,
      ),
      assetFile("unit/verdict-guard.cjs"),
      assetFile("calls/node/verdict-library.cjs"),
      // Node must not obey one above the working folder.
      ...(teacher.some(({ path }) => path === "package.json") ? [] : [fileOf("package.json", "{}")]),
    ],
    launch(built, shared) {
      const flags = [...built.flags, `--test-reporter=${join(built.folder, HARNESS)}`];
      const launch = language.launch({ ...built, flags, entry: HARNESS }, shared);
      if (typeof launch === "string") return launch;
      return (limits) => ({ ...launch(limits), argv: [...launch(limits).argv, test] });
    },
  }),
};
