// The `report` command's flags and output.

import { UsageError } from "../errors.js";
import { FORMATS } from "../report/formats/formats.js";
import { columns, defineCommand } from "./define.js";
import { choiceFlag, jsonFlag, pathArgument, textFlag } from "./flags.js";

export const reportCommand = defineCommand({
  syntax: "report <folder>",
  summary: "Render a stored run again, with no judging",
  positionals: { folder: pathArgument("A run folder that grade wrote") },
  flags: {
    format: { ...choiceFlag("What to render", FORMATS), defaultDescription: "terminal" },
    worksheet: textFlag("Moodle's grading worksheet, or Canvas's gradebook export"),
    "grade-column": textFlag("The worksheet's grade column, where it cannot be told"),
    out: {
      ...textFlag("The file to write; a folder for a class's feedback or gradescope files"),
      defaultDescription: "standard output",
    },
    ...jsonFlag,
  },
  examples: {
    "Show the table again": "report verdict-out/boxes",
    "For a CI service": "report verdict-out/boxes --format junit --out junit.xml",
    "For Moodle": "report verdict-out/lab3 --worksheet moodle.csv --out filled.csv",
  },
  async run(flags) {
    const { renderRun } = await import("../workflows/report.js");
    if (flags.json && flags.format !== undefined && flags.format !== "json") {
      throw new UsageError(
        `--json asks for the report as JSON, and --format for ${flags.format}; give only one`,
      );
    }
    const format =
      flags.format ?? (flags.json ? "json" : flags.worksheet === undefined ? "terminal" : "moodle");
    const pieces = await renderRun({ ...flags, format, columns: columns() });
    return { text: () => pieces };
  },
});
