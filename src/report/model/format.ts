// How points, times and memory are written in every report.
import { rounded } from "../../score.js";

export const NONE = "-";

export function points(value: number | null): string {
  return value === null ? NONE : String(rounded(value, "shown"));
}

/** "7.5 of 10". */
export function share(earned: number, max: number): string {
  return `${points(earned)} of ${points(max)}`;
}

/** "0 → 7.5". */
export function move({ before, after }: { before: number | null; after: number | null }): string {
  return [before, after].map((score) => (score === null ? "no score" : points(score))).join(" → ");
}

export function change(by: number): string {
  return `${by > 0 ? "+" : ""}${points(by)}`;
}

export function time(ms: number | null): string {
  if (ms === null) return NONE;
  if (ms < 1) return "<1 ms";
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`;
}

export function limit(ms: number): string {
  return `${Number((ms / 1000).toFixed(3))} s`;
}

export function memory(kiB: number | null): string {
  if (kiB === null) return NONE;
  const miB = kiB / 1024;
  return `${miB.toFixed(miB < 9.95 ? 1 : 0)} MiB`;
}

export function percent(part: number): string {
  return `${Math.round(part * 100)}%`;
}
