// Finds who owns a token or a cookie. Each is looked up by its hash, so the time taken tells nothing of a right one.

import { randomBytes } from "node:crypto";
import type { Person } from "../../classroom/platforms/platform.js";
import { keyOf } from "../../store/data.js";

export function newToken(): string {
  return randomBytes(32).toString("hex");
}

export function linkFor(url: URL, token: string): string {
  return `${url.origin}/link/${token}`;
}

/** It ends with its token, and does not reveal it. */
export function cookieFor(token: string): string {
  return keyOf("cookie", token);
}

export class Keys {
  #owners = new Map<string, Person>();

  /** Every other token stops working. */
  admit(accounts: (Person & { token: string })[]): void {
    const entries = accounts.map(({ id, name, token }) => [keyOf(cookieFor(token)), { id, name }] as const);
    this.#owners = new Map(entries);
  }

  byToken(token: string): Person | undefined {
    return this.byCookie(cookieFor(token));
  }

  byCookie(cookie: string): Person | undefined {
    return this.#owners.get(keyOf(cookie));
  }
}
