// The routes that a student may reach. What is not theirs, or not open, is answered as if it did not exist.

import { createReadStream, statfsSync } from "node:fs";
import { extname } from "node:path";
import { type Context, Hono } from "hono";
import { TEACHER } from "../../classroom/served/served-course.js";
import { MEDIA_TYPES, statementsOf } from "../handout/statement.js";
import { bodyOf, zipReply } from "../http/downloads.js";
import { atOnce, type Env } from "../http/guards.js";
import { refuse } from "../http/refuse.js";
import { Uploads } from "../http/upload.js";
import type { ServedProblem } from "../judging/served-problem.js";
import { fragment, page } from "../pages/frame.js";
import { Home } from "../pages/home.js";
import { ProblemPage } from "../pages/problem.js";
import { scoreboardView } from "../pages/scoreboard.js";
import { SubmissionList } from "../pages/submissions.js";
import type { Site } from "../site.js";
import { listed, told } from "./told.js";
import { requireRoom, workOf } from "./work.js";

export const NO_PROBLEM = "There is no such problem, or it is not open yet.";
const NO_SUBMISSION = "You have no such submission.";
/** Results and marks must still fit once uploads no longer do. */
const LEAST_FREE_BYTES = 32 * 2 ** 20;

type Asked = Context<Env>;

export function studentRoutes(site: Site): Hono<Env> {
  const { problems, queue } = site;
  const uploads = new Uploads();
  const scoreboards = scoreboardView();
  const open = (c: Asked) => [...problems.values()].filter((problem) => problem.isOpenTo(c.var.user));
  const problemOf = (c: Asked) =>
    open(c).find(({ id }) => id === c.req.param("id")) ?? refuse(404, NO_PROBLEM);
  const own = (c: Asked) => workOf(problemOf(c), c.var.user.id);
  const statements = (problem: ServedProblem) =>
    statementsOf(problem.loaded.ready.assignment, `${problem.url}/statement`);
  const submissionOf = (c: Asked) => {
    const { id } = c.var.user;
    for (const problem of open(c)) {
      const submission = problem.submissions.find(c.req.param("id") ?? "");
      if (submission?.problem !== problem.id) continue;
      const work = workOf(problem, id === TEACHER ? submission.student : id);
      if (work.submissions.some(({ seq }) => seq === submission.seq)) return { submission, work };
    }
    return refuse(404, NO_SUBMISSION);
  };

  return new Hono<Env>()
    .get("/", (c) => {
      const all = open(c).map((problem) => workOf(problem, c.var.user.id));
      return page(c, site, site.title ?? "Problems", <Home all={all} site={site} user={c.var.user} />);
    })
    .get("/standings", (c) => {
      const ranked = open(c).filter(({ policy }) => policy.course.standings);
      if (ranked.length === 0) refuse(404, "This course has no scoreboard.");
      return page(c, site, "Scoreboard", scoreboards(ranked, c.var.user));
    })
    .get("/problems/:id", (c) => {
      const work = own(c);
      const { problem } = work;
      const query = c.req.query();
      const content = (
        <ProblemPage {...{ work, queue, query }} user={c.var.user} statements={statements(problem)} />
      );
      return page(c, site, problem.name, content);
    })
    .get("/problems/:id/submissions", (c) =>
      c.html(fragment(<SubmissionList work={own(c)} queue={queue} query={c.req.query()} />)),
    )
    .get("/problems/:id/statement/:name", (c) => {
      const name = c.req.param("name");
      const [path] = statements(problemOf(c)).flatMap(({ files }) => files.get(name) ?? []);
      if (!path) return refuse(404, "The statement has no such file.");
      // A drawing may hold a script. The browser's PDF viewer does not start under a stricter policy.
      const policy = name.endsWith(".pdf")
        ? "script-src 'none'"
        : "default-src 'none'; style-src 'unsafe-inline'; sandbox";
      const headers = { "content-type": MEDIA_TYPES[extname(name)] ?? "", "content-security-policy": policy };
      return c.body(
        bodyOf(() => createReadStream(path)),
        200,
        headers,
      );
    })
    .get("/problems/:id/starter.zip", (c) =>
      zipReply(`${problemOf(c).id}-starter`, problemOf(c).loaded.handout.starter),
    )
    .get("/problems/:id/tests.zip", (c) =>
      zipReply(`${problemOf(c).id}-tests`, problemOf(c).loaded.handout.testFiles),
    )
    .get("/api/problems", (c) => c.json(open(c).map(({ id, name }) => ({ id, name }))))
    .get("/api/problems/:id/submissions", (c) => {
      const work = own(c);
      return c.json(work.submissions.map((each) => listed(work, each, queue)));
    })
    .post("/api/problems/:id/submissions", atOnce(4), async (c) => {
      const { id } = c.var.user;
      requireRoom(problemOf(c), [...problems.keys()], id);
      const files = await uploads.read(c.env.incoming);
      // Its time is that of its last byte, or a request that was begun early could be filled in after the deadline.
      const timeMs = Date.now();
      const [problem, bytes] = [problemOf(c), files.reduce((sum, file) => sum + file.bytes.length, 0)];
      // Again, with nothing awaited before it is stored, since others of theirs may have come meanwhile.
      requireRoom(problem, [...problems.keys()], id, bytes);
      const { bavail, bsize } = statfsSync(site.folder);
      if (bavail * bsize < LEAST_FREE_BYTES + 2 * bytes)
        throw Object.assign(new Error(`${site.folder}: the disk is nearly full`), { code: "ENOSPC" });
      const submission = problem.add(id, timeMs, files);
      queue.add(submission);
      return c.json({ id: submission.id }, 202);
    })
    .get("/api/submissions/:id", (c) => {
      const { work, submission } = submissionOf(c);
      const { counterexamples, remark, ...reply } = told(work, submission, queue);
      return c.json(reply);
    })
    .get("/api/submissions/:id/files.zip", atOnce(2), (c) => {
      const {
        work: { problem },
        submission,
      } = submissionOf(c);
      const files = problem.submissions.filesOf(submission.seq);
      return zipReply(
        `${problem.id}-${submission.id.slice(0, 8)}`,
        files.map(({ path, bytes }) => [path, bytes]),
      );
    });
}
