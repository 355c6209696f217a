// The server: one verdict when it is idle, a class at its deadline with a kill in the middle, and a term's submissions.
import { deepStrictEqual, strictEqual } from "node:assert";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "libsql";
import { SOURCES } from "./classes/class.mjs";
import { grade, writeProblem } from "./classes/grade.mjs";
import { startServer, writeCourse } from "./classes/server.mjs";
import { median, seconds, sideBySide, timed } from "./measure.mjs";

const STUDENT_PAGES = ["/", "/problems/problem", "/problems/problem/submissions", "/standings"];
const TEACHER_PAGE = "/problems/problem/report";

export default async function ({ scratch, quick }) {
  const problem = writeProblem(scratch);
  const [size, home] = [quick ? 100 : 500, join(scratch, "class")];
  const rows = [await idle(problem, join(scratch, "idle")), ...(await deadline(problem, home, size))];
  return [...rows, ...(await term(problem, home, join(scratch, "term"), size))];
}

/** Both sides have the tests in their cache, and each source is new. */
async function idle(problem, home) {
  writeCourse(home, 20);
  const server = await startServer(problem, home);
  const times = [[], []];
  const served = async (round) => {
    const student = server.students[round + 1];
    const id = await student.submit(SOURCES.py(3000 + round, "max"));
    strictEqual((await student.result(id, 10)).verdict, "AC");
  };
  const graded = async (round) => {
    writeFileSync(join(home, "a.py"), SOURCES.py(4000 + round, "max"));
    deepStrictEqual((await grade(problem, join(home, "a.py"), home, { explain: true })).verdicts, {
      a: "AC",
    });
  };
  const sides = [served, graded].map(
    (side, at) => async (round) => times[at].push(await timed(() => side(round))),
  );
  await served(-1);
  await graded(-1);
  const ratios = await sideBySide(11, ...sides).finally(server.stop);
  return {
    work: "time from upload to verdict for a right Python program with 30 tests",
    baseline: "verdict grade on it",
    ratios,
    atMost: 0.33,
    detail: times.map((each) => seconds(median(each))).join(" against "),
  };
}

/** Each student opens the pages, submits, and looks every second until it is done. A third are wrong. */
async function deadline(problem, home, size) {
  writeCourse(home, size);
  let server = await startServer(problem, home);
  const [spanMs, startMs, pageMs, verdictMs] = [size * 120, performance.now(), [], []];
  let [peakMiB, restart, isOver] = [0, null, false];
  const meter = setInterval(() => {
    peakMiB = Math.max(peakMiB, server.memoryMiB());
  }, 500);
  /** Only the kill excuses a failed request. */
  const despiteKill = async (work) => {
    await restart;
    const used = server;
    return work().catch(async (error) => {
      await restart;
      if (server === used) throw error;
      return work();
    });
  };
  const view = (clientOf, path) =>
    despiteKill(async () => pageMs.push(await timed(() => clientOf().ask(path))));
  const killing = sleep(spanMs / 2).then(() => {
    restart = server.stop("SIGKILL").then(async () => {
      server = await startServer(problem, home, server.port);
    });
  });
  const watching = (async () => {
    for (; !isOver; await sleep(2000)) await view(() => server.teacher, TEACHER_PAGE);
  })();
  const verdictOf = (at) => (at % 3 === 2 ? "WA" : "AC");
  const work = async (_, at) => {
    await sleep((at * spanMs) / size);
    const student = () => server.students[at];
    for (const path of STUDENT_PAGES) await view(student, path);
    const id = await despiteKill(() =>
      student().submit(SOURCES.py(5000 + at, verdictOf(at) === "AC" ? "max" : "min")),
    );
    const sentMs = performance.now();
    for (let told = {}; told.status !== "done"; ) {
      await sleep(1000);
      await view(student, STUDENT_PAGES[2]);
      told = await despiteKill(() => student().ask(`/api/submissions/${id}`));
      if (told.verdict) verdictMs[at] ??= performance.now() - sentMs;
      if (told.verdict) strictEqual(told.verdict, verdictOf(at));
    }
  };
  try {
    await Promise.all([killing, ...Array.from({ length: size }, work)]);
    const { submissions } = await server.teacher.ask("/api/problems/problem/report");
    deepStrictEqual(
      submissions.map(({ verdict }) => verdict),
      Array.from({ length: size }, (_, at) => verdictOf(at)),
    );
  } finally {
    isOver = true;
    clearInterval(meter);
    await watching.finally(server.stop);
  }
  const slow = (times) => times.toSorted((a, b) => a - b)[Math.floor(0.95 * times.length)];
  const load = `${size} students submit in ${seconds(spanMs)}, with a kill -9 in the middle`;
  const all = `all were explained after ${seconds(performance.now() - startMs)}`;
  return [
    {
      work: `the 95th percentile of ${pageMs.length} page requests, while ${load}`,
      baseline: "200 ms",
      ratios: [slow(pageMs) / 200],
      atMost: 1,
      detail: `none was lost or judged wrongly; 95% saw their verdict within ${seconds(slow(verdictMs))}, and ${all}`,
    },
    {
      work: "peak memory meanwhile, with the sandboxes",
      baseline: "500 MiB",
      ratios: [peakMiB / 500],
      atMost: 1,
    },
  ];
}

/** The same class, with each submission stored a hundred times. */
async function term(problem, few, many, size) {
  cpSync(few, many, { recursive: true });
  const db = new Sqlite(join(many, "verdict-data/verdict.db"));
  const [{ last }] = db.prepare("SELECT MAX(seq) AS last FROM submissions").all();
  for (let copy = 1; copy < 100; copy++) {
    const shift = copy * last;
    db.exec(`INSERT INTO submissions SELECT seq + ${shift}, id || ${copy}, problem, student, team, timeMs + ${copy}, bytes, judgedBytes, todo, suite, verdict, earned FROM submissions WHERE seq <= ${last};
      INSERT INTO owners SELECT problem, owner, seq + ${shift} FROM owners WHERE seq <= ${last};
      INSERT INTO files SELECT submission + ${shift}, path, bytes FROM files WHERE submission <= ${last};
      INSERT INTO results SELECT submission + ${shift}, json FROM results WHERE submission <= ${last}`);
  }
  db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  db.close();

  const measure = async (home) => {
    let server;
    const start = await timed(async () => {
      server = await startServer(problem, home);
    });
    const report = await timed(() => server.teacher.ask(TEACHER_PAGE));
    const pages = await timed(async () => {
      for (const student of server.students.slice(0, 50))
        for (const path of STUDENT_PAGES) await student.ask(path);
    });
    await server.stop();
    return { start, report, pages: pages / (50 * STUDENT_PAGES.length) };
  };
  const rounds = [];
  for (let round = 0; round < 5; round++) rounds.push([await measure(many), await measure(few)]);
  const names = {
    start: "time to start",
    report: "time of the teacher's first page",
    pages: "mean time of a student's page",
  };
  return Object.entries(names).map(([key, name]) => ({
    work: `${name} with ${100 * size} stored submissions`,
    baseline: `${size}`,
    ratios: rounds.map(([a, b]) => a[key] / b[key]),
    atMost: 1.5,
    detail: [0, 1]
      .map((side) => `${median(rounds.map((each) => each[side][key])).toFixed(1)} ms`)
      .join(" against "),
  }));
}
