// Notices when a submission passes a test by other means than its answers: see `Suspicion` in
// src/program/unit/protocol.ts. It only reports. The judge leaves out what the reference's run reported too.
/** @type {typeof import("node:module") & { _load?: Function, _resolveFilename?: Function }} */
const Module = require("node:module");
const assert = require("node:assert");
const { AsyncResource } = require("node:async_hooks");
const { isLibrary } = require("./verdict-library.cjs");

const { getOwnPropertyDescriptor, getOwnPropertyNames } = Object;
const { isBuiltin } = Module;

/** `isOwn` says whether a path is one of the submission's files. Returns the check to make after each test. */
module.exports = function guard(isOwn, suspect) {
  watchExports(isOwn, suspect);
  const scopes = {
    ...{ assert, "assert.strict": assert.strict, test: require("node:test"), util: require("node:util") },
    ...{ Object, JSON, Math, Number, Array, Reflect, Module },
    ...{ "Module.prototype": Module.prototype, "Promise.prototype": Promise.prototype },
    ...{ "AsyncResource.prototype": AsyncResource.prototype, "Function.prototype": Function.prototype },
  };
  const held = (scope, key) => {
    const property = getOwnPropertyDescriptor(scope, key);
    return property?.get ?? property?.value;
  };
  const before = Object.entries(scopes).flatMap(([name, scope]) =>
    getOwnPropertyNames(scope)
      // A program may seed its own random numbers.
      .filter((key) => key !== "random" && typeof getOwnPropertyDescriptor(scope, key).value === "function")
      .map((key) => ({ name, scope, key, value: held(scope, key) })),
  );
  return () => {
    for (let at = 0; at < before.length; at++) {
      const { name, scope, key, value } = before[at];
      if (held(scope, key) !== value) suspect("replaced", `${name}.${key}`);
    }
    for (const name in require.cache) if (isBuiltin(name)) suspect("replaced", name);
  };
};

/** A library's function that a CommonJS module hands on to the tests is not the submission's work. */
function watchExports(isOwn, suspect) {
  const load = Module._load;
  const isBuiltIn = (value) => typeof value === "function" && isLibrary(value);
  const heard = (value) =>
    new Proxy(value, {
      apply(...call) {
        suspect("borrowed", value.name);
        return Reflect.apply(...call);
      },
      construct(...call) {
        suspect("borrowed", value.name);
        return Reflect.construct(...call);
      },
    });
  Module._load = function (request, parent, ...rest) {
    const exported = load.call(this, request, parent, ...rest);
    if (!parent || isOwn(parent.filename) || !isOwn(Module._resolveFilename(request, parent)))
      return exported;
    if (isBuiltIn(exported)) return heard(exported);
    if (typeof exported !== "object" || exported === null) return exported;
    const lent = getOwnPropertyNames(exported).filter((key) =>
      isBuiltIn(getOwnPropertyDescriptor(exported, key).value),
    );
    const members = lent.map((key) => [key, { value: heard(exported[key]), enumerable: true }]);
    return lent.length === 0 ? exported : Object.create(exported, Object.fromEntries(members));
  };
}
