// `init --listen`: a server on the loopback address, to which Competitive Companion posts problems.
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { codeOf, messageOf, UsageError, unwritable } from "../../errors.js";
import { SENT_PROBLEM, type SentProblem, storeProblem } from "./companion.js";

/** The extension posts each problem to all of these. Those of the most used editors come last. */
const PORTS = [10043, 10042, 6174, 4244, 1327, 10045, 27121];
const MAX_MIB = 32;

export type Received =
  | { kind: "problem"; sent: SentProblem; folder: string; isNew: boolean; placeInBatch: number }
  | { kind: "refused"; reason: string };

/** Resolves to the port once it listens. With no `port`, it takes the first of the extension's that is free. */
export async function listen(
  { folder, port }: { folder: string; port?: number },
  onReceived: (received: Received) => void,
): Promise<number> {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw unwritable(error, folder, "folder");
  }
  const { fetch } = receiver(folder, onReceived);
  const ports = port === undefined ? PORTS : [port];
  for (const port of ports) {
    const server = serve({ fetch, port, hostname: "127.0.0.1" });
    try {
      await once(server, "listening");
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if (!["EADDRINUSE", "EACCES"].includes(codeOf(error) ?? "")) throw error;
    }
  }
  throw new UsageError(
    `Cannot listen on port ${ports.join(", ")}; name a free one with --port, and add it to the extension's custom ports`,
  );
}

function receiver(home: string, onReceived: (received: Received) => void): Hono {
  const batches = new Map<string, number>();
  const refuse = (status: number, reason: string): Response => {
    onReceived({ kind: "refused", reason });
    return Response.json({ error: reason }, { status });
  };
  return new Hono()
    .post(
      "/",
      async ({ req }, next) => {
        // A page can point its own domain at this machine, and its browser then sends that name.
        if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(req.header("host") ?? ""))
          return refuse(403, "it was addressed to another host than localhost");
        const origin = req.header("origin");
        if (origin !== undefined && !/^(chrome|moz|safari-web)-extension:\/\//.test(origin))
          return refuse(403, "it came from a web page, not from the extension");
        // A browser sends this type for a page only if the server allows it first, which this one never does.
        if (!/^application\/json\s*(;|$)/i.test(req.header("content-type") ?? ""))
          return refuse(415, "its Content-Type is not application/json");
        return next();
      },
      bodyLimit({ maxSize: MAX_MIB << 20, onError: () => refuse(413, `it is over ${MAX_MIB} MiB`) }),
      async ({ req }) => {
        const { data: sent } = SENT_PROBLEM.safeParse(await req.json().catch(() => null));
        if (!sent) return refuse(400, "it is not a problem in Competitive Companion's format");
        const stored = storeProblem(home, sent);
        const placeInBatch = (batches.get(sent.batch?.id ?? "") ?? 0) + 1;
        if (sent.batch) batches.set(sent.batch.id, placeInBatch);
        onReceived({ kind: "problem", sent, ...stored, placeInBatch });
        return new Response(null, { status: 200 });
      },
    )
    .onError((error) => refuse(500, `it could not be stored: ${messageOf(error)}`));
}
