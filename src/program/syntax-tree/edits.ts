/** Puts `text` in place of the characters from `start` up to `end`; without `end`, it removes nothing. */
export interface Edit {
  start: number;
  end?: number;
  text: string;
}

export function replacing(node: { startIndex: number; endIndex: number }, text: string): Edit {
  return { start: node.startIndex, end: node.endIndex, text };
}

/** The source with edits that do not overlap. Those at one place are made in the order given. */
export function withEdits(source: string, edits: readonly Edit[]): string {
  let [result, at] = ["", 0];
  for (const { start, end = start, text } of edits.toSorted((a, b) => a.start - b.start)) {
    result += source.slice(at, start) + text;
    at = Math.max(at, end);
  }
  return result + source.slice(at);
}
