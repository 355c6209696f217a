// Writes a spec in which each test calls one function, or drives one object, as the examples do.
import type { Value } from "../../../program/calls/value.js";
import type { Signature } from "../../../program/syntax-tree/signatures.js";
import { specFile, Writer } from "../writer.js";
import { declareArguments } from "./arguments.js";

/** A function, or a class with its methods. */
export interface Subject {
  name: string;
  /** The arguments of each example: of the function, or of the constructor. */
  calls: Value[][];
  /** Null for a function. */
  methods: Method[] | null;
  /** Its draft keeps closely to the examples. */
  isStrict: boolean;
}

export interface Method {
  name: string;
  calls: Value[][];
  /** It is called only on an object that holds something, as `pop` is. */
  needsItem: boolean;
  /** How it changes the number of items that the object holds. */
  change: -1 | 0 | 1;
}

const MOST_METHOD_CALLS = 20;
const COMMENT = `// The calls that the generated tests make, drafted from your examples.
// The two numbers after a name are its least and greatest value: change them to what the task allows.
// In input.ints, the length comes before them. Remove sorted or distinct if the task does not promise it.`;

/** The text of an input.ts. `kept` is what it promises. */
export function specOfCalls(subjects: Subject[], signatures: Signature[]): { text: string; kept: string[] } {
  const writer = new Writer("calls");
  /** The function's name and its arguments, once those are declared. */
  const callOf = (name: string, calls: Value[][], fullName: string): string => {
    const named = [fullName, fullName.replace(/.*\./, "")].flatMap((wanted) =>
      signatures.filter((each) => `.${each.name}`.endsWith(`.${wanted}`)),
    );
    const signature = named.find(({ parameters }) => parameters.length === calls[0]?.length) ?? named[0];
    return [`"${name}"`, ...declareArguments(writer, calls, signature)].join(", ");
  };
  const writeMethod = (owner: string, { name, calls, needsItem, change }: Method): void => {
    if (needsItem) {
      writer.kept.push(`${name} is not called on an empty ${owner}`);
      writer.add(`// No example calls ${name} on an empty ${owner}.`);
      writer.open("if (size > 0) {");
    }
    writer.add(`object.call(${callOf(name, calls, `${owner}.${name}`)});`);
    if (change !== 0) writer.add(change > 0 ? "size++;" : "size = Math.max(0, size - 1);");
    if (needsItem) writer.close();
  };

  for (const { name, calls, methods, isStrict } of subjects.length > 1
    ? cases(writer, "function", subjects)
    : subjects) {
    writer.mode = isStrict ? "close calls" : "calls";
    const call = callOf(name, calls, methods ? `${name}.constructor` : name);
    writer.add(methods ? `const object = input.create(${call});` : `input.call(${call});`);
    if (!methods) continue;
    if (methods.some(({ change, needsItem }) => change !== 0 || needsItem)) writer.add("let size = 0;");
    writer.open(`input.repeat(${writer.call("int", "calls", 1, MOST_METHOD_CALLS)}, () => {`);
    for (const method of cases(writer, "method", methods)) writeMethod(name, method);
    writer.add("input.endLine();");
    writer.close("});");
  }
  return { text: specFile(COMMENT, writer.statements), kept: writer.kept };
}

/** Writes a switch that picks one of them. Each is yielded while its case is open. */
function* cases<Case extends Subject | Method>(writer: Writer, name: string, all: Case[]): Generator<Case> {
  const labelOf = (each: Case): string =>
    all.some((other) => other !== each && other.name === each.name)
      ? `${each.name}/${each.calls[0]?.length}`
      : each.name;
  writer.open(
    `switch (${writer.call("oneOf", name, `[${all.map((each) => `"${labelOf(each)}"`).join(", ")}]`)}) {`,
  );
  for (const each of all) {
    writer.open(`case "${labelOf(each)}": {`);
    yield each;
    writer.add("break;");
    writer.close();
  }
  writer.close();
}
