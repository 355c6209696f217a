// Why a submission, or one part of it, failed: the compiler's message, the counterexample and the first failed test.
import type { JSX } from "preact";
import type { Counterexample } from "../../explain/explanation.js";
import { counted } from "../../text.js";
import { type Evidence, evidenceOn, hasEvidence } from "../evidence.js";
import { WHITE_SPACE_KEY } from "../excerpt.js";
import { safeText } from "../safe-text.js";
import { FileName, type SubmissionProps, sentence, Topic } from "./components.js";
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
  const { minimal, validated, shrinkRuns, secret, flaky, reason } = counterexample;
  const facts = [
    validated ? "valid" : "not validated",
    shrinkRuns > 0 && `shrunk in ${counted(shrinkRuns, "run")}`,
    secret && "from a secret test",
    flaky && "not repeatable",
  ];
  const kind = counterexample.unit ? "test" : counterexample.call ? "call" : "input";
  return (
    <Topic title={`${minimal ? "Smallest" : "A"} failing ${kind}`} facts={facts}>
      <p>{sentence(reason)}</p>
      <Panes {...counterexample} size={SIZE} />
      <Caption {...counterexample} />
    </Topic>
  );
}

function FailedTest({ report, submission, read }: SubmissionProps): JSX.Element | null {
  const { failure, counterexample } = submission;
  const test = failure && report.tests.find(({ name }) => name === failure.test);
  if (!failure || !test) return null;
  const { reason, stderr } = failure;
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
        <Caption {...evidence} file={evidence.input && test.input} />
      </details>
    </section>
  );
}

function Caption({ file, call, difference }: Evidence & { file: string }): JSX.Element {
  return (
    <p class="caption">
      {file && !call && (
        <>
          The whole input is in <FileName file={file} />.{" "}
        </>
      )}
      {difference && `In the outputs, ${WHITE_SPACE_KEY}.`}
    </p>
  );
}
