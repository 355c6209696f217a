// The report page's class statistics and histogram of scores.

import type { JSX } from "preact";
import { groupBy } from "../../group-by.js";
import { counted } from "../../text.js";
import { type ClassFigures, classFigures, partsOf, pointsSoFar } from "../model/figures.js";
import * as format from "../model/format.js";
import { safeText } from "../safe-text.js";
import { Badge, type PageProps, verdictName } from "./components.js";

/** Tenths of the full score, and a last bar for full marks alone. */
const TENTHS = 10;

export function Overview({ report }: PageProps): JSX.Element {
  if (report.submissions.length === 0) return <section class="overview" />;
  const figures = classFigures(report);
  const { mean, median, maxScore, scores } = figures;
  const soFar = report.submissions.flatMap((row) => pointsSoFar(row) ?? []);
  const covered = `of ${counted(scores.length, "student")}`;
  const submissions = report.submissions.filter(({ isAbsent }) => !isAbsent);
  const { verdicts } = classFigures({ ...report, submissions });
  const parts = partsOf(report);
  const total = submissions.length;
  const accepted = verdicts.find(({ verdict }) => verdict === "AC")?.count ?? 0;
  const outOf = `/ ${format.points(maxScore)}`;
  return (
    <section class="overview" aria-label="Overview">
      <div class="card">
        <dl class="figures">
          <Figure label="Submissions" value={total.toLocaleString("en-US")} unit="" />
          <Figure label="Accepted" value={String(accepted)} unit={format.percent(accepted / (total || 1))} />
          <Figure
            label="Mean"
            remark={covered}
            value={format.points(mean && Number(mean.toPrecision(3)))}
            unit={outOf}
          />
          <Figure label="Median" remark={covered} value={format.points(median)} unit={outOf} />
        </dl>
        <div class="shares" aria-hidden="true">
          {verdicts.map(({ verdict, count }) => (
            <span class={verdict ?? "none"} style={`flex-grow:${count}`} />
          ))}
        </div>
        <ul class="legend">
          {verdicts.map(({ verdict, count }) => (
            <li>
              <Badge verdict={verdict} />
              <span>{verdictName(verdict)}</span>
              <b>{count}</b>
            </li>
          ))}
        </ul>
        {parts.length > 0 && (
          <ul class="legend part-means" aria-label="The mean of each part">
            {parts.map(({ name, max, mean, count }) => (
              <li>
                <span>
                  {`Mean of ${safeText(name)}`} <small>{`(${counted(count, "student")})`}</small>
                </span>
                <b>{`${format.points(mean)} / ${format.points(max)}`}</b>
              </li>
            ))}
          </ul>
        )}
      </div>
      <div class="card distribution">
        <h2>
          {soFar.length > 0
            ? `Points so far, with ${counted(soFar.length, "student")} still to mark`
            : "Score distribution"}
        </h2>
        <Histogram scores={[...scores, ...soFar]} maxScore={maxScore} />
      </div>
    </section>
  );
}

function Figure({
  label,
  value,
  unit,
  remark,
}: {
  label: string;
  value: string;
  unit: string;
  remark?: string;
}): JSX.Element {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {value} <small>{unit}</small>
      </dd>
      {remark && <dd class="remark">{remark}</dd>}
    </div>
  );
}

function Histogram({ scores, maxScore }: Pick<ClassFigures, "scores" | "maxScore">): JSX.Element {
  const binOf = (score: number): number =>
    score >= maxScore ? TENTHS : Math.max(0, Math.floor((score / maxScore) * TENTHS + 1e-9));
  const byBin = groupBy(scores, binOf);
  const counts = Array.from({ length: TENTHS + 1 }, (_, bin) => byBin.get(bin)?.length ?? 0);
  const tallest = Math.max(1, ...counts);
  const edge = (bin: number): string => format.points((maxScore * bin) / TENTHS);
  return (
    <ol class="histogram">
      {counts.map((count, bin) => {
        const range = bin === TENTHS ? "Full marks" : `From ${edge(bin)} to under ${edge(bin + 1)}`;
        const label = `${range}: ${counted(count, "submission")}`;
        return (
          <li title={label} aria-label={label} class={bin === TENTHS ? "full" : undefined}>
            <span class="column" style={`--share:${(count / tallest).toFixed(3)}`}>
              {count > 0 && <b>{count}</b>}
              <i />
            </span>
            <span class="tick">{edge(bin)}</span>
          </li>
        );
      })}
    </ol>
  );
}
