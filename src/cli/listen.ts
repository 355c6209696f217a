// What `init --listen` prints.
import { safeText } from "../report/safe-text.js";
import { shellCommand } from "../report/shell-command.js";
import { counted } from "../text.js";
import { listen, type Received } from "../workflows/init/listen.js";
import type { Printed } from "./define.js";

/** The server keeps the command running. With --json, what it receives is told on standard error. */
export async function listenForProblems(options: {
  folder: string;
  port?: number;
  json?: boolean;
}): Promise<Printed> {
  const say = options.json ? console.error : console.log;
  const url = `http://localhost:${await listen(options, (received) => say(describe(received)))}/`;
  return {
    result: { schemaVersion: 1, url },
    text: () =>
      `Listening on ${url}\nOpen a problem or a contest, and click Competitive Companion's green plus. Press Ctrl-C to stop.`,
  };
}

function describe(received: Received): string {
  if (received.kind === "refused") return `\nA request was refused: ${safeText(received.reason)}`;
  const { sent, folder, isNew, placeInBatch } = received;
  const place = sent.batch && sent.batch.size > 1 ? ` (${placeInBatch} of ${sent.batch.size})` : "";
  return [
    `\n${safeText(sent.name.slice(0, 200))}${place}: ${isNew ? counted(sent.tests.length, "sample") : "is there already, and is left as it is"}`,
    ...(sent.interactive
      ? ["  It is interactive: write an interactor, and name it in its verdict.yaml."]
      : []),
    `  ${shellCommand(["verdict", "test", folder])} <solution>`,
  ].join("\n");
}
