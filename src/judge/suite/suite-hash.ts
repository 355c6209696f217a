import { type Hash, hashData, keyOf } from "../../store/data.js";
import type { Suite } from "../types.js";

/** Equal for two suites that judge and score alike, wherever their files are. */
export function suiteHash(suite: Suite): Hash {
  const json = JSON.stringify(suite, function (this: Record<string, unknown>, key, value) {
    const raw = this[key];
    if (Buffer.isBuffer(raw)) return hashData(raw);
    // Only the path of a program's file, beside its bytes, has an effect.
    return key === "path" && !("bytes" in this) ? undefined : value;
  });
  return keyOf(json);
}
