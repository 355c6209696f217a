// What every request passes before a route sees it: where it comes from, and whose it is.

import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { Person } from "../../classroom/platforms/platform.js";
import { TEACHER } from "../../classroom/served/served-course.js";
import { keyOf } from "../../store/data.js";
import { cookieFor, type Keys } from "../people/keys.js";
import type { Listening } from "./listen.js";
import { refuse } from "./refuse.js";

export interface Env {
  Bindings: HttpBindings;
  Variables: { user: Person };
}

export const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/** A reply that has one of these already keeps its own. */
const HEADERS = {
  "content-security-policy": POLICY,
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "referrer-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
};
export const MOST_SILENCE_MS = 20_000;
const COOKIE_DAYS = 180;

export const withHeaders: MiddlewareHandler<Env> = async (c, next) => {
  await next();
  for (const [name, value] of Object.entries(HEADERS))
    if (!c.res.headers.has(name)) c.res.headers.set(name, value);
};

/** A browser sends the cookie with a request that another site forged, but it says which site that was. */
export function fromOwnSite({ url, isOwnHost }: Listening): MiddlewareHandler<Env> {
  return (c, next) => {
    const { host = "", origin, authorization, cookie } = c.req.header();
    if (!isOwnHost(host)) refuse(403, "This server does not answer to that name. Its owner can set --url.");
    const isOwn =
      origin === undefined ? !!authorization || !cookie : [url.origin, `http://${host}`].includes(origin);
    if (!isOwn && c.req.method !== "GET" && c.req.method !== "HEAD")
      refuse(403, "This request did not come from this server's own page.");
    return next();
  };
}

/** The link's route, the check that follows it, and the way out. */
export function signingIn(keys: Keys, { url }: Listening) {
  const secure = url.protocol === "https:";
  // Cookies are shared among a host's ports, and each may be another server.
  const name = `${secure ? "__Host-" : ""}verdict${url.port}`;
  const options = { secure, httpOnly: true, sameSite: "Lax", path: "/" } as const;
  const require: MiddlewareHandler<Env> = (c, next) => {
    const header = c.req.header("authorization");
    const token = header && /^Bearer +(\S+)$/i.exec(header)?.[1];
    const user = token ? keys.byToken(token) : keys.byCookie(getCookie(c, name) ?? "");
    c.set("user", user ?? refuse(401, "You are not signed in. Open the link that your teacher gave you."));
    const shownTo = c.req.header("verdict-user");
    // A tab may still be open when someone else signs in with the same browser.
    if (shownTo !== undefined && shownTo !== pageKeyOf(c.var.user))
      refuse(
        409,
        "Someone else has signed in with this browser, so nothing was sent. Open your own link again.",
      );
    return next();
  };
  return {
    require,
    follow(c: Context<Env>, token: string): Response {
      if (!keys.byToken(token))
        refuse(401, "This link is not valid, or was replaced. Ask your teacher for yours.");
      setCookie(c, name, cookieFor(token), { ...options, maxAge: COOKIE_DAYS * 86_400 });
      return c.redirect("/", 303);
    },
    leave(c: Context<Env>): Response {
      deleteCookie(c, name, options);
      return c.json({});
    },
  };
}

/** A page sends it back with each request. */
export function pageKeyOf({ id }: Person): string {
  return keyOf("page", id).slice(0, 16);
}

export const teacherOnly: MiddlewareHandler<Env> = (c, next) =>
  c.var.user.id === TEACHER ? next() : refuse(403, "Only the teacher may open this.");

/** Bounds the memory that one user's requests hold, from their start until the last byte of the reply has gone. */
export function atOnce(most: number): MiddlewareHandler<Env> {
  const open = new Map<string, number>();
  return (c, next) => {
    const [{ id }, { outgoing }] = [c.var.user, c.env];
    const count = (more: number) => open.set(id, (open.get(id) ?? 0) + more);
    if ((open.get(id) ?? 0) >= most) refuse(429, "Your earlier requests have not ended. Wait for them.");
    if (!outgoing.closed) {
      count(1);
      outgoing.once("close", () => count(-1));
    }
    return next().then(() => void outgoing.setTimeout(MOST_SILENCE_MS, () => outgoing.destroy()));
  };
}
