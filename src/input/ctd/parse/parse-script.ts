import { readFileSync, statSync } from "node:fs";
import { messageOf, UsageError } from "../../../errors.js";
import { decodeText } from "../../../text.js";
import { type Command, type Expression, nodesOf, type Place, type Script } from "../script.js";
import { condition, expression, name, value, variable } from "./expressions.js";
import { Tokens } from "./tokens.js";

const MAX_SCRIPT_KIB = 256;

/** Reads a checktestdata script. A UsageError names the line and column of a mistake. */
export function readScript(path: string): Script {
  let text: string | null;
  try {
    text = statSync(path).size > MAX_SCRIPT_KIB << 10 ? null : decodeText(readFileSync(path));
  } catch (error) {
    throw new UsageError(`${path}: cannot be read (${messageOf(error, path)})`);
  }
  return text === null ? tooLarge(path) : parseScript(path, text);
}

export function parseScript(path: string, text: string): Script {
  if (text.length > MAX_SCRIPT_KIB << 10) tooLarge(path);
  const tokens = new Tokens(path, Buffer.from(text.replace(/\r\n?/g, "\n")).toString("latin1"));
  const commands = block(tokens);
  const { kind, text: last, line, column } = tokens.peek();
  if (kind !== "end") tokens.fail(`this ${last} belongs to no ${last === "END" ? "REP, WHILE or " : ""}IF`);
  const searched = new Set(nodesOf(commands, "INARRAY").map(({ name }) => name));
  return { commands: [...commands, { kind: "EOF", line, column }], searched };
}

function tooLarge(path: string): never {
  throw new UsageError(`${path}: is over ${MAX_SCRIPT_KIB} KiB, the limit for a .ctd script; use loops`);
}

function block(tokens: Tokens): Command[] {
  const commands: Command[] = [];
  while (!["", "END", "ELSE"].includes(tokens.peek().text))
    commands.push(blockCommand(tokens) ?? simpleCommand(tokens));
  return commands;
}

function blockCommand(tokens: Tokens): Command | null {
  const place = placeOf(tokens);
  const keyword = tokens.accept("IF", "REP", "REPI", "WHILE", "WHILEI");
  if (!keyword) return null;
  const inner = (): Command[] => tokens.nested(() => block(tokens));
  let command: Command;
  if (keyword === "IF") {
    const head = { ...place, kind: keyword, condition: tokens.inBrackets(() => condition(tokens)) };
    command = { ...head, body: inner(), otherwise: tokens.accept("ELSE") ? inner() : [] };
  } else {
    const head = tokens.inBrackets(() => {
      const counter = keyword.endsWith("I") ? variable(tokens) : null;
      if (counter) tokens.expect(",");
      const limit = keyword.startsWith("REP")
        ? { kind: "REP" as const, count: expression(tokens) }
        : { kind: "WHILE" as const, condition: condition(tokens) };
      return { ...place, ...limit, counter, separator: tokens.accept(",") ? simpleCommand(tokens) : null };
    });
    command = { ...head, body: inner() };
  }
  if (tokens.peek().kind === "end") tokens.fail(`this ${keyword} has no END`, place);
  tokens.expect("END");
  return command;
}

function simpleCommand(tokens: Tokens): Command {
  const place = placeOf(tokens);
  const bare = tokens.accept("SPACE", "NEWLINE", "EOF");
  if (bare) return { ...place, kind: bare };
  const kind =
    tokens.accept("INT", "FLOAT", "FLOATP", "STRING", "REGEX", "ASSERT", "SET", "UNSET") ??
    tokens.expected("a command");
  const next = (): Expression => {
    tokens.expect(",");
    return expression(tokens);
  };
  const target = () => (tokens.accept(",") ? variable(tokens) : null);
  return tokens.inBrackets((): Command => {
    switch (kind) {
      case "INT":
        return { ...place, kind, min: expression(tokens), max: next(), target: target() };
      case "FLOAT":
      case "FLOATP":
        return {
          ...{ ...place, kind: "FLOAT", min: expression(tokens), max: next() },
          decimals: kind === "FLOATP" ? [next(), next()] : null,
          target: target(),
          notation: tokens.accept(",")
            ? (tokens.accept("FIXED", "SCIENTIFIC") ?? tokens.expected("FIXED or SCIENTIFIC"))
            : null,
        };
      case "STRING":
      case "REGEX":
        return { ...place, kind, text: value(tokens), target: kind === "REGEX" ? target() : null };
      case "ASSERT": {
        const start = tokens.peek().offset;
        const asserted = condition(tokens);
        const source = tokens.text.slice(start, tokens.peek().offset).replace(/\s+/g, " ").trim();
        return { ...place, kind, condition: asserted, source };
      }
      case "SET": {
        const assignments = tokens.list(() => {
          const assigned = variable(tokens);
          tokens.expect("=");
          return { target: assigned, value: expression(tokens) };
        });
        return { ...place, kind, assignments };
      }
      case "UNSET":
        return { ...place, kind, names: tokens.list(() => name(tokens)) };
    }
  });
}

function placeOf(tokens: Tokens): Place {
  const { line, column } = tokens.peek();
  return { line, column };
}
