// A data folder as the first server wrote it. Its database is kept as SQL, so that it can be read.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { expect, test } from "vitest";
import { folderWith, missing, ROOT, verdict } from "../harness.js";
import { scoresOf, serving } from "../server/serving.js";

test.skipIf(missing("python3"))("version 1 keeps its links, submissions, teams and marks", async () => {
  const cwd = folderWith();
  cpSync(join(ROOT, "test/fixtures/data-version-1"), cwd, { recursive: true });
  const sql = readFileSync(join(cwd, "verdict.sql"), "utf8");
  const db = new Sqlite(join(cwd, "verdict-data/verdict.db"));
  db.exec(sql);
  db.close();
  const scores = { 1: 10, 2: 4.5, 3: 5.5 };
  const { stdout } = await verdict(["grade", "double", "verdict-data", "--json"], { cwd });
  expect(scoresOf(JSON.parse(stdout))).toEqual(scores);

  const server = await serving(cwd);
  const student = server.as("1");
  expect(sql).toContain(student.token);
  const listed = await student.json("/api/problems/double/submissions");
  expect(await Promise.all(listed.map(({ id }) => student.done(id)))).toMatchObject([
    { verdict: "WA", counts: false },
    { verdict: "AC", counts: true, feedback: expect.stringContaining("Well done") },
  ]);
  const [shared] = await server.as("3").json("/api/problems/double/submissions");
  await server.as("3").done(shared.id);
  expect(scoresOf(await server.teacher.json("/api/problems/double/report"))).toEqual(scores);
});
