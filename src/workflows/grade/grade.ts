// `verdict grade`: the whole pipeline for a class.

import { readClass } from "../../classroom/hand-ins/read-class.js";
import { idKey } from "../../classroom/policy/ids.js";
import { loadCourse } from "../../classroom/policy/load-course.js";
import { policyWarnings, refuseBadMarks } from "../../classroom/policy/policy.js";
import { withCourse } from "../../classroom/policy/with-course.js";
import { UsageError } from "../../errors.js";
import type { Judge } from "../../judge/judge.js";
import { withAssignment } from "../../judge/with-problem.js";
import { refuseUnhonoured } from "../../problem/assignment.js";
import { manualNames } from "../../problem/settings/part.js";
import type { Report } from "../../report/model/report.js";
import {
  checkRunFolder,
  marksSheetIn,
  storedReport,
  writeRunFolder,
} from "../../report/run-folder/run-folder.js";
import { strayWarnings } from "./corrections.js";
import { gradeAssignment, readOptionsOf } from "./grade-assignment.js";
import { type GradeOptions, resolveOptions } from "./options.js";
import { isRunOf, planWholeClass } from "./plan.js";
import { withStoredPolicy } from "./row.js";

/** Judges a class, writes the run folder, and returns what it stored as `report.json`. */
export async function grade(options: GradeOptions): Promise<Report> {
  const { job, steps, out, paths, warnings, ...call } = await resolveOptions(options);
  return withAssignment(call.problem, job, async (assignment) => {
    const { judge, name, parts } = assignment;
    refuseUnhonoured(assignment.problems);
    checkRunFolder(out);
    if (!call.allowUnisolated) requireIsolation(judge);
    const sheet = marksSheetIn(out);
    const unmarked = await loadCourse(call.course, judge.builder.languages, parts);
    const reading = await readOptionsOf(assignment, call.single, unmarked.starter);
    const isRegraded = (id: string) => !!call.only?.some((given) => idKey(given) === idKey(id));
    const download = await readClass(paths, { ...reading, isRegraded });
    const found = storedReport(out);
    const stored = found && isRunOf(found, name, parts, download.handIns) ? found : null;
    const marks = found && !stored ? null : sheet;
    if (marks && parts.length === 0)
      warnings.push(`${marks}: is read only for an assignment; name it as overrides in the course file`);
    const course =
      marks && parts.length > 0
        ? (await import("../../classroom/policy/overrides.js")).withOverrides(unmarked, marks, parts, true)
        : unmarked;
    const only = call.only && { ids: call.only, ...(await import("./only.js")) };
    const given = { ...download, paths, out, reading };
    const plan = await (only ? only.planOnly(given, only.ids) : planWholeClass(given, stored));
    const everyone = await withCourse(course, {
      handIns: [...plan.handIns, ...plan.kept],
      warnings: plan.warnings,
    });
    refuseBadMarks(course, everyone.handIns);
    const timings = new Map(everyone.handIns.map((timing) => [timing.id, timing]));
    warnings.push(
      ...plan.downloadWarnings,
      ...strayWarnings(out, [...plan.corrections.map(({ folder }) => folder), ...plan.regraded.keys()]),
      ...everyone.warnings,
      ...policyWarnings(course, everyone.handIns),
    );

    const { rows, ...graded } = await gradeAssignment(
      assignment,
      plan.handIns,
      course,
      steps,
      plan.hackInputs,
    );

    steps.onProgress({ kind: "step", stage: "Writing the report" });
    const { level, mechanism, lacks } = judge.sandbox.isolation;
    const draft: Report = {
      schemaVersion: 1,
      ...graded,
      isolation: level,
      sandbox: { mechanism, lacks },
      course: { title: course.title ?? name, feedback: course.feedback },
      platform: download.platform,
      submissions: rows.map(({ handIn, row }) =>
        withStoredPolicy(row, { ...handIn, ...timings.get(handIn.id) }, course),
      ),
      changes: [],
      warnings: [...new Set(warnings)],
      downloadWarnings: plan.downloadWarnings,
      ...(plan.corrections.length > 0 && { corrections: plan.corrections }),
    };
    return writeRunFolder(out, draft, {
      worksheet: course.worksheet,
      regraded: plan.regraded,
      isRenamed: !!stored && stored.problem.name !== name,
      merge: only ? (row) => only.rescored(row, timings.get(row.id), course) : undefined,
      manual: parts.length > 0 ? manualNames(parts) : undefined,
    });
  });
}

function requireIsolation({ sandbox }: Judge): void {
  if (sandbox.isolation.level === "full") return;
  throw new UsageError(
    `Submissions cannot be isolated here, so they could read and change your files. ${sandbox.isolation.advice}\n` +
      "If you trust every one of them, pass --allow-unisolated.",
  );
}
