// Mistake: it prints both players' scores, not their difference.
import { readFileSync } from "node:fs";

function lead(boxes: number[]): number {
  const row: number[] = [];
  for (let box of boxes) {
    while (row.length >= 2 && row[row.length - 1] >= Math.max(row[row.length - 2], box)) {
      const [left, peak] = row.splice(-2);
      box += left - peak;
    }
    row.push(box);
  }
  return row.sort((a, b) => b - a).reduce((sum, box, turn) => (turn % 2 === 0 ? sum + box : sum - box), 0);
}

const lines = readFileSync(0, "utf8").split("\n");
for (let game = 1; game <= Number(lines[0]); game++) {
  const boxes = lines[2 * game].split(" ").map(Number);
  const total = boxes.reduce((sum, box) => sum + box);
  console.log(`${(total + lead(boxes)) / 2} ${(total - lead(boxes)) / 2}`);
}
