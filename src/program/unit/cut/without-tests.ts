// Cuts out of the teacher's sources the hidden tests, and all that only secret tests use, so that a shown test's
// sandbox does not hold them. What cannot be cut out by itself is named, so that it is not given away in silence.
import type { Language } from "../../language.js";
import { readSyntaxTree, type SyntaxNode } from "../../syntax-tree/parse.js";
import { type Head, headsIn, labelsOf } from "./branches.js";
import type { Tests } from "./definitions.js";
import { contains, type Piece } from "./divider.js";
import { isHanded } from "./handed.js";
import { mentionsIn } from "./mentions.js";
import { type Pieces, piecesIn } from "./pieces.js";
import { keyOf, named, namesIn, type Word, Words } from "./words.js";

export interface Cutting extends Tests {
  /** The path of the file of tests. */
  test: string;
  /** The sources of the problem's other tests that are, or may be, secret. */
  others: string[];
  /** The paths of the files of secret tests. */
  secretPaths?: string[];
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

const CLASS_NAME = /(?<=\b(class|struct|enum|record|interface)\s+)[\w$]+/g;

export async function withoutTests(
  sources: Record<string, string>,
  language: Language,
  cutting: Cutting,
  handed = new Set<string>(),
): Promise<Cut> {
  const { grammar } = language;
  const files = new Map<string, Pieces>();
  const needed = new Set(namesIn(cutting.needed));
  const mixed: Cut["mixed"] = [];
  const elsewhere = new Words();
  const otherHeads: Head[] = [];
  for (const text of cutting.others) {
    const read = (root: SyntaxNode): Word[] => {
      const mentions = mentionsIn(root, text);
      otherHeads.push(...headsIn(root, mentions));
      return mentions.flatMap(({ words }) => words);
    };
    elsewhere.add((grammar && (await readSyntaxTree(grammar, text, read))) ?? namesIn(text).map(named));
  }
  // The first reading finds the variables and the labels.
  for (const isLast of [false, true]) {
    const variables = new Words([...files.values()].flatMap((file) => file.variables));
    const heads = [...files.values()].flatMap((file) => file.heads);
    const labels = labelsOf(heads, otherHeads, cutting, cutting.test, cutting.secretPaths ?? []);
    for (const [path, text] of Object.entries(sources)) {
      const known = { ...cutting, variables, labels, handed, path, isTestFile: path === cutting.test };
      const pieces = grammar && (await readSyntaxTree(grammar, text, (root) => piecesIn(root, text, known)));
      if (pieces) files.set(path, pieces);
      else if (isLast) {
        for (const word of namesIn(text)) needed.add(word);
        if (!known.isTestFile && cutting.others.length + cutting.hidden.length > 0)
          mixed.push({ path, name: "what it holds" });
      }
    }
  }
  const { gone, isMixed, used } = divided(files, needed, elsewhere, cutting);
  // More stays of a class that is handed over, and that may hand over another.
  const classes = Object.values(sources).flatMap((text) => text.match(CLASS_NAME) ?? []);
  const more = classes.filter((name) => !handed.has(name) && (needed.has(name) || isHanded(name, used)));
  if (more.length > 0) return withoutTests(sources, language, cutting, new Set([...handed, ...more]));
  const texts: Cut["texts"] = {};
  const stays = (pieces: Piece[], at: number): boolean =>
    !pieces.some((piece) => gone.has(piece) && piece.start <= at && at < piece.end);
  const isAsked = [...files.values()].some(({ pieces, asks }) => asks.some((at) => stays(pieces, at)));
  for (const [path, { text, pieces, inlets, labels }] of files) {
    for (const { at, name } of labels)
      if (isAsked && stays(pieces, at)) mixed.push({ path, name: `what "${name}" chooses` });
    const own = pieces.filter((piece) => gone.has(piece));
    const inner = new Set(own.flatMap(({ inside }) => inside));
    if (own.length > 0) texts[path] = own.filter((piece) => !inner.has(piece)).reduceRight(blanked, text);
    // The values that a loop or a call gave to what is cut are still in that loop or call.
    const fed = inlets
      .filter((inlet) => !own.some((piece) => contains(piece, inlet)))
      .flatMap((inlet) =>
        own.filter((it) => contains(inlet, it) && it.words.some(new Words(inlet.names).has)),
      );
    const kept = pieces.filter((piece) => !gone.has(piece));
    const names = [...fed.flatMap(namesOf), ...kept.flatMap(isMixed)];
    mixed.push(...names.map((word) => ({ path, name: written(word) })));
  }
  const names = [...gone].flatMap((piece) => piece.names.map(({ name }) => name));
  return { texts, names: [...new Set(names)], mixed };
}

/**
 * What the shown tests reach stays. Of the rest, what secret code reaches goes, with all that is made from it. What
 * nobody names stays: a framework, or a test that computes names, may find it.
 */
function divided(files: Map<string, Pieces>, needed: Set<string>, elsewhere: Words, cutting: Cutting) {
  const all = [...files.values()].flatMap(({ pieces }) => pieces);
  const parents = new Map(all.flatMap((piece) => piece.inside.map((each) => [each, piece])));
  const inTest = new Set(files.get(cutting.test)?.pieces);
  const loose = [...files.values()].flatMap(({ words }) => words);
  const [used, kept] = [new Words(loose), new Set<Piece>()];
  const isUsed = (word: Word): boolean => used.has(word) || needed.has(word.name);
  const keep = (mayMatter: (piece: Piece) => boolean): void => {
    const isWanted = (piece: Piece): boolean =>
      piece.kind === "group" ? piece.inside.some(isWanted) : piece.names.some(isUsed) || mayMatter(piece);
    const isOpen = (parent?: Piece): boolean => !parent || kept.has(parent);
    settle(all, kept, used, (piece) => isOpen(parents.get(piece)) && isWanted(piece));
  };

  const gone = new Set<Piece>();
  let secret = new Words();
  // Another file of tests may have a name of its own that this one has too.
  const isSecret = (word: Word, piece: Piece): boolean => {
    const isIn = ({ has }: Words): boolean =>
      has(word) || ((word.kind === "name" || word.kind === "member") && has({ ...word, kind: "quoted" }));
    return isIn(secret) || (!inTest.has(piece) && isIn(elsewhere));
  };
  const cut = (isMadeFromSecret: (piece: Piece) => boolean): void => {
    gone.clear();
    secret = new Words(cutting.hidden.flatMap((name) => namesIn(name.replace(/[[(].*/s, ""))).map(named));
    const goes = (piece: Piece): boolean =>
      piece.kind === "hidden" ||
      gone.has(parents.get(piece) as Piece) ||
      (piece.kind === "group"
        ? piece.inside.every((each) => gone.has(each))
        : piece.names.some((name) => isSecret(name, piece))) ||
      isMadeFromSecret(piece);
    const rest = all.filter((piece) => !kept.has(piece));
    settle(rest, gone, secret, goes);
  };
  keep(() => false);
  cut(() => false);
  keep((piece) => piece.kind === "action" && !gone.has(piece));
  const definers = new Map<string, Piece[]>();
  for (const piece of all)
    for (const key of piece.names.map(keyOf)) definers.set(key, [...(definers.get(key) ?? []), piece]);
  cut(({ words }) =>
    words.some((word) => !isUsed(word) && definers.get(keyOf(word))?.some((each) => gone.has(each))),
  );

  const read = new Words(loose);
  for (const { words, names } of kept) {
    const own = new Words(
      names.flatMap((word) => (word.kind === "member" ? [word, named(word.name)] : word)),
    );
    read.add(words.filter((word) => !own.has(word)));
  }
  const isMixed = (piece: Piece): Word[] => {
    if (!kept.has(piece) || piece.isComputed) return [];
    const names = piece.names.filter(({ name }) => !needed.has(name));
    // As in `shown, secret = load()`.
    const isShared = piece.kind !== "definition" && new Set(names.map(({ name }) => name)).size > 1;
    const apart = isShared ? names.filter((word) => isSecret(word, piece) && !read.has(word)) : [];
    // As in `CASES["secret"]`, where shown tests take only other parts.
    const items = names.flatMap(({ kind, name }) =>
      kind === "local" ||
      used.has({ kind: "item", name, part: "" }) ||
      used.partsOf(name, "item").length === 0
        ? []
        : [...secret.partsOf(name, "item"), ...elsewhere.partsOf(name, "item")],
    );
    // As in `CASES.secret`, after `CASES = Cases(secret=…)`.
    const fields = names.flatMap(({ name }) =>
      used.has({ kind: "field", name, part: "" })
        ? []
        : piece.words.flatMap((word): Word[] =>
            word.kind === "name" ? [{ kind: "field", name, part: word.name }] : [],
          ),
    );
    return [...apart, ...[...fields, ...items].filter((part) => isSecret(part, piece) && !used.has(part))];
  };
  // An object also holds what no test names.
  const left = all.filter((piece) => !gone.has(piece)).flatMap(({ words }) => words);
  used.add(left.filter((word) => word.kind === "handed" && word.part !== ""));
  return { gone, isMixed, used };
}

/** Adds to `chosen` each piece that `holds`, and its words to `words`, until no more do. */
function settle(pieces: Piece[], chosen: Set<Piece>, words: Words, holds: (piece: Piece) => boolean): void {
  for (let size = -1; size !== chosen.size; ) {
    size = chosen.size;
    for (const piece of pieces) {
      if (chosen.has(piece) || !holds(piece)) continue;
      chosen.add(piece);
      words.add(piece.words);
    }
  }
}

function written(word: Word): string {
  if (!("part" in word) || word.part === "") return word.name;
  return word.kind === "item" ? `${word.name}[${word.part}]` : `${word.name}.${word.part}`;
}

function namesOf({ names, inside }: Piece): Word[] {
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
