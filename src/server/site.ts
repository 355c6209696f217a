// Opens the data folder and the problems, and keeps them in step with their files while the server runs.

import { chmodSync, existsSync, mkdirSync, readdirSync, realpathSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { COURSE_FILE } from "../classroom/policy/course-file.js";
import { isDataFolder, problemIdOf } from "../classroom/served/data-folder.js";
import { Database, lockFolder } from "../classroom/served/database.js";
import { explained, messageOf, UsageError } from "../errors.js";
import { junkKind } from "../files/junk.js";
import { isInside, nearestExisting } from "../files/walk.js";
import { JudgeService } from "../judge/service/service.js";
import { readConfigFile } from "../problem/settings/config-file.js";
import { inPart, type OnProgress } from "../progress.js";
import type { Policy } from "./judging/live-course.js";
import { Queue } from "./judging/queue.js";
import { ServedProblem } from "./judging/served-problem.js";
import { Accounts } from "./people/accounts.js";

export interface SiteOptions {
  paths: string[];
  data: string;
  course: string | null;
  jobs?: number;
  redis?: string;
  onProgress: OnProgress;
  log(message: string): void;
}

export interface Site {
  /** Of the course, where its file gives one for several problems. */
  title: string | null;
  folder: string;
  problems: ReadonlyMap<string, ServedProblem>;
  accounts: Accounts;
  queue: Queue;
  /** Takes in what has changed in the courses' files. With `people`, the database has other students too. */
  refresh(changed?: "people"): Promise<void>;
  close(): Promise<void>;
}

/** Twice as many are under way: as many gradings as a worker takes, and each submission is one. */
const REMOTE_PLACES = 8;
const REFRESH_EVERY_MS = 1000;
const TRIM_EVERY_MS = 10_000;

export async function openSite(options: SiteOptions, url: URL): Promise<Site> {
  const { paths, data, course, jobs: cores = availableParallelism(), redis, log } = options;
  checkPlaces(paths, data);
  if (redis !== undefined) await (await import("../remote/redis.js")).requireRedis(redis);
  mkdirSync(data, { recursive: true });
  // It holds everyone's link. One that was made beforehand, as a mount or a restored copy, may be open to other users.
  if (statSync(data).uid === process.getuid?.()) chmodSync(data, 0o700);
  const unlock = lockFolder(data);
  const db = new Database(data);
  const service = new JudgeService({ jobs: cores, hidden: [data, ...paths, ...(course ? [course] : [])] });
  const stop = new AbortController();
  const timers: NodeJS.Timeout[] = [];
  const close = async (): Promise<void> => {
    stop.abort();
    for (const timer of timers) clearInterval(timer);
    await service.close();
    db.close();
    unlock();
  };

  try {
    const problems = new Map<string, ServedProblem>();
    const queue = new Queue(
      problems,
      { cores, places: redis === undefined ? cores : REMOTE_PLACES },
      stop.signal,
      log,
    );
    const isSeveral = paths.length > 1;
    const remote = redis === undefined ? undefined : { url: redis, signal: stop.signal };
    const shared = { db, service, course, isSeveral, remote, log, wake: () => queue.wake() };
    const opened = [];
    for (const path of paths) {
      const onProgress = inPart(isSeveral ? problemIdOf(path) : undefined, options.onProgress);
      opened.push(await ServedProblem.open(path, shared, onProgress));
    }
    for (const problem of opened) problems.set(problem.id, problem);

    const accounts = new Accounts(db, url);
    let enrolled: Policy[] = [];
    const refresh: Site["refresh"] = async (changed) => {
      const courses = [...problems.values()].map((problem) => problem.course);
      if (changed) for (const each of courses) each.outdate();
      await Promise.all(courses.map((each) => each.refresh()));
      if (courses.every(({ policy }, at) => policy === enrolled[at])) return;
      accounts.enrol(courses.flatMap(({ policy }) => policy.course.roster?.students ?? []));
      enrolled = courses.map(({ policy }) => policy);
    };
    await refresh();
    queue.resume();

    const logged = (error: unknown): void => log(messageOf(explained(error)));
    const trim = async (): Promise<void> => {
      if (queue.isIdle && ![...problems.values()].some(({ isLoading }) => isLoading)) service.store.trim();
    };
    timers.push(setInterval(() => refresh().catch(logged), REFRESH_EVERY_MS));
    timers.push(setInterval(() => trim().catch(logged), TRIM_EVERY_MS));
    const title = (isSeveral && course !== null && readConfigFile(course, COURSE_FILE).title) || null;
    return {
      title,
      folder: data,
      problems,
      accounts,
      queue,
      refresh: (changed) => refresh(changed).catch(logged),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

function checkPlaces(paths: string[], data: string): void {
  const ids = paths.map(problemIdOf);
  const twice = paths.find((path, at) => ids.indexOf(problemIdOf(path)) !== at);
  if (twice)
    throw new UsageError(`${twice}: has the name of another problem, and that is its id; rename one`);
  const nearest = nearestExisting(data);
  // Its files could be taken for tests, or handed out with the starter.
  const around = paths.find(
    (path) => existsSync(path) && isInside(realpathSync(path), realpathSync(nearest)),
  );
  if (around)
    throw new UsageError(
      `${data}: lies inside the problem ${around}; choose a folder outside it with --data`,
    );
  if (!existsSync(data) || isDataFolder(data)) return;
  const isUnused =
    statSync(data).isDirectory() &&
    readdirSync(data).every((name) => /^lo(ck|st\+found)$/.test(name) || junkKind(name));
  if (!isUnused)
    throw new UsageError(
      `${data}: is not empty, and is not a data folder of ours; choose another with --data`,
    );
}
