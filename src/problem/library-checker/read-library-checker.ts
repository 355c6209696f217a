import { dirname, join, parse, resolve } from "node:path";
import { UsageError } from "../../errors.js";
import type { Verdict } from "../../verdict.js";
import { fileAt, isFolder } from "../folder-entries.js";
import type { ProblemFormat } from "../format.js";
import { CRASHED, type Label, verdictLabel } from "../kattis/labels.js";
import { findListed, listingAt, required } from "../listed-programs.js";
import type { Located } from "../locate.js";
import type { StoredTest } from "../problem.js";
import type { Reader } from "../programs.js";
import { savedTests } from "../saved-tests.js";
import { type Info, paramsHeader, parseInfoToml } from "./info-toml.js";

const REFERENCE = "correct.cpp";
const VERDICTS = { AC: ["AC"], WA: ["WA"], TLE: ["TLE"], RE: CRASHED } satisfies Record<string, Verdict[]>;

/** Reads a problem of Library Checker (judge.yosupo.jp). Null if the folder is none. */
export async function readLibraryChecker({ folder }: Located, reader: Reader): Promise<ProblemFormat | null> {
  const path = join(folder, "info.toml");
  const text = listingAt(path, reader.warn);
  if (!/^\s*(timelimit\s*=|\[\[\s*tests\s*\]\])/m.test(text)) return null;
  const info = await parseInfoToml(path, text, reader.warn);
  const headers = {
    folders: [...commonFolder(resolve(folder)), join(folder, "grader")],
    made: new Map([[join(folder, "params.h"), paramsHeader(info)]]),
  };
  const find = (name: string, beside?: string[]) => findListed(join(folder, name), reader, headers, beside);
  const need = (name: string, role: string) => required(find(name), join(folder, name), role);
  const solutions = [{ name: REFERENCE }, ...info.solutions.filter(({ name }) => name !== REFERENCE)];
  const source = need(info.verifier, "verifier");

  return {
    format: "library-checker",
    name: info.title,
    timeLimitMs: Math.round(info.timelimit * 1000),
    memoryLimitMiB: 1024,
    programs: {
      include: {},
      validators: [{ kind: "program", name: parse(info.verifier).name, source, zeroIsValid: true }],
      submissions: solutions.map((solution: Info["solutions"][number]) => ({
        path: `sol/${solution.name}`,
        ...labelOf(solution),
        ...find(`sol/${solution.name}`, solution.function ? [join(folder, "grader/grader.cpp")] : []),
      })),
    },
    checking: { style: "testlib", validator: () => need(info.checker, "checker") },
    async tests({ run, formFor, warn }) {
      const form = formFor([], path);
      const rules = info.tests.map(({ name, number }) => ({
        ...{ stem: parse(name).name, number },
        program: name.endsWith(".in") || number === 0 ? null : need(`gen/${name}`, "generator"),
      }));
      const made = rules.flatMap(({ stem, number, program }) => {
        const group = stem === "example" ? "sample" : "secret";
        return Array.from({ length: number }, async (_, at): Promise<StoredTest> => {
          const own = `${stem}_${String(at).padStart(2, "0")}`;
          const [name, stored] = [`${group}/${own}`, join(folder, "gen", `${own}.in`)];
          const input = program
            ? (await run({ test: name, program, tries: [[`${at}`]] })).stdout
            : fileAt(stored);
          if (!input) throw new UsageError(`${stored}: is missing; add it, or lower "number" in info.toml`);
          return { name, group, sample: group === "sample", input, answer: null, ...form, validatorArgs: {} };
        });
      });
      const tests = (await Promise.all(made)).sort((a, b) => Number(b.sample) - Number(a.sample));
      return { tests: [...tests, ...savedTests(folder, form, warn)] };
    },
  };
}

/** Every test may get AC, what is expected or what is allowed; and some test must get what is expected. */
function labelOf(solution: Info["solutions"][number]): Label {
  const expected = solution.expect && VERDICTS[solution.expect];
  const allowed = (["wa", "tle", "re"] as const).flatMap((key) =>
    solution[`allow_${key}`] ? VERDICTS[key.toUpperCase() as Uppercase<typeof key>] : [],
  );
  const permitted = [...new Set<Verdict>(["AC", ...(expected ?? []), ...allowed])];
  // With one kind of failure, the first settles it, and the slow tests after it need not run.
  if (!expected || allowed.length === 0) return verdictLabel(expected ?? permitted);
  const requirements = [{ scope: null, permitted, required: expected, score: null }];
  return { ...verdictLabel(permitted.slice(1)), requirements };
}

/** The repository's shared headers, in the problem's folder or the nearest above it. */
function commonFolder(folder: string): string[] {
  if (isFolder(join(folder, "common"))) return [join(folder, "common")];
  return dirname(folder) === folder ? [] : commonFolder(dirname(folder));
}
