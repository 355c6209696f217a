// Loads the submission's files, whose top-level statements the build has wrapped in calls to `__verdict`: see
// src/program/languages/node/top-level.ts. Meanwhile there is no input, no output and no exit.
const fs = require("node:fs");
const { join } = require("node:path");

const { readSync, writeSync } = fs;
const skipped = [];
const timers = [];
let isLoading = true;
/** Thrown again by every `catch` until the statement is left, since a menu often reads inside `try`. */
let interruption = null;

class Interruption extends Error {}

/** Loads the entry, then each file that has a name which the test still lacks. Gives the statements that it skipped. */
async function load({ files, bundle }, folder, scope) {
  const declared = new Map();
  globalThis.__verdict = { ...HOOKS, expose: (path, names) => declared.set(path, names) };
  holdProcess();
  scope.keepBuiltIns();
  const open = (path, isModule) =>
    isModule
      ? import(require("node:url").pathToFileURL(join(folder, path)).href)
      : require(join(folder, path));
  if (bundle) await open(bundle, bundle.endsWith(".mjs"));
  for (const [at, { path, isModule, names }] of files.entries()) {
    if (at > 0 && !names.some((name) => scope.wanted.has(name) && !scope.isSettled(name))) continue;
    const [exported] = await attemptAsync(path, async () => [
      await (bundle ? globalThis.__verdict.bundled[at]() : open(path, isModule)),
    ]);
    if (declared.has(path)) scope.holders.push(declared.get(path));
    scope.addExports(exported);
  }
  // What the top level has started, as in main().then(process.exit), ends here.
  await new Promise(setImmediate);
  for (const timer of timers) clearTimeout(timer);
  isLoading = false;
  process.off("uncaughtException", ignore);
  return skipped.map((line) => line.replaceAll(join(folder, "/"), "").slice(0, 500));
}

const HOOKS = {
  start() {
    interruption = null;
  },
  skip(place, error) {
    interruption = null;
    const why = error instanceof Interruption ? error.message : error instanceof Error ? error : "it throws";
    skipped.push(`${place}: ${why}`.split("\n")[0]);
    return [];
  },
  attempt(place, run) {
    try {
      interruption = null;
      return run();
    } catch (error) {
      return HOOKS.skip(place, error);
    }
  },
  attemptAsync,
  caught() {
    if (isLoading && interruption) throw interruption;
  },
  /** What the packages prompt-sync and readline-sync do. */
  ask(question = "") {
    write(1, String(question));
    const [bytes, byte] = [[], Buffer.alloc(1)];
    while (fs.readSync(0, byte) > 0 && byte[0] !== 10) bytes.push(byte[0]);
    return Buffer.from(bytes).toString().replace(/\r$/, "");
  },
};

async function attemptAsync(place, run) {
  try {
    interruption = null;
    return await untilIdle(run, () => interrupt("it reads input"));
  } catch (error) {
    return HOOKS.skip(place, error);
  }
}

const waiting = [];
process.on("beforeExit", () => {
  if (waiting.length > 0) setImmediate(waiting.at(-1));
});

/** What `start` promises; or, once nothing is left that could settle it, that of `instead`. The innermost goes first. */
async function untilIdle(start, instead) {
  let wake;
  const idle = new Promise((resolve) => {
    wake = resolve;
  });
  waiting.push(wake);
  try {
    return await Promise.race([start(), idle.then(instead)]);
  } finally {
    waiting.splice(waiting.indexOf(wake), 1);
  }
}

function interrupt(why) {
  interruption = new Interruption(why);
  throw interruption;
}

function ignore() {}

function holdProcess() {
  const wrap = (owner, name, wrapper) => {
    const real = owner[name];
    // With its properties, which util.promisify reads.
    const wrapped = (...args) => wrapper(real.bind(owner), ...args);
    owner[name] = Object.defineProperties(wrapped, Object.getOwnPropertyDescriptors(real));
  };
  wrap(process, "exit", (real, ...args) => (isLoading ? interrupt("it exits") : real(...args)));
  for (const name of ["readSync", "readFileSync", "readFile"]) {
    wrap(fs, name, (real, file, ...rest) => {
      if (file !== 0 && file !== "/dev/stdin") return real(file, ...rest);
      // Opened by name, it would start again at our request.
      return isLoading ? interrupt("it reads input") : real(0, ...rest);
    });
  }
  for (const name of ["createReadStream", "openSync"]) {
    wrap(fs, name, (real, file, ...rest) =>
      isLoading && file === "/dev/stdin" ? interrupt("it reads input") : real(file, ...rest),
    );
  }
  for (const name of ["setTimeout", "setInterval"]) {
    wrap(globalThis, name, (real, ...args) => {
      const timer = real(...args);
      if (isLoading) timers.push(name === "setInterval" ? timer.unref() : timer);
      return timer;
    });
  }
  const streams = {};
  const define = (name, get) => Object.defineProperty(process, name, { get, configurable: true });
  const realInput = Object.getOwnPropertyDescriptor(process, "stdin").get;
  define("stdin", () => {
    if (!isLoading) return realInput.call(process);
    streams.stdin ??= Object.assign(new (require("node:stream").PassThrough)(), { fd: 0 });
    return streams.stdin;
  });
  // Written at once, so that what is printed stays in order with the replies.
  for (const [name, fd] of Object.entries({ stdout: 1, stderr: 2 })) {
    const writeChunk = (chunk, _encoding, done) => done(isLoading ? null : write(fd, chunk));
    define(name, () => {
      streams[name] ??= Object.assign(new (require("node:stream").Writable)({ write: writeChunk }), { fd });
      return streams[name];
    });
  }
  process.on("uncaughtException", ignore).on("unhandledRejection", ignore);
}

function write(fd, data) {
  const bytes = Buffer.from(data);
  for (let at = 0; at < bytes.length; ) at += writeSync(fd, bytes, at);
}

module.exports = { load, readSync, untilIdle, write };
