// The teacher's page, and the requests that it makes.
import { basename } from "node:path";
import { type Context, Hono } from "hono";
import { UsageError } from "../../errors.js";
import { renderFeedback } from "../../report/formats/feedback.js";
import { filledWorksheet, gradebookFiles } from "../../report/formats/gradebook.js";
import { pageAssets } from "../../report/html/assets.js";
import { Detail } from "../../report/html/detail.js";
import { Body, documentOf, rendererFor } from "../../report/html/page.js";
import { SideBySide } from "../../report/html/similarity.js";
import { titleOf } from "../../report/model/figures.js";
import { failedParts } from "../../report/model/part-rows.js";
import type { Report } from "../../report/model/report.js";
import { stemsOf } from "../../report/run-folder/file-names.js";
import { safeText } from "../../report/safe-text.js";
import { zipReply } from "../http/downloads.js";
import { refuse } from "../http/refuse.js";
import { editsSchema, saveEdits } from "./marks-cells.js";
import { MarksForm } from "./marks-form.js";
import type { Review } from "./review.js";
import { brokenPage, FEEDBACK_ZIP, type Shown, shownOf, versionOf } from "./served-page.js";

const PAGE = "/problems/:id/report";
const API = "/api/problems/:id";

/** Only the teacher may reach these. `reviewOf` throws for a problem that is not there. */
export function reviewRoutes(reviewOf: (id: string) => Review): Hono {
  const assets = { 200: pageAssets("served"), 400: pageAssets("broken") };
  const review = (c: Context): Review => reviewOf(c.req.param("id") ?? "");
  // A large class takes a tenth of a second to render, which students' requests would wait for.
  const latest = new WeakMap<Review, Shown & { body?: string }>();
  const shown = async (c: Context) => {
    const asked = review(c);
    const known = latest.get(asked);
    if (known?.served.version === versionOf(asked)) return known;
    const page = await shownOf(c.req.param("id") ?? "", asked);
    latest.set(asked, page);
    return page;
  };
  const html = (c: Context, status: 200 | 400, title: string, body: string) => {
    const { policy, ...inline } = assets[status];
    return c.html([...documentOf(title, inline, [body])].join(""), status, {
      "Content-Security-Policy": `${policy}; connect-src 'self'; frame-ancestors 'none'`,
    });
  };
  const bodyOf = (page: Shown & { body?: string }): string => {
    page.body ??= rendererFor(page.report, page.served)(<Body report={page.report} />);
    return page.body;
  };

  return new Hono()
    .get(PAGE, async (c) => {
      try {
        const page = await shown(c);
        return html(c, 200, titleOf(page.report), bodyOf(page));
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        return html(c, 400, "Cannot be shown", brokenPage(error.message));
      }
    })
    .get(`${API}/report/body`, async (c) => c.json({ markup: bodyOf(await shown(c)) }))
    .get(`${API}/report/details`, async (c) => {
      const page = await shown(c);
      const { report, read, served } = page;
      const { student, pair } = c.req.query();
      const render = rendererFor(report, served);
      const similar = report.similarity?.find(({ ids }) => safeText(ids.join(" ")) === pair);
      if (similar) return c.json({ markup: render(<SideBySide pair={similar} />) });
      const submission = report.submissions.find(({ id }) => safeText(id) === student) ?? notFound("student");
      const form = page.refusal ? "" : render(<MarksForm {...page} submission={submission} />);
      return c.json({
        markup: render(<Detail report={report} submission={submission} read={read} />) + form,
      });
    })
    .get(`${PAGE}/file`, async (c) => {
      const { report, read } = await review(c).current();
      const file = filesIn(report).find((each) => each === c.req.query("path")) ?? notFound("file");
      return download(c, basename(file), new Uint8Array(read(file, Number.POSITIVE_INFINITY).bytes));
    })
    .get(`${PAGE}/${FEEDBACK_ZIP}`, async (c) => {
      const { report, read } = await review(c).current();
      const stemOf = stemsOf(report.submissions);
      const textOf = (row: Report["submissions"][number]) => Buffer.from(renderFeedback(report, row, read));
      return zipReply(
        basename(FEEDBACK_ZIP, ".zip"),
        report.submissions.map((row) => [`${stemOf(row.id)}.txt`, textOf(row)]),
      );
    })
    .get(`${PAGE}/:gradebook`, async (c) => {
      const { report, course } = await review(c).current();
      const filled = course.worksheet && (await filledWorksheet(report, course.worksheet));
      const name = c.req.param("gradebook");
      return download(c, name, (gradebookFiles(report, filled).get(name) ?? notFound("gradebook"))());
    })
    .get(`${API}/report`, async (c) => c.json((await review(c).current()).report))
    .get(`${API}/version`, (c) => c.json({ version: versionOf(review(c)) }))
    .post(`${API}/marks`, async (c) => {
      const marked = review(c);
      const { data: edits } = editsSchema.safeParse(await c.req.json().catch(() => null));
      if (!edits)
        throw new UsageError("Marks are a JSON list of { id, result, column, was, value }, each a text");
      const conflicts = await saveEdits(marked, edits);
      const error = [...new Set(conflicts.flatMap(({ messages }) => messages))].join("\n");
      if (error) return c.json({ error, conflicts }, 409);
      // The folder's gradebooks are up to date by the time that the teacher is told.
      await marked.current();
      return c.json({ version: versionOf(marked) });
    })
    .post(`${API}/rejudge`, async (c) => {
      const { judging } = review(c);
      if (!judging) return refuse(404, "A run folder is not judged here; grade it again");
      await judging.rejudge();
      return c.json(judging.state());
    });
}

/** Never shown by the browser: a student wrote some of these. */
function download(c: Context, name: string, content: string | Uint8Array<ArrayBuffer>): Response {
  return c.body(content, 200, {
    "Content-Type": "application/octet-stream",
    "Content-Disposition": `attachment; filename*=UTF-8''${encodeURIComponent(name)}`,
    "Content-Security-Policy": "default-src 'none'; sandbox",
  });
}

function filesIn({ tests, submissions }: Report): string[] {
  return [
    ...tests.flatMap(({ input, answer }) => [input, answer]),
    ...submissions.flatMap(({ sources }) => sources.map(({ file }) => file)),
    ...submissions.flatMap(failedParts).flatMap(({ counterexample }) => counterexample?.file ?? []),
  ];
}

function notFound(what: string): never {
  return refuse(404, `The report has no such ${what}`);
}
