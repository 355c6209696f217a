// The Boxes Game mistakes as functions, so that many seeds can be tried without running a program.

export function boxesSpec(input) {
  const t = input.int("T", 1, 500);
  input.endLine();
  return input.repeat(t, () => {
    const n = input.int("n", 1, 1000);
    input.endLine();
    const row = input.ints("a", n, -1000, 1000);
    input.endLine();
    return row;
  });
}

export function rowsOf(text: Buffer): number[][] {
  const lines = text.toString().split("\n");
  return lines
    .filter((_, i) => i > 0 && i % 2 === 0 && i < lines.length - 1)
    .map((line) => line.split(" ").map(Number));
}

const sum = (row) => row.reduce((a, b) => a + b, 0);

/** The reference DP; `wrap` is applied to every sum and `floor` to every best. */
function dp(row, wrap = (x) => x, floor = Number.NEGATIVE_INFINITY) {
  const best = [...row];
  const sums = [...row];
  for (let length = 2; length <= row.length; length++) {
    for (let l = 0; l + length <= row.length; l++) {
      sums[l] = wrap(sums[l] + row[l + length - 1]);
      best[l] = Math.max(floor, wrap(sums[l] - Math.min(best[l + 1], best[l])));
    }
  }
  return 2 * best[0] - sums[0];
}

function largerEnd(row) {
  let [l, r, lead] = [0, row.length - 1, 0];
  for (let sign = 1; l <= r; sign = -sign) lead += sign * (row[l] >= row[r] ? row[l++] : row[r--]);
  return lead;
}

const oddLead = (row) => sum(row.map((value, i) => (i % 2 === 0 ? value : -value)));
const oddOrEven = (row) => Math.abs(oddLead(row));

function memoised(row, memo) {
  const best = (l, r) => {
    if (l === r) return row[l];
    const key = l * 1000 + r;
    if (!memo.has(key)) memo.set(key, sum(row.slice(l, r + 1)) - Math.min(best(l + 1, r), best(l, r - 1)));
    return memo.get(key);
  };
  return 2 * best(0, row.length - 1) - sum(row);
}

/** The calls that the −1 memo would make, counted without making them: an entry of −1 is never a hit. */
function callsWithMinusOneMemo(row) {
  const [best, sums] = [[...row], [...row]];
  const again = row.map(() => 1);
  let calls = 0;
  for (let length = 2; length <= row.length; length++) {
    for (let l = 0; l + length <= row.length; l++) {
      sums[l] += row[l + length - 1];
      best[l] = sums[l] - Math.min(best[l + 1], best[l]);
      const firstVisit = 1 + again[l] + again[l + 1];
      again[l] = best[l] === -1 ? firstVisit : 1;
      calls = Math.max(calls, firstVisit);
    }
  }
  return calls;
}

const differs = (wrong) => (rows) => rows.some((row) => wrong(row) !== dp(row));

/** Whether each mistake fails on these cases. */
export const MISTAKES = {
  "tables for n ≤ 100": (rows) => rows.some((row) => row.length > 100),
  "T is not read": (rows) => {
    const row = rows.flatMap((each) => [each.length, ...each]).slice(0, rows.length);
    return rows.length > 1 || dp(row) !== dp(rows[0]);
  },
  "both scores are printed": (rows) => rows.length > 0,
  "−1 marks an empty memo": (rows) => rows.some((row) => callsWithMinusOneMemo(row) > 1e12),
  "the larger end": differs(largerEnd),
  "odd or even positions": differs(oddOrEven),
  "odd or even positions, in even rows only": differs((row) =>
    row.length % 2 ? oddLead(row) : oddOrEven(row),
  ),
  "best starts at 0": differs((row) => dp(row, undefined, 0)),
  "the memo is not cleared": (rows) => {
    const memo = new Map();
    return rows.some((row) => memoised(row, memo) !== dp(row));
  },
  "16-bit sums": differs((row) => dp(row, (x) => (x << 16) >> 16)),
  "sums in a loop": (rows) => sum(rows.map(({ length }) => length ** 3 / 6)) > 5e10,
  "a table per case": (rows) => sum(rows.map(({ length }) => 4 * length ** 2)) > 2 * 256 * 2 ** 20,
};
