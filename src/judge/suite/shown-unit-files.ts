// Finds the files that shown unit tests need, by running them on the reference. A hand-in can print whatever is in
// their sandbox, and students are given those files, so nothing else may be there.
import { UsageError } from "../../errors.js";
import type { ListedTest, ShownFiles, UnitListing } from "../../problem/written/unit-tests.js";
import { mentions } from "../../program/identify/tidy.js";
import type { Language } from "../../program/language.js";
import { isPartOf, type SourceFile, textOf } from "../../program/source.js";
import { type Cut, withoutTests } from "../../program/unit/cut/without-tests.js";
import { namesIn } from "../../program/unit/cut/words.js";
import type { UnitReplies } from "../../program/unit/protocol.js";
import { sourcesOf, type UnitFile } from "../../program/unit/unit-file.js";
import { frameworkOf } from "../../program/unit/with-unit-tests.js";
import type { Judge } from "../judge.js";

type Files = UnitFile["files"];
/** Runs all the tests in these files on the reference. Null if they do not compile. */
export type TryFiles = (files: Files) => Promise<{ replies: UnitReplies; read: string[] } | null>;

export async function shownFiles(
  { builder }: Judge,
  listing: UnitListing,
  tests: ListedTest[],
  tryFiles: TryFiles,
): Promise<ShownFiles> {
  const { file, told, secretSources } = listing;
  const language = builder.languages[file.language] as Language;
  const framework = frameworkOf(file, builder.languages);
  const shown = tests.filter(({ isHidden, isSkipped }) => !isHidden && !isSkipped);
  const hasHidden = tests.some(({ isHidden }) => isHidden);
  const optionalIn = (files: Files): string[] =>
    sourcesOf(files).flatMap(({ path, bytes }) => {
      const isSetting =
        framework.settings.test(path) && !framework.onlyDefines?.(path, textOf({ path, bytes }));
      // The entry's own files may be there for its hidden tests.
      const stays =
        path === file.path || bytes.length === 0 || isSetting || (told.includes(path) && !hasHidden);
      return stays ? [] : path;
    });
  const cutWith = (spared: string[]) => withoutSecrets(listing, language, tests, spared);
  const most = await cutWith([]);
  if (optionalIn(file.files).length === 0 && !hasHidden && Object.keys(most.texts).length === 0) {
    const ids = shown.map(({ id }) => id);
    return { paths: Object.keys(file.files), cut: {}, ids, mixed: most.mixed, spared: [] };
  }

  const tryCut = async (spared: string[]) => {
    const { texts: cut, mixed } = spared.length > 0 ? await cutWith(spared) : most;
    const run = await tryFiles({ ...file.files, ...cut });
    const ids = run && idsOf(shown, run.replies, hasHidden, file);
    return run && ids && { ...run, ids, cut, mixed, spared };
  };
  let best = await tryCut([]);
  // The tests use something in a way that their source does not show, as by a computed name.
  if (!best && most.names.length > 0) {
    best = await tryCut(most.names);
    await leaveOut(best ? most.names : [], async (names) => {
      const tried = await tryCut(most.names.filter((name) => !names.includes(name)));
      best = tried ?? best;
      return tried !== null;
    });
  }
  if (!best)
    throw new UsageError(
      `${file.path}: its shown tests do not pass by themselves; move the hidden tests to a file of their own, and make each test give the same result on every run`,
    );

  const { cut, ids, read, replies, mixed, spared } = best;
  const files = { ...file.files, ...cut };
  // A helper may load a whole folder, so that a file is read does not settle it if a secret test names that file.
  const secret = [...secretSources, ...Object.keys(cut).map((path) => file.files[path])].join("\n");
  const unread = optionalIn(files).filter(
    (path) => !read.includes(path) || mentions(secret, path) || framework.settings.test(path),
  );

  // A compiler needs files that no run reads. So each is left out only if the tests pass without it.
  const toolchain = await builder.toolchain(file.language);
  const installedFor = (each: Files) =>
    String(toolchain && framework.find(toolchain, sourcesOf(each), listing.starter?.dependencies));
  const sources = unread.filter((path) => isPartOf(language, path));
  const passWithout = async (paths: string[]): Promise<boolean> => {
    const fewer = Object.fromEntries(Object.entries(files).filter(([path]) => !paths.includes(path)));
    const hasLibraries = paths.some((path) => language.syntax.libraries?.some((end) => path.endsWith(end)));
    const tried = hasLibraries && installedFor(fewer) !== installedFor(files) ? null : await tryFiles(fewer);
    return tried !== null && String(passedIn(tried.replies)) === String(passedIn(replies));
  };
  const data = unread.filter((path) => !sources.includes(path));
  const left = await leaveOut(data, passWithout, await leaveOut(sources, passWithout));
  const paths = Object.keys(files).filter((path) => !left.includes(path));
  const given = sourcesOf(files).filter(({ path }) => paths.includes(path));
  const code = textOf([...given.filter(({ path }) => isPartOf(language, path)), ...listing.reference.files]);
  const keys = given.flatMap((each) => secretKeys(each, code, secret));
  return { paths, cut, ids, spared, mixed: [...mixed.filter(({ path }) => paths.includes(path)), ...keys] };
}

/** The keys of a JSON object that only secret tests name, where shown tests take other keys. */
function secretKeys({ path, bytes }: SourceFile, shown: string, secret: string): Cut["mixed"] {
  let keys: string[];
  try {
    const value: unknown =
      path.endsWith(".json") && mentions(secret, path) && JSON.parse(textOf({ path, bytes }));
    keys = value && typeof value === "object" && !Array.isArray(value) ? Object.keys(value) : [];
  } catch {
    // A test may need a broken file.
    return [];
  }
  const [inShown, inSecret] = [new Set(namesIn(shown)), new Set(namesIn(secret))];
  if (!keys.some((key) => inShown.has(key))) return [];
  return keys.flatMap((name) => (inSecret.has(name) && !inShown.has(name) ? { path, name } : []));
}

/** Those of the items that the tests can do without, with the ones that are `out` already. Tries by halves. */
async function leaveOut(
  items: string[],
  passWithout: (items: string[]) => Promise<boolean>,
  out: string[] = [],
): Promise<string[]> {
  if (items.length === 0 || (await passWithout([...out, ...items]))) return [...out, ...items];
  if (items.length === 1) return out;
  const half = items.length >> 1;
  return leaveOut(items.slice(half), passWithout, await leaveOut(items.slice(0, half), passWithout, out));
}

/** The sources without what only secret tests use. A helper that a solution may use too stays whole. */
async function withoutSecrets(
  { file, told, reference, otherSources, secretPaths }: UnitListing,
  language: Language,
  tests: ListedTest[],
  spared: string[],
): Promise<Cut> {
  const [hidden = [], shown = []] = [true, false].map((wanted) =>
    tests.flatMap(({ name, isHidden }) => (isHidden === wanted ? name : [])),
  );
  const solution = textOf(reference.files);
  const { settings, withOnly } = frameworkOf(file, { [file.language]: language });
  if (withOnly)
    return { texts: { [file.path]: withOnly(String(file.files[file.path]), shown) }, names: [], mixed: [] };
  const isCut = ({ path }: SourceFile): boolean =>
    isPartOf(language, path) &&
    (path === file.path || !(mentions(solution, path) || (told.includes(path) && hidden.length === 0)));
  const all = sourcesOf(file.files).filter(({ path }) => isPartOf(language, path) || settings.test(path));
  const sources = Object.fromEntries(all.filter(isCut).map((each) => [each.path, textOf(each)]));
  const needed = [textOf(all.filter((each) => !isCut(each))), ...spared].join("\n");
  const cutting = { test: file.path, hidden, shown, solution, others: otherSources, secretPaths, needed };
  return withoutTests(sources, language, cutting);
}

/** Null unless the run was whole, and no test failed. */
export function passedIn({ stage, tests, outside }: UnitReplies): string[] | null {
  const ran = [...tests].filter(([, result]) => result?.status !== "skipped");
  const fails = [...ran.map(([, result]) => result), ...outside].some(
    (result) => !result || !["passed", "skipped"].includes(result.status),
  );
  return stage === "done" && !fails ? ran.map(([id]) => id) : null;
}

/** The ids of these tests in another run. An id may be a place in a class, which a cut moves. */
function idsOf(tests: ListedTest[], replies: UnitReplies, isCut: boolean, file: UnitFile): string[] | null {
  const left = passedIn(replies);
  // A hidden test that is still there was made in a way that could not be cut out.
  if (!left || left.some((id) => replies.tests.get(id)?.hidden)) return null;
  if (file.isNumbered) return left.length === tests.length ? left : null;
  const ids = tests.flatMap(({ id, name }) => {
    const named = isCut ? left.findIndex((id) => (replies.tests.get(id)?.name ?? id) === name) : -1;
    // A case's name may hold an object's address.
    const at = named < 0 && (!isCut || name.includes("[")) ? left.indexOf(id) : named;
    return at < 0 ? [] : left.splice(at, 1);
  });
  return ids.length === tests.length ? ids : null;
}
