// Finds a problem's statement, and turns its Markdown and mathematics into markup. Raw HTML in it stays text.

import { readFileSync, realpathSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { ifPossible } from "../../errors.js";
import { stampOf } from "../../files/stamp.js";
import { isInside } from "../../files/walk.js";
import type { Assignment } from "../../problem/assignment.js";
import { entriesOf, fileAt } from "../../problem/folder-entries.js";
import { decodeText } from "../../text.js";
import { markdown } from "./markdown.js";

export interface Statement {
  /** Null for a problem's or an assignment's own. */
  part: string | null;
  html: string | null;
  /** The name of its PDF among `files`. */
  pdf: string | null;
  /** The path of each file that it shows, by name. Nothing else in its folder is served, since a solution may lie there. */
  files: Map<string, string>;
}

export const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".pdf": "application/pdf",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".svg": "image/svg+xml",
};

/** Where ICPC packages, plain folders and Polygon keep it. A README there is often the teacher's own. */
const FOLDERS = ["statement", "problem_statement", "", "statements/.pdf/english", "statements/.pdf/russian"];
const NAME = /^(?:problem|statement|task)(?:\.([a-z]{2,3}(?:-\w+)?))?\.(md|pdf)$/i;
const MOST_MARKDOWN_BYTES = 2 ** 20;

const rendered = new Map<string, { stamp: string; html: string; files: Statement["files"] }>();

type Located = Pick<Assignment, "folder" | "problems">;

/** As they are on disk now. `base` is the address under which their files are served. */
export function statementsOf({ folder, problems }: Located, base: string): Statement[] {
  const ofParts = problems.flatMap(({ part, problem }) =>
    part ? { part: part.name, folder: problem.folder } : [],
  );
  return [{ part: null, folder }, ...ofParts].flatMap(({ part, folder }, at) => {
    const [own, pdf] = ["md", "pdf"].map((kind) => (folder === null ? undefined : find(folder, kind)));
    const text = own ?? (at === 0 && !pdf ? starterReadme(problems) : undefined);
    if (!text && !pdf) return [];
    const { html = null, files = [] } = text ? render(text, base, at) : {};
    const name = `${at}.pdf`;
    return {
      part,
      html,
      pdf: pdf ? name : null,
      files: new Map([...files, ...(pdf ? [[name, pdf] as const] : [])]),
    };
  });
}

export function statementNotes(assignment: Located): string[] {
  if (statementsOf(assignment, "").length > 0) return [];
  return ["Students see no statement. Add statement/problem.en.md, or a PDF as statement/problem.en.pdf"];
}

/** By its path below a problem's or an assignment's folder. */
export function isStatementFile(path: string): boolean {
  return /(^|\/)(problem_)?statements?\//.test(path) || NAME.test(path.replace(/.*\//, ""));
}

/** The starter is public, and a course's own often has the task in its README. */
function starterReadme([first]: Located["problems"]): string | undefined {
  const { starter, settings } = first?.problem ?? {};
  const readme = starter?.files.find(({ path }) => /^readme\.md$/i.test(path));
  return readme && settings?.starter ? fileAt(join(settings.starter, readme.path))?.path : undefined;
}

/** English, or the one with no language, comes first. */
function find(folder: string, kind: string): string | undefined {
  const found = FOLDERS.flatMap((below) => entriesOf(join(folder, below))).flatMap(
    ({ name, path, isFolder, size }) => {
      const [, language = "en", ending] = NAME.exec(name) ?? [];
      const fits =
        !isFolder && ending?.toLowerCase() === kind && (kind === "pdf" || size <= MOST_MARKDOWN_BYTES);
      return fits ? { path, language } : [];
    },
  );
  return (found.find(({ language }) => /^en/i.test(language)) ?? found[0])?.path;
}

function render(path: string, base: string, at: number) {
  const stamp = `${stampOf([path])} ${base} ${at}`;
  const known = rendered.get(path);
  if (known?.stamp === stamp) return known;
  // Where Markdown is shown as HTML, a comment is hidden, and authors keep notes in them.
  const text = decodeText(readFileSync(path)).replace(/<!--[\s\S]*?-->/g, "");
  const tokens = markdown.parse(text, {});
  const files: Statement["files"] = new Map();
  for (const token of [...tokens, ...tokens.flatMap(({ children }) => children ?? [])]) {
    if (token.tag === "h1") token.tag = "h2";
    if (token.type === "fence" && token.info.trim() === "math")
      Object.assign(token, { type: "formula", info: "displayed" });
    const attribute = token.type === "image" ? "src" : token.type === "link_open" ? "href" : null;
    const target = attribute && fileBeside(path, String(token.attrGet(attribute)));
    if (!attribute || !target) continue;
    const name = `${at}-${files.size}${extname(target).toLowerCase()}`;
    files.set(name, target);
    token.attrSet(attribute, `${base}/${name}`);
  }
  const fresh = { stamp, html: markdown.renderer.render(tokens, markdown.options, {}), files };
  rendered.set(path, fresh);
  return fresh;
}

function fileBeside(statement: string, address: string): string | null {
  const folder = realpathSync(dirname(statement));
  const path = ifPossible(() => realpathSync(join(folder, decodeURIComponent(address))));
  const isMedia = path && Object.hasOwn(MEDIA_TYPES, extname(path).toLowerCase());
  return isMedia && isInside(folder, path) && fileAt(path) ? path : null;
}
