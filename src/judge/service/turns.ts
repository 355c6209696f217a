// Decides which submission is judged next, so that no owner can keep another waiting for long.

interface Turn {
  owner: unknown;
  begin(): void;
  /** The owners of the submissions that ended while this one ran. */
  delayedBy: Set<unknown>;
}

/**
 * Owners take turns. A free core goes to anyone. As many submissions again run beside those, so that a core never waits
 * for Node; but an owner gets such a place only if none of theirs has held up a running submission yet.
 */
export class Turns {
  /** By owner, with the one whose turn is next first. */
  readonly #waiting = new Map<unknown, Set<Turn>>();
  readonly #running = new Set<Turn>();

  constructor(private readonly cores: number) {}

  /** How many cores each running submission may use now. */
  coresEach(): number {
    return Math.max(1, Math.floor(this.cores / this.#running.size));
  }

  /** Does the work in its owner's turn. If `signal` aborts, it rejects and gives up the turn at once. */
  async take<T>(owner: unknown, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const turn: Turn = { owner, begin() {}, delayedBy: new Set() };
    try {
      return await new Promise<T>((resolve, reject) => {
        turn.begin = () => void Promise.resolve().then(work).then(resolve, reject);
        signal.addEventListener("abort", () => {
          this.#leaveLine(turn);
          reject(signal.reason);
        });
        this.#waiting.set(owner, (this.#waiting.get(owner) ?? new Set()).add(turn));
        this.#beginNext();
      });
    } finally {
      if (this.#running.delete(turn)) {
        for (const { delayedBy } of this.#running) delayedBy.add(owner);
        this.#beginNext();
      }
    }
  }

  #beginNext(): void {
    // The loop comes again to an owner who goes to the back.
    for (const [owner, line] of this.#waiting) {
      if (this.#running.size >= 2 * this.cores) return;
      const [turn] = line;
      const hasHadTurn = [...this.#running].some(
        (other) => other.owner === owner || other.delayedBy.has(owner),
      );
      if (!turn || (hasHadTurn && this.#running.size >= this.cores)) continue;
      this.#leaveLine(turn);
      if (this.#waiting.delete(owner)) this.#waiting.set(owner, line);
      this.#running.add(turn);
      turn.begin();
    }
  }

  #leaveLine(turn: Turn): void {
    const line = this.#waiting.get(turn.owner);
    if (line?.delete(turn) && line.size === 0) this.#waiting.delete(turn.owner);
  }
}
