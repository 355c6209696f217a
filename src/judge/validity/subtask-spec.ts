// The spec of one subtask: the problem's own, under that group's `max`.
import { UsageError } from "../../errors.js";
import { drawOnce } from "../../input/generate/draw/draw.js";
import { Random } from "../../input/generate/draw/random.js";
import { bounded, type Maxima } from "../../input/spec/bounded.js";
import { guarded } from "../../input/spec/guard.js";
import type { LoadedSpec } from "../../input/spec/load.js";
import { suggestion } from "../../problem/settings/suggestion.js";
import { keyOf } from "../../store/data.js";

/** A field may be read only in a rare branch. */
const MOST_DRAWS = 300;

/** UsageError if `max` names no field, since the subtask would then have tests of any size. */
export function subtaskSpec(spec: LoadedSpec, group: string, max: Maxima): LoadedSpec {
  const fields = new Set<string>();
  const watched = { ...spec, run: bounded(spec.run, {}, (name) => fields.add(name)) };
  for (const name of Object.keys(max)) {
    for (let at = 0; at < MOST_DRAWS && !fields.has(name); at++)
      guarded(spec.guard, () => drawOnce(watched, (at % 5) / 8, new Random(0, at)));
    if (fields.has(name)) continue;
    const hint = suggestion(name, [...fields]) ?? `its fields are ${[...fields].slice(0, 20).join(", ")}`;
    throw new UsageError(
      `${spec.path}: has no number or string called "${name}", which groups.${group}.max bounds in verdict.yaml; ${hint}`,
    );
  }
  const path = `${spec.path} under the max of group ${group}`;
  return { ...spec, path, run: bounded(spec.run, max), key: keyOf(spec.key, max) };
}
