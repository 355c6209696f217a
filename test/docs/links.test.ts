import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../harness.js";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const prose = (page: string) => read(page).replace(/```[\s\S]*?```/g, "");
const manual = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));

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
  const files = ["src", "assets", "scripts"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
  const links = [read("Dockerfile"), ...files].flatMap(
    (text) => text.match(/docs\/[\w-]+\.md(#[\w-]+)?/g) ?? [],
  );
  expect(links).not.toEqual([]);
  expect(links.filter((link) => isBroken(link, "README.md"))).toEqual([]);
});
