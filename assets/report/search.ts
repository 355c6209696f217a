// Finds people however their names are typed: in any order, and with or without accents and punctuation.

type Letters = Record<string, string>;

/** Letters that are no base letter with an accent. */
const PLAIN: Letters = {
  ł: "l",
  ø: "o",
  đ: "d",
  ð: "d",
  þ: "th",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ı: "i",
  ħ: "h",
  ŧ: "t",
  ŋ: "n",
  ə: "e",
  ς: "σ",
};
/** How passports and forms write some letters. */
const SPELLED: Letters = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj" };

export function searchable(text: string): string {
  return [...new Set(spellings(text))].join("|");
}

/** Tells whether a `searchable` text holds every word of the query. */
export function matcherFor(query: string): (text: string) => boolean {
  const words = query.split(/[\s,;，、()"“”]+/).map(spellings);
  return (text) => words.every((word) => word.some((spelling) => text.includes(spelling)));
}

function spellings(text: string): string[] {
  const lower = text.normalize("NFC").toLowerCase();
  const replaced = (letters: string, table: Letters) =>
    letters.replace(/[^ -~]/g, (letter) => table[letter] ?? letter);
  return [lower, replaced(lower, SPELLED)].map((spelling) =>
    replaced(spelling.normalize("NFKD"), PLAIN).replace(/[\p{M}\p{Pd}\s'’‘ʼʻ`._]/gu, ""),
  );
}
