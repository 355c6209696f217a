// Opens the port, with limits on slow clients, and works out the address that users see.

import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { type AddressInfo, isIP, isIPv6 } from "node:net";
import { hostname } from "node:os";
import { codeOf, ifPossible, messageOf, UsageError } from "../../errors.js";

export interface Listening {
  url: URL;
  /** Whether a request with this `Host` is meant for us. A page that points its own name here sends that name. */
  isOwnHost(host: string): boolean;
  /** Until this is called, a request is told to come back. */
  answerWith(listener: RequestListener): void;
  close(): Promise<void>;
}

const TIMEOUTS = { headersTimeout: 10_000, requestTimeout: 180_000, connectionsCheckingInterval: 1000 };
const MOST_CONNECTIONS = 4096;

export async function listen(host: string, port: number, given?: string): Promise<Listening> {
  const stated = given === undefined ? null : parseUrl(given);
  let listener: RequestListener = (_, response) => {
    response.writeHead(503, { "content-type": "application/json", "retry-after": "5" });
    response.end(JSON.stringify({ error: "The server is starting. Try again in a moment." }));
  };
  const server = createServer(TIMEOUTS, (request, response) => listener(request, response));
  server.maxConnections = MOST_CONNECTIONS;
  await once(server.listen({ host, port, backlog: 1024 }), "listening").catch((error: unknown) => {
    const flag = /EADDRINUSE|EACCES/.test(codeOf(error) ?? "") ? "--port" : "--host";
    throw new UsageError(
      `Cannot listen on ${host}, port ${port} (${messageOf(error)}); choose another ${flag}`,
    );
  });

  const bound = server.address() as AddressInfo;
  const name = ["0.0.0.0", "::"].includes(bound.address) ? hostname() : isIPv6(host) ? `[${host}]` : host;
  const url = stated ?? new URL(`http://${name}:${bound.port}`);
  const own = [url.hostname, name.toLowerCase(), "localhost", "127.0.0.1", "[::1]"];
  return {
    url,
    isOwnHost(header) {
      const asked = header.toLowerCase().replace(/:\d+$/, "");
      return own.includes(asked) || (!isLoopback(bound.address) && isIP(asked.replace(/^\[|\]$/g, "")) > 0);
    },
    answerWith: (next) => {
      listener = next;
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127\.[\d.]+|\[?::1\]?)$/.test(host);
}

function parseUrl(text: string): URL {
  const url = ifPossible(() => new URL(text));
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  // Pages of one origin can read each other, so the server does not share one.
  throw new UsageError(`--url is "${text}"; write an address with no path, as https://judge.example.edu`);
}
