// Generates the C++ that names a unit's classes and functions. The templates of assets/calls/c/types.hpp do the rest.
import { SOLUTION } from "../../../calls/leetcode.js";
import { LINKS } from "../../../calls/nodes.js";
import { bare, type Callable, type Class } from "./declarations.js";
import { about, type Dispatcher, type Line } from "./dispatcher.js";
import type { ParsedFile, Unit } from "./units.js";

/** A template is built for each of these, and the arguments of a call choose among them. */
const SCALARS = ["int", "double", "std::string", "long long"];
const CONTAINERS = ["std::vector<int>", "std::vector<double>", "std::vector<std::string>", "std::string"];
const HEADERS =
  "string vector array deque list set map unordered_set unordered_map tuple optional memory sstream algorithm";
const MAX_PARENTS = 8;

/** One way to call something: the class that it is in, and what each template parameter stands for. */
interface Entry {
  kind: "f" | "m" | "c";
  callable: Callable;
  owner?: Class;
  bindings: [name: string, type: string][];
}

export const cppDispatcher: Dispatcher = {
  extension: ".cpp",
  headers: ["api.h", "types.hpp"],
  runtime: ["harness.c", "exceptions.cpp"],
  types: (unit) => classesOf(unit.sees).flatMap((each) => fieldsLine(each, unit)),
  functions(unit, all) {
    const entries = [
      ...functionEntries(unit, all),
      ...classesOf(unit.serves).flatMap((each) => classEntries(each, unit, all)),
    ];
    const used = entries.flatMap(({ bindings }) => bindings).join();
    const includes = ["string", "vector"].flatMap((name) =>
      used.includes(`std::${name}`) ? { text: `#include <${name}>` } : [],
    );
    return [...includes, ...entries.flatMap((entry, at) => entryLines(entry, at, all))];
  },
  atStart,
  test: {
    headers: (words) => ["cstddef", "climits", ...HEADERS.split(" ").filter((name) => words.has(name))],
    opening: (names) => `using namespace std; ${names.map((name) => `using ::${name};`).join(" ")}`,
    result: (call) => `(${call}), verdict_harness::Result();`,
    argument: (variable) => `verdict_harness::argument("${variable}", ${variable});`,
    keep: (variable) => `verdict_harness::keep(${variable});`,
  },
};

function atStart(statement: string, id: string): string {
  return `static bool verdict_start_${id} = ([] { ${statement} }(), true);`;
}

function classesOf(files: ParsedFile[]): Class[] {
  return files.flatMap(({ classes }) => classes).filter(({ name }) => /^[^<]+$/.test(name));
}

function qualified({ namespaces, name }: Class | Callable): string {
  return [...namespaces, name].join("::");
}

/** A class, then those that it derives from. */
function familyOf(each: Class, unit: Unit, depth = 0): Class[] {
  if (depth === MAX_PARENTS) return [each];
  const parents = classesOf(unit.sees).filter(
    (other) => other !== each && each.parents.some((name) => name.replace(/<.*/s, "") === other.name),
  );
  return [each, ...parents.flatMap((parent) => familyOf(parent, unit, depth + 1))];
}

function fieldsLine(each: Class, unit: Unit): Line[] {
  const family = familyOf(each, unit).reverse();
  if (family.some(({ fields }) => fields === null) || each.template.includes(null)) return [];
  const names = family.flatMap(({ fields }) => fields ?? []).map(({ name }) => name);
  const isNode = names.includes("next") || names.includes("left");
  const adds = names.map((name) => {
    const add = isNode && !LINKS.includes(name) ? "node_field" : "field";
    return `verdict_harness::${add}(verdict_t, "${name}", verdict_p, verdict_p->${name});`;
  });
  const [parameters, args] = each.template.length > 0 ? [", class... verdict_A", "<verdict_A...>"] : ["", ""];
  const head = `template <class verdict_T${parameters}> void verdict_fields(::${qualified(each)}${args} *verdict_p, verdict_T *verdict_t)`;
  return [{ text: `${head} { ${adds.join(" ")} }` }];
}

function isDefined(callable: Callable, scope: string | undefined, all: ParsedFile[]): boolean {
  const isIt = ({ name, body }: Callable) =>
    body !== null && `::${name.replace(/<.*>|\s/g, "")}`.endsWith(`::${scope}::${callable.name}`);
  return callable.body !== null || all.some(({ functions }) => functions.some(isIt));
}

function functionEntries({ serves }: Unit, all: ParsedFile[]): Entry[] {
  return serves
    .flatMap(({ functions }) => functions)
    .filter((each) => !/^main$|[:<]/.test(each.name) && isDefined(each, each.namespaces.at(-1), all))
    .flatMap((callable) => instancesOf(callable).map((bindings) => ({ kind: "f", callable, bindings })));
}

function classEntries(owner: Class, unit: Unit, all: ParsedFile[]): Entry[] {
  const simple = ({ name }: Class): string => name.replace(/.*::/, "");
  const methods: Callable[] = [];
  for (const each of familyOf(owner, unit)) {
    const isHidden = ({ name }: Callable) =>
      methods.some((other) => other.name === name) || (each !== owner && name === simple(each));
    methods.push(
      ...each.methods.filter((method) => !isHidden(method) && isDefined(method, simple(each), all)),
    );
  }
  if (!owner.methods.some(({ name }) => name === simple(owner))) methods.push(bare(simple(owner)));
  return bindingsFor(owner.template, SCALARS.slice(0, 3)).flatMap((outer) =>
    methods.flatMap((callable) => {
      const kind = callable.name === simple(owner) ? "c" : isStatic(callable) ? "f" : "m";
      const kinds: Entry["kind"][] = kind === "m" && owner.name === SOLUTION ? ["m", "f"] : [kind];
      return instancesOf(callable).flatMap((inner) =>
        kinds.map((each): Entry => ({ kind: each, callable, owner, bindings: [...outer, ...inner] })),
      );
    }),
  );
}

function isStatic({ head }: Callable): boolean {
  return /\bstatic\b/.test(head);
}

function instancesOf({ template, parameters, body }: Callable): Entry["bindings"][] {
  const names = parameters.some(({ type }) => type.base === "auto")
    ? [...template, "verdict_auto"]
    : template;
  const isContainer = parameters.some(
    ({ name, type }) =>
      (names.includes(type.base) || type.base === "auto") &&
      type.layers.every(({ kind }) => kind === "reference") &&
      new RegExp(`:\\s*${name}\\s*\\)|\\b${name}\\s*(\\[|\\.(size|begin|empty)\\b)`).test(body ?? ""),
  );
  return bindingsFor(names, isContainer ? CONTAINERS : SCALARS);
}

/** Two parameters get every pair of the first three types. More all get the same. */
function bindingsFor(names: (string | null)[], types: string[]): Entry["bindings"][] {
  const [first, second] = names;
  if (!first || names.includes(null)) return [[]];
  if (!second || names.length > 2) return types.map((type) => names.map((name) => [name ?? "", type]));
  const few = types.slice(0, 3);
  return few.flatMap((a) => few.map((b) => Object.entries({ [first]: a, [second]: b })));
}

/** One line for each number of arguments that default values allow. */
function entryLines({ kind, callable, owner, bindings }: Entry, at: number, all: ParsedFile[]): Line[] {
  const argsOf = (template: (string | null)[]): string =>
    template.length > 0
      ? `<${template.map((name) => bindings.find(([bound]) => bound === name)?.[1]).join(", ")}>`
      : "";
  const type = owner ? qualified(owner) + argsOf(owner.template) : "";
  const named = qualified(owner ?? callable);
  const path = owner && kind !== "c" ? `${named}::${callable.name}` : named;
  const described = about(kind, path.replaceAll("::", "."), type, callable);
  const { parameters } = callable;
  const prototypes = all
    .flatMap(({ functions }) => functions)
    .filter((each) => qualified(each) === path && each.parameters.length === parameters.length);
  const optional = Math.max(
    ...[callable, ...prototypes].map((each) => each.parameters.filter(({ isOptional }) => isOptional).length),
  );
  return Array.from({ length: optional + 1 }, (_, omitted) => {
    const id = `${at}_${omitted}`;
    const instead = atStart(`verdict_uncallable(${described});`, id);
    if (callable.isVariadic || [...callable.template, ...(owner?.template ?? [])].includes(null))
      return { text: instead };
    const args = "((verdict_A &&)verdict_a...)";
    const name = callable.name + argsOf(callable.template);
    const call = {
      c: `verdict_harness::Made<::${type}>{new ::${type}${args}}`,
      m: `((::${type} *)verdict_self)->${name}${args}`,
      f:
        owner && !isStatic(callable)
          ? `verdict_harness::fresh<::${type}>()->${name}${args}`
          : `::${owner ? `${type}::${name}` : path + argsOf(callable.template)}${args}`,
    }[kind];
    const given = parameters
      .slice(0, parameters.length - omitted)
      .map(({ text }) => text.replace(/\bauto\b/, "verdict_auto"));
    const { namespaces } = owner ?? callable;
    const text = [
      ...namespaces.map((each) => `namespace ${each} {`),
      // Inside the class and its namespace, the parameters' types mean what they did. Another unit has the same names.
      `namespace { struct verdict_entry_${id}${owner && !owner.isFinal ? ` : ::${type}` : ""} {`,
      ...bindings.map(([bound, meaning]) => `typedef ${meaning} ${bound};`),
      `typedef void verdict_parameters(${given.join(", ")});`,
      `template <class... verdict_A> static auto verdict_call(void *verdict_self, verdict_A &&...verdict_a) -> decltype(${call}) { return ${call}; } }; }`,
      `static bool verdict_added_${id} = ::verdict_harness::entry<verdict_entry_${id}>(${described});`,
      "}".repeat(namespaces.length),
    ];
    return { text: text.join(" "), calls: path, instead };
  });
}
