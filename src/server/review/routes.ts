// The teacher's page, and the requests that it makes.
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { pageAssets } from "../../report/html/assets.js";
import { renderPage } from "../../report/html/page.js";
import type { Review } from "./review.js";

/** Only the teacher may reach these. `reviewOf` throws for a problem that is not there. */
export function reviewRoutes(reviewOf: (id: string) => Review): Hono {
  return new Hono()
    .get("/problems/:id/report", async (c) => {
      const { report, read } = await reviewOf(c.req.param("id")).current();
      c.header(
        "Content-Security-Policy",
        `${pageAssets().policy}; connect-src 'self'; frame-ancestors 'none'`,
      );
      return c.html([...renderPage(report, read)].join(""));
    })
    .get("/api/problems/:id/report", async (c) =>
      c.json((await reviewOf(c.req.param("id")).current()).report),
    )
    .post("/api/problems/:id/rejudge", async (c) => {
      const { judging } = reviewOf(c.req.param("id"));
      if (!judging) throw new HTTPException(404, { message: "Nothing is judged in a run folder" });
      await judging.rejudge();
      return c.json(judging.state());
    });
}
