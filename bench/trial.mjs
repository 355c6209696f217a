// What the trial of the reference and of an empty hand-in adds to grading the example class, and to a regrade.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { dist, median, ROOT, seconds, timed } from "./measure.mjs";

const PROBLEM = join(ROOT, "problems/boxes");
const CLASS = join(ROOT, "submissions/boxes");

export default async function ({ scratch, quick }) {
  const { grade } = await dist("index.js");
  const submissions = readdirSync(CLASS).map((name) => join(CLASS, name));
  const times = { first: [], again: [] };
  for (let round = 0; round < (quick ? 1 : 5); round++) {
    process.env.VERDICT_CACHE_DIR = join(scratch, `cache-${round}`);
    for (const list of Object.values(times)) {
      // The trial's time is that of its stages, each of which lasts until the next is announced.
      let [trialMs, since] = [0, null];
      const onProgress = ({ kind, stage }) => {
        if (kind !== "step") return;
        if (since !== null) trialMs += performance.now() - since;
        since = stage.startsWith("Trying ") ? performance.now() : null;
      };
      const out = join(scratch, `run-${round}`);
      const wholeMs = await timed(() =>
        grade({ problem: PROBLEM, submissions, single: true, out, onProgress }),
      );
      if (trialMs === 0) throw new Error("no stage of the trial was announced");
      list.push({ wholeMs, trialMs });
    }
  }
  const row = (work, list) => ({
    work,
    baseline: "the same run less its trial",
    ratios: list.map(({ wholeMs, trialMs }) => wholeMs / (wholeMs - trialMs)),
    detail: `the trial took ${median(list.map(({ trialMs }) => trialMs)).toFixed(0)} ms of ${seconds(median(list.map(({ wholeMs }) => wholeMs)))}`,
  });
  return [
    { ...row("time to grade the example class from an empty cache", times.first), atMost: 1.1 },
    row("time to grade it again", times.again),
  ];
}
