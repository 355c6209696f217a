// Controls, line separators, marks that reorder text, half a surrogate pair, and what XML cannot hold.
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\p{Cs}\ufffe\uffff]/gu;

const NAMED: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Someone else's text as one line, with whatever a terminal would act on spelled out, as `\x1b`. */
export function safeText(text: string): string {
  return text.replace(UNSAFE, spellOut);
}

/** The same for text of several lines: line ends and tabs stay. */
export function safeLines(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNSAFE, (character) =>
      character === "\n" || character === "\t" ? character : spellOut(character),
    );
}

export function spellOut(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const hex = code.toString(16);
  return NAMED[character] ?? (code <= 0xff ? `\\x${hex.padStart(2, "0")}` : `\\u${hex.padStart(4, "0")}`);
}
