import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../harness.js";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const prose = (page: string) => read(page).replace(/```[\s\S]*?```/g, "");
const manual = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const pathsIn = (...folders: string[]) =>
  folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((path) => `${folder}/${path}`),
  );
const textsIn = (...folders: string[]) =>
  pathsIn(...folders)
    .filter((path) => statSync(join(ROOT, path)).isFile())
    .map(read);

/** As GitHub makes them from headings. */
function anchorsOf(page: string) {
  return [...prose(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function isBroken(link: string, from: string) {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(from), file) : from;
  return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
}

test.each(["README.md", "CHANGELOG.md", ...manual.map((name) => `docs/${name}`)])(
  "every link in %s leads to a file and a heading",
  (page) => {
    const links = [...prose(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
    expect(links.filter((link) => isBroken(link, page))).toEqual([]);
  },
);

test("the README lists every page", () => {
  expect(manual.filter((name) => !read("README.md").includes(`(docs/${name})`))).toEqual([]);
});

test("every page that the code names exists", () => {
  const links = [read("Dockerfile"), ...textsIn("src", "assets", "scripts")].flatMap(
    (text) => text.match(/docs\/[\w-]+\.md(#[\w-]+)?/g) ?? [],
  );
  expect(links).not.toEqual([]);
  expect(links.filter((link) => isBroken(link, "README.md"))).toEqual([]);
});

test("every path and name on the page of the architecture exists", () => {
  const paths = pathsIn("src", "assets", "scripts", "test", ".ci");
  const code = textsIn("src", "scripts", ".ci").join("\n") + read("test/harness.ts");
  const words = new Set(code.match(/\w+/g));
  const exists = (span: string) =>
    /\/|\.(ts|c)$/.test(span)
      ? existsSync(join(ROOT, span)) || paths.some((path) => path.endsWith(`/${span.replace(/\/$/, "")}`))
      : span.match(/\w+/g).every((word) => words.has(word));
  const spans = [...prose("docs/architecture.md").matchAll(/`([^`]+)`/g)].map(([, span]) => span);
  // A problem's own file, and commands.
  const named = spans.filter((span) => span !== "input.ts" && !span.includes(" "));
  expect(named.filter((span) => !exists(span))).toEqual([]);
});
