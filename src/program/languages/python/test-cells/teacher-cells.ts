// What is kept of a teacher's otter or nbgrader notebook: a listing of its tests, and of no solution.

import { z } from "zod";
import { hashData } from "../../../../store/data.js";
import { cellsIn, listingOf } from "../cells.js";

/** How the student's copy of a cell is known: by nbgrader's name, by Jupyter's id, or by `lookOf` its source. */
const known = { grade: z.string().optional(), id: z.string().optional(), look: z.string().optional() };
const points = z.number().min(0);
const ABOUT = z.discriminatedUnion("kind", [
  /** The notebook's name as a module's file. Its source runs before each cell. */
  z.object({ kind: z.literal("notebook"), name: z.string() }),
  /** nbgrader's. Students write an answer, and may change a plain cell. Only the others have their source. */
  z.object({ kind: z.enum(["answer", "plain", "locked"]), ...known }),
  z.object({ kind: z.literal("test"), ...known, name: z.string(), points, hidden: z.boolean() }),
  z.object({ kind: z.literal("manual"), name: z.string() }),
  /** otter's. Its source is a test file, or else its cases follow. If it is `whole`, they are one test. */
  z.object({
    kind: z.literal("question"),
    name: z.string(),
    points: z.union([points, z.array(points.nullable()), z.object({ each: points })]).nullish(),
    whole: z.boolean().nullish(),
  }),
  /** A doctest, a function, or a master notebook's cell with the `output` that it should give. */
  z.object({
    kind: z.literal("case"),
    question: z.string(),
    name: z.string(),
    form: z.enum(["doctest", "function", "cell"]),
    output: z.string().optional(),
    points: points.nullish(),
    hidden: z.boolean(),
    failure: z.string().nullish(),
    look: z.string().optional(),
  }),
]);

export type TeacherCell = z.infer<typeof ABOUT> & { source: string };

/** It throws a ZodError where the teacher's points or names are not of the right kind. */
export function listingOfTests(cells: { kind: TeacherCell["kind"]; source: string }[]): string {
  return listingOf(
    cells.map((cell, at) => ({ number: at + 1, source: cell.source, about: ABOUT.parse(cell) })),
  );
}

export function teacherCellsIn(listing: string): TeacherCell[] {
  return cellsIn(listing).map(({ about, source }) => ({ ...ABOUT.parse(about), source }));
}

/** The listing with only these tests. An nbgrader test with a hidden part leaves the part that students have. */
export function withOnly(listing: string, ids: readonly string[]): string {
  const cells = teacherCellsIn(listing).flatMap((cell): TeacherCell | [] => {
    if (cell.kind === "question")
      return ids.some((id) => id.replace(/ - \d+$/, "") === cell.name || id === cell.name) ? cell : [];
    if (cell.kind === "case") return ids.includes(cell.name) || ids.includes(cell.question) ? cell : [];
    const source = withoutRegions(cell.source, "HIDDEN TESTS");
    return cell.kind === "test" && !ids.includes(cell.name)
      ? { ...cell, kind: "locked", source }
      : { ...cell, source };
  });
  return listingOfTests(cells);
}

/** Without the lines from "BEGIN name" to "END name". One that is never ended goes on to the cell's end. */
export function withoutRegions(source: string, name: string): string {
  let isInside = false;
  const isKept = (line: string): boolean => {
    const wasInside = isInside || line.includes(`BEGIN ${name}`);
    isInside = wasInside && !line.includes(`END ${name}`);
    return !wasInside;
  };
  return source.split("\n").filter(isKept).join("\n");
}

/** The same for a cell as the teacher has it and as students were given it. Undefined for an empty one. */
export function lookOf(source: string): string | undefined {
  const given = withoutRegions(source, "HIDDEN TESTS").replace(/\s+/g, "");
  return given === "" ? undefined : hashData(Buffer.from(given)).slice(0, 16);
}
