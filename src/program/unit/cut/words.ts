/** One thing that a name in a teacher's source may mean. */
export type Word = { name: string } & (
  | { kind: "name" | "member" | "quoted" }
  /** A variable of the function that starts at `scope`. */
  | { kind: "local"; scope: number }
  /** The part of its value that is taken, as `x[part]` or `x.part`. Empty if it may be any. */
  | { kind: "item" | "field"; part: string }
  /** Its whole value goes to the variable, function or class named `part`. Empty if it may go anywhere. */
  | { kind: "handed"; part: string }
);

export const named = (name: string): Word => ({ kind: "name", name });

export function namesIn(text: string): string[] {
  return text.match(/[\p{L}\w$]+/gu) ?? [];
}

export function keyOf(word: Word): string {
  return `${word.kind} ${word.name} ${"scope" in word ? word.scope : "part" in word ? word.part : ""}`;
}

export class Words {
  readonly #byKey = new Map<string, Word>();
  constructor(words: Word[] = []) {
    this.add(words);
  }
  add(words: Word[]): void {
    for (const word of words) this.#byKey.set(keyOf(word), word);
  }
  has = (word: Word): boolean => this.#byKey.has(keyOf(word));
  partsOf(name: string, kind: "item" | "handed") {
    return [...this.#byKey.values()].flatMap((word) =>
      word.kind === kind && word.name === name ? word : [],
    );
  }
}
