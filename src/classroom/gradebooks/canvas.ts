import { type Gradebook, gradeOf, toCsv } from "./gradebook.js";

/** Canvas finds each student by ID, and the assignment by its title or by "Title (assignmentId)". */
export function canvasCsv({ title, maxScore, rows }: Gradebook): string {
  return toCsv([
    ["Student", "ID", "Section", title],
    ["Points Possible", null, null, gradeOf(maxScore)],
    ...rows.map(({ id, name, score }) => [name, id, null, gradeOf(score)]),
  ]);
}
