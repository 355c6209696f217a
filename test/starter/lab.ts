import { folderWith, verdict } from "../harness.js";

/** The files, moved into a folder. */
export const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** A folder with the problem in lab/, and each hand-in in class/. */
export function labWith({ handout, solution, tests, settings = "", more = {}, handIns = {} }) {
  return folderWith({
    "lab/verdict.yaml": `starter: handout\nref: solution\n${settings}`,
    "lab/tests.yaml": tests,
    ...below("lab/handout", handout),
    ...below("lab/solution", solution),
    ...below("lab", more),
    ...Object.assign({}, ...Object.entries(handIns).map(([id, files]) => below(`class/${id}`, files))),
  });
}

/** The report, with its rows by id. */
export async function graded(cwd, ...flags) {
  const { stdout, stderr } = await verdict(["grade", "lab", "class", "--out", "out", "--json", ...flags], {
    cwd,
  });
  if (!stdout.includes('"submissions"')) throw new Error(stderr + stdout);
  const report = JSON.parse(stdout);
  const rows = Object.fromEntries(report.submissions.map((row) => [row.id, row]));
  const scores = Object.fromEntries(report.submissions.map(({ id, score }) => [id, score]));
  return { report, rows, scores };
}
