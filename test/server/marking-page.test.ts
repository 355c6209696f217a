import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { missing } from "../harness.js";
import { launchChromium, violationsOn } from "../support/chromium.js";
import { LAB, WRONG, workIn } from "./marked-run.js";
import { RIGHT, scoresOf } from "./serving.js";

describe.skipIf(missing("chromium"))("the teacher's page in Chromium", () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  /** An error in the script, or anything that the content policy refuses, fails the test. */
  async function open(link: string) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(60_000);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /status of 4/.test(message.text()) || faults.push(message.text()));
    page.on("dialog", (dialog) => dialog.accept());
    onTestFinished(async () => {
      expect(faults.filter((fault) => !fault.includes("ERR_CONNECTION"))).toEqual([]);
      await page.close();
    });
    await page.goto(link);
    const shows = (selector: string, hasText: string | RegExp) =>
      page.locator(selector, { hasText }).first().waitFor();
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    return { page, shows, press, violations: () => violationsOn(page) };
  }

  async function aRun() {
    const work = workIn({
      ...LAB,
      ...{ "class/s1/double.py": RIGHT, "class/s2/double.py": WRONG, "class/s3/double.py": WRONG },
      ...{ "class/s2/zero.py": WRONG, "class/s3/zero.py": WRONG },
    });
    await work.grade("lab class --out run");
    const served = await work.serve();
    return { ...work, ...served, ...(await open(served.teacherLink)) };
  }

  test("from the link to a gradebook: mark by keyboard, settle a doubt, give a group its points", async () => {
    const { page, shows, press, violations, report, read } = await aRun();
    await shows(".distribution", "Points so far, with 3 students still to mark");
    expect(await violations()).toEqual([]);
    await page.selectOption("#mark", "unmarked");
    await page.locator("#row-0 .name").press("Enter");
    await shows("#who", "s1");
    expect(await violations()).toEqual([]);
    await press("m", "2", "Tab");
    await page.keyboard.type("jk m/");
    await press("Tab", "x", "Tab", "Space", "Control+Enter");
    await shows("#who", "s2");
    await press("1", "Enter");
    await shows("#who", "s3");
    await press("0", "Enter");
    await shows("#marking-status", "Saved. This is the last");
    await press("Escape", "k");
    await shows("#who", "s2");
    await press("Escape");

    await shows("#shown", "0 of 3");
    expect(await page.locator(".needs-review").innerText()).not.toMatch(/Part not judged|To mark/);
    await page.getByRole("button", { name: "Give back the points for 2 students" }).click();
    await shows(".figures", /Mean\s*8.33 \/ 10\s*of 3 students/);
    expect((await report()).submissions[0]).toMatchObject({ feedback: "jk m/", comment: "x", doubts: [] });
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "grades.csv" }).click();
    expect(readFileSync(await (await download).path(), "utf8")).toBe(read("run/grades.csv"));
    expect(scoresOf(await report())).toEqual({ s1: 8, s2: 9, s3: 8 });

    await page.setViewportSize({ width: 360, height: 700 });
    await page.emulateMedia({ colorScheme: "dark" });
    await page.goto(page.url().replace(/#.*/, "#student=s2"));
    await shows("#who", "s2");
    expect(await violations()).toEqual([]);
  });

  test("a mark that is typed ahead is never taken in part", async () => {
    const { page, shows, press, report } = await aRun();
    await page.locator("#row-0 .name").click();
    await page.locator("#marking").waitFor();
    await page.route("**/marks", (route) =>
      page.waitForFunction(() => window.mayEnd).then(() => route.continue()),
    );
    // However slow this machine is, the keys come with no pause.
    await page.evaluate(() => void Object.defineProperty(Event.prototype, "timeStamp", { value: 1e9 }));
    await press("m", "1", "Enter", "0", ".");
    await page.evaluate(() => Object.assign(window, { mayEnd: true }).mayEnd);
    await shows("#who", "s2");
    await press("2", "Enter");
    await shows("#marking-status", "was not taken");
    expect(await page.inputValue('[name="part:style"]')).toBe("");
    expect((await report()).submissions.map(({ score }) => score !== null)).toEqual([true, false, false]);
  });

  test("typing outlasts updates, stepping, closing and a reload, and a clash shows both values", async () => {
    const { page, shows, press, read, write, grade } = await aRun();
    const field = (name: string) => page.locator(`[name="${name}"]`);
    await page.fill("#search", "s");
    await page.locator("#row-1 .name").click();
    await field("part:style").fill("2");
    await field("feedback").fill("Mine");
    write("run/marks.csv", "id,style,feedback,adjust\ns1,1\ns2,0.5,,+1\n");
    await page.locator('[name="adjust"][value="+1"]').waitFor();
    await page.keyboard.type(" too");
    await press("Escape", "j");
    await shows("#drawer .unsaved", "s2");
    await press("Escape");
    await shows("#row-0 .score", "7");
    await page.reload();
    await page.locator("#alerts").getByRole("button", { name: "s2" }).click();
    expect([await field("feedback").inputValue(), await page.inputValue("#search")]).toEqual([
      "Mine too",
      "s",
    ]);

    await press("Control+s");
    await shows("#marking-status", /changed meanwhile to "0.5", and you entered "2"/);
    await page.locator('[name="feedback"]:not([readonly])').waitFor();
    await press("Control+s");
    await shows("#marking-status", /^Saved/);
    expect(read("run/marks.csv")).toBe("id,style,feedback,adjust\ns1,1\ns2,2,Mine too,+1\n");

    await field("reason").fill("Never mind");
    await page.getByRole("button", { name: "Discard" }).click();
    expect([await field("reason").inputValue(), await page.locator("#alerts .chip").count()]).toEqual([
      "",
      0,
    ]);

    await field("reason").fill("For the old files");
    write("class/s2/double.py", "print(1)\n");
    await grade("lab class --out run --no-explain");
    await shows("#marking-status", "has changed since you opened it");
    await field("reason").press("Control+s");
    await shows("#marking-status", /Not saved. The hand-in of s2/);
    await page.locator('[name="reason"]:not([readonly])').press("Control+s");
    await shows("#marking-status", /^Saved/);

    await press("Escape", "Escape");
    await page.locator("#row-2 .name").focus();
    const top = async () => Math.round((await page.locator("#row-2").boundingBox()).y);
    const before = await top();
    write("run/marks.csv", "id,style,reviewed\ns1,1,yes\ns2,2\ns3,2\n");
    await shows("#row-2 .score", "4");
    expect([await top(), await page.evaluate(() => document.activeElement.textContent)]).toEqual([
      before,
      "s3",
    ]);

    write("run/marks.csv", "id,style\ns1,lots\n");
    await shows("#alerts", 'line 2: style is "lots"');
    await page.reload();
    await shows("main", 'line 2: style is "lots"');
    write("run/marks.csv", "id,style\ns1,2\n");
    await shows("#row-0 .score", "8");
  });

  test("a served problem fills as submissions arrive, and a rejudge shows whose score moved", async () => {
    const { serve, write } = workIn({
      "double/tests.yaml": "- { stdin: 0, stdout: 0 }",
      "c.yaml": "points: 10\nroster: r.csv",
      "r.csv": "id,name\na/1,Ann\n",
    });
    const { url, teacherLink, as } = await serve("double --course c.yaml");
    const { page, shows, press, violations } = await open(teacherLink);
    await page.goto(`${url}/problems/double/report`);
    await as("a/1").submit("double", WRONG);
    await shows("#row-0 .score", "10");

    write("double/tests.yaml", "- { stdin: 2, stdout: 4 }");
    await shows("#tools", "files have changed");
    await page.getByRole("button", { name: "Rejudge" }).click();
    await shows("#changes", /Ann\s*10 → 0/);
    expect(await violations()).toEqual([]);
    await page.locator("#changes .chip").click();
    await page.locator("#marking").getByRole("button", { name: "Give back" }).click();
    await press("Enter");
    await shows("#content", "Set by you; the tests gave 0");
    await page.getByRole("link", { name: "All submissions" }).click();
    await shows("h1", "Ann");
  });
});
