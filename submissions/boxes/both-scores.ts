// Mistake: it prints both players' scores, not their difference.
import { readFileSync } from "node:fs";

function scores(boxes: number[]): [number, number] {
  const before = [0];
  for (const [i, box] of boxes.entries()) before.push(before[i] + box);
  const best = Int32Array.from(boxes);
  for (let length = 2; length <= boxes.length; length++) {
    for (let l = 0; l + length <= boxes.length; l++) {
      best[l] = before[l + length] - before[l] - Math.min(best[l], best[l + 1]);
    }
  }
  return [best[0], before[boxes.length] - best[0]];
}

const lines = readFileSync(0, "utf8").split("\n");
for (let game = 1; game <= Number(lines[0]); game++) {
  console.log(scores(lines[2 * game].split(" ").map(Number)).join(" "));
}
