/** How a new problem's outputs are compared. "words" is by tokens, but without the prompts of Python's `input()`. */
export interface Comparison {
  compare: "tokens" | "numbers" | "words";
  tolerance: boolean;
}

/** A new problem's verdict.yaml. What is not in use is there as a comment. */
export function settingsText({ compare, tolerance }: Comparison): string {
  const setting = (inUse: boolean, text: string): string => (inUse ? text : `# ${text}`);
  return `# How this problem is judged. A line that starts with # is not in use.

# Each test that passes earns its share. The others are all-or-nothing and groups.
scoring: tests

# Compare only the numbers that a program prints, so that prompts and wording may differ.
${setting(compare === "numbers", "compare: numbers")}

# Compare only what the brackets capture, as in '\\b(even|odd)\\b'. '(\\S+)' is every word,
# except for the prompts of Python's input().
${setting(compare === "words", "pattern: '(\\S+)'")}

# How far any number may be off, in itself or as a share of the right one.
${setting(tolerance, "tolerance: 1e-6")}
`;
}
