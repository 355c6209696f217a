// The C or C++ code that we add for calls, less any line that the compiler rejects.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { assetText } from "../../../assets.js";
import { captured, withoutCommentsAndStrings } from "../../../lexer.js";
import type { Dispatcher, Line } from "./dispatcher.js";
import type { Unit } from "./units.js";

/** What compiler messages call the lines of the unit with this index. */
const PLACE = /verdict-dispatcher-(\d+):(\d+)/g;
const UNDEFINED = /undefined (?:reference to|symbol:) [`'‘]?(?:(?:vtable|typeinfo) for )?([^\n('’]+)/g;
const ABSENT = "(undeclared|has not been declared|is not a member)";

/** The code that follows each unit's own. It loses the lines that the compiler or the linker rejects. */
export class GeneratedCode {
  readonly #header: string;
  readonly #units: { unit: Unit; lines: Line[]; ending: string }[] = [];

  constructor(
    private readonly folder: string,
    { headers }: Dispatcher,
  ) {
    this.#header = safeFromMacros(headers.map((name) => assetText(`calls/c/${name}`)).join(""));
  }

  set(unit: Unit, lines: Line[], ending = ""): void {
    const at = this.#units.findIndex((each) => each.unit === unit);
    this.#units[at < 0 ? this.#units.length : at] = { unit, lines, ending };
  }

  /** Writes each unit with its generated code, or as it was handed in. */
  write(generated: boolean): void {
    for (const [at, { unit, lines, ending }] of this.#units.entries()) {
      const body = lines.map(({ text }) => `${text}\n`).join("");
      const added = `\n\n#line 1 "verdict-header"\n${this.#header}#line 1 "verdict-dispatcher-${at}"\n${body}${ending}\n`;
      writeFileSync(
        join(this.folder, unit.path),
        Buffer.concat([unit.bytes, Buffer.from(generated ? added : "")]),
      );
    }
  }

  /** Leaves out the lines that this output blames. False if it blames none. */
  dropBlamed(output: string): boolean {
    const places = output.replace(/^.* note: (?!in expansion of).*/gm, "").matchAll(PLACE);
    const named = [...places].flatMap(
      ([, unit, line]) => this.#units[Number(unit)]?.lines[Number(line) - 1] ?? [],
    );
    // A function's line often fails only because of a line that supports it.
    const supporting = named.filter((line) => !line.calls);
    for (const line of new Set(supporting.length > 0 ? supporting : named)) {
      const isAbsent = new RegExp(`\\b${line.calls?.replace(/.*\W/, "")}[’'] ${ABSENT}`).test(output);
      line.text = isAbsent || line.text === line.instead ? "" : (line.instead ?? "");
    }
    return named.length > 0 || this.#dropUndefined(output);
  }

  /** A method may be declared and never defined. Without a constructor, destructor or vtable, its class is of no use. */
  #dropUndefined(output: string): boolean {
    const names = captured(output, UNDEFINED).map((name) => name.replace(/<.*>|\[abi:\w+\]/g, ""));
    const lines = this.#units.flatMap((each) => each.lines).filter(({ text }) => text !== "");
    let blamed = lines.filter(({ calls }) => calls && names.includes(calls));
    const classes = names.map((name) => name.replace(/::~?\w+$/, ""));
    if (blamed.length === 0)
      blamed = lines.filter(({ text }) => classes.some((name) => text.includes(`::${name}`)));
    for (const line of blamed) line.text = "";
    return blamed.length > 0;
  }
}

/** A submission may have made any word a macro, even `int`. */
function safeFromMacros(header: string): string {
  const words = new Set(withoutCommentsAndStrings(header).match(/\b(?!VERDICT|verdict)[A-Za-z]\w*/g));
  const each = (line: (word: string) => string): string => [...words].map(line).join("");
  return `${each((word) => `#pragma push_macro("${word}")\n#undef ${word}\n`)}${header}${each((word) => `#pragma pop_macro("${word}")\n`)}`;
}
