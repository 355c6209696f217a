import { chmodSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { systemSettings } from "../../src/sandbox/system-settings.js";
import { folderWith } from "../harness.js";

test("of /etc, only libraries' settings are shown, without what is private among them", () => {
  const names =
    "matplotlibrc fonts/fonts.conf java-21/net.properties java-21/site.jks java-21/own.conf python.conf shadow pip.conf";
  const etc = folderWith(Object.fromEntries(names.split(" ").map((name) => [name, ""])));
  for (const name of ["java-21/own.conf", "python.conf"]) chmodSync(join(etc, name), 0o640);
  const inEtc = (paths: string[]) =>
    paths.flatMap((path) => (path.startsWith(etc) ? relative(etc, path) : [])).sort();
  const { shown, secret } = systemSettings(etc);
  expect(inEtc(shown)).toEqual(["fonts", "java-21", "matplotlibrc"]);
  expect(inEtc(secret)).toEqual(["java-21/own.conf", "java-21/site.jks", "python.conf"]);
});

test.for([
  ["<!-- <server>\n<password>example</password></server> -->", 0],
  ["<servers><server><password>own</password></server></servers>", 1],
  ["<mirror><url>https://me:own@example.org</url></mirror>", 1],
])("Maven's settings are cut out only if they hold a login: %s", ([text, count]) => {
  expect(systemSettings(folderWith({ "maven/settings.xml": text })).secret).toHaveLength(count);
});
