// Reads an ICPC (Kattis) problem package.
import { join } from "node:path";
import { UsageError } from "../../errors.js";
import { completeData, unmadeTests } from "../bapctools/complete-data.js";
import { isFolder, type Warn } from "../folder-entries.js";
import type { ProblemFormat } from "../format.js";
import type { Located } from "../locate.js";
import { readPlain } from "../plain/read-plain.js";
import { outputValidator } from "../programs.js";
import { readPackageData, testsBelow } from "./package-data.js";
import { packageScoring } from "./package-scoring.js";
import { readMetadata } from "./problem-yaml.js";

/** Reads an ICPC (Kattis) package. Null if the folder is none. */
export function readPackage({ folder, isPackage }: Located, warn: Warn): ProblemFormat | null {
  if (!isPackage) return null;
  const metadata = readMetadata(folder, warn);
  const { version, interactive, passes, validatorFlags: flags, path } = metadata;
  return {
    ...metadata,
    format: version === "legacy" ? "legacy" : "2025-09",
    submissionsYaml: version === "2025-09",
    checking(reader) {
      const home = join(folder, "static_validator");
      if (isFolder(home))
        throw new UsageError(
          `${home}: static validators are not supported; judge this problem with another tool`,
        );
      return {
        interactive,
        passes,
        validator: outputValidator(folder, metadata, reader),
        caseSensitive: false,
        flags,
        path,
      };
    },
    async tests(context) {
      const data = await completeData(folder, context, { answerIsOutput: !interactive && !passes, warn });
      // Old DOMjudge packages keep their tests loose, as a plain folder does.
      if (context.spec === null && !isFolder(data)) return readPlain(folder, warn).tests(context);
      // Messages name the package's own data folder, also where tests were made outside it.
      const named = (message: string): string => message.replaceAll(data, () => join(folder, "data"));
      const tell: Warn = (message, stopsGrading) => warn(named(message), stopsGrading);
      try {
        const { root, ...forValidators } = readPackageData(folder, data, {
          ...context,
          metadata,
          warn: tell,
        });
        const tests = testsBelow(root);
        if (!context.generates && tests.every(({ sample }) => sample))
          unmadeTests(folder).forEach(context.fault);
        return { ...forValidators, tests, packageScoring: packageScoring(root, metadata, tell) };
      } catch (error) {
        throw error instanceof UsageError ? new UsageError(named(error.message)) : error;
      }
    },
  };
}
