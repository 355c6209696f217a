// What every page of the judge has around its content.

import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import type { ComponentChildren, JSX } from "preact";
import { render } from "preact-render-to-string";
import { TEACHER } from "../../classroom/served/served-course.js";
import { Bar } from "../../report/html/components.js";
import { safeText } from "../../report/safe-text.js";
import { assetUrl } from "../http/downloads.js";
import { type Env, POLICY, pageKeyOf } from "../http/guards.js";
import type { Site } from "../site.js";

export function page(
  c: Context<Env>,
  site: Site,
  title: string,
  content: JSX.Element,
): Response | Promise<Response> {
  const { user } = c.var;
  const hasScoreboard = [...site.problems.values()].some(
    (each) => each.isOpenTo(user) && each.policy.course.standings,
  );
  const links = [
    ["/", "Problems"],
    hasScoreboard && ["/standings", "Scoreboard"],
    user.id === TEACHER && ["/students", "Students"],
  ];
  const bar = (
    <>
      <nav aria-label="Pages">
        {links.map(
          (link) =>
            link && (
              <a href={link[0]} aria-current={link[0] === c.req.path ? "page" : undefined}>
                {link[1]}
              </a>
            ),
        )}
      </nav>
      <bdi class="user" data-key={pageKeyOf(user)}>
        {safeText(user.name)}
      </bdi>
      <button type="button" class="link" id="sign-out">
        Sign out
      </button>
    </>
  );
  // The editor makes its own style element.
  const nonce = randomBytes(16).toString("hex");
  c.header("content-security-policy", POLICY.replace("style-src 'self'", `$& 'nonce-${nonce}'`));
  return c.html(whole(title, content, bar, nonce));
}

export function errorPage(message: string): string {
  return whole(
    "This page cannot be shown",
    <p>
      {safeText(message)} <a href="/">Go to the problems</a>
    </p>,
  );
}

export function fragment(content: JSX.Element): string {
  return render(content);
}

/** The page's script rewrites it in the reader's own time zone. */
export function Time({ iso }: { iso: string }): JSX.Element {
  return <time dateTime={iso}>{`${new Date(iso).toISOString().slice(0, 16).replace("T", " ")} UTC`}</time>;
}

function whole(title: string, content: JSX.Element, bar?: ComponentChildren, nonce?: string): string {
  const html = (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${safeText(title)} · verdict`}</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href={assetUrl("site.css")} />
        {nonce && <script type="module" src={assetUrl("site.js")} nonce={nonce} />}
      </head>
      <body>
        <Bar>{bar}</Bar>
        <main class="page">
          <header class="masthead">
            <h1>{safeText(title)}</h1>
          </header>
          {content}
        </main>
      </body>
    </html>
  );
  return `<!doctype html>\n${render(html)}\n`;
}
