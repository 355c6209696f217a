// Puts a report of the sanitizers or of valgrind in plain words, with the variable where that can be told.
import { type Crash, framesIn, ownPlace } from "../../../crash.js";
import type { Fault, Warning } from "../../../faults.js";
import { type SourceFile, textOf } from "../../../source.js";
import { readSanitizer } from "../sanitizer.js";
import { unsetMessage } from "./warnings.js";

const VALGRIND_ERROR = /^==\d+== (\S.*)\n((?:==\d+== +(?:at|by) 0x.*\n)+)/m;
const VALGRIND_FRAME = /\(([^()]+):(\d+)\)$/gm;
/** The sanitized build fills unset memory with a large number, which overflows or is a bad index. */
const FILLED = /integer overflow|index -?\d{7}/;
/** A text that was never ended is read past its array, byte by byte or whole. An unset pointer leads nowhere. */
const RUNS_PAST_TEXT = /buffer-overflow.*\nREAD of size (?![248] )|Sanitizer: SEGV/;
const MAX_MESSAGE_CHARS = 200;

/** The first fault that either tool reported in these files. */
export function readFault(stderr: string, files: readonly SourceFile[], warnings: Warning[]): Fault | null {
  const [, error, stack = ""] = VALGRIND_ERROR.exec(stderr) ?? [];
  const report = error
    ? null
    : /ERROR: AddressSanitizer|: runtime error: /.test(stderr) && readSanitizer(stderr);
  const place = ownPlace(report ? report.frames : framesIn(stack, VALGRIND_FRAME), files);
  const source = textOf(files.filter(({ path }) => path === place?.file));
  const code = place && source.split("\n")[place.line - 1];
  if (!place || typeof code !== "string") return null;
  if (report) {
    // Larger stack frames are our doing, and the program did not crash without them.
    if (report.error === "stack-overflow") return null;
    const [variety, said] = sanitizerFault(report, stderr, code);
    const mayBeUnset = FILLED.test(report.message) || RUNS_PAST_TEXT.test(stderr);
    return { ...place, variety, message: said.slice(0, MAX_MESSAGE_CHARS), mayBeUnset, quotesRun: true };
  }
  if (error?.includes("uninitialised")) {
    const here = warnings.filter(({ file }) => file === place.file);
    return { ...place, ...unsetUse(place.line, code, source, here), isUnset: true };
  }
  const access = /^Invalid (read|write)/.exec(error ?? "")?.[1];
  const message = `a ${access} outside an array or an allocated block`;
  return access ? { ...place, variety: `invalid ${access}`, message } : null;
}

function sanitizerFault(
  { message }: Crash,
  stderr: string,
  code: string,
): [variety: string, message: string] {
  const [, index, length] = /^index (-?\d+) out of bounds for type '[^[]*\[(\d+)?/.exec(message) ?? [];
  if (index) {
    // The column is that of the bracket.
    const column = Number(/:(\d+): runtime error/.exec(stderr)?.[1]);
    const name = /(\w+)\s*(?:\[[^\]]*\]\s*)*$/.exec(code.slice(0, Math.min(column - 1, 500)))?.[1];
    const array = name && code[column - 1] === "[" ? `the array '${name}'` : "its array";
    const range = length ? `, whose indexes go from 0 to ${Number(length) - 1}` : "";
    return ["index", `the index ${index} is outside ${array}${range}`];
  }
  const [, value, type] =
    /^(?:signed integer overflow: )?(.+?) (?:cannot be represented in|is outside the range of representable values of) type '(.+?)'/.exec(
      message,
    ) ?? [];
  if (value) {
    const target = /^[^(=]*?(\w+)(?:\[[^\]]*\])*\s*[-+*]?=(?!=)/.exec(code.slice(0, 500))?.[1];
    const where = target ? ` in computing '${target}'` : "";
    return ["overflow", `an overflow${where}: ${value} does not fit in the type '${type}'`];
  }
  const variable = /'(\w+)'[^'\n]*<== Memory access|of global variable '(\w+)'/.exec(stderr);
  const plain = message.replace(/ \([\w-]+\)$/, "");
  const named = variable && plain.replace(/an? (local|global) array/, `'${variable[1] ?? variable[2]}'`);
  // The sanitizer's report tells the fault, once its values and types are left out.
  return [message.replace(/'[^']*'|-?\d+/g, ""), named ?? plain];
}

/** Valgrind knows where an unset value first mattered, and the compiler which variables may be unset. */
function unsetUse(
  line: number,
  code: string,
  source: string,
  warnings: Warning[],
): Omit<Fault, "file" | "line"> {
  const words: string[] = code.replace(/"(\\.|[^"\\])*"/g, "").match(/[A-Za-z_]\w*/g) ?? [];
  const unset = warnings.filter(({ variable }) => variable);
  const onLine = unset.filter(({ variable = "" }) => words.includes(variable.replace(/\W.*/, "")));
  const named = onLine.find((warning) => warning.line === line) ?? onLine[0];
  if (named?.variable) return { variety: "unset", message: unsetMessage(named.variable) };
  const isUnsetArray = (word: string): boolean =>
    new RegExp(
      `(?:\\b(?:char|int|long|short|float|double)\\s|,)\\s*${word}\\s*(?:\\[[^\\]]*\\]\\s*)+[,;]`,
    ).test(source);
  const suspects = [
    ...new Set(unset.length > 0 ? unset.map(({ variable }) => variable) : words.filter(isUnsetArray)),
  ];
  const said = "an uninitialised value is used";
  const scanned = [...new Set(words)].filter((word) =>
    new RegExp(`scanf[^;]{1,200}&\\s*${word}\\s*[,)]`).test(source),
  );
  if (suspects.length === 0 && scanned.length > 0) {
    const message = `${said}: scanf may have failed to read '${scanned.join("' or '")}', so check its format against the input`;
    return { variety: "unread", message };
  }
  if (suspects.length === 0 || suspects.length > 2) {
    const message = `${said}: look for an unset variable or array element, or a read of input that failed`;
    return { variety: "unset", message };
  }
  const placed = suspects.map((name) => {
    const warning = unset.find(({ variable }) => variable === name);
    return `'${name}'${warning ? ` on line ${warning.line}` : ""}`;
  });
  const gist = `${said}, probably from '${suspects.join("' or '")}'`;
  return { variety: "unset", message: `${said}, probably from ${placed.join(" or ")}`, gist };
}
