// Runs a file of node:test tests in the sandbox: see src/program/unit/protocol.ts. Node also loads this file as
// its reporter. A test's id is its name behind those of its suites. Its subtests are a part of it.
const {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  symlinkSync,
  writeSync,
} = require("node:fs");
const { dirname } = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { setImmediate: nextTurn } = require("node:timers/promises");

const guard = require("./verdict-guard.cjs");

const { stringify } = JSON;
const bytesOf = Buffer.from.bind(Buffer);
/** @typedef {{ name: string, fullName?: string }} Named */
const { cpuUsage, hrtime, reallyExit, uptime } = process;
const HOME = process.cwd();
const LONGEST_TEXT = 8000;
const [mark, ...ids] = readFileSync(0, "utf8").split("\n").slice(0, -1);
closeSync(0);
openSync("/dev/null", "r");
const left = new Set(ids);
/** By full name, the tests that have begun and are not yet reported. Null for one that was not asked for. */
const open = new Map();
const counts = new Map();
/** By name, the file of the test that was started last. */
const files = new Map();
/** By its own name, the id of the test that ended last. */
const ended = new Map();
let teachersTests = 0;
let isNumbered = false;
let isPartial = false;
let isLoaded = false;
let isReporting = false;
let isOwn;
let checkGuard;

module.exports = async function* report(events) {
  if (isReporting) return suspect("replaced", "the report of the results");
  isReporting = true;
  const names = [];
  for await (const { type, data } of events) {
    if (type === "test:dequeue") files.set(data.name, data.file);
    if (type === "test:start") names.splice(data.nesting, names.length, data.name);
    if (type === "test:diagnostic" && data.file === undefined) noteLateError(data.message);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const name = [...names.slice(0, data.nesting), data.name].join(" > ");
    const { error, type: kind } = data.details;
    const test = kind === "suite" ? undefined : open.get(name)?.shift();
    if (test) end(test, data);
    else if (
      kind === "suite" &&
      error &&
      !["subtestsFailed", "cancelledByParent"].includes(error.failureType)
    )
      reply({ id: `${cut(name)} > `, scope: true, ...failure(error) });
    else if (test === undefined && error?.failureType === "hookFailed" && data.nesting === 0)
      reply({ id: "", scope: true, ...failure(error) });
    else if (test === undefined && ids.length === 0 && data.skip !== undefined && !isSubtest(name))
      reply({ id: `${cut(name)} (skipped)`, name: cut(name), status: "skipped" });
  }
  // A test that was not asked for has failed, as Node sees it.
  if (isPartial) process.exitCode = 0;
  reply({ stage: "done" });
  yield "";
};

/** Node tells only in words of an error that comes when its test has ended. */
function noteLateError(text) {
  const [, name, message] =
    /^\w+: (?:Test "(.*?)")?.* after the test ended\. This activity created the error "(.*)" \w+ /s.exec(
      text,
    ) ?? [];
  if (message === undefined) return;
  const status = message.startsWith("AssertionError") ? "failed" : "raised";
  reply({ id: ended.get(name) ?? "", scope: true, status, message: cut(message) });
}

// biome-ignore lint/correctness/noUnusedVariables: its call is added, with the submission's paths and the starter's dependencies.
async function main(path, ownPaths, dependencies, byNumber) {
  isNumbered = byNumber;
  for (const [link, target] of dependencies) {
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(target, link);
  }
  const own = new Set(ownPaths.map((each) => `${HOME}/${each}`));
  isOwn = (file) => own.has(file?.startsWith("file:") ? fileURLToPath(file) : file);
  // Writes to a pipe would otherwise come after the reply that follows them.
  process.stdout._handle?.setBlocking?.(true);
  const framework = require("node:test");
  const { beforeEach, afterEach } = framework;
  for (const name of ["before", "after"]) framework[name] = forWantedSuites(framework[name]);
  require("node:module").syncBuiltinESMExports();
  checkGuard = guard(isOwn, suspect);
  reply({ stage: "started" });
  beforeEach(async (/** @type {Named} */ { fullName, name }) => {
    await reported();
    begin(fullName, isOwn(files.get(name)));
  });
  afterEach((/** @type {Named} */ { fullName }) => {
    const test = open.get(fullName)?.at(-1);
    if (test) test.times = timesSince(test.start);
    // Before the framework takes back its mocks.
    if (test) checkGuard();
  });
  process.argv[1] = `${HOME}/${path}`;
  try {
    await import(pathToFileURL(path).href);
  } catch (error) {
    const frames = String(error?.stack).match(/^ +at .*/gm) ?? [];
    const atTopLevel = frames.some((frame) => [...own].some((file) => frame.includes(`${file}:`)));
    reply({ id: "", scope: true, atTopLevel, ...failure(error) });
    reply({ stage: "done" });
    reallyExit.call(process, 0);
  }
  loaded();
}

/** The reporter must hear of the last test before more code can hang. */
async function reported() {
  for (let turn = 0; turn < 3; turn++) await nextTurn();
}

/** A suite's set-up may end the process, so it runs only if one of the suite's tests is asked for. */
function forWantedSuites(addHook) {
  return (hook, options) =>
    addHook(async function (suite) {
      const isRoot = suite?.name === "<root>";
      if (!isRoot && !isNumbered && ids.length > 0 && !ids.some((id) => id.includes(`${cut(suite.name)} > `)))
        return;
      if (!isRoot) await reported();
      if (hook.length < 2) return hook.call(this, suite);
      await new Promise((resolve, reject) =>
        hook.call(this, suite, (error) => (error ? reject(error) : resolve(undefined))),
      );
    }, options);
}

function loaded() {
  if (!isLoaded) reply({ stage: "loaded" });
  isLoaded = true;
}

function isSubtest(name) {
  return [...open].some(([parent, tests]) => tests.length > 0 && name.startsWith(`${parent} > `));
}

/** A submission's own test may have the name of one of the teacher's, and must not take its place. */
function begin(name, isSubmissions) {
  loaded();
  if (isSubtest(name)) return;
  if (!isSubmissions) counts.set(name, (counts.get(name) ?? 0) + 1);
  if (!isSubmissions) teachersTests++;
  const title = cut(name).replaceAll("\n", " ") + (counts.get(name) > 1 ? ` (${counts.get(name)})` : "");
  const id = isNumbered ? `#${teachersTests}` : title;
  const isWanted = !isSubmissions && (ids.length === 0 || left.has(id));
  open.set(name, [
    ...(open.get(name) ?? []),
    isWanted ? { id, title, start: [cpuUsage(), hrtime.bigint()] } : null,
  ]);
  isPartial ||= !isWanted;
  // A hook that throws keeps its test from running.
  if (!isWanted) throw new Error("not selected");
  reply({ begin: id, cpuMs: timesSince([undefined, 0n]).cpuMs, wallMs: uptime() * 1000 });
}

function end({ id, title, start, times = timesSince(start) }, { name, skip, todo, details }) {
  const isSkipped = skip !== undefined || todo !== undefined;
  const result = isSkipped
    ? { status: "skipped" }
    : details.error
      ? failure(details.error)
      : { status: "passed" };
  checkGuard();
  reply({ id, name: title, ...times, ...result });
  ended.set(name, id);
  // Node goes on until no timer is left, which may be never.
  if (left.delete(id) && left.size === 0) reply({ stage: "done" });
}

function timesSince([cpu, wall]) {
  const { user, system } = cpuUsage(cpu);
  return { cpuMs: (user + system) / 1000, wallMs: Number(hrtime.bigint() - wall) / 1e6 };
}

function failure(outer) {
  const error = outer?.code === "ERR_TEST_FAILURE" ? (outer.cause ?? outer) : outer;
  const isFailed = error?.code === "ERR_ASSERTION" || outer?.failureType === "subtestsFailed";
  const status = outer?.failureType === "testTimeoutFailure" ? "timeout" : isFailed ? "failed" : "raised";
  const said = error?.message ?? error;
  const message = status === "raised" && error?.name ? `${error.name}: ${said}` : said;
  const trace = String(error?.stack ?? "").replace(/\n +at .*(node:|verdict-unit).*/g, "");
  return { status, message: cut(message).replace(/\n\s*\n/g, "\n"), trace: cut(trace) };
}

function cut(text) {
  return String(text).replaceAll(`file://${HOME}/`, "").replaceAll(`${HOME}/`, "").slice(0, LONGEST_TEXT);
}

function suspect(kind, what) {
  reply({ suspect: kind, what });
}

function reply(fields) {
  // With no prototype, so that no toJSON of the submission's is asked.
  const bytes = bytesOf(`\n${mark} ${stringify({ __proto__: null, ...fields })}\n`);
  for (let at = 0; at < bytes.length; ) at += writeSync(1, bytes, at);
}
