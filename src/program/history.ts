/** What a program's runs so far have shown, which decides how its next is made. judge/reruns/ has the rules. */
export class History {
  /** Its input is typed, and then either ends or is followed by a few Enters. */
  typed?: "end" | "enters";
  /** Only a process of its own gives its true results. */
  needsOwnProcess = false;
  /** It has answered differently on one input, so reruns prove nothing about it. */
  isUnsteady = false;
  /** How many of its failures were run again only to find that out. */
  rechecks = 0;
  /** Failures that typing did not change. A search meets the same one hundreds of times. */
  readonly unchangedByTyping = new Set<string>();
  /** How many of its tries since its last warm result have not given one. */
  warmMisses = 0;
}
