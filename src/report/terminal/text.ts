// Tables, wrapping and colours for the terminal.
import chalk, { type ColorName } from "chalk";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { VERDICT_NAMES, type Verdict } from "../../verdict.js";

export { safeText } from "../safe-text.js";

// chalk knows FORCE_COLOR and pipes, but not NO_COLOR.
if (process.env.NO_COLOR) chalk.level = 0;

export interface Column {
  title?: string;
  align?: "right";
  /** The width that it may be cut down to when the table does not fit. Without it, it is never cut. */
  minWidth?: number;
}

const GAP = "  ";

const COLOURS: Record<Verdict, ColorName> = {
  AC: "green",
  WA: "red",
  TLE: "yellow",
  MLE: "yellow",
  OLE: "yellow",
  RTE: "magenta",
  CE: "blue",
  JE: "cyan",
};

/**
 * Cells are single lines, already made safe, and may be coloured. Text too long for the last column goes on
 * below; in other columns it is cut.
 */
export function renderTable(columns: Column[], rows: string[][], width: number): string {
  const [header, ...lines] = aligned(columns, [columns.map(({ title = "" }) => title), ...rows], width);
  return [chalk.dim(header), ...lines].join("\n");
}

/** A table's rows, with no header. */
export function aligned(columns: Column[], rows: string[][], width = Infinity): string[] {
  const widths = fitWidths(columns, rows, width);
  const last = columns.length - 1;
  const indent = widths.slice(0, last).reduce((sum, cellWidth) => sum + cellWidth + GAP.length, 0);
  return rows.map((cells) =>
    columns
      .map(({ align }, i) => {
        const [cell = "", cellWidth = 0] = [cells[i], widths[i]];
        if (i < last || align) return padTo(cutTo(cell, cellWidth), cellWidth, align);
        return wrapTo(cell, cellWidth).replaceAll("\n", `\n${" ".repeat(indent)}`);
      })
      .join(GAP)
      .trimEnd(),
  );
}

export function colourVerdict(verdict: Verdict, text: string = verdict): string {
  return chalk.bold[COLOURS[verdict]](text);
}

/** "Wrong answer (WA)". */
export function verdictTitle(verdict: Verdict): string {
  return colourVerdict(verdict, `${VERDICT_NAMES[verdict]} (${verdict})`);
}

/** The lines under their title; nothing if there are none. */
export function titled(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [[title, ...lines].join("\n")];
}

/** Breaks text at spaces so that it fits `width` columns, each line starting with `indent`. */
export function wrapTo(text: string, width: number, indent = ""): string {
  const room = Math.max(2, width - indent.length);
  const wrapped = stringWidth(text) <= room ? text : wrapAnsi(text, room, { hard: true });
  return indent + wrapped.replaceAll("\n", `\n${indent}`);
}

export function cutTo(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const lines = wrapAnsi(text, Math.max(2, width - 1), { hard: true, wordWrap: false, trim: false });
  return `${lines.split("\n", 1)[0]}…`;
}

function padTo(text: string, width: number, align?: "right"): string {
  const padding = " ".repeat(Math.max(0, width - stringWidth(text)));
  return align ? padding + text : text + padding;
}

function fitWidths(columns: Column[], rows: string[][], width: number): number[] {
  const fitted = columns.map(({ minWidth = Infinity }, i) => ({
    minWidth,
    width: rows.reduce((widest, row) => Math.max(widest, stringWidth(row[i] ?? "")), 0),
  }));
  let excess = fitted.reduce((sum, column) => sum + column.width + GAP.length, -GAP.length) - width;
  for (; excess > 0; excess--) {
    const [widest] = fitted
      .filter((column) => column.width > column.minWidth)
      .sort((a, b) => b.width - a.width);
    if (!widest) break;
    widest.width--;
  }
  return fitted.map((column) => column.width);
}
