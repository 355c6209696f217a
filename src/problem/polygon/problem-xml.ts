// The parts of a Polygon package's problem.xml that judging needs.
import { z } from "zod";
import { messageOf, UsageError } from "../../errors.js";
import { checkShape, numeric } from "../settings/config-file.js";

/** XML does not tell one child from a list of one, and an empty element reads as text. */
const element = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess(
    (value) => (typeof value === "string" || value === undefined ? {} : value),
    z.looseObject(shape, { error: "write this element once" }),
  );
const all = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (value === undefined ? [] : [value].flat()), z.array(item));

const TEXT = z.string({ error: "state it once, as text" });
const POINTS = numeric(z.number({ error: "write a number from 0" }).min(0)).optional();
const positive = (unit: string) => numeric(z.number({ error: `write a number of ${unit}` }).positive());
const SOURCE = element({ path: TEXT, type: TEXT.optional() });

const TEST = element({
  cmd: TEXT.optional(),
  "from-file": TEXT.optional(),
  sample: TEXT.optional(),
  group: TEXT.optional(),
  points: POINTS,
  verdict: TEXT.optional(),
});
const TESTS = {
  "test-count": numeric(z.number({ error: "write a whole number" }).int().min(0).max(100_000)).optional(),
  "input-path-pattern": TEXT.default("tests/%02d"),
  "output-path-pattern": TEXT.optional(),
  "answer-path-pattern": TEXT.default("tests/%02d.a"),
  tests: element({ test: all(TEST) }),
};
const GROUP = element({
  name: TEXT,
  points: POINTS,
  "points-policy": z.enum(["complete-group", "each-test"]).default("each-test"),
  dependencies: element({ dependency: all(element({ group: TEXT })) }),
});
const TESTSET = element({
  ...TESTS,
  name: TEXT.default("tests"),
  "time-limit": positive("milliseconds"),
  "memory-limit": positive("bytes"),
  groups: element({ group: all(GROUP) }),
});
const PROGRAM = element({ source: SOURCE, testset: element(TESTS) });
const RESOURCE = element({
  path: TEXT,
  "for-types": TEXT.optional(),
  assets: element({ asset: all(element({ name: TEXT })) }),
});

const PROBLEM = element({
  names: element({ name: all(element({ language: TEXT.optional(), value: TEXT })) }),
  judging: element({
    "input-file": TEXT.default(""),
    "output-file": TEXT.default(""),
    "run-count": TEXT.default("1"),
    "treat-points-from-checker-as-percent": z.enum(["true", "false"]).default("false"),
    testset: all(TESTSET),
  }),
  files: element({
    resources: element({ file: all(RESOURCE) }),
    executables: element({ executable: all(element({ source: SOURCE })) }),
  }),
  assets: element({
    checker: all(element({ name: TEXT.optional(), source: SOURCE, testset: element(TESTS) })),
    interactor: all(PROGRAM),
    validator: all(PROGRAM),
    validators: element({ validator: all(PROGRAM) }),
    solutions: element({ solution: all(element({ tag: TEXT, source: SOURCE })) }),
  }),
});

export type ProblemXml = z.infer<typeof PROBLEM>;
export type Testset = z.infer<typeof TESTSET>;
export type ProgramXml = z.infer<typeof PROGRAM>;
export type SourceXml = z.infer<typeof SOURCE>;

export async function parseProblemXml(path: string, text: string): Promise<ProblemXml> {
  const { XMLParser } = await import("fast-xml-parser");
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
    htmlEntities: true,
  });
  let document: { problem?: unknown };
  try {
    document = parser.parse(text.trimStart(), true);
  } catch (error) {
    const what = messageOf(error).replace(/\.?:(\d+):\w+$/, " (line $1)");
    throw new UsageError(`${path}: is not valid XML: ${what}; fix it, or download the package again`);
  }
  return checkShape(path, document.problem, PROBLEM);
}

/** A path pattern, such as tests/%02d, filled in. */
export function numberedPath(pattern: string, number: number): string {
  return pattern.replace(/%0?(\d?)d/, (_, width) => String(number).padStart(Number(width), "0"));
}
