import { execFileSync } from "node:child_process";
import { CLI, sideBySide } from "./measure.mjs";

export default async function ({ quick }) {
  const node =
    (...args) =>
    () =>
      execFileSync(process.execPath, args);
  const ratios = await sideBySide(quick ? 5 : 21, node(CLI, "--version"), node("-e", "0"));
  return [{ work: "verdict --version", baseline: "node -e 0", ratios, atMost: 4 }];
}
