// The test commands that a starter's own files name. They are only offers: each is tried before it is written.

import { ifPossible } from "../../../errors.js";
import type { TestCommand } from "../../../problem/test.js";
import { textOf } from "../../../program/source.js";
import type { Starter } from "../../../program/starter/starter.js";

export type Offer = Pick<TestCommand, "run" | "results">;

/** What makes the runner that `npm test` starts write JUnit XML. */
const NPM_FLAGS: [RegExp, string][] = [
  [/\bvitest\b/, "--run --reporter=junit --outputFile=junit.xml"],
  [/\bjest\b|scripts test\b/, "--ci --watchAll=false --reporters=default --reporters=jest-junit"],
  [/\bmocha\b/, "--reporter xunit --reporter-option output=junit.xml"],
];

/** Best first: one that reports each test comes before the same one that only passes or fails. */
export function offersOf({ files, dependencies }: Starter): Offer[] {
  const text = (name: RegExp): string | undefined => {
    const file = files.find(({ path }) => name.test(path));
    return file && textOf(file);
  };
  const has = (name: RegExp): boolean => text(name) !== undefined;
  const orExitCode = (run: string): Offer[] => [{ run, results: "-" }, { run }];
  const offers: Offer[] = [];

  const script: unknown = ifPossible(() => JSON.parse(text(/^package\.json$/) ?? "").scripts.test);
  if (typeof script === "string") {
    const flags = NPM_FLAGS.find(([runner]) => runner.test(script))?.[1];
    if (flags) offers.push({ run: `npm test -- ${flags}`, results: "junit.xml" });
    offers.push(...orExitCode("npm test"));
  }
  if (has(/^pom\.xml$/)) {
    const isOwn = dependencies.some(({ path }) => /^\.m2(\/|$)/.test(path));
    const run = `mvn --offline --batch-mode ${isOwn ? "-Dmaven.repo.local=.m2/repository " : ""}test`;
    offers.push({ run, results: "**/surefire-reports/TEST-*.xml" });
  }
  const target = /^(check|tests?|run[-_]?tests?)\s*:(?!=)/m.exec(text(/^(GNU)?makefile$/i) ?? "")?.[1];
  // A target that only builds the tests has their program's name, and `check` never has.
  if (target)
    offers.push(
      ...orExitCode(
        `make ${target}${target === "check" ? "" : ` && if test -f ${target}; then ./${target}; fi`}`,
      ),
    );
  if (has(/^CMakeLists\.txt$/)) {
    const run = "cmake -B build && cmake --build build && ctest --test-dir build --output-junit junit.xml";
    offers.push({ run, results: "build/junit.xml" });
  }
  if (has(/^Cargo\.toml$/)) offers.push({ run: "cargo test --offline" });
  if (has(/(^|\/)(test_[^/]*|[^/]*_test)\.py$/)) {
    const python = dependencies.find(({ linked, path }) => linked && /^[\w./-]+$/.test(path));
    offers.push({
      run: `${python ? `${python.path}/bin/` : ""}python3 -m pytest --junitxml=junit.xml`,
      results: "junit.xml",
    });
  }
  return offers;
}
