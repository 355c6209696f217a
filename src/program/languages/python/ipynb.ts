// Reads the JSON of a Jupyter notebook.

import { type SourceFile, textOf } from "../../source.js";
import type { Cell } from "./cells.js";

type Json = Record<string, unknown>;

export interface SavedCell extends Pick<Cell, "number" | "source"> {
  type: string;
  id: string | undefined;
  metadata: Json;
  /** What it printed and gave when it was last run. */
  output: string;
}

/** What a cell's heading says of it, for finding the teacher's cells among the student's. */
export type About = {
  id?: string;
  /** nbgrader's name for it. */
  grade?: string;
  /** otter's questions that are checked after it. */
  checks?: unknown;
  /** otter does not run it. */
  ignored?: true;
};

/** Null for a notebook in another language. It throws if the file is no notebook. */
export function readNotebook(file: SourceFile): { cells: SavedCell[]; metadata: Json } | null {
  const { cells, worksheets, metadata } = JSON.parse(textOf(file));
  if (!/^python/i.test(metadata?.kernelspec?.language ?? "python")) return null;
  // Before version 4 of the format, cells were in worksheets, and their source was called input.
  const saved: Json[] = cells ?? worksheets[0].cells;
  const read = ({ cell_type, id, source, input, metadata, outputs }: Json, at: number): SavedCell => ({
    number: at + 1,
    type: String(cell_type),
    // A tool that strips notebooks numbers the cells anew, so a short id says nothing.
    id: typeof id === "string" && id.length >= 8 ? id : undefined,
    // IPython drops leading empty lines, which would shift the others' numbers.
    source: joined(source ?? input)
      .replace(/^\s*\n/, "")
      .trimEnd(),
    metadata: fieldsOf(metadata),
    output: [outputs ?? []]
      .flat()
      .map((output) => joined(fieldsOf(output).text) + joined(fieldsOf(fieldsOf(output).data)["text/plain"]))
      .join(""),
  });
  return { cells: saved.map(read), metadata: fieldsOf(metadata) };
}

/** The cells that run. nbgrader turns an answer back into code, if the student has changed its type. */
export function codeCellsOf(cells: SavedCell[]): Cell[] {
  return cells.flatMap(({ number, type, id, source, metadata }) => {
    const [nbgrader, otter] = [fieldsOf(metadata.nbgrader), fieldsOf(metadata.otter)];
    if (type !== "code" && !(nbgrader.solution && nbgrader.cell_type === "code")) return [];
    const grade = typeof nbgrader.grade_id === "string" ? nbgrader.grade_id : undefined;
    const isIgnored = otter.ignore || [metadata.tags].flat().includes("otter_ignore");
    const about: About = { grade, id: grade ? undefined : id, checks: otter.tests };
    return { number, source, about: isIgnored ? { ...about, ignored: true } : about };
  });
}

export function fieldsOf(json: unknown): Json {
  return Object(json);
}

function joined(lines: unknown): string {
  return [lines ?? ""].flat().join("").replace(/\r\n?/g, "\n");
}
