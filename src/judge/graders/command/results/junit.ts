// Reads JUnit XML as a stream: a run that crashed leaves half a document, and a build prints between several.

import sax from "sax";
import { MOST_NESTING, type Reported, type Results, TOO_DEEP, Unreadable } from "./reported.js";

const KEPT_CHARS = 16 * 1024;
/** GoogleTest and CTest say so in an attribute. */
const NOT_RUN = /^(notrun|disabled|skipped|suppressed)$/;

export function readJUnit(text: string): Results {
  const documents = text.split(/(?=<\?xml )/).map((each) => each.slice(each.search(/<testsuites?[\s>]|$/)));
  return { tests: documents.flatMap(testsIn) };
}

function testsIn(document: string): Reported[] {
  const parser = sax.parser(true);
  const tests: Reported[] = [];
  const open: string[] = [];
  const suites: string[] = [];
  let test: Reported | null = null;
  const say = (text = ""): void => {
    if (test && test.message.length < KEPT_CHARS) test.message += text.slice(0, KEPT_CHARS);
  };
  parser.onerror = () => parser.resume();
  parser.onopentag = ({ name, attributes }) => {
    const given = attributes as Record<string, string | undefined>;
    if (open.push(name) > MOST_NESTING) throw new Unreadable(TOO_DEEP);
    if (name === "testsuite") {
      suites.push(given.name ?? "");
      test = null;
    } else if (name === "testcase") {
      const wasRun = !NOT_RUN.test(given.status ?? "") && !NOT_RUN.test(given.result ?? "");
      const wallMs = Math.max(0, Math.round(Number(given.time) * 1000)) || 0;
      test = { name: nameOf(given, suites), status: wasRun ? "passed" : "skipped", message: "", wallMs };
    } else if (test && /^(failure|error|skipped)$/.test(name)) {
      if (test.status !== "failed") test.status = name === "skipped" ? "skipped" : "failed";
      say(given.message && `${given.message}\n\n`);
    }
  };
  parser.ontext = parser.oncdata = (text) => {
    const isWhy = /^(failure|error|system-out|system-err)$/.test(open.at(-1) ?? "");
    if (isWhy && test?.status !== "passed" && text.trim()) say(`${text.trim()}\n\n`);
  };
  parser.onclosetag = (name) => {
    open.pop();
    if (name === "testsuite") suites.pop();
    if (name !== "testcase" || !test) return;
    tests.push(test);
    test = null;
  };
  parser.write(document);
  return tests;
}

/** Some runners put the whole name in both attributes, and Node's has the class "test" for every test. */
function nameOf({ name = "", classname = "" }: Record<string, string | undefined>, suites: string[]): string {
  const place = classname === "" || classname === "test" ? suites.join(" > ") : classname;
  const [own, around] = [name.trim(), place.trim()];
  return own.includes(around) || around.endsWith(` ${own}`)
    ? own.length > around.length
      ? own
      : around
    : `${around} > ${own}`;
}
