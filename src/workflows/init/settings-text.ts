// Writes a new problem's verdict.yaml. A setting that is not in use is there as a comment.

export interface Comparison {
  compare: "tokens" | "numbers" | "lines";
  /** The solution prints more decimals than another language would agree on. */
  tolerance: boolean;
}

export function settingsText({ compare, tolerance }: Comparison): string {
  const setting = (inUse: boolean, text: string): string => (inUse ? text : `# ${text}`);
  return `# How this problem is judged. A line that starts with # is not in use.

# Each test that passes earns its share. The others are all-or-nothing and groups.
scoring: tests

# Prompts, a closing "Press Enter", a new Scanner for each read and void main cost nothing. For a contest, write strict.
habits: allow

# The examples in data/sample/ are worth this many of the 100 points.
groups:
  sample: { weight: 10 }

# numbers compares only the numbers that a program prints, so that wording may differ.
# lines compares spaces and line breaks too.
${setting(compare !== "tokens", `compare: ${compare === "lines" ? "lines" : "numbers"}`)}

# Compare only what the brackets capture.
# pattern: '\\b(even|odd)\\b'

# How far a number may be off, as a share of the right one.
${setting(tolerance, "relative-tolerance: 1e-6")}

# How far a number may be off. 0.01 lets students round to two decimals in any way, or not at all.
${setting(tolerance, `absolute-tolerance: ${tolerance ? "1e-6" : "0.01"}`)}
`;
}

/** For functions. `counts` are those of the generated groups that differ from the usual; null if none is generated. */
export function callSettingsText(counts: Record<string, number> | null, draws: boolean): string {
  const groups = Object.entries(counts ?? {}).map(([name, count]) => `  ${name}: { tests: ${count} }\n`);
  const weight = `
# The examples in tests.yaml are worth this many of the 100 points. The other tests share the rest.
groups:
  tests: { weight: 10 }
${groups.join("")}`;
  return `# How this problem is judged. A line that starts with # is not in use.

# Each test that passes earns its share. The others are all-or-nothing and groups.
scoring: tests
${counts ? weight : ""}
# In what a function prints, spaces and line breaks count too.
${draws ? "" : "# "}compare: lines

# How far a real number may be off. 0.01 lets students round to two decimals.
# absolute-tolerance: 0.01

# Library functions, methods, modules and keywords that may not be used, and those that must.
# A hand-in that breaks one of these rules earns nothing.
# forbid: [sort, sorted]
# require: [recursion]
`;
}
