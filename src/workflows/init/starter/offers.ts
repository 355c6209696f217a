// The test commands that a starter's own files name. They are only offers: each is tried before it is written.

import { posix } from "node:path";
import { ifPossible } from "../../../errors.js";
import type { TestCommand } from "../../../problem/test.js";
import { type Source, type SourceFile, textOf } from "../../../program/source.js";
import { filesOf, overlaid, type Starter } from "../../../program/starter/starter.js";

export type Offer = Pick<TestCommand, "run" | "results">;

/** What makes the runner that a script of package.json starts write JUnit XML. */
const NPM_FLAGS: [RegExp, string][] = [
  [/\bvitest\b/, "--run --reporter=junit --outputFile=junit.xml"],
  [/\bjest\b|scripts test\b/, "--ci --watchAll=false --reporters=default --reporters=jest-junit"],
  [/\bmocha\b/, "--reporter xunit --reporter-option output=junit.xml"],
];
const CARGO_AS_TAP = String.raw`tee /dev/stderr | sed -nE 's/^test (.*) \.\.\. ok$/ok - \1/p; s/^test (.*) \.\.\. FAILED$/not ok - \1/p'`;
/** A name that needs no quotes in a command, or in a glob. */
const PLAIN = /^\w[\w./:-]*$/;

/** Best first: from the folder nearest to the students' work, and by test before only passing or failing. */
export function offersOf(starter: Starter, reference: Source): Offer[] {
  const all = overlaid(starter.files, filesOf(reference));
  const names = posix.dirname(starter.own[0] ?? "").split("/");
  const folders = names
    .map((_, at) => `${names.slice(0, names.length - at).join("/")}/`)
    .filter((folder) => PLAIN.test(folder) && starter.own.every((path) => path.startsWith(folder)));
  return [...folders, ""].flatMap((folder) => {
    const files = all.flatMap(({ path, bytes }) =>
      path.startsWith(folder) ? { path: path.slice(folder.length), bytes } : [],
    );
    return offersIn(files, starter, "../".repeat(folder.split("/").length - 1)).map(({ run, results }) => ({
      run: folder ? `cd ${folder} && ${run}` : run,
      results: results && results !== "-" ? folder + results : results,
    }));
  });
}

/** `top` leads from their folder to the starter's. */
function offersIn(files: SourceFile[], { language, dependencies }: Starter, top: string): Offer[] {
  const text = (name: RegExp): string => textOf(files.find(({ path }) => name.test(path)) ?? []);
  const has = (name: RegExp): boolean => files.some(({ path }) => name.test(path));
  const offers: Offer[] = [];
  const offerAny = (run: string) => offers.push({ run, results: "-" }, { run });

  if (language === "python" && has(/(^|\/)(test_[^/]*|[^/]*_test)\.py$/)) {
    const own = dependencies.find(({ path }) => /(^|\/)\.?v?env$/.test(path) && PLAIN.test(`x${path}`));
    const python = own ? `${top}${own.path}/bin/python3` : "python3";
    offers.push({ run: `${python} -m pytest --junitxml=junit.xml`, results: "junit.xml" });
  }
  const scripts = ifPossible(() => Object.entries(JSON.parse(text(/^package\.json$/)).scripts)) ?? [];
  for (const [name, script] of scripts.sort(([a], [b]) => a.length - b.length)) {
    if (!name.startsWith("test") || !PLAIN.test(name) || /watch|:ui/.test(name)) continue;
    const run = name === "test" ? "npm test" : `npm run ${name}`;
    const flags = NPM_FLAGS.find(([runner]) => runner.test(String(script)))?.[1];
    if (flags) offers.push({ run: `${run} -- ${flags}`, results: "junit.xml" });
    // The script may name a reporter of its own.
    if (/\bmocha\b/.test(String(script)))
      offers.push({ run: "npx mocha -R xunit -O output=junit.xml", results: "junit.xml" });
    offerAny(run);
  }
  if (has(/^pom\.xml$/)) {
    const isOwn = dependencies.some(({ path }) => /^\.m2(\/|$)/.test(path));
    const run = `mvn --offline --batch-mode ${isOwn ? `-Dmaven.repo.local=${top}.m2/repository ` : ""}test`;
    offers.push({ run, results: "**/surefire-reports/TEST-*.xml" });
  }
  const target = /^(check|tests?|run[-_]?tests?)\s*:(?!=)/m.exec(text(/^(GNU)?makefile$/i))?.[1];
  // A target that only builds the tests has their program's name, and `check` never has.
  if (target)
    offerAny(`make ${target}${target === "check" ? "" : ` && if test -f ${target}; then ./${target}; fi`}`);
  if (has(/^CMakeLists\.txt$/)) {
    const run = "cmake -B build && cmake --build build && ctest --test-dir build --output-junit junit.xml";
    offers.push({ run, results: "build/junit.xml" });
  }
  if (has(/^Cargo\.toml$/))
    offers.push({ run: `cargo test --offline --no-fail-fast | ${CARGO_AS_TAP}`, results: "-" });
  return offers;
}
