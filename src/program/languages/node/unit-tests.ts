// Runs node:test tests with a submission.

import { join, posix } from "node:path";
import { assetFile } from "../../assets.js";
import { captured } from "../../lexer.js";
import { fileOf } from "../../source.js";
import type { UnitFramework } from "../../unit/unit-file.js";

const HARNESS = "verdict-unit.cjs";

export const nodeTest: UnitFramework = {
  name: "node:test",
  install: "Node.js 20.16 or later",
  packages: {},
  isUsedBy: (text) => /["']node:test["']/.test(text),
  settings: /(^|\/)package\.json$/,
  startMs: 500,
  idsAreNames: true,
  find: () => [],
  mayImport: (text) =>
    captured(text, /\b(?:require|import)\(\s*["'](\.\.?\/[^"'\n]+)["']/g).map((path) =>
      posix.extname(path) ? path : `${path}.js`,
    ),
  withHarness({ test, student, teacher, starter, isNumbered = false }) {
    const links = starter?.dependencies.map(({ path, onDisk }) => [path, onDisk]) ?? [];
    const given = [student.map(({ path }) => path), links, isNumbered];
    const hasSettings = [...teacher, ...(starter?.others ?? [])].some(({ path }) => path === "package.json");
    return {
      files: [
        ...student,
        assetFile(`unit/${HARNESS}`, `main(process.argv[2], ...${JSON.stringify(given)});\n`),
        assetFile("unit/verdict-guard.cjs"),
        assetFile("calls/node/verdict-library.cjs"),
        // Node must not obey one above the working folder.
        ...(hasSettings ? [] : [fileOf("package.json", "{}")]),
      ],
      start: (folder) => [`--test-reporter=${join(folder, HARNESS)}`, join(folder, HARNESS), test],
    };
  },
};
