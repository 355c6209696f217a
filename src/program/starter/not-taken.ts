// New files of a hand-in that are not laid over the starter, since they could decide what the tests say.

import { posix } from "node:path";
import { isExecutable } from "../identify/data-files.js";
import { mentions, NOT_READ } from "../identify/tidy.js";
import { type SourceFile, textOf } from "../source.js";

/** What runners and build tools obey without being told of it. */
const RUNNER_SETTINGS = new RegExp(
  `(^|/)(${[
    String.raw`conftest\.py|(site|user)customize\.py|[^/]*\.pth|(pytest|tox)\.ini|pytest\.toml|setup\.cfg|pyproject\.toml`,
    // Python finds these before the runner itself.
    String.raw`(_?pytest|unittest|doctest|nose2?|gradescope_utils)(\.py|/.*)`,
    String.raw`package\.json|[tj]sconfig[^/]*\.json|(jest|vite|vitest|babel|karma|playwright|ava|webpack|postcss)\.(config|conf|workspace|setup)\.([cm]?[jt]s|json)|setupTests\.\w+`,
    String.raw`(__mocks__|__snapshots__|[^/]*\.(dist|egg)-info|META-INF/services)/.*`,
    String.raw`(GNU)?makefile|CMake(Lists\.txt|[^/]*Presets\.json)|CTest[^/]*\.cmake`,
    String.raw`pom\.xml|[^/]*\.gradle(\.kts)?|junit-platform\.properties|Cargo\.toml|build\.rs|rust-toolchain(\.toml)?`,
  ].join("|")})$`,
  "i",
);
const BUILD_FOLDER = /^(build|target|dist|out|obj|coverage|_build|dist-newstyle)$/i;
const BUILD_PRODUCT = /\.(o|obj|class|pyc|gch|exe|gcda|gcno)$|(^|\/)CMakeCache\.txt$/i;
const COMPILED_SCRIPT = /\.(js|js\.map|d\.ts)$/;
/** The first line of a function's or a class's definition, up to its name. */
const DEFINITION = /^(?!static|import|from|using)\w[^;(={\n]*(?=\((?:[^;\n]*$|[^;\n]*\{)|\{)/gm;
/** "test" or "spec" as a word of a file's or a folder's name, so not in "contest". */
const TEST_PATH = /(^|[^a-zA-Z])(tests?|specs?)([^a-zA-Z]|$)|(^|\/)[tT]est[A-Z\d]|Test(s|er)?(\.|\/)/;

export function configuresRunner(path: string): boolean {
  return RUNNER_SETTINGS.test(path);
}

export function isTestPath(path: string): boolean {
  return TEST_PATH.test(path);
}

/**
 * A tool would take it for up to date, and not build the student's source. `known` are paths that hold sources, and
 * `code` is the student's, which may use a folder of such a name.
 */
export function isBuilt({ path, bytes }: SourceFile, known: readonly string[], code = ""): boolean {
  if (bytes === NOT_READ || BUILD_PRODUCT.test(path) || isExecutable(bytes)) return true;
  if (COMPILED_SCRIPT.test(path) && known.includes(path.replace(COMPILED_SCRIPT, ".ts"))) return true;
  return path.split("/").some((name, at, names) => {
    const folder = `${names.slice(0, at + 1).join("/")}/`;
    // Deeper down, as in a Java package, such a name is the student's own.
    const isOutput = at < Math.min(2, names.length - 1) && BUILD_FOLDER.test(name) && names[0] !== "src";
    const isUsed = () => new RegExp(`\\b${name}[./]`).test(code) && mentions(code, path);
    return isOutput && !known.some((other) => other.startsWith(folder)) && !isUsed();
  });
}

/** A file `check` makes `make check` do nothing, and `pytest.py` stands in for `python3 -m pytest`. */
export function standsInForCommand(path: string, commands: string, known: readonly string[]): boolean {
  const [top = ""] = path.split("/");
  if (known.some((other) => `${other}/`.startsWith(`${top}/`))) return false;
  return commands.split(/[\s;&|()]+/).some((word) => top === word || top === `${word}.py`);
}

/** A student's own tests earn nothing, and could fail the command or the build. */
export function isOwnTest(file: SourceFile, others: SourceFile[]): boolean {
  if (!isTestPath(file.path)) return false;
  const users = others.filter(({ path }) => !isTestPath(path) && posix.extname(path) !== ".md");
  return !users.some((user) => mentions(textOf(user), file.path));
}

/** As `list_old.c` or `old/list.c` beside `list.c`: it defines the same, so the two would not build together. */
export function isOtherVersion(file: SourceFile, works: SourceFile[], users = works): boolean {
  const { name, ext } = posix.parse(file.path.toLowerCase());
  const definedIn = (each: SourceFile): string[] => textOf(each).replaceAll("\r", "").match(DEFINITION) ?? [];
  const isOf = (work: SourceFile): boolean => {
    const own = posix.parse(work.path.toLowerCase());
    if (own.ext !== ext || !name.includes(own.name)) return false;
    const heads = new Set(definedIn(file));
    return definedIn(work).some((head) => heads.has(head));
  };
  const isUsed = (user: SourceFile): boolean =>
    posix.basename(user.path) !== posix.basename(file.path) && mentions(textOf(user), file.path);
  return works.some(isOf) && !users.some(isUsed);
}
