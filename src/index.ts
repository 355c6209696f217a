// The public library: all that other programs may import.
export { UsageError } from "./errors.js";
export type { Counterexample, StressResult } from "./explain/explanation.js";
export type { Edge, Input, Value } from "./input/spec/input.js";
export type { Progress } from "./progress.js";
export type { Report } from "./report/model/report.js";
export type { Verdict } from "./verdict.js";
export { type GradeOptions, grade } from "./workflows/grade/grade.js";
export { type StressOptions, stress } from "./workflows/stress/stress.js";
export { type VerifyOptions, type VerifyResult, verify } from "./workflows/verify/verify.js";
