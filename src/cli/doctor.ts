// The `doctor` command's flags and output.

import { columns, defineCommand } from "./define.js";
import { jsonFlag } from "./flags.js";

export const doctorCommand = defineCommand({
  syntax: "doctor",
  summary: "Try each language and each protection of the sandbox, and say how to get what is missing",
  flags: {
    all: { type: "boolean", describe: "Try Go and Kotlin too, whose first build is slow" },
    ...jsonFlag,
  },
  examples: { "Check this machine before grading": "doctor" },
  async run({ onProgress, all }) {
    const { doctor } = await import("../workflows/doctor.js");
    const { renderDoctor } = await import("../report/terminal/doctor.js");
    const result = await doctor(onProgress, all);
    return { result, text: () => renderDoctor(result, columns()), exitCode: result.ok ? 0 : 3 };
  },
});
