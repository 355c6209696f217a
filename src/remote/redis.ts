import { isIP } from "node:net";
import { Redis } from "ioredis";
import { codeOf, messageOf, UsageError } from "../errors.js";

export interface Server {
  redis: Redis;
  /** Host and port: all of the URL that is ever shown, since the rest may hold a password. */
  address: string;
}

/** Every key of ours starts with this. */
export const PREFIX = "verdict";

const CONNECT_MS = 8000;
const RECONNECT_MS = 500;
const URL_FORM = "redis://:password@host:6379, or rediss:// for TLS";

/** Fails within seconds if the first connection does. Later ones are retried, and commands wait for them. */
export async function connect(given: string): Promise<Server> {
  const url = parseUrl(given || process.env.VERDICT_REDIS_URL);
  const address = `${url.hostname}:${url.port || 6379}`;
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const redis = new Redis({
    host,
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || process.env.VERDICT_REDIS_PASSWORD || undefined,
    // Hosted services choose their certificate by the name asked for, which must not be an address.
    tls: url.protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
    lazyConnect: true,
    keepAlive: 10_000,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error("no answer")), CONNECT_MS);
      redis.on("error", reject).once("ready", resolve);
      // The reason comes as an error event.
      redis.connect().catch(() => {});
    });
    return { redis, address };
  } catch (error) {
    redis.disconnect();
    throw new UsageError(describeFailure(address, error));
  } finally {
    clearTimeout(timer);
  }
}

/** Tries the URL, so that a wrong one shows before the tests are prepared and not minutes later. */
export async function requireRedis(url: string): Promise<void> {
  (await connect(url)).redis.disconnect();
}

function parseUrl(text: string | undefined): URL {
  if (!text) throw new UsageError(`Name the Redis with --redis <url> or VERDICT_REDIS_URL, as ${URL_FORM}`);
  try {
    const url = new URL(text);
    decodeURIComponent(url.username + url.password);
    if (
      /^rediss?:$/.test(url.protocol) &&
      url.hostname &&
      /^\/?\d*$/.test(url.pathname + url.search + url.hash)
    )
      return url;
  } catch {
    // Falls through to a message that does not quote the URL, as the parser's would.
  }
  throw new UsageError(
    `The Redis URL is malformed; write ${URL_FORM}. Put a password with special characters in VERDICT_REDIS_PASSWORD`,
  );
}

function describeFailure(address: string, error: unknown): string {
  const message = messageOf(error);
  if (/^(WRONGPASS|NOAUTH)/.test(message)) {
    const what = message.startsWith("NOAUTH") ? "needs a password" : "refused the password";
    return `Redis at ${address} ${what}; give the right one in VERDICT_REDIS_PASSWORD or in the URL`;
  }
  if (/certificate/i.test(message)) {
    return `Redis at ${address} has a certificate that is not trusted (${message}); name its authority in NODE_EXTRA_CA_CERTS`;
  }
  // A server's own reply may quote the command that it got, password and all.
  const reason = codeOf(error) ?? message.split(/[,'`]/)[0];
  return `Cannot reach Redis at ${address} (${reason}); check that it is running, and whether it takes redis:// or rediss://`;
}
