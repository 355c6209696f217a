// The order of the routes, which is who may reach them: anyone, then whoever is signed in, then the teacher alone.

import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { problemIdOf } from "../classroom/served/data-folder.js";
import { TEACHER } from "../classroom/served/served-course.js";
import { codeOf, explained, messageOf, UsageError } from "../errors.js";
import { assetReply } from "./http/downloads.js";
import { atOnce, type Env, fromOwnSite, signingIn, teacherOnly, withHeaders } from "./http/guards.js";
import type { Listening } from "./http/listen.js";
import { refuse } from "./http/refuse.js";
import { errorPage } from "./pages/frame.js";
import type { Keys } from "./people/keys.js";
import { peopleRoutes } from "./people/routes.js";
import type { Review } from "./review/review.js";
import { reviewRoutes } from "./review/routes.js";
import type { Site } from "./site.js";
import { NO_PROBLEM, studentRoutes } from "./student/routes.js";

type Log = (message: string) => void;

const MOST_REQUESTS_EACH = 64;
const smallBody = bodyLimit({ maxSize: 2 ** 20, onError: () => refuse(413, "This request may have 1 MiB.") });

export function judgeApp(site: Site, listening: Listening, log: Log): Hono<Env> {
  return signedInApp(site.accounts.keys, listening, log, site.refresh)
    .route("/", studentRoutes(site))
    .use(teacherOnly, smallBody)
    .route("/", peopleRoutes(site))
    .route(
      "/",
      reviewRoutes((id) => site.problems.get(id) ?? refuse(404, NO_PROBLEM)),
    );
}

export function runApp(review: Review, keys: Keys, listening: Listening, log: Log): Hono<Env> {
  const id = problemIdOf(review.folder);
  return signedInApp(keys, listening, log)
    .use(teacherOnly, smallBody)
    .get("/", (c) => c.redirect(`/problems/${encodeURIComponent(id)}/report`))
    .get("/api/problems", async (c) => c.json([{ id, name: (await review.current()).report.course.title }]))
    .route(
      "/",
      reviewRoutes((asked) => (asked === id ? review : refuse(404, NO_PROBLEM))),
    );
}

function signedInApp(
  keys: Keys,
  listening: Listening,
  log: Log,
  refresh = async (): Promise<void> => {},
): Hono<Env> {
  const { follow, require, leave } = signingIn(keys, listening);
  return new Hono<Env>()
    .onError((error, c) => errorReply(c, ...described(error, c, log)))
    .notFound((c) => errorReply(c, 404, "There is no such page."))
    .use(withHeaders, fromOwnSite(listening))
    .get("/assets/:name", (c) => assetReply(c.req.param("name")))
    .use((_, next) => refresh().then(next))
    .get("/link/:token", (c) => follow(c, c.req.param("token")))
    .use(require, atOnce(MOST_REQUESTS_EACH))
    .post("/api/sign-out", leave);
}

/** Only a refusal is worded for a student. Any other message may name a file, a test or another student. */
function described(thrown: Error, c: Context<Env>, log: Log): [ContentfulStatusCode, string] {
  if (thrown instanceof HTTPException) return [thrown.status, thrown.message];
  const error = explained(thrown);
  const isTeacher = c.get("user")?.id === TEACHER;
  if (error instanceof UsageError && isTeacher) return [400, error.message];
  // Not the path, which may be a link.
  log(`A request failed: ${messageOf(error)}`);
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)$/.test(codeOf(thrown) ?? ""))
    return [507, "The server's disk is full, so this was not saved. Tell your teacher, and try again."];
  return [
    500,
    isTeacher ? messageOf(error) : "The server failed, and saved nothing. Try again, or tell your teacher.",
  ];
}

function errorReply(
  c: Context<Env>,
  status: ContentfulStatusCode,
  error: string,
): Response | Promise<Response> {
  if (status === 401) c.header("www-authenticate", "Bearer");
  return c.req.path.startsWith("/api/") ? c.json({ error }, status) : c.html(errorPage(error), status);
}
