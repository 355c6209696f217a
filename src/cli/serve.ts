// The `serve` command's flags and output.
import { number } from "../problem/settings/settings.js";
import { safeText } from "../report/safe-text.js";
import { defineCommand } from "./define.js";
import { flagOf, jobsFlag, jsonFlag, pathArgument, textFlag } from "./flags.js";
import { firstInterrupt } from "./interrupt.js";

const PORT = { type: "integer", minimum: 0, maximum: 65535 } as const;

export const serveCommand = defineCommand({
  syntax: "serve <problems..>",
  summary: "Run an online judge, or mark a run in the browser",
  positionals: { problems: { ...pathArgument("Problems and assignments, or one run folder"), array: true } },
  flags: {
    course: textFlag("The course file. A problem's own course.yaml adds to it"),
    port: {
      ...flagOf("port", number("The port; 0 takes any", "a whole number from 0 to 65535", PORT)),
      defaultDescription: "8080",
    },
    host: { ...textFlag("The address to listen on"), defaultDescription: "127.0.0.1" },
    url: textFlag("The address that users see, behind a proxy"),
    data: { ...textFlag("The folder for submissions, marks and links"), defaultDescription: "verdict-data" },
    redis: { type: "string", describe: "Hand the judging to workers at this URL, or at VERDICT_REDIS_URL" },
    ...jobsFlag,
    ...jsonFlag,
  },
  examples: {
    "Try it": "serve problems/boxes",
    "For a class": "serve lab1 lab2 --course course.yaml",
    "Mark a graded class": "serve verdict-out/lab3",
  },
  async run({
    problems: paths,
    port = 8080,
    host = "127.0.0.1",
    data = "verdict-data",
    course = null,
    ...flags
  }) {
    const { serve } = await import("../server/serve.js");
    const log = (message: string): void => console.error(safeText(message));
    const { close, ...shown } = await serve({ ...flags, paths, port, host, data, course, log });
    // Workers' queues that were still trying to reach Redis would keep the process alive.
    firstInterrupt().addEventListener("abort", () => void close().finally(() => process.exit(0)));
    const lines = [
      `Serving at ${shown.url} until you press Ctrl-C.`,
      `Your link, which signs you in as the teacher: ${shown.teacherLink}`,
      ...(shown.links ? [`Your students' links: ${safeText(shown.links)}`] : []),
    ];
    // One line, so that a program can read it while the server goes on.
    return { text: () => (flags.json ? JSON.stringify(shown) : lines.join("\n")) };
  },
});
