// For a command: opens a judge service, loads a problem or an assignment, and closes the service after the work.
import { explained, refuseEmptyPath, UsageError } from "../errors.js";
import type { Problem } from "../problem/problem.js";
import type { Judge } from "./judge.js";
import { JudgeService, type LoadOptions, type OpenAssignment } from "./service/service.js";

type OpenOptions = LoadOptions & { hidden?: string[]; out?: string };

export async function withAssignment<T>(
  path: string | null,
  options: OpenOptions,
  work: (assignment: OpenAssignment) => Promise<T>,
): Promise<T> {
  refuseEmptyPath("--out", options.out);
  const service = new JudgeService({ jobs: options.jobs, hidden: options.hidden });
  try {
    return await work(await service.load(path, options));
  } catch (error) {
    if (error instanceof UsageError) error.message = service.store.withoutScratch(error.message);
    throw explained(error);
  } finally {
    await service.close();
  }
}

/** `withAssignment`, for a job that takes one problem. */
export function withProblem<T>(
  path: string | null,
  options: OpenOptions,
  work: (judge: Judge, problem: Problem) => Promise<T>,
): Promise<T> {
  return withAssignment(path, options, ({ problems: [first] }) => {
    if (first && !first.part) return work(first.judge, first.problem);
    throw new UsageError(
      `${path}: is an assignment, and this takes one problem; name one part, such as ${first?.problem.folder}`,
    );
  });
}
