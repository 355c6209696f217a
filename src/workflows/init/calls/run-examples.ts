// Runs the examples on the reference, and writes them as tests.yaml.
import { Document, visit } from "yaml";
import { isSameValue, kindOf } from "../../../check/calls/compare-values.js";
import { reasonOf } from "../../../check/reason.js";
import { ACCEPTED } from "../../../check/result.js";
import { UsageError } from "../../../errors.js";
import type { CallSupport } from "../../../program/calls/call-support.js";
import { areNodes, asDeclared, levelsAboveNodes } from "../../../program/calls/nodes.js";
import { parseSteps } from "../../../program/calls/parse-steps.js";
import type { Step } from "../../../program/calls/protocol.js";
import { partsOf, uncomparableIn, type Value } from "../../../program/calls/value.js";
import type { Example } from "./examples.js";
import type { Reference } from "./reference.js";
import { splitOutside } from "./statements.js";

export type PlainStep = Exclude<Step, { kind: "code" }>;

export interface TriedExample {
  /** Its entry in tests.yaml. Null for a call that only prepares the next one. */
  entry: Record<string, unknown> | null;
  /** Its statements as calls on values. Empty if they are more than that, or if it raises. */
  steps: PlainStep[];
  printed?: string;
  /** Its call returns or prints something. */
  answers?: boolean;
  advice?: string;
}

const AS_STATED = {
  tolerance: { absoluteTolerance: 1e-9, relativeTolerance: 1e-9 },
  tuples: false,
  stated: true,
};

/** UsageError if the reference cannot make the call, or disagrees with the example. */
export async function tryExample(reference: Reference, example: Example): Promise<TriedExample> {
  const imports: string[] = [];
  // An import may be of the solution, under the name that students will give it. Only a run tells.
  for (const setup of (reference.support.evaluatesCode && example.imports) || [])
    if (!(await reference.failureOf([{ kind: "code", setup, call: "0" }]))) imports.push(setup);
  return tryWithSetup(reference, { ...example, setup: [...imports, ...example.setup] });
}

async function tryWithSetup(reference: Reference, example: Example): Promise<TriedExample> {
  const { path, support } = reference;
  const { where, call } = example;
  const setup = example.setup.map((code) => code + support.terminator).join("\n");
  const entry = { ...(setup && { setup }), call };
  const refuse = (what: string): never => {
    throw new UsageError(`${where}: in ${path}, ${what}. Fix the solution or the example`);
  };
  const step: Step = { kind: "code", setup, call };
  const fails = async (): Promise<never> => refuse(reasonOf((await reference.failureOf([step])) ?? ACCEPTED));
  const { result, printed, isComplete } = await reference.run([step]);
  const raised = isComplete && result && "raises" in result && result.raises;
  if (raised && !/^(Name|Reference|Syntax)Error$/.test(raised[0] ?? "")) {
    const names = raised.map((name) => name.replace(/.*[.:]/, ""));
    const raises = example.raises ?? names[0];
    if (example.result !== undefined || !names.includes(raises?.replace(/.*[.:]/, "") ?? ""))
      refuse(`${call} ${support.words.raised} ${names[0]}, but the example says ${example.result ?? raises}`);
    const advice = `${where}: ${call} ${support.words.raised} ${raises} in your solution, so students' must too. If that is not meant, remove it from tests.yaml.`;
    return { entry: { ...entry, raises }, steps: [], advice: example.raises ? undefined : advice };
  }
  if (result && "nodes" in result && result.nodes === "annotation" && "signature" in result)
    throw new UsageError(
      `${where}: in ${path}, ${result.signature} takes a list for a node. Annotate the parameter, as in head: ListNode or root: TreeNode`,
    );
  if (!result || !("args" in result)) return fails();

  const { returns = null } = result;
  // To print an object is to test its text, unless that is only its address.
  if (example.asText && /^(object|other)$/.test(kindOf(returns))) {
    const { result: shown } = await reference.run([{ ...step, call: example.asText }]);
    const text = shown && "returns" in shown && shown.returns;
    const steps =
      plainSteps({ ...example, call: example.asText }, support) ?? plainSteps(example, support) ?? [];
    if (typeof text === "string" && !/0x[\da-f]{4}|@[\da-f]{4}/.test(text))
      return { entry: { ...entry, call: example.asText }, steps, answers: true };
  }
  const actual =
    result.returns === undefined
      ? "nothing"
      : support.writeValue(returns, levelsAboveNodes(result.type) === null ? undefined : result.type);
  if (example.raises) refuse(`${call} returned ${actual}, but the example says ${example.raises}`);
  if (uncomparableIn(returns)) return fails();
  const stated = example.result === undefined ? undefined : parseSteps(`f(${example.result})`)?.[0]?.args[0];
  const agrees = stated !== undefined && isSameValue(asDeclared(stated, result.type), returns, AS_STATED);
  // As LeetCode does, an example may give what is left in the first argument for the result.
  const [first = null] = result.args;
  const isLeft =
    result.returns === undefined && Array.isArray(stated) && isSameValue(stated, first ?? [], AS_STATED);
  // A doctest also shows what a call prints, and a C function gives 1 for true.
  const isShownOtherwise =
    isLeft ||
    printed.trim() !== "" ||
    example.result === returns ||
    (typeof stated === "boolean" && returns === Number(stated)) ||
    actual === example.result;
  if (stated !== undefined && !agrees && !isShownOtherwise)
    refuse(`${call} returned ${actual}, but the example says ${example.result}`);

  const isOnlySetup = example.isSetup && returns === null && printed === "" && stated === undefined;
  const steps = plainSteps(example, support) ?? stepsFromReply(example, result.args);
  const inYaml = agrees && result.returns !== undefined ? yamlValue(returns) : undefined;
  const leaves = isLeft && printed === "" ? yamlValue(stated) : undefined;
  return {
    entry: isOnlySetup
      ? null
      : {
          ...entry,
          ...(leaves !== undefined && { leaves }),
          ...(inYaml !== undefined && { returns: inYaml }),
        },
    steps,
    printed,
    answers: returns !== null || printed !== "",
  };
}

/** `shown` is how many of them students see. */
export function testsText(entries: Record<string, unknown>[], shown: number): string {
  const document = new Document(
    entries.map((entry, at) => (at < shown ? { ...entry, show: true } : entry)),
    { aliasDuplicateObjects: false },
  );
  visit(document, {
    Collection(_, node, path) {
      node.flow = path.length > 2;
    },
  });
  return `# Your examples. Where a test states no result, your solution decides.
# Students see the tests that have show: true.
${document.toString({ lineWidth: 0, flowCollectionPadding: false, defaultStringType: "PLAIN" })}`;
}

/** Undefined for what is better left to the reference, as YAML would blur it. */
function yamlValue(value: Value): unknown {
  if (value === "None" || (typeof value === "string" && /^[([{]/.test(value))) return undefined;
  if (value === null || typeof value !== "object") return value;
  if (areNodes(value)) return yamlValue(value.nodes);
  if ("int" in value) return BigInt(value.int);
  if ("float" in value) return Number(value.float);
  if (!Array.isArray(value) && !("map" in value)) return undefined;
  const parts = partsOf(value).map(yamlValue);
  if (parts.includes(undefined)) return undefined;
  return Array.isArray(value) ? parts : new Map(value.map.map((_, at) => [parts[2 * at], parts[2 * at + 1]]));
}

/** With each variable that holds a literal replaced by it. */
function plainSteps({ setup, call }: Example, support: CallSupport): PlainStep[] | null {
  const setsHaveBraces = support.writeValue({ set: [1] }) === "{1}" && support.writeValue([1]) === "[1]";
  const literals = new Map<string, string>();
  const statements = [...setup, ...withObjectNamed(call)].flatMap((typed) => {
    const code = asMethodCall(typed).replace(
      /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<=[(,]\s*)\w+(?=\s*[,)])|\{([^{}:]+)\}|\bset\(\)/g,
      (text, items = "") =>
        setsHaveBraces && /^(\{|set\()/.test(text) ? `Set.of(${items})` : (literals.get(text) ?? text),
    );
    const [left = "", right] = splitOutside(code, /=/);
    if (!right || !parseSteps(`f(${right})`)) return code;
    literals.set(/(\w+)[\s[\]\d]*$/.exec(left)?.[1] ?? "", right);
    return [];
  });
  const plain = statements.filter((code, at) => at === statements.length - 1 || parseSteps(code));
  return parseSteps(plain.join("\n"));
}

/** `Stack().size()` is two steps. A Solution needs none of its own. */
function withObjectNamed(call: string): string[] {
  const [made = "", method, more] = splitOutside(call, /(?<=\))\.(?=\w+\()/);
  const isMade = /^(new\s+)?(?!Solution\(\))\p{Lu}\w*\(/u.test(made);
  return isMade && method && !more ? [`it = ${made}`, `it.${method}`] : [call];
}

/** A spec can call only methods, so `len(s)` stands for the method behind it. */
function asMethodCall(code: string): string {
  return code
    .replace(/^(len|str|repr)\((\w+)\)$/, "$2.__$1__()")
    .replace(/^String\.valueOf\((\w+)\)$/, "$1.toString()");
}

/** For a call such as `total(list(range(5)))`, the harness tells the arguments. */
function stepsFromReply({ call }: Example, args: Value[]): PlainStep[] {
  const name = /^([\p{L}_$][\p{L}\w$]*)\(.*\)$/su.exec(call)?.[1];
  const isOneCall = splitOutside(call, /(?<=\))\s*(?=\S)/).length === 1;
  const count = splitOutside(call.replace(/^[^(]*\(|,?\s*\)$/g, ""), /,/).length;
  const hasKeyword = splitOutside(call.replace(/^[^(]*\(|\)$/g, ""), /=/).length > 1;
  return name && isOneCall && !hasKeyword && args.length === count ? [{ kind: "call", name, args }] : [];
}
