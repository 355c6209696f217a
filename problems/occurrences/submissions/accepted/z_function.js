// z[i] is how far the joined string, from i, agrees with its own start.
const [text, word] = require("node:fs").readFileSync(0, "utf8").split("\n");
const joined = `${word}#${text}`;
const z = new Int32Array(joined.length);
let [left, right, count] = [0, 0, 0];
for (let i = 1; i < joined.length; i++) {
  if (i < right) z[i] = Math.min(right - i, z[i - left]);
  while (i + z[i] < joined.length && joined[z[i]] === joined[i + z[i]]) z[i]++;
  if (i + z[i] > right) [left, right] = [i, i + z[i]];
  if (z[i] === word.length) count++;
}
console.log(count);
