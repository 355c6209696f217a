// Why a submission, or one part of it, failed: the compiler's message, the counterexample and the first failed test.
import type { JSX } from "preact";
import type { Counterexample } from "../../explain/explanation.js";
import { counted } from "../../text.js";
import { evidenceOn, hasEvidence } from "../evidence.js";
import { WHITE_SPACE_KEY } from "../excerpt.js";
import { safeText } from "../safe-text.js";
import { type SubmissionProps, sentence } from "./components.js";
import { Panes, TextPane } from "./evidence.js";

const SIZE = { lines: 12, width: 200 };
const LOG_SIZE = { lines: 40, width: 300 };
const TEST_BYTES = 4096;

export function Failure(props: SubmissionProps): JSX.Element {
  const { compilerOutput, counterexample } = props.submission;
  return (
    <>
      {compilerOutput && (
        <section>
          <TextPane title="The compiler said" text={compilerOutput} size={LOG_SIZE} />
        </section>
      )}
      {counterexample && hasEvidence(counterexample) && <SmallestInput counterexample={counterexample} />}
      <FailedTest {...props} />
    </>
  );
}

function SmallestInput({ counterexample }: { counterexample: Counterexample }): JSX.Element {
  const { minimal, validated, shrinkRuns, secret, flaky, reason, difference, file } = counterexample;
  const facts = [
    validated ? "valid" : "not validated",
    shrinkRuns > 0 && `shrunk in ${counted(shrinkRuns, "run")}`,
    secret && "from a secret test",
    flaky && "not repeatable",
  ];
  return (
    <section>
      <h3>
        {`${minimal ? "Smallest" : "A"} failing ${counterexample.unit ? "test" : counterexample.call ? "call" : "input"}`}{" "}
        <span>{facts.filter(Boolean).join(", ")}</span>
      </h3>
      <p>{sentence(reason)}</p>
      <Panes {...counterexample} size={SIZE} />
      <Caption file={counterexample.call ? null : file} diff={difference !== null} />
    </section>
  );
}

function FailedTest({ report, submission, read }: SubmissionProps): JSX.Element | null {
  const { failure, counterexample } = submission;
  const test = failure && report.tests.find(({ name }) => name === failure.test);
  if (!failure || !test) return null;
  const { reason, difference, stderr } = failure;
  const evidence = evidenceOn(test, failure, read, TEST_BYTES);
  // A written test's files are in a form of our own.
  if (test.origin === "written") evidence.expected = failure.shown?.expected ?? "";
  return (
    <section>
      <details open={!counterexample || !hasEvidence(counterexample)}>
        <summary>
          <h3>
            First failed test <span>{safeText(test.name)}</span>
          </h3>
        </summary>
        <p>{sentence(reason)}</p>
        <Panes {...evidence} size={SIZE} />
        {stderr !== "" && <TextPane title="Standard error" text={stderr} size={LOG_SIZE} />}
        <Caption
          file={evidence.call || evidence.input === "" ? null : test.input}
          diff={difference !== null}
        />
      </details>
    </section>
  );
}

function Caption({ file, diff }: { file: string | null; diff: boolean }): JSX.Element {
  return (
    <p class="caption">
      {file && (
        <>
          The whole input is in <code>{safeText(file)}</code>.{" "}
        </>
      )}
      {diff && `In the outputs, ${WHITE_SPACE_KEY}.`}
    </p>
  );
}
