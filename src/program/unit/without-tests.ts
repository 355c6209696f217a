// Cuts out of the teacher's sources the hidden tests, and all that only secret tests use, so that a shown test's
// sandbox does not hold them. What cannot be cut out by itself is named, so that it is not given away in silence.
import type { Language } from "../language.js";
import { readSyntaxTree } from "../syntax-tree/parse.js";
import { mentionsIn, plain, wordsIn } from "./test-names.js";
import { type Piece, type Pieces, piecesIn, type TestNames } from "./test-pieces.js";

export interface Cutting extends TestNames {
  /** The path of the file of tests. */
  test: string;
  /** The sources of the problem's other tests that are, or may be, secret. */
  others: string[];
  /** The reference's source. */
  solution: string;
  /** What is in a file that stays whole, or must stay for another reason. */
  needed: string;
}

export interface Cut {
  /** The sources that change. They lose their comments too, and their lines keep their numbers. */
  texts: Record<string, string>;
  /** What was cut, besides the hidden tests. */
  names: string[];
  /** What only secret tests use, but is in one value or statement with what shown tests use. */
  mixed: { path: string; name: string }[];
}

export async function withoutTests(
  sources: Record<string, string>,
  { grammar }: Language,
  cutting: Cutting,
): Promise<Cut> {
  const files = new Map<string, Pieces>();
  const needed = new Set(wordsIn(cutting.needed));
  const mixed: Cut["mixed"] = [];
  const elsewhere = new Set<string>();
  for (const text of cutting.others) {
    const read = grammar && (await readSyntaxTree(grammar, text, (root) => mentionsIn(root, text).mentions));
    for (const word of read?.flatMap(({ words }) => words) ?? wordsIn(text)) elsewhere.add(word);
  }
  // The first reading finds the variables.
  for (const isLast of [false, true]) {
    const variables = new Set([...files.values()].flatMap((file) => file.variables));
    for (const [path, text] of Object.entries(sources)) {
      const known = { ...cutting, variables, isTestFile: path === cutting.test };
      const pieces = grammar && (await readSyntaxTree(grammar, text, (root) => piecesIn(root, text, known)));
      if (pieces) files.set(path, pieces);
      else if (isLast) {
        for (const word of wordsIn(text)) needed.add(word);
        if (!known.isTestFile && elsewhere.size + cutting.hidden.length > 0)
          mixed.push({ path, name: "what it holds" });
      }
    }
  }
  const { gone, isMixed } = divided(files, needed, elsewhere, cutting);
  const texts: Cut["texts"] = {};
  for (const [path, { text, pieces, inlets }] of files) {
    const own = pieces.filter((piece) => gone.has(piece));
    const inner = new Set(own.flatMap(({ inside }) => inside));
    if (own.length > 0) texts[path] = own.filter((piece) => !inner.has(piece)).reduceRight(blanked, text);
    // The values that a loop or a call gave to what is cut are still in that loop or call.
    const fed = inlets.flatMap(({ start, end, names }) =>
      own.some((piece) => piece.start <= start && end <= piece.end)
        ? []
        : own.filter(
            (piece) =>
              start <= piece.start && piece.end <= end && piece.words.some((word) => names.includes(word)),
          ),
    );
    const kept = pieces.filter((piece) => !gone.has(piece));
    const names = [...fed.flatMap(namesOf), ...kept.flatMap(isMixed)];
    mixed.push(...names.map((name) => ({ path, name: name.replace(/^\.|@\d+/g, "") })));
  }
  return { texts, names: [...new Set([...gone].flatMap(({ names }) => names.map(plain)))], mixed };
}

/**
 * What the shown tests reach stays. Of the rest, what secret code reaches goes, with all that is made from it. What
 * nobody names stays: a framework, or a test that computes names, may find it.
 */
function divided(files: Map<string, Pieces>, needed: Set<string>, elsewhere: Set<string>, cutting: Cutting) {
  const all = [...files.values()].flatMap(({ pieces }) => pieces);
  const parents = new Map(all.flatMap((piece) => piece.inside.map((each) => [each, piece])));
  const inTest = new Set(files.get(cutting.test)?.pieces);
  const loose = [...files.values()].flatMap(({ words }) => words);
  const [used, kept] = [new Set(loose), new Set<Piece>()];
  const isUsed = (name: string): boolean => used.has(name) || needed.has(plain(name));
  const keep = (mayMatter: (piece: Piece) => boolean): void => {
    const isWanted = (piece: Piece): boolean =>
      piece.kind === "group" ? piece.inside.some(isWanted) : piece.names.some(isUsed) || mayMatter(piece);
    const isOpen = (parent?: Piece): boolean => !parent || kept.has(parent);
    settle(all, kept, used, (piece) => isOpen(parents.get(piece)) && isWanted(piece));
  };

  const [secret, gone] = [new Set<string>(), new Set<Piece>()];
  // Another file of tests may have a name of its own that this one has too.
  const isSecret = (name: string, piece: Piece): boolean =>
    [name, `"${name.replace(/^\./, "")}`].some(
      (word) => secret.has(word) || (!inTest.has(piece) && elsewhere.has(word)),
    );
  const cut = (isMadeFromSecret: (piece: Piece) => boolean): void => {
    gone.clear();
    secret.clear();
    for (const name of cutting.hidden)
      for (const word of wordsIn(name.replace(/[[(].*/s, ""))) secret.add(word);
    const goes = (piece: Piece): boolean =>
      piece.kind === "hidden" ||
      gone.has(parents.get(piece) as Piece) ||
      (piece.kind === "group"
        ? piece.inside.every((each) => gone.has(each))
        : piece.names.some((name) => isSecret(name, piece))) ||
      isMadeFromSecret(piece);
    settle(
      all.filter((piece) => !kept.has(piece)),
      gone,
      secret,
      goes,
    );
  };
  keep(() => false);
  cut(() => false);
  keep((piece) => piece.kind === "action" && !gone.has(piece));
  const definers = new Map<string, Piece[]>();
  for (const piece of all)
    for (const name of piece.names) definers.set(name, [...(definers.get(name) ?? []), piece]);
  cut(({ words }) =>
    words.some((word) => !isUsed(word) && definers.get(word)?.some((each) => gone.has(each))),
  );

  const read = new Set([
    ...loose,
    ...[...kept].flatMap(({ words, names }) =>
      words.filter((word) => !names.some((name) => name === word || name === `.${word}`)),
    ),
  ]);
  const keysIn = (words: Iterable<string>, name: string) =>
    [...words].filter((word) => word.startsWith(`${plain(name)}[`));
  const isMixed = (piece: Piece): string[] => {
    const names = kept.has(piece) ? piece.names.filter((name) => !needed.has(plain(name))) : [];
    // As in `shown, secret = load()`.
    const isShared = piece.kind !== "definition" && new Set(names.map(plain)).size > 1;
    const apart =
      isShared && !piece.isComputed ? names.filter((name) => isSecret(name, piece) && !read.has(name)) : [];
    // As in `CASES["secret"]`, where shown tests take only other parts.
    const parts = names.flatMap((name) =>
      piece.isComputed ||
      name.includes("@") ||
      used.has(`${plain(name)}[]`) ||
      keysIn(used, name).length === 0
        ? []
        : keysIn([...secret, ...elsewhere], name).filter((key) => isSecret(key, piece) && !used.has(key)),
    );
    // As in `CASES.secret`, after `CASES = Cases(secret=…)`.
    const members = names
      .flatMap((name) =>
        piece.isComputed || used.has(`${plain(name)}.`)
          ? []
          : piece.words.map((word) => `${plain(name)}.${word}`),
      )
      .filter((member) => isSecret(member, piece) && !used.has(member));
    return [...apart, ...members, ...parts.map((key) => key.replace("[]", ""))];
  };
  return { gone, isMixed };
}

/** Adds to `chosen` each piece that `holds`, and its words to `words`, until no more do. */
function settle(
  pieces: Piece[],
  chosen: Set<Piece>,
  words: Set<string>,
  holds: (piece: Piece) => boolean,
): void {
  for (let size = -1; size !== chosen.size; ) {
    size = chosen.size;
    for (const piece of pieces) {
      if (chosen.has(piece) || !holds(piece)) continue;
      chosen.add(piece);
      for (const word of piece.words) words.add(word);
    }
  }
}

function namesOf({ names, inside }: Piece): string[] {
  return names.length > 0 ? names : inside.flatMap(namesOf);
}

/** What comes before `start` keeps its place. */
function blanked(text: string, { start, end, filler }: Piece): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  const blank = text.slice(start, end).replace(/[^\r\n]/g, " ");
  if (filler === ",") {
    const rest = after.replace(/^(\s*),/, "$1 ");
    return (rest === after ? before.replace(/,(\s*)$/, " $1") : before) + blank + rest;
  }
  // Brackets go around the lines of a value.
  if (filler === "()") return `${before}(${blank.replace(/^ {0,2}/, "")})${after}`;
  return before + filler + blank.replace(new RegExp(`^ {0,${filler.length}}`), "") + after;
}
