import { guarded } from "../../input/spec/guard.js";
import type { NamedSpec } from "../../input/spec/input.js";

type Draw = (index: number, maxScale: number) => Promise<Buffer>;

const MOST_AHEAD = 256;
/** A stretch ends after this long, so that few costly inputs are drawn in vain. */
const STRETCH_MS = 5;

/**
 * Draws the next inputs along with the one that is asked for. The spec's guard starts a thread each time, which
 * costs more than a small input does. `draw` must run the spec before it returns, and start no process.
 */
export function drawingAhead(spec: NamedSpec, draw: Draw, isCostly: (index: number) => boolean): Draw {
  let stretch = { from: 0, maxScale: 0, inputs: [] as Promise<Buffer>[] };
  return async (from, maxScale) => {
    const ready = stretch.maxScale === maxScale && stretch.inputs[from - stretch.from];
    if (ready) return ready;
    const inputs = guarded(spec.guard, () => {
      const deadline = performance.now() + STRETCH_MS;
      const drawn: Promise<Buffer>[] = [];
      do {
        const input = draw(from + drawn.length, maxScale);
        // An error counts only if its input is asked for.
        input.catch(() => {});
        drawn.push(input);
      } while (drawn.length < MOST_AHEAD && performance.now() < deadline && !isCostly(from + drawn.length));
      return drawn;
    });
    stretch = { from, maxScale, inputs };
    return inputs[0] as Promise<Buffer>;
  };
}
