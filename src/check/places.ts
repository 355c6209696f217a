// Takes out of a compiler's or a runtime's text what is one student's own, so that it can stand for a group.

/** "main.c:3:5: ", "main.py, line 3: ", "(main.py, line 3)", " on line 3". */
const PLACE =
  /(?<=^|\. )(?:(?!\. )[^:\n])*\.\w+(?::\d+|, line \d+)+: |\S+\.\w+:\d+(?::\d+)?:? ?| ?\([^()]*\bline \d+\)|,? (?:on|at) line \d+|^line \d+(?:, [^:]+)?: /g;
/** A guess, which depends on the program's other names. */
const SUGGESTION = /[.;] did you (?:mean|forget)\b.*| \(first use in this function\)/gi;

export function withoutPlace(said: string): string {
  return said.replace(PLACE, "").replace(SUGGESTION, "");
}
