/** A task's spec, and a stand-in for a failing program, from one function that reads an input and judges it. */
export function inProcess(read, validateInput) {
  const spec = { path: "input.ts", run: (input) => void read(input) };
  const fails = (text) => {
    let failed = false;
    const run = (input) => {
      failed = read(input);
    };
    const check = validateInput({ path: spec.path, run }, text);
    if (!check.ok) throw new Error(`an invalid input was run: ${check.message}`);
    return failed;
  };
  return { spec, fails };
}

/** The first failing input that this seed draws at this scale. */
export function firstFailure({ spec, fails }, generateInput, seed, scale) {
  for (let index = 0; index < 100_000; index++) {
    const input = generateInput(spec, { seed, index, scale });
    if (fails(input)) return input;
  }
  throw new Error("no input failed");
}
