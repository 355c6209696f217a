import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { markdown } from "../../src/server/handout/markdown.js";
import { statementsOf } from "../../src/server/handout/statement.js";
import { folderWith } from "../harness.js";

test.for([
  ["the $i$th, and \\(a_1\\) to $a_i * b_i * c$", "the [M]th, and [M] to [M]"],
  ["it costs $5 and $6, or \\$x\\$", "it costs $5 and $6, or $x$"],
  ["$$x^2$$ is the area", "[M] is the area"],
  ["`$x$`", "<code>$x$</code>"],
  [
    "<img src=x onerror=alert(1)> [a](javascript:alert(1))",
    "&lt;img src=x onerror=alert(1)&gt; [a](javascript:alert(1))",
  ],
])("a statement shows %s", ([text, html]) => {
  expect(markdown.renderInline(text).replace(/<span class="katex">.*?<\/span>/g, "[M]")).toBe(html);
});

test("a formula makes no link or element, and keeps its comment to itself", () => {
  expect(
    markdown.render("$\\href{javascript:a}{b}$ $\\text{<script>}$ $\\oops{<b>$ $$x % hint\n$$"),
  ).not.toMatch(/href=|<script|<b>|hint/);
});

test("only the files that a statement shows are served, and it is read as it is now", () => {
  const folder = folderWith({
    "statement/Problem.EN.md":
      "\ufeff# Task\r\n<!-- answer: 42 -->\r\n![a](a%20b.png) ![b](../secret.png) ![c](link.png) [d](notes.txt)\r\n",
    "statement/problem.de.md": "Aufgabe",
    ...Object.fromEntries(
      ["a b.png", "solution.pdf", "notes.txt", "../secret.png"].map((name) => [`statement/${name}`, ""]),
    ),
    "README.md": "For teachers",
  });
  symlinkSync("../secret.png", join(folder, "statement/link.png"));
  const read = () => statementsOf({ folder, problems: [] }, "/files");
  const [{ html, pdf, files }] = read();
  expect([pdf, [...files]]).toEqual([null, [["0-0.png", join(folder, "statement/a b.png")]]]);
  expect(html).toMatch(/^<h2>Task<\/h2>\n<p><img src="\/files\/0-0.png"/);
  expect(html).not.toContain("42");
  writeFileSync(join(folder, "statement/Problem.EN.md"), "Corrected");
  expect(read()[0].html).toBe("<p>Corrected</p>\n");
});
