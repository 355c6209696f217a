export type Progress =
  /** Replaces the step before it. */
  | { kind: "step"; stage: string; done?: number; total?: number; detail?: string }
  /** Something that the user should still see once the step is over. */
  | { kind: "note"; message: string };

export type OnProgress = (progress: Progress) => void;
