// A linear model under a softmax. A score is a sum of named terms, which explain it, and the softmax makes it a chance.
import { groupBy } from '../../model/collections.js';
import type { Cause, Evidence } from '../../model/evidence.js';

export type Reason = Pick<Evidence, 'selector' | 'via' | 'edge' | 'cause'>;

export interface Contribution extends Reason {
  /** The sum of its terms, as a fraction of the largest such sum. */
  share: number;
}

/** What is scored is a row of a table: a file among the retrieved ones, or a part among those of its file. */
export interface Feature<Table> {
  name: string;
  value(table: Table, row: number): number;
  /** Set when the value is divided by the highest among the rows that are scored together. */
  isRelative?: boolean;
  /** What to tell a reader when this term is among a score's largest. A prior, such as size, has none. */
  reason?(table: Table, row: number): Reason;
}

export function relative<Table>(
  name: string,
  value: Feature<Table>['value'],
  reason?: Feature<Table>['reason'],
): Feature<Table> {
  return { name, value, reason, isRelative: true };
}

export function matching(cause: Cause, edge: string | null = null): Reason {
  return { selector: 'intent_match', via: null, edge, cause };
}

export class Model<Table> {
  weights: number[] = [];
  /** The columns that share a `reason` function count together. */
  readonly reasons: { reason(table: Table, row: number): Reason; columns: number[] }[];

  constructor(
    readonly features: Feature<Table>[],
    weights: Record<string, number>,
  ) {
    this.weigh(weights);
    const told = [...features.keys()].filter((column) => features[column]!.reason);
    this.reasons = Array.from(
      groupBy(told, (column) => features[column]!.reason!),
      ([reason, columns]) => ({ reason, columns }),
    );
  }

  weigh(weights: Record<string, number>): void {
    this.weights = this.features.map(({ name }) => weights[name] ?? 0);
  }

  score(table: Table, rows: number[]): Scored<Table> {
    const width = this.features.length;
    // The features of `rows[n]` are at `n * width`. A typed array would take longer to make than to fill.
    const matrix = new Array<number>(rows.length * width);
    for (let column = 0; column < width; column++) {
      const { value, isRelative } = this.features[column]!;
      let highest = 0;
      for (let at = 0; at < rows.length; at++) {
        const cell = value(table, rows[at]!);
        matrix[at * width + column] = cell;
        if (cell > highest) highest = cell;
      }
      if (isRelative && highest > 0) for (let at = column; at < matrix.length; at += width) matrix[at]! /= highest;
    }
    return new Scored(this, table, rows, matrix);
  }
}

const MOST_REASONS = 3;

/** A reason under this fraction of the largest is not worth a line in the answer. */
const WORTH_SAYING = 0.25;

/** Some rows that were scored together. Each is known here by its position in `rows`. */
export class Scored<Table> {
  /** That the work changes each. They add up to 1. */
  readonly chances: number[];

  constructor(
    private readonly model: Model<Table>,
    readonly table: Table,
    readonly rows: number[],
    private readonly matrix: number[],
  ) {
    this.chances = chancesOf(matrix, model.weights);
  }

  features(at: number): number[] {
    const width = this.model.weights.length;
    return this.matrix.slice(at * width, (at + 1) * width);
  }

  /** The largest terms of one score, largest first. They are worked out only for what is printed. */
  reasons(at: number): Contribution[] {
    const { weights, reasons } = this.model;
    const sums = reasons.map(({ columns }) => {
      let sum = 0;
      for (const column of columns) sum += Math.max(0, weights[column]! * this.matrix[at * weights.length + column]!);
      return sum;
    });
    const told: Contribution[] = [];
    for (let largest = 0; told.length < MOST_REASONS; ) {
      let next = 0;
      for (let other = 1; other < sums.length; other++) if (sums[other]! > sums[next]!) next = other;
      largest ||= sums[next]!;
      if (!(sums[next]! / largest >= WORTH_SAYING)) break;
      told.push(contributionOf(reasons[next]!.reason(this.table, this.rows[at]!), sums[next]! / largest));
      sums[next] = 0;
    }
    return told;
  }
}

/** They add up to 1. */
export function chancesOf(matrix: ArrayLike<number>, weights: ArrayLike<number>): number[] {
  const width = weights.length;
  const chances = new Array<number>(matrix.length / width);
  let highest = -Infinity;
  for (let row = 0; row < chances.length; row++) {
    let score = 0;
    for (let column = 0; column < width; column++) score += weights[column]! * matrix[row * width + column]!;
    chances[row] = score;
    if (score > highest) highest = score;
  }
  let sum = 0;
  for (let row = 0; row < chances.length; row++) {
    chances[row] = Math.exp(chances[row]! - highest);
    sum += chances[row]!;
  }
  for (let row = 0; row < chances.length; row++) chances[row]! /= sum;
  return chances;
}

export function contributionOf({ selector, via, edge, cause }: Reason, share: number): Contribution {
  return { selector, via, edge, cause, share };
}

const TERMS_NAMED = 3;

/** Adds a term to those that a reason names, unless an earlier one holds it. False once there are enough. */
export function nameTerm(named: string[], spelling: string): boolean {
  if (!named.some((one) => one.includes(spelling) && ` ${one} `.includes(` ${spelling} `))) named.push(spelling);
  return named.length < TERMS_NAMED;
}

/** The spellings of the first few, as a reason names them. */
export function termsNamed(terms: { spelling: string }[]): string[] {
  const named: string[] = [];
  terms.every(({ spelling }) => nameTerm(named, spelling));
  return named;
}
