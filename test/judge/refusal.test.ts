import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { folderWith, missing, verdict } from "../harness.js";
import { maySkip } from "../sandbox/programs.js";
import { newCache } from "../support/new-cache.js";

const outside = folderWith({ "data.txt": "1\n" });
const inC = (body: string) =>
  `#include <stdio.h>\n#include <sys/shm.h>\n#include <sys/socket.h>\nint main(void) { ${body} puts("1"); }\n`;
const inJava = (body: string) =>
  `public class Main { public static void main(String[] a) throws Exception { ${body} System.out.println(1); } }\n`;

/** Each with what the teacher is told. No program spells out its path, and the C programs say nothing. */
const REFUSED = {
  "reads.c": [inC(`if (!fopen("${outside}" "/data.txt", "r")) return 1;`), "data.txt"],
  "writes.c": [inC(`fputs("x", fopen("${outside}" "/new.txt", "w"));`), "new.txt"],
  "socket.c": [inC("if (socket(AF_INET, SOCK_STREAM, 0) < 0) return 1;"), "socket"],
  "shared.c": [inC("if (shmget(IPC_PRIVATE, 0, 0) < 0) return 1;"), "shmget"],
  "listens.py": ["import socket\nsocket.socket()\nprint(1)", "socket"],
  "catches.py": [
    `try:\n  print(open("${outside}/" + "data.txt").read())\nexcept OSError:\n  print(0)`,
    "data.txt",
  ],
  "node-reads.js": [
    `console.log(require("fs").readFileSync("${outside}/" + "data.txt", "utf8"))`,
    "data.txt",
  ],
  "node-listens.js": [
    'const s = require("net").createServer().listen(0, "127.0.0.1", () => s.close())',
    "socket",
  ],
  "java-listens.java": [
    inJava("new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress()).close();"),
    "socket",
  ],
  "java-reads.java": [inJava(`new java.io.FileReader("${outside}/".concat("data.txt"));`), "data.txt"],
};
const OWN_FAULT = {
  "null.c": inC("*(volatile int *)0 = 1;"),
  "no-such-file.c": inC(`if (!fopen("${outside}/none.txt", "r")) return 1;`),
  "divides.py": "print(1 // 0)",
  "imports.py": "import getpass, json, random, tempfile, datetime\ndatetime.datetime.now()\nprint(1 // 0)",
  "missing.py": 'open("none.txt")',
  "says-denied.py": 'print("Permission denied")',
  "node-throws.js": "null.x",
  "node-wrong.js": "console.log(2)",
  "java-throws.java": inJava('java.nio.file.Files.readString(java.nio.file.Path.of("none.txt"));'),
  "java-wrong.java": inJava("System.out.println(java.time.LocalDate.now().getYear());"),
};
const canRun = (name: string) => !name.endsWith(".java") || !missing("javac");
const PROBLEM = { "p/1.in": "\n", "p/1.out": "1\n" };
const GRADE = ["grade", "p", "class", "--json", "--no-explain", "--out", "out"];

describe.each(["namespaces", "landlock"])("under %s", (mechanism) => {
  const env = { VERDICT_SANDBOX: mechanism };
  const programs = [
    ...Object.entries(REFUSED).map(([name, [text]]) => [name, text]),
    ...Object.entries(OWN_FAULT),
  ];
  const cwd = folderWith({
    ...PROBLEM,
    ...Object.fromEntries(
      programs.filter(([name]) => canRun(name)).map(([name, text]) => [`class/${name}`, text]),
    ),
  });
  let rows: { id: string; verdict: string; doubts: string[] }[] | undefined;
  beforeAll(async () => {
    const { stdout, stderr } = await verdict(GRADE, { cwd, env });
    if (!maySkip(stderr)) rows = JSON.parse(stdout).submissions;
  }, 240_000);
  const rowOf = (name: string) => rows.find(({ id }) => id === name.split(".")[0]);

  test.for(Object.entries(REFUSED))(
    "%s gets a doubt, and its author the cause",
    ([name, [, what]], { skip }) => {
      if (!rows || !canRun(name)) skip();
      const { id, doubts } = rowOf(name);
      expect(doubts.join()).toMatch(new RegExp(`sandbox refused.*${what}`));
      const told = readFileSync(join(cwd, `out/feedback/${id}.txt`), "utf8");
      expect(told).toContain("sandbox");
      // The test is secret, and a path could be made from it.
      expect(told).not.toContain(outside);
    },
  );

  test.for(Object.keys(OWN_FAULT))("%s gets none", (name, { skip }) => {
    if (!rows || !canRun(name)) skip();
    expect(rowOf(name).verdict).not.toBe("AC");
    expect(rowOf(name).doubts.join()).not.toContain("sandbox");
  });

  const hasMatplotlib = process.env.CI || existsSync("/usr/lib/python3/dist-packages/matplotlib");
  test.skipIf(!hasMatplotlib)(
    "installed libraries find their files in /etc",
    async ({ skip }) => {
      if (!rows) skip();
      const folder = folderWith({
        ...PROBLEM,
        "p/verdict.yaml": "time-limit: 30\nlanguages: { python: { command: /usr/bin/python3 } }\n",
        "class/a.py": `import ssl, zoneinfo, matplotlib.pyplot as plt
assert ssl.create_default_context().get_ca_certs() and zoneinfo.ZoneInfo("Europe/Lisbon")
plt.title("rain")
plt.savefig("rain.png")
print(1)`,
      });
      const [row] = JSON.parse((await verdict(GRADE, { cwd: folder, env })).stdout).submissions;
      expect(row.message).toBe("Passed the only test");
    },
    120_000,
  );
});

test.skipIf(!existsSync("/usr/bin/python3"))(
  "a package in the user's own folder works once it is installed",
  async () => {
    const cwd = folderWith({
      ...PROBLEM,
      "p/verdict.yaml": "languages: { python: { command: /usr/bin/python3 } }\n",
      "class/a.py": "import course\nprint(course.ONE)",
    });
    const env = { HOME: folderWith(), VERDICT_CACHE_DIR: await newCache() };
    const verdictNow = async () =>
      JSON.parse((await verdict(GRADE, { cwd, env })).stdout).submissions[0].verdict;
    expect(await verdictNow()).toBe("RTE");
    const site = spawnSync("/usr/bin/python3", ["-m", "site", "--user-site"], { env })
      .stdout.toString()
      .trim();
    mkdirSync(site, { recursive: true });
    writeFileSync(join(site, "course.py"), "ONE = 1\n");
    expect(await verdictNow()).toBe("AC");
  },
  120_000,
);
