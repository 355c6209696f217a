// Tries a newly loaded spec on tiny inputs, to find mistakes in it early.
import { UsageError } from "../../errors.js";
import { drawOnce } from "../generate/draw/draw.js";
import { Random } from "../generate/draw/random.js";
import { factsOf } from "../generate/draw/spec-facts.js";
import { givenBy } from "../parse/parse.js";
import type { NamedSpec } from "./input.js";

const MOST_INPUTS = 24;
const RARE_INPUTS = 500;
/** A spec of a fixed, large size has no tiny inputs. */
const MOST_BYTES = 100_000;

/** Where a spec's values go. "run" is to arguments or files, and perhaps to standard input too. */
export type Destination = "stdin" | "calls" | "run";

/** Draws a few tiny inputs, so that a spec that is broken says so before any program is built. */
export function trySpec(spec: NamedSpec): Destination {
  let destination: Destination = "stdin";
  const draw = (index: number): Buffer | null => drawOnce(spec, 0, new Random(0, index));
  for (let index = 0, bytes = 0; index < MOST_INPUTS && bytes < MOST_BYTES; index++) {
    const [first, second] = [draw(index), draw(index)];
    bytes += first?.length ?? 0;
    if (destination !== "calls") destination = destinationOf(spec, first) ?? destination;
    if (first?.length === 0 && factsOf(spec).readsNothing && destination === "stdin") {
      throw new UsageError(
        `${spec.path}: the spec reads nothing; call input.int and the like to describe the input`,
      );
    }
    if (first && second ? first.equals(second) : first === second) continue;
    throw new UsageError(
      `${spec.path}: the spec gave two inputs for one seed; keep its variables inside the function, ` +
        "and take random values from input, not from Math.random",
    );
  }
  return destination === "stdin" ? rareDestination(spec) : destination;
}

/** A spec may make its calls, or give its arguments, only for values that no tiny input has. */
function rareDestination(spec: NamedSpec): Destination {
  if (!/\.(call|create|args|file)\(/.test(String(spec.run))) return "stdin";
  for (let index = 0, bytes = 0; index < RARE_INPUTS && bytes < 10 * MOST_BYTES; index++) {
    const text = drawOnce(spec, (index % 5) / 4, new Random(1, index));
    bytes += text?.length ?? 0;
    const destination = destinationOf(spec, text);
    if (destination) return destination;
  }
  return "stdin";
}

/** Null if this input goes to standard input alone. */
function destinationOf(spec: NamedSpec, text: Buffer | null): Destination | null {
  const given = text && givenBy(spec, text);
  if (!given?.ok) return null;
  return given.steps.length > 0 ? "calls" : given.args || given.files.size > 0 ? "run" : null;
}
