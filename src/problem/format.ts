import type { Layout } from "../program/starter/starter.js";
import type { Problem } from "./problem.js";
import type { Reader } from "./programs.js";
import type { OwnChecking } from "./settings/checking.js";
import type { TestForm } from "./test.js";
import type { RunCommand } from "./test-commands.js";

export interface ProblemFormat
  extends Pick<Problem, "format" | "timeLimitMs" | "memoryLimitMiB">,
    Partial<Pick<Problem, "timeLimitRule" | "outputLimitMiB" | "unitFiles" | "commands">> {
  /** Of the starter, where no reference comes with it. */
  layout?: Layout;
  name?: string | null;
  /** Where the format adds to it, as a package does its constants. */
  reader?: Reader;
  /** Whether submissions are labelled by the rules of 2025-09. */
  submissionsYaml?: boolean;
  /** The programs that the format lists. Those in the folders of an ICPC package are read for every format. */
  programs?: Pick<Problem, "submissions" | "validators" | "include">;
  checking: OwnChecking;
  tests(context: TestsContext): Promise<Pick<Problem, "tests"> & Partial<Problem>>;
}

export interface TestsContext extends Reader {
  /** How a test with these output validator arguments is checked. `path` is the file that gave them. */
  formFor: (args: string[], path: string) => TestForm;
  /** Whether a test with no answer can still be judged. */
  answerable: boolean;
  spec: string | null;
  run: RunCommand;
  /** Whether a spec or a named generator adds tests. */
  generates: boolean;
  /** Reports something that fails `verify`, though the problem can still be judged. */
  fault: (message: string) => void;
  /** The absolute paths of files that tests.yaml takes data from, and of the starter and the reference. */
  notTests: Set<string>;
}
