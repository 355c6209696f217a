import { existsSync } from "node:fs";

export const lacksIPython = !process.env.CI && !existsSync("/usr/lib/python3/dist-packages/IPython");

/** A text is a code cell. */
export const notebook = (cells, metadata = {}) =>
  JSON.stringify({
    nbformat: 4,
    nbformat_minor: 5,
    metadata,
    cells: cells.map((cell) => ({
      ...{ cell_type: "code", metadata: {}, outputs: [] },
      ...(typeof cell === "string" ? { source: cell } : cell),
    })),
  });
