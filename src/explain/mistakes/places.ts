// Takes out of a text what is one student's own, so that it can stand for a group.

/** "main.c:3:5: ", "main.py, line 3: ", "(main.py, line 3)", " on line 3". */
const PLACE =
  /(?<=^|\. )(?:(?!\. )[^:\n])*\.\w+(?::\d+|, line \d+)+: |\S+\.\w+:\d+(?::\d+)?:? ?| ?\([^()]*\bline \d+\)|,? (?:on|at) line \d+|^line \d+(?:, [^:]+)?: /g;
/** A runtime's or compiler's guess, which depends on the program's other names. */
const SUGGESTION = /[.;] (?:did you (?:mean|forget)|there is )\b.*| \(first use in this function\)/gi;
const QUOTED = /['"‘`][^'"’`]*['"’`]/g;

export function withoutPlace(text: string): string {
  return text.replace(PLACE, "").replace(SUGGESTION, "");
}

export function withoutNamesAndNumbers(text: string): string {
  return text.replace(QUOTED, "").replace(/-?\d+/g, "");
}
