import { Rejection } from "../../spec/source.js";
import { Misuse } from "../../spec/spec-error.js";
import type { Condition, Expression, Script, Value, Variable } from "../script.js";
import { calculate, compare, identityOf, integerOf, shown, stringOf } from "./values.js";

const MAX_VALUES = 10_000_000;

/** The variables of one run of a script, and what its expressions and conditions come to. */
export class Variables {
  /** By name, then by indices. */
  private readonly values = new Map<string, Map<string, Value>>();
  /** As in checktestdata, INARRAY still finds a value that has been overwritten. */
  private readonly everHeld = new Map<string, Set<string>>();
  private count = 0;

  constructor(private readonly searched: Script["searched"]) {}

  set(target: Variable | null, value: Value): void {
    if (!target) return;
    const { name } = target;
    const key = this.keyOf(target);
    let values = this.values.get(name);
    if (!values) {
      values = new Map();
      this.values.set(name, values);
      if (this.searched.has(name)) this.everHeld.set(name, new Set());
    }
    this.count -= values.size;
    this.count += values.set(key, value).size;
    if (this.count > MAX_VALUES) throw new Misuse("this keeps over ten million values; UNSET some");
    this.everHeld.get(name)?.add(identityOf(value));
  }

  unset(name: string): void {
    this.count -= this.values.get(name)?.size ?? 0;
    this.values.delete(name);
  }

  evaluate(expression: Expression): Value {
    switch (expression.kind) {
      case "constant":
        return expression.value;
      case "variable":
        return this.values.get(expression.name)?.get(this.keyOf(expression)) ?? unset(this.label(expression));
      case "STRLEN":
        return BigInt(stringOf(this.evaluate(expression.text)).length);
      case "arithmetic": {
        const { operator, left, right } = expression;
        return calculate(operator, this.evaluate(left), this.evaluate(right));
      }
    }
  }

  integer(expression: Expression, role: string): bigint {
    return integerOf(this.evaluate(expression), role);
  }

  /** `next` is the input's next character, or empty at its end. */
  holds(condition: Condition, next: string): boolean {
    switch (condition.kind) {
      case "comparison": {
        const { operator, left, right } = condition;
        const order = compare(this.evaluate(left), this.evaluate(right));
        if (operator === "!=") return order !== 0;
        return operator.includes(order < 0 ? "<" : order > 0 ? ">" : "=");
      }
      case "&&":
        return this.holds(condition.left, next) && this.holds(condition.right, next);
      case "||":
        return this.holds(condition.left, next) || this.holds(condition.right, next);
      case "!":
        return !this.holds(condition.condition, next);
      case "ISEOF":
        return next === "";
      case "MATCH":
        return next !== "" && stringOf(this.evaluate(condition.letters)).includes(next);
      case "UNIQUE":
        this.requireUnique(condition.names);
        return true;
      case "INARRAY":
        this.arrayOf(condition.name);
        return !!this.everHeld.get(condition.name)?.has(identityOf(this.evaluate(condition.value)));
    }
  }

  /** As in "a[3]". */
  label(variable: Variable): string {
    return variable.indices.length === 0 ? variable.name : `${variable.name}[${this.keyOf(variable)}]`;
  }

  /** As in checktestdata, a repeat rejects the input at once, even under `!` or in an IF. */
  private requireUnique(names: string[]): void {
    const arrays = names.map((name) => this.arrayOf(name));
    const differ = (): never => {
      throw new Rejection(`${names.join(" and ")} have different indices`);
    };
    if (arrays.some(({ size }) => size !== arrays[0]?.size)) differ();
    const seen = new Set<string>();
    for (const key of arrays[0]?.keys() ?? []) {
      const tuple = arrays.map((array) => array.get(key) ?? differ());
      if (seen.size < seen.add(tuple.map(identityOf).join()).size) continue;
      const labels = names.map((name) => `${name}[${key}]`).join(", ");
      throw new Rejection(`${labels} is ${tuple.map(shown).join(", ")} again, which UNIQUE forbids`);
    }
  }

  private arrayOf(name: string): Map<string, Value> {
    return this.values.get(name) ?? unset(name);
  }

  private keyOf({ indices }: Variable): string {
    return indices.length === 0 ? "" : indices.map((index) => this.integer(index, "an index")).join();
  }
}

function unset(label: string): never {
  throw new Misuse(`${label} has no value here; read or SET it first`);
}
