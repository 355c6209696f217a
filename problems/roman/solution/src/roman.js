const VALUES = {
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
};

export function roman(number) {
  const found = Object.entries(VALUES).find(([, value]) => value <= number);
  return found ? found[0] + roman(number - found[1]) : "";
}
