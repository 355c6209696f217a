// The result of `doctor`, as text for the terminal.
import chalk from "chalk";
import type { Isolation } from "../../sandbox/run.js";
import { renderTable, safeText, wrapTo } from "./text.js";

export interface DoctorResult {
  schemaVersion: 1;
  /** Nothing that is installed is broken. A missing language or mechanism is no fault. */
  ok: boolean;
  isolation: Isolation["level"];
  sandbox: Omit<Isolation, "level"> & { guards: { guard: string; holds: boolean }[] };
  languages: LanguageHealth[];
  /** For unit tests. */
  frameworks?: FrameworkHealth[];
}

export interface FrameworkHealth {
  language: string;
  name: string;
  status: "found" | "missing";
  advice: string | null;
}

export interface LanguageHealth extends Omit<FrameworkHealth, "status"> {
  status: "works" | "found" | "missing" | "broken";
  version: string | null;
  path: string | null;
}

const COLOURS = { works: "green", found: "green", missing: "yellow", broken: "red" } as const;

const LEVELS = {
  full: "submissions are kept from your files, the network and each other",
  limits: "time and memory are limited, but submissions can reach your files",
  none: "only the time on the clock is limited",
} as const;

export function renderDoctor(result: DoctorResult, columns: number): string {
  const { ok, isolation, sandbox, languages, frameworks = [] } = result;
  const table = (title: string, rows: (FrameworkHealth | LanguageHealth)[]): string => {
    const cells = rows.map((row) => {
      const details = row.advice ?? ("version" in row ? row.version : null) ?? "";
      return [row.name, chalk[COLOURS[row.status]](row.status), safeText(details)];
    });
    return renderTable([{ title }, { title: "Status" }, { title: "Details", minWidth: 20 }], cells, columns);
  };
  const guardTable = renderTable(
    [{ title: "Holds" }, { title: "Guard", minWidth: 20 }],
    sandbox.guards.map(({ guard, holds }) => [holds ? chalk.green("yes") : chalk.red("no"), guard]),
    columns,
  );
  const by = sandbox.mechanism ? `, by ${sandbox.mechanism}` : "";
  const paragraph = (text: string): string => wrapTo(safeText(text), columns);
  return [
    table("Language", languages),
    frameworks.length > 0 && table("Tests, notebooks", frameworks),
    paragraph(`Isolation is "${isolation}"${by}: ${LEVELS[isolation]}.`),
    sandbox.guards.length > 0 && guardTable,
    sandbox.lacks.length > 0 && paragraph(`Lacking here: ${sandbox.lacks.join("; ")}.`),
    sandbox.advice && paragraph(sandbox.advice),
    !ok && chalk.red("Something above is broken. Fix it before you grade."),
  ]
    .filter(Boolean)
    .join("\n\n");
}
