/** A whole number from 1 to 3999 in Roman numerals, as "XIV" for 14. */
export function roman(number) {
  throw new Error(`roman(${number}) is not written yet`);
}
