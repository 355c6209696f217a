// What the judge and a language's call harness say to each other. The harness runs in the sandbox, with the
// submission, and is never told what is expected. So a forged reply is no easier to get right than a real one.
//
// Standard input:  "<mark> <length>\n", that many bytes of `Step[]` as ASCII JSON, then the test's own input.
// Standard output: what the submission prints, and between it each reply as "\n<mark> <JSON>\n".
//
// The harness replies `loaded`, then `begin` and a `Result` for each step, and exits with 0. It stops after a
// step that did not return.
import { MARK, repliesIn } from "../replies.js";
import { isValue, type Value } from "./value.js";

/** What the teacher's files show about the names in a step: see src/problem/own-names.ts. */
export interface StepNames {
  /** Functions, classes and "Class.method"s that only the submission may supply, never a library. */
  own?: string[];
  /** Where there is a reference: the words that it does not define. A built-in of such a name is the real one. */
  helpers?: string[];
  /** By function: the reference's types of its parameters and then of its result, where any may be a node. */
  declared?: Record<string, string[]>;
  /** The classes that are nodes for the reference, whatever the submission's of that name are. */
  nodes?: string[];
  /** The reference is in LeetCode's style, so every submission gets the site's imports. */
  implicit?: true;
}

/** `written` is how each argument starts in a written test, which can decide among overloads: `'a'` or `"a"`. */
export type Step = Action & StepNames;

type Action =
  /** A function, "Class.method", or a method of the object that an earlier step called `on`. */
  | { kind: "call"; name: string; args: Value[]; on?: string; written?: string[] }
  /** Makes an object of the class `name`. */
  | { kind: "create"; name: string; args: Value[]; as: string; written?: string[] }
  /** Statements, then an expression, in the submission's language. `begin` comes between the two. */
  | { kind: "code"; setup: string; call: string };

export type CodeStep = Extract<Step, { kind: "code" }>;
export type PlainStep = Exclude<Step, CodeStep>;

export type Result =
  /**
   * `returns` is left out where the function returns nothing. `args` are as the call left them. `declared` is its
   * signature, where that differs from the call and the language lets it.
   */
  | { returns?: Value; type?: string; args: Value[]; declared?: string }
  /** The error's class and its superclasses. The trace, with the submission's frames only, goes to standard error. */
  | { raises: string[]; message: string }
  /**
   * No function, class or method of the submission has this name. `defined` are those that exist in its place.
   * `borrowed`: a library has one.
   */
  | { missing: string; defined: string[]; borrowed?: true }
  /**
   * The arguments do not fit. It holds the submission's own signature: "search(seq)". `uncallable`: the function
   * may be right, and the harness falls short. `nodes` is a key of `WHY_NOT_NODES`.
   */
  | { signature: string; uncallable?: true; nodes?: string };

export interface Replies {
  /** Null until the submission has loaded; then the top-level statements that were skipped, each with why. */
  skipped: string[] | null;
  /** One for each step that was reached. */
  steps: StepReply[];
}

export interface StepReply {
  /** The types of the parameters, in a language that declares them. Null if the call itself never began. */
  types: string[] | null;
  printed: Buffer;
  /** Null if the program ended, or was stopped, first. */
  result: Result | null;
}

export function encodeSteps(steps: readonly Step[]): Buffer {
  const json = JSON.stringify(steps).replace(
    /[\u007f-\uffff]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return Buffer.from(`${MARK} ${json.length}\n${json}`);
}

/** Reads replies up to the first that is cut short or malformed. */
export function decodeReplies(output: Buffer): Replies {
  const replies: Replies = { skipped: null, steps: [] };
  let open: StepReply | null = null;
  for (const { printed, json } of repliesIn(output)) {
    if (open) open.printed = printed;
    const reply: Record<string, unknown> = Object(json);
    if (areTexts(reply.loaded)) replies.skipped = reply.loaded;
    else if (areTexts(reply.begin)) {
      open = { types: reply.begin, printed: Buffer.alloc(0), result: null };
      replies.steps.push(open);
    } else if (!isResult(reply)) break;
    // A call that never began cannot have returned.
    else if (!open && "args" in reply) break;
    else {
      if (open) open.result = reply;
      else replies.steps.push({ types: null, printed: Buffer.alloc(0), result: reply });
      open = null;
    }
  }
  return replies;
}

function isResult(reply: Record<string, unknown>): reply is Result {
  const { raises, message, missing, defined, signature, returns = null, type = "", args } = reply;
  if ("raises" in reply) return areTexts(raises) && raises.length > 0 && typeof message === "string";
  if ("missing" in reply) return typeof missing === "string" && areTexts(defined);
  if (typeof (reply.declared ?? "") !== "string") return false;
  if ("signature" in reply) return typeof signature === "string";
  return (
    isValue(returns) && typeof type === "string" && Array.isArray(args) && args.every((arg) => isValue(arg))
  );
}

function areTexts(json: unknown): json is string[] {
  return Array.isArray(json) && json.every((item) => typeof item === "string");
}
