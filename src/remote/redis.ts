// The connection to Redis, and plain messages for the ways in which it can be set up wrongly.

import { once } from "node:events";
import { isIP } from "node:net";
import { Redis } from "ioredis";
import { codeOf, ifPossible, messageOf, UsageError } from "../errors.js";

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

export const FORBIDDEN = /NOPERM|ACL failure|user executing the script/;
const ACL_RULES = `~${PREFIX}:* +@all -@dangerous +info`;
const GIVE_PASSWORD = "give the right one in VERDICT_REDIS_PASSWORD or in the URL";
/** The errors that come from how Redis is set up, and what to say instead. */
const SET_UP_ERRORS: [RegExp, string][] = [
  [/^NOAUTH/, `needs a password; ${GIVE_PASSWORD}`],
  [/^WRONGPASS/, `refused the password; ${GIVE_PASSWORD}`],
  [/certificate/i, "has a certificate that is not trusted; name its authority in NODE_EXTRA_CA_CERTS"],
  [/OOM command not allowed/, "has no room for the tests; raise its maxmemory"],
  [/CROSSSLOT|CLUSTERDOWN|^MOVED|cluster mode/, "is a cluster, which is not supported; use a single server"],
  [/READONLY/, "is a read-only replica; give the address of its primary"],
  [FORBIDDEN, `forbids a command or key that verdict needs; give its user the ACL rules ${ACL_RULES}`],
];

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
    // For the first connection only: the check prints a warning of its own where INFO is forbidden.
    enableReadyCheck: false,
    keepAlive: 10_000,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
  });
  // Later errors are lost connections, which callers see in the client's status.
  redis.on("error", () => {});
  const signal = AbortSignal.timeout(CONNECT_MS);
  const failure = once(redis, "error", { signal }).catch(() => ["no answer"]);
  // A cluster refuses two unrelated keys in one command, and BullMQ needs INFO.
  const probe = Promise.all([redis.exists(`${PREFIX}:a`, `${PREFIX}:b`), redis.info("server")]);
  const [error] = await Promise.race([failure, probe.then(() => []).catch((refusal) => [refusal])]);
  redis.options.enableReadyCheck = true;
  if (!error) return { redis, address };
  redis.disconnect();
  // A server's own reply may quote the command that it got, password and all.
  const reason = codeOf(error) ?? messageOf(error).split(/[,'`]/)[0];
  const remedy = "check that it is running, and whether it takes redis:// or rediss://";
  throw (
    setUpError(address, error) ?? new UsageError(`Cannot reach Redis at ${address} (${reason}); ${remedy}`)
  );
}

/** Tries the URL, so that a wrong one shows before the tests are prepared and not minutes later. */
export async function requireRedis(url: string): Promise<void> {
  (await connect(url)).redis.disconnect();
}

export function setUpError(address: string, error: unknown): UsageError | undefined {
  const [, words] = SET_UP_ERRORS.find(([pattern]) => pattern.test(messageOf(error))) ?? [];
  return words ? new UsageError(`Redis at ${address} ${words}`) : undefined;
}

function parseUrl(text: string | undefined): URL {
  if (!text) throw new UsageError(`Name the Redis with --redis <url> or VERDICT_REDIS_URL, as ${URL_FORM}`);
  // The parser's own message would quote the URL.
  const url = ifPossible(() => new URL(text));
  const isRedis =
    url?.hostname && /^rediss?:$/.test(url.protocol) && /^\/?\d*$/.test(url.pathname + url.search + url.hash);
  if (isRedis && ifPossible(() => decodeURIComponent(url.username + url.password)) !== undefined) return url;
  throw new UsageError(
    `The Redis URL is malformed; write ${URL_FORM}. Put a password with special characters in VERDICT_REDIS_PASSWORD`,
  );
}
