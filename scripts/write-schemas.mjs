// Writes a JSON Schema for each of our YAML files into dist/schemas/, with which editors complete and check them.
import { mkdirSync, writeFileSync } from "node:fs";
import { z } from "zod";
import { COURSE_FILE } from "../dist/classroom/policy/course-file.js";
import { VERDICT_YAML } from "../dist/problem/settings/verdict-yaml.js";
import { editorSchema } from "../dist/problem/written/entry.js";

const FILES = { verdict: VERDICT_YAML, tests: editorSchema(), course: COURSE_FILE };
// Draft 7 is the one that most editors read.
const OPTIONS = { target: "draft-7", io: "input", unrepresentable: "any" };

const folder = new URL("../dist/schemas/", import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, schema] of Object.entries(FILES)) {
  const json = { title: `${name}.yaml`, ...z.toJSONSchema(schema, OPTIONS) };
  writeFileSync(new URL(`${name}.json`, folder), `${JSON.stringify(json, null, 2)}\n`);
}
