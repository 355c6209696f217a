// Writes a JSON Schema for each of our YAML files into dist/schemas/, with which editors complete and check them.
import { mkdirSync, writeFileSync } from "node:fs";
import { z } from "zod";
import { COURSE_FILE } from "../dist/classroom/policy/course-file.js";
import { VERDICT_YAML } from "../dist/problem/settings/verdict-yaml.js";

// Draft 7 is the newest that every editor reads.
const of = (schema) => z.toJSONSchema(schema, { target: "draft-7", io: "input", unrepresentable: "any" });

const folder = new URL("../dist/schemas/", import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, schema] of Object.entries({ verdict: of(VERDICT_YAML), course: of(COURSE_FILE) }))
  writeFileSync(
    new URL(`${name}.json`, folder),
    `${JSON.stringify({ title: `${name}.yaml`, ...schema }, null, 2)}\n`,
  );
