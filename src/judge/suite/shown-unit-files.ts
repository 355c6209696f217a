// Finds the files that shown unit tests need, by running them on the reference. A hand-in can print whatever is in
// their sandbox, and students are given those files, so nothing else may be there.
import { UsageError } from "../../errors.js";
import type { ListedTest, ShownFiles, UnitListing } from "../../problem/written/unit-tests.js";
import { isPartOf } from "../../program/identify/parts.js";
import { mentions } from "../../program/identify/tidy.js";
import type { Language } from "../../program/language.js";
import type { UnitReplies } from "../../program/unit/protocol.js";
import { sourcesOf, type UnitFile } from "../../program/unit/unit-file.js";
import { frameworkOf } from "../../program/unit/with-unit-tests.js";
import { withoutTests } from "../../program/unit/without-tests.js";
import type { Tools } from "../problem-programs.js";

type Files = UnitFile["files"];
/** Runs all the tests in these files on the reference. Null if they do not compile. */
export type TryFiles = (files: Files) => Promise<{ replies: UnitReplies; read: string[] } | null>;

export async function shownFiles(
  { builder }: Tools,
  { file, told, secretSources }: UnitListing,
  tests: ListedTest[],
  tryFiles: TryFiles,
): Promise<ShownFiles> {
  const language = builder.languages[file.language] as Language;
  const framework = frameworkOf(file, builder.languages);
  const shown = tests.filter(({ isHidden, isSkipped }) => !isHidden && !isSkipped);
  const cut = await withoutHidden(file, language, tests);
  let files = { ...file.files, ...cut };
  const optional = Object.keys(files).filter(
    (path) =>
      path !== file.path &&
      files[path] !== "" &&
      !framework.settings.test(path) &&
      // The entry's own files may be there for its hidden tests.
      !(told.includes(path) && !tests.some(({ isHidden }) => isHidden)),
  );
  if (optional.length === 0 && !tests.some(({ isHidden }) => isHidden))
    return { paths: Object.keys(files), cut, ids: shown.map(({ id }) => id) };

  const first = await tryFiles(files);
  const ids = first && idsOf(shown, first.replies, Object.keys(cut).length > 0);
  if (!first || !ids)
    throw new UsageError(
      `${file.path}: its shown tests do not pass by themselves; move the hidden tests to a file of their own, and make each test give the same result on every run`,
    );

  // A helper may load a whole folder, so that a file is read does not settle it if a secret test names that file.
  const secret = [...secretSources, ...Object.keys(cut).map((path) => file.files[path])].join("\n");
  const unread = optional.filter((path) => !first.read.includes(path) || mentions(secret, path));

  // A compiler needs files that no run reads. So each is left out only if the tests pass without it.
  const toolchain = await builder.toolchain(file.language);
  const installedFor = (each: Files) => String(toolchain && framework.find(toolchain, sourcesOf(each)));
  const leaveOut = async (paths: string[]): Promise<void> => {
    if (paths.length === 0) return;
    const fewer = Object.fromEntries(Object.entries(files).filter(([path]) => !paths.includes(path)));
    const hasLibraries = paths.some((path) => language.libraries?.some((end) => path.endsWith(end)));
    const tried = hasLibraries && installedFor(fewer) !== installedFor(files) ? null : await tryFiles(fewer);
    if (tried && String(passedIn(tried.replies)) === String(passedIn(first.replies))) files = fewer;
    else if (paths.length > 1) {
      await leaveOut(paths.slice(0, paths.length >> 1));
      await leaveOut(paths.slice(paths.length >> 1));
    }
  };
  await leaveOut(unread.filter((path) => isPartOf(language, path)));
  await leaveOut(unread.filter((path) => !isPartOf(language, path)));
  return { paths: Object.keys(files), cut, ids };
}

/** The sources that change when the hidden tests are cut out. */
async function withoutHidden(file: UnitFile, language: Language, tests: ListedTest[]): Promise<Files> {
  const [hidden = [], shown = []] = [true, false].map((wanted) =>
    tests.flatMap(({ name, isHidden }) => (isHidden === wanted ? name : [])),
  );
  const cut: Files = {};
  for (const source of hidden.length > 0 ? sourcesOf(file.files) : []) {
    if (!isPartOf(language, source.path)) continue;
    const text = await withoutTests(source.bytes, language, hidden, shown);
    if (text !== null) cut[source.path] = text;
  }
  return cut;
}

/** Null unless the run was whole, and no test failed. */
function passedIn({ stage, tests, outside }: UnitReplies): string[] | null {
  const ran = [...tests].filter(([, result]) => result?.status !== "skipped");
  const fails = [...ran.map(([, result]) => result), ...outside].some(
    (result) => !result || !["passed", "skipped"].includes(result.status),
  );
  return stage === "done" && !fails ? ran.map(([id]) => id) : null;
}

/** The ids of these tests in another run. An id may be a place in a class, which a cut moves. */
function idsOf(tests: ListedTest[], replies: UnitReplies, isCut: boolean): string[] | null {
  const left = passedIn(replies);
  // A hidden test that is still there was made in a way that could not be cut out.
  if (!left || left.some((id) => replies.tests.get(id)?.hidden)) return null;
  const ids = tests.flatMap(({ id, name }) => {
    const at = isCut
      ? left.findIndex((id) => (replies.tests.get(id)?.name ?? id) === name)
      : left.indexOf(id);
    return at < 0 ? [] : left.splice(at, 1);
  });
  return ids.length === tests.length ? ids : null;
}
