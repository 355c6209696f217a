import { afterAll } from "vitest";
import { openJudge } from "../../src/judge/judge.js";
import { judgeSubmission } from "../../src/judge/submission.js";
import { prepareSuite } from "../../src/judge/suite/suite.js";
import { loadProblem } from "../../src/problem/load.js";
import { Store } from "../../src/store/store.js";
import { folderWith } from "../harness.js";

const LANGUAGES = { py: "python", c: "c", cpp: "cpp", java: "java", js: "javascript" };

/** A judge for one test file, and short ways to make a suite and to judge a program on it. */
export async function judging() {
  const store = new Store();
  const judge = await openJudge({ store, languages: {} });
  afterAll(async () => {
    await judge.sandbox.close();
    store.close();
  });
  return {
    judge,
    async suiteOf(files, settings = {}, notes = []) {
      const problem = await loadProblem(folderWith(files), { timeLimit: 1, ...settings }, store);
      return prepareSuite(judge, problem, ({ message }) => message && notes.push(message));
    },
    judged(suite, entry, text, more = {}) {
      const files = Object.entries({ [entry]: text, ...more }).map(([path, each]) => ({
        path,
        bytes: Buffer.from(each),
      }));
      return judgeSubmission(judge, suite, { language: LANGUAGES[entry.split(".")[1]], entry, files });
    },
  };
}
