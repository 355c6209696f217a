// The syntax tree of a checktestdata (.ctd) script. Its strings hold one byte in each character.

export interface Script {
  commands: Command[];
  /** The names that INARRAY is asked about. */
  searched: ReadonlySet<string>;
}

/** Floats are exact. The denominator is positive. */
export interface Fraction {
  numerator: bigint;
  denominator: bigint;
}

export type Value = bigint | Fraction | string;

export interface Variable {
  kind: "variable";
  name: string;
  indices: Expression[];
}

export type Arithmetic = "+" | "-" | "*" | "/" | "%" | "^";
export type Comparison = "<" | ">" | "<=" | ">=" | "==" | "!=";

export type Expression =
  | Variable
  | { kind: "constant"; value: Value }
  | { kind: "STRLEN"; text: Expression }
  | { kind: "arithmetic"; operator: Arithmetic; left: Expression; right: Expression };

export type Condition =
  | { kind: "comparison"; operator: Comparison; left: Expression; right: Expression }
  | { kind: "&&" | "||"; left: Condition; right: Condition }
  | { kind: "!"; condition: Condition }
  | { kind: "ISEOF" }
  | { kind: "MATCH"; letters: Expression }
  | { kind: "UNIQUE"; names: string[] }
  | { kind: "INARRAY"; value: Expression; name: string };

export interface Place {
  line: number;
  column: number;
}

/** A command that reads a value. */
export type Read = Place & { target: Variable | null } & (
    | { kind: "INT"; min: Expression; max: Expression }
    | {
        kind: "FLOAT";
        min: Expression;
        max: Expression;
        decimals: [min: Expression, max: Expression] | null;
        notation: "FIXED" | "SCIENTIFIC" | null;
      }
    | { kind: "STRING" | "REGEX"; text: Expression }
  );

export type Loop = Place & { counter: Variable | null; separator: Command | null; body: Command[] } & (
    | { kind: "REP"; count: Expression }
    | { kind: "WHILE"; condition: Condition }
  );

export type If = Place & { kind: "IF"; condition: Condition; body: Command[]; otherwise: Command[] };

export type Command =
  | Read
  | Loop
  | If
  | (Place & { kind: "SPACE" | "NEWLINE" | "EOF" })
  | (Place & { kind: "ASSERT"; condition: Condition; source: string })
  | (Place & { kind: "SET"; assignments: { target: Variable; value: Expression }[] })
  | (Place & { kind: "UNSET"; names: string[] });

type Node = Command | Condition | Expression;

/** Every node of this kind in a part of the tree, at any depth. */
export function nodesOf<Kind extends Node["kind"]>(part: unknown, kind: Kind): (Node & { kind: Kind })[] {
  if (typeof part !== "object" || part === null) return [];
  const inside = Object.values(part).flatMap((child) => nodesOf(child, kind));
  return "kind" in part && part.kind === kind ? [part as Node & { kind: Kind }, ...inside] : inside;
}

export function isRead(command: Command | undefined): command is Read {
  return command !== undefined && "target" in command;
}
