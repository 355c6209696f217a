/** One exercise of an assignment. */
export interface Part {
  name: string;
  points: number;
  /** Globs for the files of a hand-in that belong to it. */
  files: string[] | null;
  /** The teacher gives its points by hand. */
  manual: boolean;
}

export function manualNames(parts: Part[]): string[] {
  return parts.flatMap((part) => (part.manual ? part.name : []));
}
