// Reads what the VS Code extension cph saves for a solution: .cph/.<file>_<MD5 of its path>.prob.
import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import type { Store } from "../../store/store.js";
import { isFolder } from "../folder-entries.js";
import { readJsonFile } from "../settings/config-file.js";
import { PLAIN_TEST } from "../test.js";

const upTo = (max: number) => z.number().min(1).max(max).nullable().catch(null);
const SAVED = z.object({
  tests: z.array(z.object({ input: z.string(), output: z.string().default("") })),
  interactive: z.boolean().catch(false),
  /** Milliseconds. */
  timeLimit: upTo(3_600_000),
  memoryLimit: upTo(2 ** 20),
});

/** Null if there is none. Newer versions of cph leave out the file's leading dot. */
export function readCph(solution: string, store: Store) {
  const folder = join(dirname(solution), ".cph");
  const hash = createHash("md5").update(resolve(solution)).digest("hex");
  const all = (isFolder(folder) ? readdirSync(folder) : [])
    .filter((name) => /^\.?(.+)_[\da-f]{32}\.prob$/.exec(name)?.[1] === basename(solution))
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  // Once the folder has moved, no hash fits.
  const path = all.find((each) => each.endsWith(`_${hash}.prob`)) ?? all[0];
  if (path === undefined) return null;
  const saved = readJsonFile(
    path,
    SAVED,
    "cannot be read as cph's tests; save them again in cph, or remove the file",
  );
  const file = (text: string) =>
    store.put(Buffer.from(text.replaceAll("\r\n", "\n").replace(/(?<=[^\n])$/, "\n")));
  const tests = saved.tests.map(({ input, output }, at) => ({
    ...{ name: `cph/${at + 1}`, group: "cph", sample: true, ...PLAIN_TEST, validatorArgs: {} },
    input: file(input),
    answer: output.trim() === "" ? null : file(output),
  }));
  return { ...saved, path, tests: tests.filter(({ input, answer }) => input.size > 0 || answer) };
}
