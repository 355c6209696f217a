// Tells a library's code from a submission's, for calls and for unit tests.
const { builtinModules } = require("node:module");
const { types } = require("node:util");

const GLOBALS = new Set(Object.getOwnPropertyNames(globalThis));
const libraries = new Map();

/** Whether a function or class is one of JavaScript or Node. */
function isLibrary(code) {
  if (!libraries.has(code)) libraries.set(code, isFoundInLibrary(code));
  return libraries.get(code);
}

function isFoundInLibrary(code) {
  if (types.isProxy(code)) return false;
  const { name } = code;
  if (sourceOf(code).endsWith("[native code] }")) return !String(name).startsWith("bound ") && name !== "";
  if (GLOBALS.has(name) && globalThis[name] === code) return true;
  const loaded = new Set(process.moduleLoadList);
  return builtinModules
    .filter((module) => loaded.has(`NativeModule ${module}`))
    .map((module) => require(module))
    .some((exported) => exported === code || exported[name] === code);
}

function sourceOf(code) {
  return Function.prototype.toString.call(code);
}

module.exports = { isLibrary, sourceOf };
