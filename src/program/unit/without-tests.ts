// Cuts out of the teacher's sources the hidden tests, and all that only secret tests use, so that a shown test's
// sandbox does not hold them.
import type { Language } from "../language.js";
import { readSyntaxTree } from "../syntax-tree/parse.js";
import { type Piece, type Pieces, piecesIn, type TestNames, wordsIn } from "./test-pieces.js";

export interface Cutting extends TestNames {
  /** The path of the file of tests. */
  test: string;
  /** The source of the problem's other tests. */
  others: string;
  /** What is in a file that stays whole, or must stay for another reason. */
  needed: string;
}

export interface Cut {
  /** The sources that change. They lose their comments too, and their lines keep their numbers. */
  texts: Record<string, string>;
  /** What was cut, besides the hidden tests. */
  names: string[];
}

export async function withoutTests(
  sources: Record<string, string>,
  { grammar }: Language,
  cutting: Cutting,
): Promise<Cut> {
  const files = new Map<string, Pieces>();
  const needed = new Set(wordsIn(cutting.needed));
  for (const [path, text] of Object.entries(sources)) {
    const pieces = grammar && (await readSyntaxTree(grammar, text, (root) => piecesIn(root, text, cutting)));
    if (pieces) files.set(path, pieces);
    else for (const word of wordsIn(text)) needed.add(word);
  }
  const { gone, names } = unneeded(files, needed, cutting);
  const texts = [...files].flatMap(([path, { text, pieces }]) => {
    const own = pieces.filter((piece) => gone.has(piece));
    return own.length > 0
      ? [
          [
            path,
            own
              .filter((piece) => !own.some(({ inside }) => inside.includes(piece)))
              .reduceRight(blanked, text),
          ],
        ]
      : [];
  });
  return { texts: Object.fromEntries(texts), names };
}

/**
 * A name goes once secret code uses it and nothing else does. What nobody names stays: a framework, or a test that
 * computes names, may find it.
 */
function unneeded(files: Map<string, Pieces>, needed: Set<string>, { test, others, hidden }: Cutting) {
  const all = [...files.values()].flatMap(({ pieces }) => pieces);
  const inTest = new Set(files.get(test)?.pieces);
  const uses = new Map<string, number>();
  const count = (words: string[], by: number) => {
    for (const word of words) uses.set(word, (uses.get(word) ?? 0) + by);
  };
  for (const { words } of [...files.values(), ...all]) count(words, 1);

  const gone = new Set<Piece>();
  const secret = new Set(hidden.flatMap((name) => wordsIn(name.replace(/[[(].*/s, ""))));
  const remove = (piece: Piece): void => {
    if (gone.has(piece)) return;
    gone.add(piece);
    count(piece.words, -1);
    for (const word of piece.words) secret.add(word);
    piece.inside.forEach(remove);
  };
  const usesInside = (piece: Piece, name: string): number =>
    gone.has(piece)
      ? 0
      : piece.inside.reduce(
          (sum, each) => sum + (each.names.includes(name) ? 0 : usesInside(each, name)),
          piece.words.filter((word) => word === name).length,
        );
  const definers = new Map<string, Piece[]>();
  for (const piece of all)
    for (const name of piece.names) definers.set(name, [...(definers.get(name) ?? []), piece]);
  const isUnused = (name: string): boolean =>
    !needed.has(name) &&
    uses.get(name) === definers.get(name)?.reduce((sum, each) => sum + usesInside(each, name), 0);

  // Another file of tests may have a name of its own that this one has too.
  const elsewhere = new Set(wordsIn(others));
  const isSecret = (piece: Piece): boolean =>
    piece.names.some((name) => secret.has(name) || (!inTest.has(piece) && elsewhere.has(name)));
  const names = new Set<string>();
  let going = all.filter(({ isHidden }) => isHidden);
  do {
    going.forEach(remove);
    going = all.filter((piece) => !gone.has(piece) && isSecret(piece) && piece.names.every(isUnused));
    for (const name of going.flatMap((piece) => piece.names)) names.add(name);
  } while (going.length > 0);
  return { gone, names: [...names] };
}

function blanked(text: string, { start, end, filler }: Piece): string {
  const blank = text
    .slice(start, end)
    .replace(/[^\r\n]/g, " ")
    .replace(new RegExp(`^ {0,${filler.length}}`), "");
  return text.slice(0, start) + filler + blank + text.slice(end);
}
