// Mistake: taking the larger end may uncover a much larger box for the other player.
import { readFileSync } from "node:fs";

const lines = readFileSync(0, "utf8").split("\n");
for (let game = 1; game <= Number(lines[0]); game++) {
  const boxes = lines[2 * game].split(" ").map(Number);
  let lead = 0;
  for (let sign = 1; boxes.length > 0; sign = -sign) {
    lead += sign * (boxes[0] >= boxes.at(-1) ? boxes.shift() : boxes.pop());
  }
  console.log(String(lead));
}
