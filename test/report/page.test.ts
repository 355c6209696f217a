import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { folderWith, missing } from "../harness.js";
import { launchChromium } from "../support/chromium.js";
import {
  accepted,
  blob,
  counterexample,
  draftOf,
  hostileDraft,
  result,
  stored,
  unscored,
  wrong,
} from "./drafts.js";

describe.skipIf(missing("chromium"))("report.html in Chromium", () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  // A new window costs more than most tests, so they share one.
  let page: Page;
  let faults: string[] = [];
  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage({ offline: true, reducedMotion: "reduce" });
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => /\/report\.html(#|$)/.test(request.url()) || faults.push(request.url()));
  });
  afterAll(() => browser?.close());

  /** Opens the page alone and offline. Any error, refused script or request for another file fails the test. */
  async function open(
    draft,
    { viewport = { width: 1280, height: 720 }, colorScheme = "light" } = {},
    folder = undefined,
  ) {
    const file = join(folderWith(), "report.html");
    copyFileSync(join((await stored(draft, folder)).folder, "report.html"), file);
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    faults = [];
    onTestFinished(() => expect(faults).toEqual([]));
    await page.goto(pathToFileURL(file).href);
    return page;
  }
  const rows = (page) => page.locator("#grid tbody tr:visible .name").allTextContents();
  const focused = (page) => page.evaluate(() => document.activeElement.textContent);

  const crash = {
    kind: "crash",
    message: "division by zero",
    location: { file: "main.py", line: 2 },
    secret: false,
  };
  const aClass = () =>
    draftOf(
      [
        accepted("doubles", { timeLimitMs: 2000, results: [result("sample/1", "AC", { cpuMs: 1000 })] }),
        wrong("squares"),
        wrong("élévation", { verdict: "RTE", score: 4, diagnosis: crash }),
        unscored("essay", null, "only essay.pdf"),
      ],
      { mistakes: [{ verdict: "WA", submissions: ["squares", "élévation"] }] },
    );

  test("markup, escapes and invalid UTF-8 are shown as text, wherever they are", async () => {
    const page = await open(hostileDraft());
    const shown =
      '</template></script><img src=x onerror="window.ran=1"><script>window.ran=1</script>]]>&amp;\\x1b[31m';
    const check = async (...selectors) => {
      for (const selector of selectors)
        expect(await page.locator(selector).first().textContent()).toContain(shown);
      expect(await page.locator("img, main script, dialog script").count()).toBe(0);
      expect(await page.evaluate(() => window.ran)).toBeUndefined();
      expect(await page.locator("body").innerText()).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
    };
    await check("h1", ".concern p", ".mistake > p", "#grid .name", "#grid .group", ".pair");
    await page.locator("#grid .name").first().click();
    await check(
      "#drawer-title",
      ".message",
      ".notes",
      ".groups",
      ".runs tbody",
      ".source code",
      ".source bdi",
    );
    expect(await page.locator(".source code").textContent()).toContain("\\u202e\\x00\ufffd\ufffd\ufffd(");
    await page.keyboard.press("Escape");
    await page.locator(".pair").click();
    await check("#drawer-title", ".sides code");
  });

  test("what needs the teacher comes first, then the scores and the mistakes", async () => {
    const page = await open(aClass());
    expect(await page.locator("main > section").first().innerText()).toMatch(
      /Needs review.*essay\.pdf.*essay/s,
    );
    const bars = await page.locator(".histogram li:has(b)").evaluateAll((all) => all.map((bar) => bar.title));
    expect(bars).toEqual([
      "From 0 to under 1: 1 submission",
      "From 4 to under 5: 1 submission",
      "Full marks: 1 submission",
    ]);
    expect(await page.locator(".mistake code").allTextContents()).toEqual(["3", "6↵", "9↵"]);
    expect(await page.locator(".mistake .chip").allTextContents()).toEqual(["squares", "élévation"]);
    // Not by colour alone.
    expect(await page.locator("#row-1 i").allTextContents()).toEqual(["✓", "✓", "W"]);
  });

  test("a mistake's card shows the difference, however many words come before it", async () => {
    const [expected, actual] = ["The highest of them is 6\n", "The highest of them is 9\n"];
    const page = await open(
      draftOf([wrong("wordy", { counterexample: counterexample({ expected, actual }) })], {
        mistakes: [{ verdict: "WA", submissions: ["wordy"] }],
      }),
    );
    const inView = (mark) =>
      mark.getBoundingClientRect().right <= mark.closest("pre").getBoundingClientRect().right;
    const marks = await page.locator(".mistake mark").all();
    expect(await Promise.all(marks.map((mark) => mark.evaluate(inView)))).toEqual([true, true]);
  });

  test("by keyboard alone: search, sort, open, step and close", async () => {
    const page = await open(aClass());
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("/");
    await page.keyboard.type("ELEV");
    expect(await rows(page)).toEqual(["élévation"]);
    await press("Control+a", "Delete", "Tab", "ArrowDown");
    expect(await rows(page)).toEqual(["doubles"]);
    await press("ArrowUp", "Tab", "Tab", "Tab", "Tab");
    expect(await focused(page)).toBe("Score");
    await press("Enter");
    expect(await rows(page)).toEqual(["essay", "squares", "élévation", "doubles"]);
    await press("Tab", "Tab", "Tab", "ArrowRight", "ArrowRight", "Enter");
    expect(await page.locator("[aria-sort]").getAttribute("data-test")).toBe("small/01");
    expect(await rows(page)).toEqual(["squares", "élévation", "doubles", "essay"]);

    await press("Tab", "ArrowDown", "Enter");
    expect(await page.getByRole("dialog", { name: "élévation" }).isVisible()).toBe(true);
    await press("k");
    expect(await page.locator("#drawer-title").textContent()).toBe("squares");
    await press("Escape");
    expect(await page.locator("#drawer").isVisible()).toBe(false);
    expect(await focused(page)).toBe("élévation");
  });

  test("a submission shows its diff, its highlighted source with the crash marked, and its time", async () => {
    const page = await open(aClass());
    await page.locator("#row-2 .score").click();
    expect(await page.locator("#content mark:visible").allTextContents()).toEqual(["6", "9"]);
    expect(await page.locator(".hljs-keyword").allTextContents()).toEqual(["def", "return"]);
    const mark = await page.locator(".marked").boundingBox();
    const line = await page.locator(".hljs-keyword").last().boundingBox();
    expect(Math.abs(mark.y + mark.height / 2 - line.y - line.height / 2)).toBeLessThan(3);

    await page.keyboard.type("kk");
    expect(await page.locator("#content").innerText()).toContain("slowest 1.00 s (50%)");
    expect((await page.locator(".times i").first().boundingBox()).height).toBe(45);
    expect(await page.locator(".runs td").allTextContents()).toEqual(["sample/1", "AC", "1.00 s", "3.5 MiB"]);
  });

  test("every language is highlighted, and similar pairs open side by side", async () => {
    const languages = ["c", "cpp", "python", "java", "javascript", "typescript", "rust"];
    const sources = [{ name: "main", file: blob("x = 1;\nreturn 0;\ny = 2;\n") }];
    const range = (from, to) => ({ file: "main", from, to });
    const similarity = [{ ids: ["c", "cpp"], similarity: 0.8, matches: [[range(1, 2), range(2, 3)]] }];
    const page = await open(
      draftOf(
        languages.map((language) => accepted(language, { language, sources })),
        { similarity },
      ),
    );
    await page.locator(".pair").click();
    expect(await page.locator(".marked").count()).toBe(4);
    await page.keyboard.press("Escape");
    await page.locator("#row-0 .name").click();
    for (const language of languages) {
      expect(await page.locator(`[data-language=${language}] .hljs-keyword`).textContent()).toBe("return");
      await page.keyboard.press("j");
    }
  });

  test("a large class shows its first rows, and searches and sorts them all", async () => {
    const page = await open(draftOf(Array.from({ length: 70 }, (_, i) => accepted(`dp-${i}`))));
    expect(await rows(page)).toHaveLength(50);
    await page.fill("#search", "dp-69");
    expect(await rows(page)).toEqual(["dp-69"]);
    await page.fill("#search", "");
    await page.getByRole("button", { name: "Submission", exact: true }).dblclick();
    expect((await rows(page)).slice(0, 2)).toEqual(["dp-69", "dp-68"]);
    await page.getByRole("button", { name: "Show 20 more" }).click();
    expect(await rows(page)).toHaveLength(70);
  });

  const late = { score: 9, adjustments: [{ kind: "late", points: -1, reason: "1 day" }] };
  const overridden = { score: 75, adjustments: [{ kind: "override", points: 65, reason: "appeal" }] };
  const sixty = (more = {}) =>
    draftOf(
      Array.from({ length: 60 }, (_, i) => (i % 4 ? accepted : wrong)(`dp-${i}`, [late, overridden][i % 10])),
      { mistakes: [{ verdict: "WA", submissions: ["dp-8", "dp-56", "dp-20"] }], ...more },
    );
  const place = async (page) => ({
    controls: await page.locator(".toolbar [name]").evaluateAll((all) => all.map(({ value }) => value)),
    sorted: await page
      .locator("[aria-sort]")
      .evaluateAll((all) => all.map((th) => th.textContent + th.ariaSort)),
    rows: await rows(page),
    open: await page.locator("#drawer[open] :is(h2, #place)").allTextContents(),
  });

  test("the address holds the place: reload, Back, Forward and a link all restore it", async () => {
    const page = await open(sixty());
    const places = [await place(page)];
    const steps = [
      () => page.locator("#search").pressSequentially("dp-2"),
      () => page.selectOption("#filter", "WA"),
      () => page.getByRole("button", { name: "Score", exact: true }).click(),
      () => page.getByRole("button", { name: "Score", exact: true }).click(),
      () => page.selectOption("#mark", "late"),
      () => page.locator("#row-20 .name").click(),
    ];
    for (const step of steps) {
      await step();
      places.push(await place(page));
    }
    const last = {
      controls: ["dp-2", "WA", "late"],
      sorted: ["Scoredescending"],
      rows: ["dp-20"],
      open: ["1 of 1", "dp-20"],
    };
    expect(places.at(-1)).toEqual(last);
    await page.reload();
    for (const expected of places.toReversed().slice(0, -1)) {
      expect(await place(page)).toEqual(expected);
      await page.goBack();
    }
    expect(await place(page)).toEqual(places[0]);
    await page.goForward();
    await page.getByRole("link", { name: "Mistakes" }).click();
    await page.reload();
    expect(await place(page)).toEqual(places[1]);

    await page.goto(page.url().replace(/#.*/, "#student=dp-57&verdict=gone&sort=gone"));
    expect(await place(page)).toEqual({ ...places[0], open: ["58 of 60", "dp-57"] });
    await page.reload();
    await page.keyboard.press("Escape");
    await page.waitForURL((url) => !url.hash.includes("student"));
  });

  test("j walks the mistake that a student was opened from, after a reload too", async () => {
    const page = await open(sixty());
    await page.locator(".mistake .chip").first().click();
    await page.keyboard.press("j");
    await page.reload();
    expect((await place(page)).open).toEqual(["2 of 3 · Wrong answer: expected 6, got 9", "dp-56"]);
    await page.keyboard.type("jj");
    expect(await page.locator("#drawer-title").textContent()).toBe("dp-20");
    await page.goBack();
    expect((await place(page)).open).toEqual([]);
  });

  test("late and overridden students are marked, and can be filtered for", async () => {
    const page = await open(sixty());
    for (const [label, last] of [
      ["Late", 0],
      ["Overridden", 1],
    ]) {
      await page.selectOption("#mark", { label: `${label} (6)` });
      expect(await rows(page)).toEqual([0, 10, 20, 30, 40, 50].map((tens) => `dp-${tens + last}`));
      expect(await page.locator("#grid .mark:visible").allTextContents()).toEqual(Array(6).fill(label));
    }
    expect(await page.locator(".needs-review").innerText()).toContain("The score is 75 of 10");
  });

  test.each([1280, 360])(
    "at a width of %i, the header stays in view and a reload keeps the rows",
    async (width) => {
      const page = await open(sixty(), { viewport: { width, height: 600 } });
      await page.locator("#more").click();
      await page.locator("#row-58 .name").scrollIntoViewIfNeeded();
      const top = async (selector) => Math.round((await page.locator(selector).boundingBox()).y);
      const before = await top("#row-58");
      await page.reload();
      await expect.poll(async () => [await top("#grid thead"), await top("#row-58")]).toEqual([53, before]);
    },
  );

  test("matching passages sit side by side, whatever their order and comments", async () => {
    const program = (id, text) => accepted(id, { sources: [{ name: "a.py", file: blob(text) }] });
    const range = (from, to) => ({ file: "a.py", from, to });
    const matches = [
      [range(1, 2), range(6, 9)],
      [range(3, 4), range(3, 4)],
    ];
    const page = await open(
      draftOf(
        [
          program("plain", "def f():\n  one\ndef g():\n  two\n"),
          program("shuffled", '"""Lab\n3"""\ndef G():\n  TWO\nx = 0\ndef F():\n  # mine\n\n  ONE\n'),
        ],
        { similarity: [{ ids: ["plain", "shuffled"], similarity: 0.9, matches }] },
      ),
    );
    await page.locator(".pair").click();
    await page.reload();
    const lines = await page
      .locator(".source-line")
      .evaluateAll((all) => all.map((line) => [line.textContent, line.offsetTop]));
    expect(lines).toHaveLength(13);
    const top = new Map(lines);
    expect(["def F():", "  ONE", "def G():", "  TWO"].map((line) => top.get(line))).toEqual(
      ["def f():", "  one", "def g():", "  two"].map((line) => top.get(line)),
    );
    expect(await page.locator(".hljs-string").allTextContents()).toEqual(['"""Lab', '3"""']);
  });

  /** The text on A4 paper. A page that is too wide would be shrunk or cut. */
  async function printed(page) {
    const pdf = await page.pdf({ format: "A4" });
    return execFileSync("pdftotext", ["-raw", "-", "-"], { input: pdf, encoding: "utf8" });
  }

  test.skipIf(missing("pdftotext")).each([20, 70])(
    "a class on %i tests prints every student and test",
    async (count) => {
      const tests = Array.from({ length: count }, (_, i) => ({ ...draftOf([]).tests[0], name: `t${i}` }));
      const draft = sixty({ tests, mistakes: [] });
      for (const row of draft.submissions) row.results = tests.map(({ name }) => result(name));
      draft.submissions[59].name = `${"long-".repeat(12)}name`;
      const page = await open(draft);
      const text = await printed(page);
      for (let i = 0; i < 59; i++) expect(text).toMatch(new RegExp(`dp-${i}\\b`));
      expect(text.replace(/\s/g, "")).toContain(draft.submissions[59].name);
      // One more is in the key.
      expect(text.match(/✓/g)).toHaveLength(60 * count + 1);
      for (const sheet of text.split("\f").filter((sheet) => sheet.includes("✓ ✓")))
        expect(sheet).toMatch(/Language\s+Verdict\s+Score/);
      expect(await rows(page)).toHaveLength(50);
    },
  );

  test.skipIf(missing("pdftotext"))("a long list to review starts on the first sheet", async () => {
    const rows = Array.from({ length: 300 }, (_, i) => wrong(`student-${i}`, { doubts: [`Doubt ${i % 2}`] }));
    const [first] = (await printed(await open(draftOf(rows)))).split("\f");
    expect(first).toContain("student-0");
  });

  test("at 1,280 px, the names of narrow groups can be read", async () => {
    const names = ["pyramid/tests", "coins/tests", "coins/medium", "account/test_overdraft"];
    const tests = names.map((group) => ({ ...draftOf([]).tests[0], name: `${group}/1`, group }));
    const page = await open(draftOf([accepted("a")], { tests }));
    const isWhole = (all) => all.map((span) => span.scrollWidth <= span.clientWidth);
    expect(await page.locator("#grid .group span").evaluateAll(isWhole)).toEqual(names.map(() => true));
  });

  test.skipIf(missing("pdftotext"))("an open student prints alone, with all of the source", async () => {
    const words = Array.from({ length: 200 }, (_, i) => `w${i}x`);
    const source = `${words.join("\n")}\n${words.join(" + ").toUpperCase()}\n`;
    const page = await open(
      draftOf([wrong("long", { sources: [{ name: "a.py", file: blob(source) }] }), accepted("other")]),
    );
    await page.locator("#row-0 .name").click();
    const text = await printed(page);
    expect(text.match(/w\d+x/gi)).toEqual([...words, ...words.map((word) => word.toUpperCase())]);
    expect(text).toContain("secret/overflow");
    expect(text).not.toContain("other");
  });

  test("parts, calls, unit tests, doubts and the history of a score are shown", async () => {
    const parts = (style) => [
      { name: "small", verdict: "WA", earned: 3, max: 8 },
      { name: "style", verdict: null, earned: style, max: 2 },
    ];
    const failure = { test: "small/01", reason: "AssertionError: 3 != 4", difference: null, stderr: "" };
    const unit = {
      ...{
        part: "small",
        verdict: "WA",
        message: "",
        counterexample: null,
        diagnosis: null,
        compilerOutput: null,
      },
      failure: { ...failure, shown: { input: "", expected: "" } },
    };
    const { folder } = await stored(draftOf([accepted("calls"), accepted("unit")]));
    const draft = draftOf([
      wrong("calls", {
        ...{ parts: parts(2), earned: 5, score: 4, doubts: ["It may be misnamed."] },
        adjustments: [{ kind: "adjust", points: -1, reason: "no comments" }],
        counterexample: counterexample({ call: true, input: "f(3)", args: ["-v"], files: { "a.txt": "hi" } }),
      }),
      wrong("unit", {
        ...{ parts: parts(null), score: null, feedback: "Good start", partFailures: [unit] },
      }),
    ]);
    await stored(draft, folder);
    const page = await open(draft, {}, folder);
    expect(await page.locator("#grid td.part").allTextContents()).toEqual(["3", "2", "3", "-"]);
    expect(await page.locator(".needs-review").innerText()).toMatch(
      /misnamed.*part style is marked.*Regrade 1.*10 → 4/s,
    );
    await page.locator("#row-0 .name").click();
    expect(await page.locator("#content").innerText()).toMatch(
      /May be right.*style\s+2 \/ 2.*Adjusted: no comments.*10 → 4.*Smallest failing call.*program -v.*a\.txt:\nhi.*f\(3\)/s,
    );
    await page.keyboard.press("j");
    expect(await page.locator("#content").innerText()).toMatch(
      /none yet.*To mark.*Good start.*small\s+WA.*AssertionError: 3 != 4/s,
    );
    expect(await page.locator("#content .evidence").count()).toBe(0);
  });

  test("it follows the system's theme until told otherwise, and fits a phone", async () => {
    const page = await open(hostileDraft(), { colorScheme: "dark", viewport: { width: 360, height: 700 } });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe("rgb(13, 15, 19)");
    await page.getByRole("button", { name: "Dark theme", pressed: true }).click();
    expect(await background()).toBe("rgb(247, 247, 249)");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });
});
