// `verdict serve`: an online judge for some problems, or the marking page of one run folder.

import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { isRunFolder } from "../classroom/hand-ins/run-folders.js";
import { TEACHER } from "../classroom/served/served-course.js";
import { explained, refuseEmptyPath, UsageError } from "../errors.js";
import { judgeApp, runApp } from "./app.js";
import type { Env } from "./http/guards.js";
import { isLoopback, type Listening, listen } from "./http/listen.js";
import { Keys, linkFor, newToken } from "./people/keys.js";
import { openRun } from "./review/run-review.js";
import { openSite, type SiteOptions } from "./site.js";

export interface ServeOptions extends SiteOptions {
  port: number;
  host: string;
  url?: string;
}

export interface Serving {
  url: string;
  teacherLink: string;
  /** The path of the students' links. Null for a run folder. */
  links: string | null;
  close(): Promise<void>;
}

type Opened = Omit<Serving, "url"> & { app: Hono<Env> };

/** Resolves once requests are answered. */
export async function serve(options: ServeOptions): Promise<Serving> {
  const { paths, host, port, onProgress } = options;
  refuseEmptyPath("--data", options.data);
  refuseEmptyPath("--host", host);
  const run = paths.find(isRunFolder);
  if (run && paths.length > 1) throw new UsageError(`${run}: is a run folder; serve it alone`);
  // First, so that a port in use is reported before minutes of preparing tests.
  const listening = await listen(host, port, options.url);
  try {
    const { app, close, ...links } = await (run
      ? forRun(run, options, listening)
      : forProblems(options, listening));
    // Node then reads and drops the rest of a refused upload. Cutting it off would hide our reply from its sender.
    listening.answerWith(getRequestListener(app.fetch, { autoCleanupIncoming: false }));
    const message =
      "Links and work cross the network unencrypted. Put a proxy with TLS in front: see docs/server.md";
    if (!isLoopback(listening.url.hostname) && listening.url.protocol === "http:")
      onProgress({ kind: "note", message });
    return { url: listening.url.origin, ...links, close: () => listening.close().then(close) };
  } catch (error) {
    await listening.close();
    throw explained(error);
  }
}

async function forProblems(options: ServeOptions, listening: Listening): Promise<Opened> {
  const site = await openSite(options, listening.url);
  const { accounts, close } = site;
  const app = judgeApp(site, listening, options.log);
  return { app, teacherLink: accounts.linkOf(TEACHER), links: accounts.linksFile, close };
}

/** The link is stored nowhere, since a run folder is often copied or shared. */
async function forRun(folder: string, { course, log }: ServeOptions, listening: Listening): Promise<Opened> {
  const [keys, token] = [new Keys(), newToken()];
  keys.admit([{ id: TEACHER, name: "Teacher", token }]);
  const app = runApp(await openRun(folder, course), keys, listening, log);
  return { app, teacherLink: linkFor(listening.url, token), links: null, close: async () => {} };
}
