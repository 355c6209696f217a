import { judgeSubmission } from "../../src/judge/submission.js";
import { prepareSuite } from "../../src/judge/suite/suite.js";
import { withProblem } from "../../src/judge/with-problem.js";
import { folderWith } from "../harness.js";

const LANGUAGES = { py: "python", js: "javascript", java: "java", cpp: "cpp", h: "cpp" };

/**
 * Judges hand-ins that are each one file of this path. It spares the builds and runs that grading a class adds: of an
 * empty hand-in, and of each failure a second time.
 */
export function judgeEach(problem, path: string, handIns: Record<string, string>) {
  const language = LANGUAGES[path.replace(/.*\./, "")];
  return withProblem(folderWith(problem), { jobs: 2 }, async (judge, loaded) => {
    const suite = await prepareSuite(judge, loaded, () => {});
    const rows = {};
    for (const [id, text] of Object.entries(handIns)) {
      const files = [{ path, bytes: Buffer.from(text) }];
      rows[id] = await judgeSubmission(judge, suite, { language, entry: path, files });
    }
    return rows;
  });
}
