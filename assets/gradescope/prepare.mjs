// Lays out this submission as a Gradescope export of one student, with its time and that student's deadline,
// so that `verdict grade` applies the late policy as it does to a whole class.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
// @ts-expect-error The export puts verdict beside this file.
import { idKey } from "./verdict/dist/classroom/policy/ids.js";

const root = process.argv[2];
const read = (path) => readFileSync(join(root, path), "utf8");
const write = (path, text) => writeFileSync(join(root, "download", path), text);
const metadata = existsSync(join(root, "submission_metadata.json"))
  ? JSON.parse(read("submission_metadata.json"))
  : {};
const users = metadata.users ?? [];
const platformDue = metadata.assignment?.due_date;

mkdirSync(join(root, "download/class"), { recursive: true });
cpSync(join(root, "submission"), join(root, "download/class/submission_1"), {
  recursive: true,
  verbatimSymlinks: true,
});
const name = users.map((user) => user.name).join(", ") || "submission";
const submission = { ":submitters": [{ ":name": name, ":sid": "1" }], ":created_at": metadata.created_at };
write("class/submission_metadata.yml", JSON.stringify({ submission_1: submission }));

let course = read("source/course.yaml");
if (/^late:/m.test(course) && !/^due:/m.test(course) && platformDue) course += `due: "${platformDue}"\n`;

// A team has one result, so the latest extension of any member counts: ours, or one granted on Gradescope.
const listed = new Map(JSON.parse(read("source/extensions.json")));
const extension = users
  .flatMap(({ sid, email, assignment }) => [
    ...[sid, email].map((id) => listed.get(idKey(String(id)))),
    Date.parse(assignment?.due_date) > Date.parse(platformDue) ? assignment.due_date : undefined,
  ])
  .filter(Boolean)
  .sort((a, b) => Date.parse(b) - Date.parse(a))[0];
if (extension) {
  write("extension.csv", `id,due\n1,${extension}\n`);
  course += "overrides: extension.csv\n";
}
write("course.yaml", course);
