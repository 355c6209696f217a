import { spawnSync } from "node:child_process";
import { closeSync, openSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { dist, sideBySide } from "./measure.mjs";

const TOKENS = {
  mode: "tokens",
  caseSensitive: true,
  spaceSensitive: false,
  absoluteTolerance: null,
  relativeTolerance: null,
  pattern: null,
};

const LAYOUTS = [
  ["the same bytes", (text) => text],
  ["CRLF on each line of 10 numbers", (text) => text.replaceAll("\n", " \r\n")],
  ["other white space after every number", (text) => text.replace(/\s/g, "\r\n")],
];

/** `cmp` stops at the first byte that differs, so it always gets the two identical files. */
export default async function ({ scratch, quick }) {
  const { compareOutputs } = await dist("check/compare.js");
  const mebibytes = quick ? 8 : 64;
  const block = numberLines(2 ** 20);
  const answer = repeated(join(scratch, "answer"), block, mebibytes);
  const copy = repeated(join(scratch, "copy"), block, mebibytes);
  const rows = [];
  for (const [layout, change] of LAYOUTS) {
    const output = repeated(join(scratch, "output"), change(block), mebibytes);
    let grewBytes = 0;
    const ours = () => {
      const before = process.memoryUsage.rss();
      if (compareOutputs(answer, output, TOKENS)) throw new Error(`we reject ${layout}`);
      grewBytes = Math.max(grewBytes, process.memoryUsage.rss() - before);
    };
    const cmp = () => {
      if (spawnSync("cmp", [answer.path, copy.path]).status !== 0) throw new Error("cmp rejects a copy");
    };
    const ratios = await sideBySide(quick ? 3 : 7, ours, cmp);
    rows.push({
      work: `comparing two ${mebibytes} MiB outputs by tokens: ${layout}`,
      baseline: "cmp on identical files",
      ratios,
      atMost: 10,
      detail: `memory grew by ${(grewBytes / 2 ** 20).toFixed(1)} MiB at most`,
    });
  }
  return rows;
}

/** Numbers of one to nine digits, so that the processor cannot guess where each ends. */
function numberLines(bytes) {
  let state = 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state;
  };
  let text = "";
  while (text.length < bytes)
    text += `${Array.from({ length: 10 }, () => next() % 10 ** (1 + (next() % 9))).join(" ")}\n`;
  return text;
}

function repeated(path, text, times) {
  const fd = openSync(path, "w");
  for (let i = 0; i < times; i++) writeSync(fd, text);
  closeSync(fd);
  return { path, size: statSync(path).size };
}
