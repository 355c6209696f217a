// Loads a JavaScript or TypeScript submission and makes a test's calls, in the sandbox: see
// src/program/calls/protocol.ts. Its argument is the `Plan` of src/program/languages/node/call-build.ts.
const fs = require("node:fs");
const { dirname } = require("node:path");
const { load, readSync, untilIdle, write } = require("./loading.cjs");
const { Borrowed, Scope } = require("./scope.cjs");
const { decode, encode, isInstance, made } = require("./values.cjs");

const FOLDER = dirname(__dirname);
const MAX_MESSAGE = 500;
const NEVER = Symbol("a promise that never settles");
const exit = process.reallyExit.bind(process);
const plan = JSON.parse(fs.readFileSync(process.argv.pop(), "utf8"));
const [mark, length] = readLine().split(" ");
const steps = JSON.parse(readBytes(Number(length)));
const reply = (json) => write(1, `\n${mark} ${typeof json === "string" ? json : JSON.stringify(json)}\n`);
const AsyncFunction = /** @type {FunctionConstructor} */ ((async () => {}).constructor);

main();

async function main() {
  const scope = new Scope(steps);
  reply({ loaded: await load(plan, FOLDER, scope) });
  // Timers that are left do not keep it alive.
  const fail = (error) => {
    reply(failure(error, scope));
    exit(0);
  };
  process.on("uncaughtException", fail);
  try {
    for (const step of steps) reply(await (step.kind === "code" ? runCode(step, scope) : call(step, scope)));
  } catch (error) {
    fail(error);
  }
  exit(0);
}

async function call({ kind, name, args: sent, on, as }, scope) {
  const args = sent.map(decode);
  const path = on === undefined ? name : `${on}.${name}`;
  reply({ begin: [] });
  scope.evaluate = new Function("scope", "with (scope) return (code) => eval(code)")(scope.names);
  const passing = new Function(
    "scope",
    "$args",
    `with (scope) return ${kind === "create" ? "new " : ""}${path}(...$args)`,
  );
  const result = passing(scope.names, args);
  if (kind === "call") return returned(result, args, path, scope);
  scope.own[as] = result;
  made.set(result, as);
  return '{"args":[]}';
}

async function runCode({ setup, call }, scope) {
  let args = [];
  const [callee, list] = splitCall(call.trim().replace(/;$/, ""));
  const test = {
    begin() {
      for (const name of new Set(setup.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu))) {
        const value = scope.valueOf(name);
        if (isInstance(value)) made.set(value, name);
      }
      reply({ begin: [] });
    },
    keep(...given) {
      args = given;
      return given;
    },
  };
  const expression = list === null ? callee : `${callee}(...$test.keep(${list}\n))`;
  const body = `$scope.evaluate = ($code) => eval($code);\n${setup}\n;$test.begin(); return [(${expression}\n)]`;
  const run = new AsyncFunction("$scope", "$test", `with ($scope.names) return (async () => {${body}})()`);
  const [result] = await untilIdle(
    () => run(scope, test),
    () => [NEVER],
  );
  return returned(result, args, list === null ? "" : callee, scope);
}

/** "f(a, b)" as "f" and "a, b", so that the arguments can be read afterwards. Node itself says where the call's bracket is. */
function splitCall(text) {
  for (let at = text.indexOf("("); at >= 0 && text.endsWith(")"); at = text.indexOf("(", at + 1)) {
    const [callee, list] = [text.slice(0, at), text.slice(at + 1, -1)];
    try {
      new AsyncFunction(`[${list}\n]`);
      new AsyncFunction(`(${callee}(...[${list}\n]))`);
      return [callee, list];
    } catch {}
  }
  return [text, null];
}

async function returned(promised, args, callee, scope) {
  const borrowed = scope.onlyBorrowed(plan.answering);
  if (borrowed) throw new Borrowed(borrowed);
  const called = /^[\w$.]+$/.test(callee) ? scope.valueOf(callee) : undefined;
  const name = callee.split(".").at(-1);
  const result =
    typeof promised?.then === "function"
      ? await untilIdle(
          () => promised,
          () => NEVER,
        )
      : promised;
  // A function that the test passed is left out, as a call cannot change it.
  const fields = [`"args":[${args.map((arg) => (typeof arg === "function" ? "null" : encode(arg)))}]`];
  if (result === NEVER) fields.push(`"returns":{"opaque":"${NEVER.description}"}`);
  else if (result !== undefined) fields.push(`"returns":${encode(result)}`);
  // From a function that elsewhere returns a value, as from a search that finds nothing, undefined is an answer.
  else if (plan.answering.includes(called && called === scope.unnamed ? "default" : name))
    fields.push('"returns":null,"type":"undefined"');
  const declared =
    typeof called === "function" && /^[^(={]*\(([\w$\s,]*)\)/.exec(Function.prototype.toString.call(called));
  if (declared && called.length !== args.length && !/\barguments\b|\[native code\]/.test(declared.input)) {
    fields.push(`"declared":${JSON.stringify(`${name}(${declared[1].trim()})`)}`);
  }
  return `{${fields}}`;
}

function failure(error, scope) {
  if (error instanceof Borrowed) return { missing: error.message, defined: [], borrowed: true };
  if (!(error instanceof Error))
    return { raises: [typeof error], message: encode(error).slice(0, MAX_MESSAGE) };
  const message = String(error.message).slice(0, MAX_MESSAGE);
  const frames = String(error.stack)
    .split("\n")
    .filter((line) => /^ {4}at /.test(line) && line.includes(FOLDER) && !line.includes(__dirname));
  const [, path] = /^([\p{L}\p{N}_$.]+) is not (defined|a function|a constructor)$/u.exec(message) ?? [];
  if (path && frames.length === 0) return scope.missing(path);
  const borrowed = scope.onlyBorrowed(plan.answering);
  if (borrowed) return failure(new Borrowed(borrowed), scope);
  const classes = [];
  for (
    let kind = Object.getPrototypeOf(error);
    kind !== Object.prototype;
    kind = Object.getPrototypeOf(kind)
  ) {
    classes.push(String(kind.constructor.name));
  }
  write(2, [`${classes[0]}: ${message}`, ...frames, ""].join("\n").replaceAll(" at Proxy.", " at "));
  if (message === "Array buffer allocation failed") exit(1);
  return { raises: [...classes, String(error.name)], message };
}

function readLine() {
  let line = "";
  while (!line.endsWith("\n")) line += readBytes(1);
  return line.trim();
}

function readBytes(count) {
  const bytes = Buffer.alloc(count);
  for (let at = 0; at < count; ) at += readSync(0, bytes, at, count - at, null);
  return bytes.toString("latin1");
}
