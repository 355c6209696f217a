// Knows a project's own copy of GoogleTest. The installed one is used in its place, as the harness is built with that.
import type { SourceFile } from "../../source.js";

const PATH = /(^|\/)g(oogle)?(test|mock)[^/]*(\/|\.(h|cc)$)/;
/** The folders of Google's repository, some of whose files carry no notice. */
const REPOSITORY = /(^|\/)google(test|mock)[^/]*\/(google(test|mock)|ci)\//;

/** By its text too, since a course may keep its own code in a folder called gtest. */
export function isVendored({ path, bytes }: SourceFile): boolean {
  return (
    REPOSITORY.test(path) || (PATH.test(path) && /Copyright.*Google/.test(bytes.toString("latin1", 0, 200)))
  );
}
