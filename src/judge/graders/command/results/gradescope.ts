// Reads Gradescope's results.json.

import { z } from "zod";
import { ifPossible } from "../../../../errors.js";
import type { Reported, Results } from "./reported.js";

const number = z.union([z.number(), z.string().transform(Number).pipe(z.number())]).nullish();
const text = z.union([z.string(), z.number().transform(String)]).nullish();
const FILE = z.object({
  score: number,
  output: text,
  visibility: text,
  tests: z
    .array(
      z.object({
        name: text,
        number: text,
        score: number,
        max_score: number,
        status: text,
        output: text,
        visibility: text,
      }),
    )
    .nullish(),
});

export function readGradescope(text: string): Results {
  const json = text.slice(text.search(/^[ \t]{0,100}\{|$(?![\s\S])/m), text.lastIndexOf("}") + 1);
  const file = FILE.safeParse(ifPossible(() => JSON.parse(json))).data;
  if (!file) return { tests: [] };
  const tests = (file.tests ?? []).map((test, at): Reported => {
    const [score, maxScore] = [test.score ?? undefined, test.max_score ?? undefined];
    const hasAll = score === undefined ? !maxScore : score >= (maxScore ?? 0);
    return {
      name: test.name ?? test.number ?? `test ${at + 1}`,
      status:
        test.status === "failed" || (!hasAll && !(score === undefined && test.status)) ? "failed" : "passed",
      message: test.output ?? "",
      ...{ score, maxScore, isHidden: (test.visibility ?? file.visibility ?? "visible") !== "visible" },
    };
  });
  const total = file.score ?? undefined;
  if (total === undefined || tests.some(({ score }) => score !== undefined)) return { tests, total };
  const isHidden = (file.visibility ?? "visible") !== "visible";
  return {
    tests: [
      ...tests,
      { name: "score", status: "passed", message: file.output ?? "", score: total, isHidden },
    ],
    total,
  };
}

/** As one test, for a grader whose score is not the sum of its tests. */
export function readTotal(text: string): Results {
  const { tests, total: score } = readGradescope(text);
  if (score === undefined) return { tests: [] };
  const message = tests
    .flatMap((test) => (test.status === "failed" ? `${test.name}: ${test.message}` : []))
    .join("\n");
  return {
    tests: [
      { name: "score", status: "passed", message, score, isHidden: tests.some(({ isHidden }) => isHidden) },
    ],
  };
}
