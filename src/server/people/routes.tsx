// The teacher's routes about students: their links, adding one, and all that one has submitted.

import { readFileSync } from "node:fs";
import { type Context, Hono } from "hono";
import { z } from "zod";
import { exactId } from "../../classroom/policy/ids.js";
import { TEACHER } from "../../classroom/served/served-course.js";
import type { Env } from "../http/guards.js";
import { refuse } from "../http/refuse.js";
import { page } from "../pages/frame.js";
import { Students } from "../pages/students.js";
import { SubmissionList } from "../pages/submissions.js";
import type { Site } from "../site.js";
import { NO_PROBLEM } from "../student/routes.js";
import { workOf } from "../student/work.js";

const text = z.string().max(200).transform(exactId);
const PERSON = z.object({ id: text, name: text.default("") });

export function peopleRoutes(site: Site): Hono<Env> {
  const { accounts, problems, queue } = site;
  return new Hono<Env>()
    .get("/students", (c) => page(c, site, "Students", <Students accounts={accounts} />))
    .get("/links.csv", (c) =>
      c.body(readFileSync(accounts.linksFile), 200, {
        "content-type": "text/csv; charset=utf-8",
        "content-disposition": "attachment",
      }),
    )
    .get("/problems/:id/students/:student", (c) => {
      const problem = problems.get(c.req.param("id")) ?? refuse(404, NO_PROBLEM);
      const [id] = [...problem.policy.students].find(([, each]) => each.id === c.req.param("student")) ?? [];
      const work = workOf(problem, id ?? refuse(404, "This problem has no such student."));
      const title = `${work.student.name}: ${problem.name}`;
      const list = <SubmissionList work={work} queue={queue} query={c.req.query()} isOthers />;
      return page(c, site, title, list);
    })
    .post("/api/students", async (c) => {
      const { id, name } = await personIn(c);
      if (id === TEACHER) refuse(400, "Give the student an id.");
      accounts.add({ id, name: name || id });
      await site.refresh("people");
      return c.json({ link: accounts.linkOf(id) }, 201);
    })
    .post("/api/students/remove", async (c) => {
      accounts.remove((await personIn(c)).id);
      await site.refresh("people");
      return c.json({});
    })
    .post("/api/students/link", async (c) => {
      const { id } = await personIn(c);
      accounts.replaceLink(id);
      return c.json({ link: accounts.linkOf(id) });
    });
}

async function personIn(c: Context<Env>) {
  const { data } = PERSON.safeParse(await c.req.json().catch(() => null));
  return (
    data ?? refuse(400, 'Send JSON as { "id": "4711", "name": "Ann Lee" }, each of at most 200 characters.')
  );
}
