// A submission's source files on the report page.

import type { JSX } from "preact";
import { counted, decodeText } from "../../text.js";
import { failedParts } from "../model/part-rows.js";
import { safeLines, safeText } from "../safe-text.js";
import { FileName, type SubmissionProps, Topic, useRoster } from "./components.js";

/** Of one submission's files together. The rest is in the run folder. */
const MOST_BYTES = 64 * 1024;

export function Sources({ submission, read }: SubmissionProps): JSX.Element | null {
  const { sources, language } = submission;
  const { served } = useRoster();
  if (sources.length === 0) return null;
  const locations = failedParts(submission).map(({ diagnosis }) => diagnosis?.location);
  let budgetBytes = MOST_BYTES;
  const files = sources.map((source) => {
    const { bytes, size } = read(source.file, budgetBytes);
    budgetBytes -= bytes.length;
    const text = safeLines(decodeText(bytes)).replace(/\n$/, "");
    const line = locations.find((location) => location?.file === source.name)?.line;
    const length = counted(text.split("\n").length, "line");
    const remark =
      size > bytes.length ? ["cut short; the whole file is ", <FileName file={source.file} />] : length;
    return (
      <figure class="pane source" data-name={safeText(source.name)} data-line={line}>
        <figcaption>
          <bdi>{safeText(source.name)}</bdi>
          <span>
            {line !== undefined && `fails at line ${line} · `}
            {remark}
            {served && size === bytes.length && [" · ", <FileName file={source.file} label="download" />]}
          </span>
        </figcaption>
        <pre>
          <code data-language={safeText(language ?? "")}>{text}</code>
        </pre>
      </figure>
    );
  });
  return <Topic title="Source">{files}</Topic>;
}
