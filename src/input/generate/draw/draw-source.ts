// Gives a running spec random values, as a plan directs.
import type { Value } from "../../parse/fields.js";
import type { Printer } from "../../spec/printer.js";
import {
  type Count,
  type GraphShape,
  type ListShape,
  MAX_INPUT_MIB,
  Rejection,
  type Source,
  TooLarge,
} from "../../spec/source.js";
import { drawEdges } from "./graphs.js";
import { drawEcho, drawLetters, drawList } from "./lists.js";
import type { Plan } from "./plan.js";
import type { Random } from "./random.js";
import { drawChoice, drawPosition, numberSequence, type Place } from "./scalars.js";
import { type SpecFacts, TAG_VALUES } from "./spec-facts.js";
import { type Look, PLAIN, randomStyle, type Style } from "./style.js";

/** One field within one repeat. */
interface Field {
  look: Look;
  numbers: { min: Value; max: Value; at: (i: number) => Value } | null;
}

/** The repeat that is being read. */
interface Scope extends Place {
  fields: Map<string, Field>;
  positionsRead: number;
}

const ANYWHERE = { positions: "any", choices: "any" } as const;
const TRIES_PER_ITEM = 40;
const REDRAWS_PER_ITEM = 8;

/** Values drawn at random, as a plan directs. */
export class DrawSource implements Source {
  /** The greatest of each size, above its minimum. */
  readonly sizes = new Map<string, number>();
  /** How many items the outermost repeat had finished, if the run ended inside it. */
  reached: number | null = null;
  /** An item was drawn again, so the spec's own variables may hold traces of one that is gone. */
  redrew = false;
  private readonly turns = new Map<string, { field: number; turn: number }>();
  private readonly top: Scope = newScope(1);
  private scope = this.top;
  private lastString: { alphabet: string; values: readonly number[] } | null = null;
  private redrawing = false;
  private redrawsLeft: number;
  /** Whether the lists of one repeat share a style, as the rows of a grid should. */
  private readonly uniformRows: boolean;

  constructor(
    private readonly facts: SpecFacts,
    private readonly plan: Plan,
    private readonly random: Random,
    private readonly printer: Printer,
    mayRedraw: boolean,
  ) {
    this.redrawsLeft = mayRedraw ? 4 * TRIES_PER_ITEM : Number.NEGATIVE_INFINITY;
    this.uniformRows = random.oneIn(3);
  }

  integer(call: "int" | "index", name: string, min: number, max: number): number {
    const { facts, scope } = this;
    if (call === "int" && facts.sizes.has(name)) return this.size(name, min, max);
    const field = this.field(name);
    const isPosition = call === "index" || facts.positions.has(name);
    if (isPosition) return drawPosition(field.look, min, max, scope.positionsRead++);
    if (max - min < TAG_VALUES) return drawChoice(field.look, min, max, scope);
    return Number(this.number(field, min, max, this.plan.valueBits));
  }

  wide(name: string, min: bigint, max: bigint, decimals: number): bigint {
    return BigInt(this.number(this.field(name), min, max, decimals === 0 ? this.plan.valueBits : undefined));
  }

  choice(name: string, words: readonly string[]): number {
    return drawChoice(this.field(name).look, 0, words.length - 1, this.scope);
  }

  letters(name: string, length: Count, alphabet: readonly string[]): number[] {
    const count = typeof length === "number" ? length : this.size(name, length.min, length.max);
    this.needRoom(count);
    const look = this.rowLook(name);
    const earlier = this.lastString?.alphabet === alphabet.join("") ? this.lastString.values : [];
    const isEcho = look.echo && earlier.length > 0 && alphabet.at(-1) !== " ";
    const values = isEcho ? drawEcho(count, earlier, this.random) : drawLetters(count, alphabet, look);
    this.lastString = { alphabet: alphabet.join(""), values };
    return values;
  }

  list(shape: ListShape): number[] {
    if (shape.count === 0) return [];
    this.needRoom(2 * shape.count);
    const { name, min, max } = shape;
    if (shape.distinct || shape.sorted || !this.facts.sizes.has(name))
      return drawList(shape, this.rowLook(name));
    return Array.from({ length: shape.count }, () => this.size(name, min, max));
  }

  items(count: Count, item: (i: number) => void, name: string): void {
    const times = typeof count === "number" ? count : this.size(name, count.min, count.max);
    this.needRoom(times);
    this.within(times, (i) => this.drawItem(i, item));
  }

  edges(shape: GraphShape, edge: (u: number, v: number) => void): void {
    this.needRoom(4 * shape.m);
    const edges = drawEdges(shape, this.rowLook(shape.name));
    this.within(edges.length, (i) => edge(...(edges[i] as [number, number])));
  }

  private within(count: number, item: (i: number) => void): void {
    const outer = this.scope;
    const scope = newScope(count);
    for (; scope.i < count; scope.i++) {
      if (outer === this.top) this.reached = scope.i;
      this.scope = scope;
      scope.positionsRead = 0;
      item(scope.i);
    }
    if (outer === this.top) this.reached = null;
    this.scope = outer;
  }

  /** One item in 100,000 is sure to miss a `require`, so it alone is drawn again, and plainly. */
  private drawItem(i: number, item: (i: number) => void): void {
    const { scope, redrawing } = this;
    const printed = this.printer.length;
    for (let tries = 1; ; tries++) {
      try {
        item(i);
        break;
      } catch (error) {
        if (!(error instanceof Rejection) || tries === TRIES_PER_ITEM) throw error;
        // A long item costs more of the allowance, which bounds the work that is thrown away.
        this.redrawsLeft -= 1 + Math.floor((this.printer.length - printed) / 256);
        if (this.redrawsLeft < 0) throw error;
        this.printer.length = printed;
        this.scope = scope;
        this.redrew = this.redrawing = true;
      }
    }
    this.redrawsLeft += REDRAWS_PER_ITEM;
    this.redrawing = redrawing;
  }

  private size(name: string, min: number, max: number): number {
    const outer = this.facts.sizes.get(name) ?? false;
    const span = max - min;
    const dependent = this.facts.positions.has(name);
    const { turn } = this.nextTurn(`#${name}`);
    let above = Math.min(span, this.plan.size({ name, outer, dependent, span, turn }, this.random));
    if (this.redrawing) above = this.random.between(Math.max(0, above - 3), Math.min(span, above + 3));
    this.sizes.set(name, Math.max(above, this.sizes.get(name) ?? 0));
    return min + above;
  }

  private number(field: Field, min: Value, max: Value, valueBits?: number): Value {
    const { scope } = this;
    if (field.numbers?.min === min && field.numbers.max === max) return field.numbers.at(scope.i);
    // Bounds that move from item to item leave no room for a pattern over the items.
    const look: Look = field.numbers ? { ...field.look, pattern: "random" } : field.look;
    const at = numberSequence(look, BigInt(min), BigInt(max), scope.count, valueBits);
    field.numbers = { min, max, at };
    return at(scope.i);
  }

  private field(name: string): Field {
    const known = this.redrawing ? undefined : this.scope.fields.get(name);
    if (known) return known;
    const field = { look: this.newLook(name), numbers: null };
    if (!this.redrawing) this.scope.fields.set(name, field);
    return field;
  }

  private rowLook(name: string): Look {
    return this.newLook(name, this.uniformRows ? this.field(`=${name}`).look : undefined);
  }

  private newLook(name: string, base: Style = randomStyle(this.random)): Look {
    const { turn, field } = this.nextTurn(name);
    const planned = this.redrawing && this.random.oneIn(2) ? PLAIN : this.plan.style(turn, field);
    return { ...base, ...planned, ...(this.redrawing && ANYWHERE), random: this.random };
  }

  private nextTurn(name: string): { field: number; turn: number } {
    const entry = this.turns.get(name) ?? { field: this.turns.size, turn: -1 };
    if (entry.turn++ < 0) this.turns.set(name, entry);
    return entry;
  }

  private needRoom(byteCount: number): void {
    if (this.printer.length + byteCount > MAX_INPUT_MIB << 20) throw new TooLarge();
  }
}

function newScope(count: number): Scope {
  return { i: 0, count, fields: new Map(), positionsRead: 0 };
}
