// Generates the C that describes a unit's structs and functions. Pointers and arrays are read from the source;
// the compiler tells what each number type is.
import type { Callable, Class } from "./declarations.js";
import type { Layer, Type } from "./declarator.js";
import { about, type Dispatcher, type Line } from "./dispatcher.js";
import type { Unit } from "./units.js";

const MAX_TYPEDEFS = 20;
const OPAQUE = "verdict_scalar(0)";

export const cDispatcher: Dispatcher = {
  extension: ".c",
  headers: ["api.h"],
  runtime: ["harness.c"],
  types: (unit) => [
    { text: `static verdict_type verdict_structs[${structsOf(unit).length + 1}];` },
    ...structsOf(unit).map((each, at) => structLine(each, at, unit)),
  ],
  functions: (unit) =>
    unit.serves
      .flatMap(({ functions }) => functions)
      .filter(({ name, body }) => body !== null && name !== "main")
      .map((each, at) => functionLine(each, at, unit)),
  atStart,
  test: {
    headers: () => ["stdbool.h", "stddef.h", "stdio.h", "stdlib.h", "string.h", "limits.h", "math.h"],
    opening: () => "",
    result(call, unit) {
      const isVoid = `__builtin_types_compatible_p(__typeof__(${call}), void)`;
      const value = `__auto_type verdict_result = __builtin_choose_expr(${isVoid}, (${call}, 0), (${call}));`;
      const type = typeOfValue("verdict_result", unit);
      return `${value} if (!${isVoid}) verdict_return(${type}, _Generic(verdict_result, char: "char", default: ""), &verdict_result);`;
    },
    argument(variable, dimensions, unit) {
      const item = (depth: number): string => variable + "[0]".repeat(depth);
      const type = (depth: number): string =>
        depth === dimensions
          ? typeOfValue(item(depth), unit)
          : `verdict_array(${type(depth + 1)}, sizeof ${item(depth)} / sizeof ${item(depth + 1)})`;
      return `verdict_argument(${type(0)}, "${variable}", &${variable});`;
    },
    keep: (variable) => `verdict_keep(&${variable}, sizeof ${variable});`,
  },
};

/** Structs are described first, as a function's description copies their sizes. */
function atStart(statement: string, id: string, priority = 300): string {
  return `__attribute__((constructor(${priority}))) static void verdict_start_${id}(void) { ${statement} }`;
}

function structsOf({ sees }: Unit): Class[] {
  return sees.flatMap(({ classes }) => classes).filter(({ name, fields }) => name !== "" && fields !== null);
}

function nameOf({ base, name }: Class): string {
  return base.includes("#") ? name : base;
}

function structLine(each: Class, at: number, unit: Unit): Line {
  const [type, name] = [`verdict_structs[${at}]`, nameOf(each)];
  const fields = (each.fields ?? []).map(
    (field) =>
      `verdict_field(&${type}, "${field.name}", ${describe(resolved(field.type, unit), unit)}, __builtin_offsetof(${name}, ${field.name}));`,
  );
  const itself = `${type}.kind = VERDICT_STRUCT; ${type}.size = sizeof(${name}); ${type}.name = "${name}";`;
  return { text: `${atStart(itself, `s${at}`, 250)} ${atStart(fields.join(" "), `m${at}`, 260)}` };
}

function functionLine(each: Callable, at: number, unit: Unit): Line {
  const { name, head } = each;
  const instead = atStart(`verdict_uncallable(${about("f", name, "", each)});`, `f${at}`);
  if (each.isVariadic) return { text: instead };
  const isVariable = (size: string) =>
    size.split(/\W+/).some((word) => word && each.parameters.some((other) => other.name === word));
  const types = each.parameters.map(({ type }) => asParameter(resolved(type, unit), isVariable));
  const args = types.map(
    (type, place) => `*(${type.layers.length > 0 ? "void *" : baseName(type, unit)} *)verdict_args[${place}]`,
  );
  const returns = resolved(each.returns, unit);
  const call = `verdict_target(${args.join(", ")})`;
  const body =
    returns.base === "void" && returns.layers.length === 0
      ? `${call};`
      : `__auto_type verdict_result = ${call}; verdict_return(${describe(returns, unit)}, "${written(returns, unit)}", &verdict_result);`;
  const parameters = types.map(
    (type) => `verdict_parameter(${describe(type, unit)}, "${written(type, unit)}", 0);`,
  );
  const text = [
    /\binline\b/.test(head) && !/\bstatic\b/.test(head) ? `extern __typeof__(${name}) ${name};` : "",
    // Through a pointer, or the compiler would use its own abs or strlen.
    `static void verdict_call_${at}(void **verdict_args, void *verdict_self) { __typeof__(${name}) *volatile verdict_target = ${name}; ${body} }`,
    atStart(
      `verdict_function(${about("f", name, "", each)}, verdict_call_${at}); ${parameters.join(" ")}`,
      `f${at}`,
    ),
  ];
  return { text: text.join(" "), calls: name, instead };
}

function resolved(type: Type, unit: Unit, depth = 0): Type {
  const meant = unit.sees.flatMap(({ typedefs }) => typedefs).filter(({ name }) => name === type.base);
  const [alias] = meant;
  // Where an #if chooses between two, only the compiler knows.
  if (!alias || depth > MAX_TYPEDEFS || new Set(meant.map((each) => each.type.base)).size > 1) return type;
  const { base, isConst, layers } = alias.type;
  return resolved(
    { base, isConst: isConst || (type.isConst && layers.length === 0), layers: [...layers, ...type.layers] },
    unit,
    depth + 1,
  );
}

/** An array parameter is a pointer, and the length of its rows may be another parameter. */
function asParameter({ layers, ...type }: Type, isVariable: (size: string) => boolean): Type {
  const passed = layers.map((layer, at): Layer => {
    if (layer.kind !== "array") return layer;
    return at === layers.length - 1
      ? { kind: "pointer" }
      : { ...layer, size: isVariable(layer.size) ? "" : layer.size };
  });
  return { ...type, layers: passed };
}

function baseName({ base }: Type, unit: Unit): string {
  const struct = structsOf(unit).find((each) => each.base === base);
  return struct ? nameOf(struct) : base;
}

function describe({ base, isConst, layers }: Type, unit: Unit): string {
  const struct = structsOf(unit).findIndex((each) => each.base === base);
  const scalar = base.includes("#") ? OPAQUE : `VERDICT_SCALAR((${base} *)0)`;
  const start = struct >= 0 ? `verdict_structs + ${struct}` : scalar;
  return layers.reduce((item, layer, at) => {
    if (layer.kind === "array") return `verdict_array(${item}, ${layer.size || 0})`;
    return layer.kind === "pointer" ? `verdict_pointer(${item}, ${Number(isConst && at === 0)})` : OPAQUE;
  }, start);
}

/** For writing a value as source: the base, then "*" or "[size]" for each layer from the inside out. */
function written(type: Type, unit: Unit): string {
  return (
    baseName(type, unit) +
    type.layers.map((layer) => (layer.kind === "array" ? `[${layer.size}]` : "*")).join("")
  );
}

/** Describes an expression's type, which only the compiler knows. */
function typeOfValue(value: string, unit: Unit): string {
  const items = [
    ["char", "verdict_scalar(VERDICT_CHAR * 100 + 1)"],
    ...structsOf(unit).map((each, at) => [nameOf(each), `verdict_structs + ${at}`]),
  ];
  const is = (type: string): string => `__builtin_types_compatible_p(__typeof__(${value}), ${type})`;
  const choices = items.map(
    ([name = "", type]) =>
      `${is(name)} ? ${type} : ${is(`${name} *`)} || ${is(`const ${name} *`)} ? verdict_pointer(${type}, 0) : `,
  );
  const pointer = `__builtin_classify_type(${value}) == 5 ? verdict_pointer(verdict_scalar(VERDICT_SIGNED * 100 + 1), 0) : `;
  return `(${choices.join("")}${pointer}VERDICT_SCALAR(&${value}))`;
}
