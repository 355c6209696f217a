// The names that a test can use: what the submission's files declare at their top level or export, the entry's first.
const { isLibrary } = require("./verdict-library.cjs");

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const CALLED = /(?<![.\p{L}\p{N}_$])[\p{L}_$][\p{L}\p{N}_$]*(?=\s*\()/gu;

const isClass = (value) =>
  typeof value === "function" && /^class\b/.test(Function.prototype.toString.call(value));

/** A library would answer in place of this function or method of the submission. */
class Borrowed extends Error {}
exports.Borrowed = Borrowed;

exports.Scope = class Scope {
  /** Objects whose properties are the names. */
  holders = [];
  /** What the test assigned, where the submission has no variable to take it. */
  own = Object.create(null);
  /** A default export with no name serves as whatever function or class the test calls. */
  unnamed = undefined;
  /** Evaluates text in the scope of the step that is running. */
  evaluate = (_code) => undefined;
  /** The globals that the test names, as they were before the submission was loaded. */
  builtIns = new Map();
  /** The library's names that the test has read, and whether it has read one of the submission's. */
  #borrowed = [];
  #usesOwn = false;
  #assigned = new Set();
  #isLooking = false;

  constructor(steps) {
    const texts = steps.map(({ kind, setup, call, name, on }) =>
      kind === "code"
        ? `${setup}\n${call}`
        : on === undefined
          ? `${kind === "create" ? "new " : ""}${name}()`
          : "",
    );
    const code = [...new Set(texts)].join("\n");
    this.wanted = new Set(code.match(NAME));
    this.called = new Set(code.match(CALLED));
    this.calledPlainly = new Set(code.replace(/\bnew\s+/g, ".").match(CALLED));
    this.required = new Set(steps.flatMap(({ own = [] }) => own));
    this.hasReference = steps.some(({ helpers }) => helpers);
    this.helpers = new Set(steps.flatMap(({ helpers = [] }) => helpers));
    this.methods = steps.flatMap(({ on, name, setup, call }) =>
      on === undefined ? (`${setup}\n${call}`.match(/(?<=\.)[\w$]+(?=\s*\()/g) ?? []) : name,
    );
  }

  keepBuiltIns() {
    for (const name of this.wanted) if (name in globalThis) this.builtIns.set(name, globalThis[name]);
  }

  /** For a `with` statement. */
  names = new Proxy(this.own, {
    has: (own, name) => name in own || this.#answers(name),
    get: (own, name) => (name in own ? own[name] : this.find(name)),
    set: (own, name, value) => {
      const holder = name in own ? null : this.holderOf(name);
      this.#assigned.add(name);
      return Reflect.set(
        holder && Object.getOwnPropertyDescriptor(holder, name).set ? holder : own,
        name,
        value,
      );
    },
  });

  addExports(exported) {
    for (const value of [exported, exported?.default]) {
      if (typeof value === "function") {
        if (/^(default|\w+_default|exports|)$/.test(value.name)) this.unnamed ??= value;
        else this.holders.push({ [value.name]: value });
      }
      if (Object(value) === value) this.holders.push(value);
    }
  }

  /** False leaves a name to the global object. */
  #answers(name) {
    if (!this.wanted.has(name)) return this.has(name);
    const isReplaced = name in globalThis && !Object.is(globalThis[name], this.builtIns.get(name));
    if (isReplaced || this.has(name) || this.isUnnamed(name)) return true;
    if (this.builtIns.has(name)) this.#borrow(name);
    return false;
  }

  #borrow(name) {
    if (this.#isLooking) return;
    if (this.required.has(name)) throw new Borrowed(name);
    this.#borrowed.push(name);
  }

  /** The library's name that the test has used, if it has used none of the submission's, whose `methods` these are. */
  onlyBorrowed(methods) {
    // A test of `Array.prototype.sum` needs no name of the submission's.
    if (this.#usesOwn || this.wanted.has("import") || this.methods.some((name) => methods.includes(name)))
      return undefined;
    return this.#borrowed.findLast((name) => this.called.has(name)) ?? this.#borrowed[0];
  }

  /** A library's class may not lend a method that the reference writes, nor all of a class's methods. */
  #checkMethods(name, { prototype }) {
    const isEmpty = !this.hasReference && Object.getOwnPropertyNames(prototype).length === 1;
    for (const method of prototype instanceof Error ? [] : this.methods) {
      let lender = prototype;
      while (lender && !Object.hasOwn(lender, method)) lender = Object.getPrototypeOf(lender);
      const isLent = lender && lender !== Object.prototype && isLibrary(lender.constructor);
      if (isLent && (isEmpty || this.required.has(`${name}.${method}`))) throw new Borrowed(method);
    }
  }

  find(name) {
    if (typeof name !== "string") return undefined;
    if (this.helpers.has(name) && this.builtIns.has(name)) return this.builtIns.get(name);
    const holder = this.holderOf(name) ?? (this.isUnnamed(name) ? { [name]: this.unnamed } : globalThis);
    const value = holder[name];
    if (this.#isLooking) return value;
    if (this.#isBorrowed(name, value)) this.#borrow(name);
    else {
      this.#usesOwn ||= !this.#assigned.has(name);
      if (isClass(value)) this.#checkMethods(name, value);
    }
    // A test that serves several languages may leave out `new`.
    const lacksNew = this.calledPlainly.has(name) && isClass(value);
    return lacksNew ? new Proxy(value, { apply: (kind, _this, args) => new kind(...args) }) : value;
  }

  /** As after `const { max } = Math`. */
  #isBorrowed(name, value) {
    // A function that the submission put in a global's place is its own.
    const isGlobal = globalThis[name] === value && this.builtIns.get(name) !== value;
    return typeof value === "function" && value.name === name && !isGlobal && isLibrary(value);
  }

  has(name) {
    return this.holderOf(name) !== undefined;
  }

  /** Whether no other file need be loaded for this name. */
  isSettled(name) {
    const value = this.holderOf(name)?.[name];
    return this.called.has(name) ? this.#isOwnFunction(name, value) : value !== undefined;
  }

  #isOwnFunction(name, value) {
    return typeof value === "function" && !this.#isBorrowed(name, value);
  }

  holderOf(name) {
    if (typeof name !== "string") return undefined;
    const holders = this.holders.filter((holder) => {
      try {
        return Object.prototype.propertyIsEnumerable.call(holder, name) && holder[name] !== undefined;
      } catch {
        // Its declaration never ran.
        return false;
      }
    });
    // Another file's trial variable or import may have the function's name.
    return (
      (this.called.has(name) && holders.find((each) => this.#isOwnFunction(name, each[name]))) || holders[0]
    );
  }

  isUnnamed(name) {
    return (
      this.unnamed !== undefined &&
      this.called.has(name) &&
      (!(name in globalThis) || this.required.has(name))
    );
  }

  valueOf(path) {
    this.#isLooking = true;
    try {
      return this.evaluate(path);
    } catch {
      return undefined;
    } finally {
      this.#isLooking = false;
    }
  }

  /** The reply for "search" or "s.pop", which is not there. */
  missing(path) {
    const dot = path.lastIndexOf(".");
    const name = path.slice(dot + 1);
    const defined = dot < 0 ? this.holders.flatMap((holder) => Object.keys(holder)) : [];
    let owner = dot < 0 ? null : this.valueOf(path.slice(0, dot));
    for (; owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
      defined.push(...Object.getOwnPropertyNames(owner));
    }
    return { missing: name, defined: defined.filter((other) => other !== name) };
  }
};
