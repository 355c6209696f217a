// Runs the tests of a teacher's otter or nbgrader notebook in one pass of a student's.

import { posix } from "node:path";
import { firstFew } from "../../../../text.js";
import { assetFile } from "../../../assets.js";
import { fileOf, type SourceFile, textOf } from "../../../source.js";
import type { UnitFramework } from "../../../unit/unit-file.js";
import { HARNESS, start } from "../calls.js";
import { cellsIn, isListing } from "../cells.js";
import { ipython } from "../ipython.js";
import { testsWithNoPlace, withNbgraderCells } from "./nbgrader.js";
import { withOtterCells } from "./otter.js";
import { lookOf, type TeacherCell, teacherCellsIn, withOnly } from "./teacher-cells.js";

export const testCells: UnitFramework = {
  ...{ name: ipython.name, install: ipython.install, packages: ipython.packages, find: ipython.find },
  // A notebook is known by its name.
  isUsedBy: () => false,
  settings: /(^|\/)otter(\.py$|\/)/,
  startMs: 3000,
  resumes: true,
  withOnly,
  guessesOn(test, student) {
    const cells = teacherCellsIn(textOf(test));
    const notebook = copyAmong(student, test.path, cells);
    const names = notebook ? testsWithNoPlace(cellsIn(textOf(notebook)), cells) : [];
    const guess = `Its notebook lacks the test cell ${firstFew(names)}, so we guessed where it belongs.`;
    return names.length > 0 ? [guess] : [];
  },
  withHarness({ test, teacher, student }) {
    const cells = teacherCellsIn(textOf(teacher.filter(({ path }) => path === test)));
    const modules = student.filter(({ path }) => path.endsWith(".py"));
    const notebook = copyAmong(student, test, cells);
    const merge = cells.some(({ kind }) => kind === "question") ? withOtterCells : withNbgraderCells;
    const pass = {
      test,
      notebook: notebook?.path ?? null,
      modules: modules.map(({ path }) => path),
      seeding: cells[0]?.source ?? "",
      steps: merge(notebook ? cellsIn(textOf(notebook)) : [], cells),
    };
    const harness = [
      { ...assetFile("unit/verdict_cells.py", "\nmain()\n"), path: HARNESS },
      fileOf("verdict_cells.json", JSON.stringify(pass)),
      ...["unit/verdict_otter.py", "unit/verdict_guard.py"].map((path) => assetFile(path)),
      ...["loading", "equality"].map((name) => assetFile(`calls/python/verdict_${name}.py`)),
    ];
    return { files: [...student, ...harness], start };
  },
};

function copyAmong(student: SourceFile[], test: string, cells: TeacherCell[]): SourceFile | undefined {
  const modules = student.filter(({ path }) => path.endsWith(".py"));
  return modules.sort((a, b) => fitOf(b, test, cells) - fitOf(a, test, cells))[0];
}

/** The student's copy is a notebook; of several with the teacher's cells, the one of that name, or with most. */
function fitOf(file: SourceFile, test: string, cells: TeacherCell[]): number {
  const nameOf = (path: string): string => posix.parse(path).name.toLowerCase();
  const marks = new Set(cellsIn(textOf(file)).flatMap(({ about, source }) => [about.grade, lookOf(source)]));
  const isShared = (cell: TeacherCell): boolean =>
    ("grade" in cell && marks.has(cell.grade ?? "")) ||
    ("look" in cell && marks.has(cell.look ?? "")) ||
    (cell.kind === "question" && textOf(file).includes(`.check("${cell.name}")`));
  const share = cells.filter(isShared).length / (cells.length + 1);
  return (
    Number(isListing(file)) * 4 + Number(share > 0) * 2 + Number(nameOf(file.path) === nameOf(test)) + share
  );
}
