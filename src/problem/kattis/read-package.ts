// Reads an ICPC (Kattis) problem package.

import { join } from "node:path";
import { UsageError } from "../../errors.js";
import type { NamedSource } from "../../program/source.js";
import { completeData, reportUnmadeTests } from "../bapctools/complete-data.js";
import { entriesOf, isFolder, type Warn } from "../folder-entries.js";
import type { ProblemFormat } from "../format.js";
import type { Located } from "../locate.js";
import { plainTests } from "../plain/plain-tests.js";
import { findProgram, HEADER, type Reader } from "../programs.js";
import { readPackageData, testsBelow } from "./package-data.js";
import { packageScoring } from "./package-scoring.js";
import { type Metadata, readMetadata } from "./problem-yaml.js";

/** Reads an ICPC (Kattis) package. Null if the folder is none. */
export function readPackage({ folder, isPackage }: Located, base: Reader): ProblemFormat | null {
  if (!isPackage) return null;
  const { warn } = base;
  const metadata = readMetadata(folder, warn);
  const { version, interactive, passes, constants } = metadata;
  const reader = { ...base, constants, legacy: version === "legacy" };
  const home = join(folder, "static_validator");
  if (isFolder(home))
    throw new UsageError(
      `${home}: static validators are not supported; judge this problem with another tool`,
    );
  return {
    ...metadata,
    format: version === "legacy" ? "legacy" : "2025-09",
    reader,
    submissionsYaml: version === "2025-09",
    checking: { ...metadata, validator: outputValidator(folder, metadata, reader), ignoresCase: true },
    async tests(context) {
      const data = await completeData(folder, context, !interactive && !passes);
      // Old DOMjudge packages keep their tests loose, as a plain folder does.
      if (context.spec === null && !isFolder(data)) return { tests: plainTests(folder, context) };
      // Messages name the package's own data folder, also where tests were made outside it.
      const named = (message: string): string => message.replaceAll(data, () => join(folder, "data"));
      const tell: Warn = (message, stopsGrading) => warn(named(message), stopsGrading);
      try {
        const { root, ...forValidators } = readPackageData(folder, data, metadata, {
          ...context,
          warn: tell,
        });
        const tests = testsBelow(root);
        if (!context.generates && tests.every(({ sample }) => sample)) reportUnmadeTests(folder, context);
        return { ...forValidators, tests, packageScoring: packageScoring(root, metadata, tell) };
      } catch (error) {
        throw error instanceof UsageError ? new UsageError(named(error.message)) : error;
      }
    },
  };
}

/** A way to read the package's output validator, or null where the default one is to be used. */
function outputValidator(folder: string, metadata: Metadata, reader: Reader): (() => NamedSource) | null {
  const [single, several] = [join(folder, "output_validator"), join(folder, "output_validators")];
  const home = [single, several].find((path) => entriesOf(path).length > 0);
  if (!(metadata.customValidation ?? home)) {
    if (home) {
      const message = `${home}: is not used, as problem.yaml does not say "validation: custom"; say that, or "validation: default"`;
      reader.warn(message, !metadata.kinds.includes("default") && ["checker", "compare", "pattern"]);
    }
    return null;
  }
  return () => {
    if (!home) {
      const expected = metadata.version === "legacy" ? several : single;
      throw new UsageError(`${metadata.path}: declares a custom output validator; put it in ${expected}`);
    }
    const paths = home === single ? [home] : entriesOf(home, reader.warn).map(({ path }) => path);
    const found = paths
      .filter((path) => !HEADER.test(path))
      .map((path) => findProgram(path, reader, { scripts: true }));
    const [source, second] = found.flatMap(({ source }) => source ?? []);
    if (second)
      throw new UsageError(`${home}: several output validators are not supported; keep one, or merge them`);
    if (source) return source;
    throw new UsageError(
      `${home}: holds no output validator that can be run: ${found[0]?.skipped ?? "no source file"}`,
    );
  };
}
