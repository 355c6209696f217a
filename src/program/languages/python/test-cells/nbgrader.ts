// Reads a teacher's nbgrader notebook, and puts its tests and locked cells into a student's.

import type { Cell } from "../cells.js";
import { fieldsOf, type SavedCell } from "../ipynb.js";
import { lookOf, type TeacherCell, withoutRegions } from "./teacher-cells.js";

type Known = Extract<TeacherCell, { kind: "answer" | "plain" | "locked" | "test" }>;

/** None unless it has a graded cell. */
export function nbgraderCells(cells: SavedCell[], fail: (message: string) => never): TeacherCell[] {
  if (!cells.some(({ metadata }) => fieldsOf(metadata.nbgrader).grade)) return [];
  const names = new Set<string>();
  return cells.flatMap(({ number, type, id, source: whole, metadata }): TeacherCell | TeacherCell[] => {
    const { grade: isGraded, solution, locked, task, grade_id, points } = fieldsOf(metadata.nbgrader);
    const grade = isGraded || solution || locked ? String(grade_id ?? `cell-${number}`) : undefined;
    const name = grade?.replaceAll("\n", " ") ?? "";
    if (grade && names.has(name)) fail(`has two cells with the grade_id "${name}"; rename one`);
    names.add(name);
    const isManual = task || (isGraded && (solution || type !== "code"));
    const manual: TeacherCell[] = isManual
      ? [{ kind: "manual", name: `${name}, which is marked by hand`, source: "" }]
      : [];
    if (type !== "code") return manual;
    if (solution || whole.includes("BEGIN SOLUTION")) {
      if (isGraded && !solution) fail(`has a solution in its test cell "${name}"; move it to an answer cell`);
      return [{ kind: "answer", grade, id, source: "" }, ...manual];
    }
    const known = { grade, id, look: lookOf(whole) };
    if (!isGraded) return { kind: locked ? "locked" : "plain", ...known, source: locked ? whole : "" };
    if (/^\s*#+ *(HASHED )?AUTOTEST\b/m.test(whole))
      fail(`has AUTOTEST lines in "${name}"; name the copy that nbgrader writes to source_with_tests/`);
    const hidden = withoutRegions(whole, "HIDDEN TESTS") !== whole;
    return { kind: "test", ...known, name, points: Number(points ?? 0), hidden, source: whole };
  });
}

/**
 * Each of the teacher's cells replaces the student's copy of it. Of several copies that is the last, as in nbgrader.
 * One that is missing, or a test that was moved above its answer, goes where the cells around it say.
 */
export function withNbgraderCells<Own extends Cell>(own: Own[], cells: TeacherCell[]): (Own | TeacherCell)[] {
  const teachers = cells.filter(isKnown);
  const places = placesOf(teachers, own);
  const added = new Map<number, TeacherCell[]>();
  const replaced = new Set<number>();
  /** The places of the last answer and of the last of any cell. */
  let [answer, previous] = [-1, -1];
  let isAfterLostAnswer = false;
  for (const [at, cell] of teachers.entries()) {
    const found = places.get(cell);
    if (cell.kind === "answer" || cell.kind === "plain") {
      // A copy of an answer, further down, is only a student's scratch work.
      const first = own.findIndex(({ about }) => cell.grade !== undefined && about.grade === cell.grade);
      if (cell.kind === "answer") answer = first < 0 ? (found ?? answer) : first;
      previous = found ?? previous;
      isAfterLostAnswer = found === undefined && (isAfterLostAnswer || cell.kind === "answer");
      continue;
    }
    if (found !== undefined) replaced.add(found);
    const next = teachers
      .slice(at + 1)
      .flatMap((later) => places.get(later) ?? [])
      .find((place) => place > previous);
    // A test waits for any cells that the student added to an answer. Their set-up must not.
    const isLate = cell.kind === "test" || isAfterLostAnswer;
    const place = found ?? (isLate ? (next ?? own.length) - 1 : previous);
    previous = cell.kind === "test" ? Math.max(place, answer) : place;
    isAfterLostAnswer = false;
    added.set(previous, [...(added.get(previous) ?? []), cell]);
  }
  return [
    ...(added.get(-1) ?? []),
    ...own.flatMap((cell, at) => [...(replaced.has(at) ? [] : [cell]), ...(added.get(at) ?? [])]),
    ...cells.filter(({ kind }) => kind === "manual"),
  ];
}

/** The tests whose place is a guess: the student's copy lacks them, and has cells there that may answer a later question. */
export function testsWithNoPlace(own: Cell[], cells: TeacherCell[]): string[] {
  const teachers = cells.filter(isKnown);
  const places = placesOf(teachers, own);
  const placesIn = (some: Known[]): number[] => some.flatMap((cell) => places.get(cell) ?? []);
  return teachers.flatMap((cell, at) => {
    const later = teachers.slice(at + 1);
    if (cell.kind !== "test" || places.has(cell) || !later.some(({ kind }) => kind === "answer")) return [];
    const previous = placesIn(teachers.slice(0, at)).at(-1) ?? -1;
    const next = placesIn(later).find((place) => place > previous) ?? own.length;
    return next - previous > 1 ? cell.name : [];
  });
}

function isKnown(cell: TeacherCell): cell is Known {
  return /^(answer|plain|locked|test)$/.test(cell.kind);
}

/** Where the student has each cell. Metadata is lost when cells are pasted into another notebook. */
function placesOf(teachers: Known[], own: Cell[]): Map<Known, number> {
  const places = new Map<Known, number>();
  for (const cell of teachers) {
    const at = own.findLastIndex(({ about }) => cell.grade !== undefined && about.grade === cell.grade);
    if (at >= 0) places.set(cell, at);
  }
  const marks = own.map(({ about, source }) => ({ id: about.id, look: lookOf(source) }));
  for (const key of ["look", "id"] as const) {
    const taken = new Set(places.values());
    for (const cell of teachers.filter((each) => each[key] !== undefined && !places.has(each))) {
      const at = marks.findIndex((mark, at) => mark[key] === cell[key] && !taken.has(at));
      if (at >= 0) places.set(cell, at);
      taken.add(at);
    }
  }
  return places;
}
