// Reads a Polygon (Codeforces) problem package.

import { dirname, join, parse } from "node:path";
import { cached } from "../../cached.js";
import { UsageError } from "../../errors.js";
import { languageKey } from "../../program/languages.js";
import { type NamedSource, textOf } from "../../program/source.js";
import type { Warn } from "../folder-entries.js";
import type { ProblemFormat } from "../format.js";
import { findListed, listingAt, required } from "../listed-programs.js";
import type { Located } from "../locate.js";
import type { Found, Reader } from "../programs.js";
import { savedTests } from "../saved-tests.js";
import { type Given, PLAIN_TEST } from "../test.js";
import { checkerScoring, polygonScoring } from "./points.js";
import { type ProblemXml, parseProblemXml, type SourceXml } from "./problem-xml.js";
import { programTests } from "./program-tests.js";
import { graderFiles, taggedSolutions } from "./solutions.js";
import { polygonTests } from "./tests.js";

const PERCENT = "treat-points-from-checker-as-percent";
const JUDGING_KEYS = ["input-file", "output-file", "run-count", "testset", "cpu-name", "cpu-speed", PERCENT];
const ASSET_KEYS = ["checker", "interactor", "validator", "validators", "solutions"];

/** Reads a package of Codeforces' Polygon. Null if the folder is none. */
export async function readPolygon({ folder }: Located, reader: Reader): Promise<ProblemFormat | null> {
  const { warn } = reader;
  const path = join(folder, "problem.xml");
  const text = listingAt(path, warn);
  // Other tools have a file of this name too.
  if (!/<judging\b|<problem\b[^>]*\bshort-name=/.test(text)) return null;
  const xml = await parseProblemXml(path, text);
  const { judging, assets, files, names } = xml;
  const testset = judging.testset.find(({ name }) => name === "tests") ?? judging.testset[0];
  if (!testset) throw new UsageError(`${path}: has no <testset>; download the package again`);
  if (judging["run-count"] !== "1") {
    throw new UsageError(
      `${path}: run-count="${judging["run-count"]}" is not supported; write it as a multi-pass ICPC package`,
    );
  }
  warnOfUnused(path, xml, testset.name, warn);
  const isPercent = judging[PERCENT] === "true";

  const resources = files.resources.file.map((file) => dirname(join(folder, file.path)));
  const headers = { folders: [...new Set([...resources, join(folder, "files")])] };
  const find = ({ path, type = "" }: SourceXml): Found => {
    const found = findListed(join(folder, path), reader, headers);
    // Only the type tells "python.2" from "python.3".
    const language = languageKey(type.replace(".", ""), reader.languages);
    return found.source && language ? { ...found, source: { ...found.source, language } } : found;
  };
  const need = (source: SourceXml, role: string) => required(find(source), join(folder, source.path), role);
  const [[checker], [interactor]] = [assets.checker, assets.interactor];
  const executables = files.executables.executable.map(({ source }) => source);
  const readChecker = checker ? () => need(checker.source, "checker") : null;
  const validators = [...assets.validator, ...assets.validators.validator];
  const generators = new Map<string, NamedSource>();
  const generator = (name: string, test: string): NamedSource => {
    const source = executables.find(({ path }) => [parse(path).name, parse(path).base].includes(name));
    if (source) return cached(generators, name, () => need(source, "generator"));
    throw new UsageError(
      `${path}: test ${test} is made by "${name}", which is not among the <executables>; download the full package`,
    );
  };
  const givesPoints = (): boolean =>
    [checker, interactor].some((program) => {
      const source = program && find(program.source).source;
      const entry = source?.files.find(({ path }) => path === source.entry) ?? [];
      return /\bquitp\s*\(|\bquitf?\s*\(\s*_points\b|["']points /.test(textOf(entry));
    });

  return {
    format: "polygon",
    name: (names.name.find(({ language }) => language === "english") ?? names.name[0])?.value,
    timeLimitMs: testset["time-limit"],
    memoryLimitMiB: Math.ceil(testset["memory-limit"] / 2 ** 20),
    programs: {
      submissions: taggedSolutions(path, xml, find, warn),
      include: graderFiles(folder, xml, reader),
      validators: validators.flatMap(({ source: listed }) => {
        const { source, skipped } = find(listed);
        if (source) return [{ kind: "program", name: parse(listed.path).name, source, zeroIsValid: true }];
        warn(`${join(folder, listed.path)}: skipped as an input validator: ${skipped}`);
        return [];
      }),
    },
    checking: {
      style: "testlib",
      interactive: !!interactor,
      validator: interactor ? () => need(interactor.source, "interactor") : readChecker,
      checker: interactor ? readChecker : null,
    },
    async tests(context) {
      const form = { ...context.formFor([], ""), given: givenBy(path, xml) };
      const listed = await polygonTests(folder, testset, generator, context.run, form);
      const tests = [...listed, ...savedTests(folder, form, warn)];
      return {
        tests,
        validatorArgs: tests.filter(({ sample }) => !sample).map(({ validatorArgs }) => validatorArgs),
        packageScoring:
          polygonScoring(path, testset, tests, isPercent) ??
          (givesPoints() ? checkerScoring(path, tests, isPercent, warn) : null),
        validatorTests: programTests(folder, validators, interactor ? undefined : checker, reader),
      };
    },
  };
}

/** The files that solutions read and write in place of standard input and output, if any. */
function givenBy(path: string, { judging, assets }: ProblemXml): Given {
  const [input, output] = [judging["input-file"], judging["output-file"]].map((name) => {
    if (/^(std(in|out))?$/.test(name)) return undefined;
    if (/^\w[\w. -]*$/.test(name) && assets.interactor.length === 0) return name;
    throw new UsageError(
      `${path}: solutions cannot use the file "${name}"; give a plain name, as input.txt, or none where there is an interactor`,
    );
  });
  return input || output ? { kind: "named-files", input, output } : PLAIN_TEST.given;
}

function warnOfUnused(path: string, { judging, assets }: ProblemXml, testset: string, warn: Warn): void {
  for (const { name } of judging.testset)
    if (name !== testset) warn(`${path}: the testset "${name}" is not used`);
  const remedy = "is not used; remove it if the problem can be judged without it";
  for (const key of Object.keys(judging))
    if (!JUDGING_KEYS.includes(key)) warn(`${path}: "${key}" in <judging> ${remedy}`, true);
  for (const key of Object.keys(assets))
    if (!ASSET_KEYS.includes(key)) warn(`${path}: <${key}> in <assets> ${remedy}`, key === "scorer");
}
