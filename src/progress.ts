// The events by which a workflow reports its progress.
export type Progress =
  /** Replaces the step before it. */
  | { kind: "step"; stage: string; done?: number; total?: number; detail?: string }
  /** Something that the user should still see once the step is over. */
  | { kind: "note"; message: string };

export type OnProgress = (progress: Progress) => void;

/** Puts the part's name in front of each step and note. */
export function inPart(part: string | undefined, onProgress: OnProgress): OnProgress {
  if (part === undefined) return onProgress;
  return (progress) =>
    onProgress(
      progress.kind === "note"
        ? { ...progress, message: `${part}: ${progress.message}` }
        : { ...progress, stage: `${part}: ${progress.stage}` },
    );
}

/** Passes each event on, and keeps the notes as a result's warnings. */
export function keepingNotes(listener?: OnProgress): { warnings: string[]; onProgress: OnProgress } {
  const warnings: string[] = [];
  const onProgress: OnProgress = (progress) => {
    if (progress.kind === "note") warnings.push(progress.message);
    listener?.(progress);
  };
  return { warnings, onProgress };
}
