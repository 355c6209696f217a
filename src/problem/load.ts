// Loads a problem in any format, and applies the flags and verdict.yaml to it.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { UsageError } from "../errors.js";
import { languagesWith } from "../program/languages.js";
import type { LanguageSettings } from "../program/program.js";
import type { Store } from "../store/store.js";
import { fileAt, type Warn } from "./folder-entries.js";
import { knownFormat } from "./formats.js";
import { readSubmissions } from "./kattis/submissions.js";
import { type Located, locate } from "./locate.js";
import { referenceNames, testsWithNames } from "./own-names.js";
import { readPlain } from "./plain/plain-tests.js";
import type { Problem, Settings } from "./problem.js";
import { type Reader, readGenerator, readIncludes, readInputValidators, readNamed } from "./programs.js";
import { resolveChecking } from "./settings/checking.js";
import { resolveGroups } from "./settings/group-settings.js";
import { resolveCodeRules, statedSettings } from "./settings/stated.js";
import type { VerdictYaml } from "./settings/verdict-yaml.js";
import { isDialogue, isRunnersOwn } from "./test.js";
import type { RunCommand } from "./test-commands.js";
import { inspectTests } from "./test-files.js";
import type { ListCommand } from "./written/commands.js";
import { referenceIn } from "./written/read-notebook.js";
import type { ListUnitTests } from "./written/unit-tests.js";
import { readTestsYaml } from "./written/written-tests.js";

/** For tests that are known only once a program has run. */
interface Runner {
  run: RunCommand;
  listUnitTests: ListUnitTests;
  listCommand: ListCommand;
}

/**
 * Reads a package, a plain folder of tests or a zip of either. With no path, the flags describe the problem, with
 * the verdict.yaml in `settingsFolder`.
 */
export async function loadProblem(
  place: string | Located | null,
  flags: Settings & { settingsFolder?: string },
  store: Store,
  runnerFor: (languages: LanguageSettings) => Runner = noRunner,
  defaults?: VerdictYaml,
): Promise<Problem> {
  const warnings = new Map<string, Parameters<Warn>[1]>();
  const warn: Warn = (message, stopsGrading) => warnings.set(message, stopsGrading);
  const located = typeof place === "string" ? await locate(place, store, warn) : place;
  const path = located?.path;
  const folder = located?.folder ?? null;
  const { file, settings, layers, libraryFolders } = statedSettings(folder, flags, defaults);
  const testsYaml = readTestsYaml(folder);
  const base: Reader = {
    called: testsYaml.hasUnitTests,
    hasCalls: testsYaml.hasCalls,
    libraryFolders,
    languages: languagesWith(file.languages),
    constants: new Map(),
    store,
    made: settings.make !== undefined,
    warn,
  };
  const known = located && (await knownFormat(located, base));
  const own = known ?? readPlain(folder, warn);
  const { programs: listed } = own;
  const { ref } = settings;
  const solved = referenceIn(ref ? [] : testsYaml.notebooks);
  const isLaidOver = own.layout ?? settings.starter ?? settings.files ?? testsYaml.commands[0];
  const laid = isLaidOver
    ? (await import("./starter/read-starter.js")).readStarter(settings, {
        ...base,
        folder,
        layout: own.layout,
        solved: solved?.path,
        entries: testsYaml.commands,
      })
    : undefined;
  const starter = laid?.starter;
  const reader = { ...(own.reader ?? base), starter };

  const submissions = [
    ...(listed?.submissions ?? []),
    ...(folder === null ? [] : readSubmissions(folder, !!own.submissionsYaml, reader)),
  ];
  const accepted = submissions.find(({ source, permitted }) => source && permitted.join() === "AC");
  const reference = laid
    ? laid.reference
    : ref
      ? readNamed(ref, reader, { scripts: false })
      : (accepted?.source ?? solved);

  const { checking, formFor } = resolveChecking(own.checking, layers, (path) => readNamed(path, reader));
  const spec = specOf(folder, settings.input);
  // No contest judges only part of the output.
  const isForClass = (folder !== null && !known) || settings.compare === "numbers" || !!settings.pattern;
  const keyboard = (settings.habits ?? (isForClass ? "allow" : "strict")) === "allow";
  const include = {
    ...listed?.include,
    ...(folder !== null && readIncludes(folder, reader, !known)),
  };
  const { run, listUnitTests: list, listCommand } = runnerFor(file.languages);
  const context = { ...reader, reference, include, keyboard, list, listCommand };
  const written = await testsYaml.tests(formFor([], "").expected, context);
  const named = [
    ...(settings.gen ?? []).map((value) => readGenerator(value, reader)),
    ...Object.entries(folder === null ? {} : file.groups).flatMap(([group, { gen = [] }]) =>
      gen.map((value) => ({ ...readGenerator(value, reader), group })),
    ),
  ];
  const generates = spec !== null || named.length > 0;
  const faults: string[] = [];
  const data = await own.tests({
    ...reader,
    generates,
    fault: (message) => faults.push(message),
    run,
    formFor,
    answerable: reference !== null || isDialogue(checking),
    spec,
    notTests: new Set([
      ...written.named,
      ...[settings.starter, laid && ref].flatMap((each) => (each ? resolve(each) : [])),
    ]),
  });
  const stored = inspectTests(data.tests, checking, store, warn, !known || own.format === "polygon");
  const names = () => referenceNames(reference, include, reader);
  const tests = [...(await testsWithNames(written.tests, names)), ...stored];
  if (
    starter?.entry === null &&
    (generates || tests.some(({ given }) => !isRunnersOwn(given) && given.kind !== "calls"))
  )
    throw new UsageError(
      `${file.path}: it is unclear which file of the starter starts the program; name it, as main: src/main.c`,
    );
  const twice = written.tests.find(({ name }) => data.tests.some((test) => test.name === name));
  if (twice)
    throw new UsageError(`${path}: tests.yaml and a test file are both called ${twice.name}; rename one`);

  if (own.format !== "plain" && !generates && tests.length > 0 && tests.every(({ sample }) => sample))
    warn(
      `${path}: has no secret test, so only the samples are judged; add tests${listed ? "" : " to data/secret"}`,
    );

  const scores = data.packageScoring ?? null;
  const { groups, generators } = resolveGroups(folder === null ? { ...file, groups: {} } : file, {
    ...{ format: own.format, tests, spec },
    generators: named,
  });
  const hasSubtasks = Object.values(groups).some(({ max, requires }) => max ?? requires);
  const weighted = Object.values(groups).some(({ weight }) => weight !== undefined);
  const hasPoints = written.tests.some(({ written }) => written?.points !== null);
  const byTests = hasPoints || (!known && !hasSubtasks);
  const seconds = settings.timeLimit;
  const validatorArgs = new Map(data.validatorArgs?.map((args) => [JSON.stringify(args), args]));
  const stopsGrading = (message: string) => {
    const stops = warnings.get(message);
    return Array.isArray(stops) ? stops.every((name) => settings[name] === undefined) : stops;
  };
  return {
    name: own.name ?? located?.name ?? "problem",
    folder,
    keyboard,
    project: { make: settings.make, checksMemory: settings.memoryErrors === "fail" },
    codeRules: resolveCodeRules(settings.forbid, settings.require),
    format: own.format,
    seed: settings.seed ?? null,
    timeLimitMs: seconds === undefined ? own.timeLimitMs : Math.round(seconds * 1000),
    timeLimitRule: own.timeLimitRule ?? { acceptedFactor: 2, resolutionMs: 1000, tooSlowFactor: 1.5 },
    memoryLimitMiB: settings.memoryLimit ?? own.memoryLimitMiB,
    outputLimitMiB: own.outputLimitMiB ?? 64,
    checking,
    scoring:
      settings.scoring ??
      (byTests ? "tests" : scores || weighted || hasSubtasks ? "groups" : "all-or-nothing"),
    packageScoring: scores,
    groups,
    languages: file.languages,
    libraryFolders,
    settings,
    include,
    unitFiles: written.unitFiles ?? own.unitFiles,
    starter,
    commands: written.commands ?? own.commands,
    testFiles: [...written.named],
    tests,
    spec,
    loadedSpecs: new Map(),
    generators,
    validators: [...(listed?.validators ?? []), ...readInputValidators(folder, settings.validator, reader)],
    validatorArgs: [...validatorArgs.values()].reverse(),
    reference,
    referenceNames: names,
    submissions,
    validatorTests: data.validatorTests ?? [],
    faults,
    unhonoured: [...faults, ...[...warnings.keys()].filter(stopsGrading)],
    warnings: [...warnings.keys()],
  };
}

function noRunner(): Runner {
  return {
    run: ({ test }) => Promise.reject(new Error(`test ${test} is made by a command, which needs a judge`)),
    listUnitTests: ({ file }) => Promise.reject(new Error(`listing ${file.path} needs a judge`)),
    listCommand: ({ run }) => Promise.reject(new Error(`running ${run} needs a judge`)),
  };
}

function specOf(folder: string | null, named: string | undefined): string | null {
  if (named === undefined)
    return folder !== null && existsSync(join(folder, "input.ts")) ? join(folder, "input.ts") : null;
  if (fileAt(named)) return named;
  throw new UsageError(`${named}: no such file; "input" names the input spec, such as input.ts`);
}
