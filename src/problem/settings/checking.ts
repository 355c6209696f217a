// Works out how outputs are checked, from the flags, verdict.yaml and the package.
import { UsageError } from "../../errors.js";
import type { NamedSource } from "../../program/source.js";
import type { Checking, CompareRules, Settings } from "../problem.js";
import { type Expected, PLAIN_TEST, type TestForm } from "../test.js";
import { keyOfSetting } from "./settings.js";

/** What a package, or a plain folder, would check by without our settings. */
export interface OwnChecking {
  interactive?: boolean;
  /** Finds the output validator, if one is declared. */
  validator?: (() => NamedSource) | null;
  /** Finds the checker that follows the interactor. Null where the format could have one, but has none. */
  checker?: (() => NamedSource) | null;
  style?: "testlib";
  passes?: number;
  ignoresCase?: boolean;
  flags?: string[];
  /** The file that gave the flags. */
  path?: string;
}

const TOLERANCES = ["tolerance", "absoluteTolerance", "relativeTolerance"] as const;
const COMPARING = ["compare", "letterCase", ...TOLERANCES, "pattern"] as const;
const DECIMAL = /^\+?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** `layers` are the flags, then `verdict.yaml`. The first to name a checker or a comparison decides which is used. */
export function resolveChecking(
  own: OwnChecking,
  layers: { source: string; settings: Settings }[],
  readChecker: (path: string) => NamedSource,
): { checking: Checking; formFor: (args: string[], path: string) => TestForm } {
  const { flags = [], passes } = own;
  const setting = <Key extends keyof Settings>(key: Key): Settings[Key] =>
    layers.find(({ settings }) => settings[key] !== undefined)?.settings[key];
  const toleranceIn = (settings: Settings) => TOLERANCES.find((key) => settings[key] !== undefined);
  // The first layer that states a tolerance states them all.
  const tolerant = layers.find(({ settings }) => toleranceIn(settings));
  const settings = {
    ...tolerant?.settings,
    compare: setting("compare"),
    letterCase: setting("letterCase"),
    pattern: setting("pattern"),
  };
  const decisive = layers.findIndex(
    ({ settings }) => settings.interactor ?? settings.checker ?? settings.compare ?? settings.pattern,
  );
  const interactor = setting("interactor");
  // Where the interactor has its own setting or element, `checker` names the program that follows it.
  const isChained = interactor !== undefined || (own.interactive && own.checker !== undefined);
  const named = isChained ? interactor : layers[decisive]?.settings.checker;
  const validator = decisive < 0 || own.interactive || passes ? own.validator : null;
  const source = named === undefined ? validator?.() : readChecker(named);

  if (source) {
    for (const layer of decisive < 0 ? layers : layers.slice(0, decisive + 1)) {
      const idle = COMPARING.find((key) => layer.settings[key] !== undefined);
      if (idle) {
        throw new UsageError(
          `${layer.source}: ${keyOfSetting(idle)} would have no effect, as ${source.path} judges the output; drop one of them`,
        );
      }
    }
    const kind = own.interactive || isChained ? "interactor" : "checker";
    const style = setting("checkerStyle") ?? own.style ?? "kattis";
    const follower = setting("checker");
    const checker = !isChained ? undefined : follower === undefined ? own.checker?.() : readChecker(follower);
    if (style === "kattis" ? checker : passes) {
      throw new UsageError(
        checker
          ? `${checker.path}: a checker can follow only a testlib interactor; set checker-style to testlib, or drop the checker`
          : `${source.path}: a multi-pass problem needs the feedback folder of the kattis convention; drop checker-style`,
      );
    }
    // testlib would take flags that were meant for the default validator as file names.
    const passesArguments = style === "kattis" || own.validator;
    return {
      checking: { kind, style, source, ...(checker && { checker }), ...(passes && { passes }) },
      formFor: (args) => {
        const checkerArgs = passesArguments ? [...flags, ...args] : [];
        return checkedBy(checkerArgs.length > 0 && { checkerArgs });
      },
    };
  }

  const styled = layers.find(({ settings }) => settings.checkerStyle !== undefined);
  if (styled && !own.validator && setting("checker") === undefined) {
    throw new UsageError(
      `${styled.source}: checker-style would have no effect, as no checker is named; name one with checker`,
    );
  }
  const first = layers.find((layer) => layer.settings.compare ?? layer === tolerant);
  const unused = settings.compare === "exact" && first && toleranceIn(first.settings);
  if (unused) {
    throw new UsageError(
      `${first.source}: ${keyOfSetting(unused)} would have no effect under compare: exact; drop one of them`,
    );
  }
  const cased = layers.find(({ settings }) => settings.letterCase ?? settings.compare);
  const keepsCase = settings.compare === "lines" || settings.compare === "exact";
  if (keepsCase && cased?.settings.letterCase === "ignore") {
    throw new UsageError(
      `${cased.source}: letter-case would have no effect under compare: ${settings.compare}; drop one of them`,
    );
  }
  return {
    checking: { kind: "compare", rules: compareRules(own, [], own.path ?? "", settings) },
    formFor: (args, path) =>
      checkedBy(args.length > 0 && { compare: compareRules(own, args, path, settings) }),
  };
}

function checkedBy(own: Omit<Expected, "kind"> | false): TestForm {
  return { ...PLAIN_TEST, expected: { kind: "output", ...own } };
}

/** The arguments of the format's default output validator, under our settings. */
function compareRules(own: OwnChecking, args: string[], path: string, settings: Settings): CompareRules {
  const { compare, pattern = null, tolerance = null } = settings;
  const { absoluteTolerance = tolerance, relativeTolerance = tolerance } = settings;
  const rules: CompareRules = {
    mode: compare ?? "tokens",
    caseSensitive: !own.ignoresCase || compare === "lines" || compare === "exact",
    spaceSensitive: false,
    absoluteTolerance: null,
    relativeTolerance: null,
    pattern,
  };
  const words = (own.validator ? [] : [...(own.flags ?? []), ...args]).flatMap(
    (arg) => arg.match(/\S+/g) ?? [],
  );
  for (let flag = words.shift(); flag !== undefined; flag = words.shift()) {
    if (flag === "case_sensitive") rules.caseSensitive = true;
    else if (flag === "space_change_sensitive") rules.spaceSensitive = compare === undefined;
    else if (/^float_(absolute_|relative_)?tolerance$/.test(flag)) {
      const value = words.shift() ?? "";
      if (!DECIMAL.test(value))
        throw new UsageError(`${path}: ${flag} is followed by "${value}"; write a number, as 1e-6`);
      if (!flag.includes("relative")) rules.absoluteTolerance = Number(value);
      if (!flag.includes("absolute")) rules.relativeTolerance = Number(value);
    } else {
      throw new UsageError(
        `${path}: the default output validator has no flag "${flag}"; use case_sensitive, space_change_sensitive or float_tolerance, or declare a custom validator`,
      );
    }
  }
  if (settings.letterCase) rules.caseSensitive = settings.letterCase === "strict";
  const isStated = absoluteTolerance !== null || relativeTolerance !== null;
  return isStated ? { ...rules, absoluteTolerance, relativeTolerance } : rules;
}
