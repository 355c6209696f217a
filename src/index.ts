export { UsageError } from "./errors.js";
export type { Counterexample, StressResult } from "./explain/explanation.js";
export type { Edge, Input } from "./input/input.js";
export type { Progress } from "./progress.js";
export type { Report } from "./report/report.js";
export type { Verdict } from "./verdict.js";
export { type GradeOptions, grade } from "./workflows/grade.js";
export { type StressOptions, stress } from "./workflows/stress.js";
export { type VerifyOptions, type VerifyResult, verify } from "./workflows/verify.js";
