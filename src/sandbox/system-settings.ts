// Finds what installed runtimes and libraries read in /etc. The rest of it may hold passwords, even where all can read it.
import { type Dirent, lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ifPossible } from "../errors.js";

const NAMES = [
  // The loader and the C library.
  "ld[.-].*|alternatives|localtime|timezone|locale\\.alias|os-release|protocols|services|terminfo",
  // Languages.
  "(java|python|pypy|ocamlfind|erlang|ghc|lua).*|fpc.*\\.cfg|mono|perl|R|octave.*|groovy|scala.*|maven",
  // Drawing, text and file types.
  "matplotlibrc|fonts|ghostscript|ImageMagick.*|texmf|papersize|groff|xml|mime\\.types|magic(\\.mime)?",
  "crypto-policies|gnutls",
];
const SETTINGS = new RegExp(`^(${NAMES.join("|")})$`);
/** Public parts of folders that also hold private keys, and a cache without which every run scans the fonts. */
const PATHS = [
  ...["openssl.cnf", "cert.pem", "certs/ca-certificates.crt", "certs/java/cacerts"].map(
    (name) => `/etc/ssl/${name}`,
  ),
  ...["tls/openssl.cnf", "tls/cert.pem", "tls/certs/ca-bundle.crt", "java/cacerts"].map(
    (name) => `/etc/pki/${name}`,
  ),
  "/var/cache/fontconfig",
];
/** Maven's settings may name a server's or a proxy's password. As installed, they do so only in comments. */
const LOGIN = /<(server|proxy)>|:\/\/[^/<]*@/;
const KEY_FILE = /\.(key|pem|jks|p12|pfx|keystore|password)$/i;
const READABLE_BY_ALL = 0o004;

/** The paths to show, and those below them to cut out. */
export function systemSettings(etc = "/etc"): { shown: string[]; secret: string[] } {
  const named = entriesIn(etc).filter(({ name }) => SETTINGS.test(name));
  const secret = named.flatMap((entry) => secretsAt(etc, entry));
  const shown = named.map(({ name }) => join(etc, name)).filter((path) => !secret.includes(path));
  return { shown: [...shown, ...PATHS], secret };
}

/** A program keeps our user id, so as root it could read what only root may. A link shows nothing by itself. */
function secretsAt(folder: string, entry: Dirent): string[] {
  if (entry.isSymbolicLink()) return [];
  const path = join(folder, entry.name);
  const mode = lstatSync(path, { throwIfNoEntry: false })?.mode ?? 0;
  if (!(mode & READABLE_BY_ALL) || KEY_FILE.test(entry.name) || holdsLogin(path)) return [path];
  return entry.isDirectory() ? entriesIn(path).flatMap((child) => secretsAt(path, child)) : [];
}

function holdsLogin(path: string): boolean {
  if (!/\/maven\/settings[^/]*$/.test(path)) return false;
  const text = ifPossible(() => readFileSync(path, "utf8").replace(/<!--.*?-->/gs, ""));
  return text === undefined || LOGIN.test(text) || path.includes("security");
}

/** None if it cannot be read. */
export function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
