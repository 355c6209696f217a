// A student's pages, in a real browser.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { zipOf } from "../archives.js";
import { missing, ROOT } from "../harness.js";
import { launchChromium, violationsOn } from "../support/chromium.js";
import { courseFolder, DOUBLE, PASSES, RIGHT, serving, under } from "./serving.js";

const HOSTILE = "<img src=x onerror=document.title=1>";
const ABSOLUTE = {
  "problem.yaml": "name: Distance\n",
  "verdict.yaml": "time-limit: 1\nref: solution\nstarter: handout\n",
  "handout/distance.py": "a = int(input())\n",
  "solution/distance.py": "print(abs(int(input())))\n",
  "input.ts": 'export default (input) => {\n  input.int("a", -1000, 1000);\n};\n',
  "statement/problem.en.md": `Print $|a|$ for $-10^3 \\le a$. ${HOSTILE}\n\n![The report](picture.png)\n`,
  "statement/picture.png": readFileSync(join(ROOT, "docs/report.png")),
  "data/sample/1.in": "5\n",
  "data/sample/1.ans": "5\n",
};

describe.skipIf(missing("chromium") || missing("python3"))("a student in Chromium", () => {
  let [browser, server, cwd] = [];
  beforeAll(async () => {
    const course = "due: 2999-02-01 23:59 Europe/Berlin\nattempts: 3\nstandings: points\npoints: 10\n";
    cwd = courseFolder(course, {
      "lab/verdict.yaml": "parts:\n  double: { points: 8 }\n  style: { points: 2, manual: true }\n",
      ...under("lab/double", DOUBLE),
      ...under("distance", ABSOLUTE),
      "roster.csv": `id,name\nann,Ann ${HOSTILE}\nbo,Bo\n`,
    });
    [browser, server] = await Promise.all([
      launchChromium(),
      serving(cwd, ["distance", "double", "lab", "--course", "course.yaml"]),
    ]);
  });
  afterAll(() => browser?.close());

  /** An error, or anything that the content policy refuses, fails the test. */
  async function open(link, settings = {}) {
    const page = await browser.newPage({ locale: "en-GB", timezoneId: "Asia/Tokyo", ...settings });
    const faults = [];
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /status of 40[139]/.test(message.text()) || faults.push(message.text()));
    page.on("dialog", (dialog) => dialog.accept());
    onTestFinished(() => page.close().then(() => expect(faults).toEqual([])));
    await page.goto(link);
    return page;
  }

  test("goes from their link to a wrong answer, its counterexample and an accepted resubmission", async () => {
    const page = await open(server.linkOf("ann"));
    expect(page.url()).toBe(`${server.url}/`);
    expect(await violationsOn(page)).toEqual([]);
    await page.getByRole("link", { name: "Distance" }).click();
    await page.getByRole("textbox", { name: "Source code" }).click();
    expect(await page.locator(".facts time").textContent()).toMatch(/^2 Feb 2999, 0?7:59/);
    expect(await page.locator(".statement math").count()).toBe(2);
    expect(await page.locator(".statement").textContent()).toContain(HOSTILE);
    await page.waitForFunction(() => document.querySelector(".statement img").naturalWidth > 0);
    const starter = await page.request.get(
      await page.getByText("Download the starter").evaluate((link) => link.href),
    );
    expect(String(await starter.body())).toContain("a = int(input())");

    await page.keyboard.press("Control+End");
    await page.keyboard.insertText(`print(a)  # ${HOSTILE}\n`);
    await page.reload();
    await page.getByText("print(a)").click();
    await page.evaluate(() => Object.assign(window, { isSamePage: true }));
    await page.keyboard.press("Control+Enter");
    await page.locator(".result .evidence").waitFor();
    expect(await page.locator(".result .evidence code").allTextContents()).toEqual(["-1", "1↵", "-1↵"]);
    expect(await violationsOn(page)).toEqual([]);

    await page.getByRole("textbox", { name: "Source code" }).fill("print(abs(int(input())))\n");
    await page.getByRole("button", { name: "Submit", exact: true }).click();
    await page.locator(".result .outcome", { hasText: /Accepted.*10 of 10.*Counts/ }).waitFor();
    expect(await page.locator("#submissions").textContent()).toContain("1 attempt left");
    expect(await page.evaluate(() => window.isSamePage)).toBe(true);

    await page.locator(".list a").last().click();
    await page.getByRole("heading", { name: "Submission 1" }).waitFor();
    await page.getByText("The submitted files").click();
    await page.getByRole("button", { name: "Open them in the editor" }).click();
    expect(await page.locator(".cm-content").textContent()).toContain(`print(a)  # ${HOSTILE}`);

    await page.getByRole("link", { name: "Scoreboard" }).click();
    expect(await page.locator("tbody tr").allTextContents()).toEqual([`1Ann ${HOSTILE}1010`]);
    expect(await violationsOn(page)).toEqual([]);
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.getByText("You are not signed in").waitFor();
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  test("uploads a zip from a phone, in the dark, and is told when no attempt is left", async () => {
    const phone = {
      viewport: { width: 360, height: 740 },
      isMobile: true,
      hasTouch: true,
      colorScheme: "dark",
    };
    const page = await open(server.linkOf("bo"), phone);
    await page.getByRole("link", { name: "double" }).click();
    await page.locator(".cm-content").waitFor();
    const buffer = await zipOf({ "work/double.py": RIGHT });
    const upload = async () => {
      await page
        .getByLabel("Or files")
        .setInputFiles({ name: "work.zip", mimeType: "application/zip", buffer });
      await page.getByRole("button", { name: "Submit these files" }).click();
    };
    for (const number of [1, 2, 3]) {
      await upload();
      await page
        .locator(".result header", { hasText: new RegExp(`Submission ${number}.*Accepted`) })
        .waitFor();
    }
    await upload();
    await page.getByRole("alert").getByText("You have used your 3 attempts").waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await violationsOn(page)).toEqual([]);
  });

  test("cannot submit the bare starter, nor from an old tab as whoever signed in after them", async () => {
    const page = await open(server.linkOf("bo"));
    await page.getByRole("link", { name: "Distance" }).click();
    await page.locator(".cm-content").waitFor();
    await page.getByRole("button", { name: "Submit", exact: true }).click();
    await page.getByRole("alert").getByText("holds only the starter").waitFor();
    await page.getByRole("textbox", { name: "Source code" }).fill(RIGHT);
    await page.request.get(server.teacherLink);
    await page.getByRole("button", { name: "Submit", exact: true }).click();
    await page.getByRole("alert").getByText("Someone else has signed in").waitFor();
    expect(await server.teacher.json("/api/problems/distance/submissions")).toEqual([]);
  });

  test("is marked by the teacher, whose page follows the submissions and a rejudge", async () => {
    const page = await open(server.teacherLink);
    await page.locator("li", { hasText: "lab" }).getByText("Class and marks").click();
    const bo = server.as("bo");
    const { id } = await bo.judged("lab", PASSES[3]);
    await page
      .locator("#grid tr", { hasText: /Bo.*WA/ })
      .locator(".name")
      .click();
    await page.locator("#marking").waitFor();
    expect(await violationsOn(page)).toEqual([]);
    await page.keyboard.press("m");
    for (const text of ["1.5", "Tidy", "PRIVATE-NOTE"]) {
      await page.keyboard.type(text);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Control+s");
    await page.locator("#marking-status", { hasText: /^Saved/ }).waitFor();
    const told = await bo.done(id);
    expect(told).toMatchObject({ score: 7.5, feedback: expect.stringContaining("Tidy") });
    expect(JSON.stringify(told)).not.toContain("PRIVATE-NOTE");

    await page.getByRole("button", { name: "Close" }).click();
    writeFileSync(join(cwd, "lab/double/tests.yaml"), DOUBLE["tests.yaml"].replace("-9182736", "5"));
    await page.getByText("files have changed").waitFor();
    await page.getByRole("button", { name: "Rejudge" }).click();
    await page.getByText("7.5 → 9.5").first().waitFor();
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "grades.csv" }).click();
    expect(readFileSync(await (await download).path(), "utf8")).toMatch(/^bo,Bo,AC,9.5,10,/m);
    await page
      .locator("#grid tr", { hasText: /Bo.*AC/ })
      .locator(".name")
      .click();
    await page.getByRole("link", { name: "All submissions" }).click();
    await page.getByRole("heading", { name: "Bo: lab" }).waitFor();
    expect(await violationsOn(page)).toEqual([]);
  });

  test("is added by the teacher, who then replaces a link", async () => {
    const page = await open(server.teacherLink);
    await page.getByRole("link", { name: "Students" }).click();
    await page.getByLabel("Id", { exact: true }).fill("cy");
    await page.keyboard.press("Enter");
    const link = await page.getByLabel("The link of cy").inputValue();
    expect(link).toBe(server.linkOf("cy"));
    expect(await violationsOn(page)).toEqual([]);
    await page.locator('[data-id="cy"]').getByText("Replace the link").click();
    await expect.poll(() => server.linkOf("cy"), { timeout: 60_000 }).not.toBe(link);
  });
});
