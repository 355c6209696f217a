const FIRST_ROUND = 32;
const LONGEST_ROUND = 1024;
const SMALL_SHARE = 0.6;
const CHEAP_SCALE = 0.3;
const EARLY_LARGEST = 32;
const EARLY_STEP = 24;
const LATE_STEP = 192;

/**
 * How large the input of this turn is, from 0 to 1. Each round starts tiny and ends on the largest, with the
 * fewer inputs the larger they are. The first is short, so that even slow programs get to its end.
 */
export function scaleAt(turn: number): number {
  let length = FIRST_ROUND;
  let place = turn;
  for (; length < LONGEST_ROUND && place >= length; length = Math.min(4 * length, LONGEST_ROUND))
    place -= length;
  const left = length - (place % length);
  // Rounded, since the last bit of a logarithm may differ between machines.
  return Math.round((1 - Math.log(left) / Math.log(length)) * 1000) / 1000;
}

/** Whether no earlier turn had so large a scale. */
export function isFirstRound(turn: number): boolean {
  return turn < FIRST_ROUND;
}

/** A few dozen values cost no more to run than three. Where an input is only numbers, all are cheap. */
export function hardScaleAt(turn: number, isCheap: boolean): number {
  const swept = isFirstRound(turn) ? 0 : ((turn % 61) / 60) * (isCheap ? 1 : CHEAP_SCALE);
  return Math.max(swept, scaleAt(turn) * SMALL_SHARE);
}

/** Which of the largest hard inputs is due at this turn, if any. They are costly, so after the first few they are rare. */
export function largestTurnAt(turn: number): number | null {
  const early = (turn - FIRST_ROUND) / EARLY_STEP;
  const due =
    early < EARLY_LARGEST ? early : EARLY_LARGEST + ((early - EARLY_LARGEST) * EARLY_STEP) / LATE_STEP;
  return Number.isInteger(due) && due >= 0 ? due : null;
}
