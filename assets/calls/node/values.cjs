// Reads and writes the `Value` of src/program/calls/value.ts.
const { types } = require("node:util");
const { isLibrary, sourceOf } = require("./verdict-library.cjs");

const [MAX_DEPTH, MAX_VALUES, MAX_STATE] = [500, 3_000_000, 2000];
/** What `extends EventEmitter` adds. */
const EMITTER_FIELD = /^_(events|eventsCount|maxListeners)$/;
const UNDEFINED = '{"object":"undefined","fields":[["text","undefined"]]}';
const quote = JSON.stringify;
/** Each object that the test made, with its variable. */
const made = new Map();

class TooLarge extends Error {}

function decode(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(decode);
  if ("int" in value) return BigInt(value.int);
  if ("float" in value) return Number(value.float);
  if ("tuple" in value) return decode(value.tuple);
  return "set" in value ? new Set(decode(value.set)) : new Map(decode(value.map));
}

/** Whether it is an object of a class that is not built in. */
function isInstance(value) {
  const kind = typeof value === "object" && value !== null && Object.getPrototypeOf(value)?.constructor;
  return typeof kind === "function" && !isLibrary(kind);
}

/** As JSON. It calls no method of the submission's, such as toJSON or valueOf. */
function encode(whole) {
  const depths = new Map();
  const described = new Set();
  let left = MAX_VALUES;
  const take = (items) => {
    const taken = [];
    for (const item of items) {
      if (--left < 0) throw new TooLarge("a value of over 3,000,000 items");
      taken.push(item);
    }
    return taken;
  };
  const list = (items) => `[${take(items).map(one)}]`;
  const pairs = (entries) => `[${take(entries).map(([key, item]) => `[${one(key)},${one(item)}]`)}]`;

  function one(value) {
    if (value === null) return "null";
    // Inside an object of a class, how "none" is kept is the author's choice.
    if (value === undefined)
      return depths.size === 0 || [...depths.keys()].some(isInstance) ? "null" : UNDEFINED;
    if (typeof value === "number" || typeof value === "bigint") {
      if (Number.isSafeInteger(Number(value))) return `${value}`;
      return `{"${typeof value === "number" ? "float" : "int"}":"${value}"}`;
    }
    if (typeof value === "string" || typeof value === "boolean") return quote(value);
    if (typeof value !== "object") return `{"opaque":"a ${typeof value}"}`;
    if (depths.has(value)) return `{"cycle":${depths.size - depths.get(value)}}`;
    if (depths.size >= MAX_DEPTH) throw new TooLarge(`a value nested over ${MAX_DEPTH} levels deep`);
    depths.set(value, depths.size);
    try {
      return made.has(value) ? `{"made":${quote(made.get(value))}${stateOf(value)}}` : compound(value);
    } finally {
      depths.delete(value);
    }
  }

  /** Given the first time that an object of the test's is met, unless it is large. */
  function stateOf(value) {
    if (described.has(value) || depths.size > MAX_DEPTH / 4) return "";
    described.add(value);
    const before = left;
    left = Math.min(left, MAX_STATE);
    try {
      return `,"state":${compound(value)}`;
    } catch {
      return "";
    } finally {
      left = before;
    }
  }

  function compound(value) {
    if (Array.isArray(value) || types.isTypedArray(value)) return list(Array.prototype.values.call(value));
    if (types.isSet(value)) return `{"set":${list(Set.prototype.values.call(value))}}`;
    if (types.isMap(value)) return `{"map":${pairs(Map.prototype.entries.call(value))}}`;
    if (types.isPromise(value)) return '{"opaque":"a promise"}';
    if (types.isBoxedPrimitive(value) && !isInstance(value)) return one(value.valueOf());
    if (types.isAnyArrayBuffer(value)) return list(new Uint8Array(value));
    if (types.isDataView(value))
      return list(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    const name = String(Object.getPrototypeOf(value)?.constructor?.name || "Object");
    const isOwn = (name === "Object" && !types.isGeneratorObject(value)) || isInstance(value);
    const fields = Object.entries(value).filter(([key]) => !EMITTER_FIELD.test(key));
    if (isOwn) fields.push(...privateFields(value));
    const shown = libraryFields(value, name, isOwn);
    if (!isOwn && shown.length === 0) return `{"opaque":${quote(`a ${name} object`)}}`;
    return `{"object":${quote(name)},"fields":${pairs([...fields, ...shown])}}`;
  }

  /** What a built-in class shows of its value. */
  function libraryFields(value, name, isOwn) {
    if (types.isDate(value)) return [["text", new Date(Date.prototype.getTime.call(value)).toJSON()]];
    if (types.isRegExp(value)) return [["text", RegExp.prototype.toString.call(value)]];
    if (types.isNativeError(value)) return Object.entries({ class: name, message: value.message });
    if (!isOwn && /^URL/.test(name)) return [["text", String(value)]];
    const isIterator = /Generator|Iterator/.test(value[Symbol.toStringTag] ?? "") && Symbol.iterator in value;
    return isIterator ? [["items", take(value)]] : [];
  }

  try {
    return one(whole);
  } catch (error) {
    if (error instanceof TooLarge) return `{"opaque":"${error.message}"}`;
    throw error;
  }
}

let session;
const mayBePrivate = new Map();

/** Only the inspector can read `#fields`. Without them, any two objects of such a class would be equal. */
function privateFields(object) {
  if (!hasPrivateNames(Object.getPrototypeOf(object))) return [];
  if (!session) {
    session = new (require("node:inspector").Session)();
    session.connect();
  }
  const post = (method, parameters) => {
    let answer;
    session.post(`Runtime.${method}`, parameters, (_error, result) => {
      answer = result;
    });
    return answer;
  };
  const hooks = globalThis.__verdict;
  hooks.inspected = object;
  const { objectId } = post("evaluate", { expression: "__verdict.inspected" }).result;
  const { privateProperties = [] } = post("getProperties", { objectId, ownProperties: true });
  const fields = privateProperties.filter(({ value }) => value && value.type !== "function");
  const functionDeclaration = "function (...values) { __verdict.inspected = values; }";
  post("callFunctionOn", { objectId, functionDeclaration, arguments: fields.map(({ value }) => value) });
  return fields.map(({ name }, at) => [name.slice(1), hooks.inspected[at]]);
}

function hasPrivateNames(prototype) {
  if (prototype !== null && !mayBePrivate.has(prototype)) {
    const isOwn =
      typeof prototype.constructor === "function" && sourceOf(prototype.constructor).includes("#");
    mayBePrivate.set(prototype, isOwn || hasPrivateNames(Object.getPrototypeOf(prototype)));
  }
  return mayBePrivate.get(prototype) ?? false;
}

module.exports = { decode, encode, isInstance, made };
