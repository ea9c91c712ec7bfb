// A linear model under a softmax. A score is a sum of named terms, which explain it, and the softmax makes it a chance.
import { groupBy } from '../../model/collections.js';
import type { Evidence } from '../../model/evidence.js';
import { descending } from '../../model/order.js';

export type Reason = Pick<Evidence, 'selector' | 'via' | 'edge' | 'cause'>;

export interface Feature<Row> {
  name: string;
  value(row: Row): number;
  /** Set when the value is divided by the highest among the request's rows. */
  isRelative?: boolean;
  /** What to tell a reader when this term is among a score's largest. A prior, such as size, has none. */
  reason?(row: Row): Reason;
}

export function relative<Row>(
  name: string,
  value: Feature<Row>['value'],
  reason?: Feature<Row>['reason'],
): Feature<Row> {
  return { name, value, reason, isRelative: true };
}

export class Model<Row> {
  readonly weights: number[];
  /** The columns that share a `reason` function count together. */
  readonly reasons: { reason(row: Row): Reason; columns: number[] }[];

  constructor(
    readonly features: Feature<Row>[],
    weights: Record<string, number>,
  ) {
    this.weights = features.map(({ name }) => weights[name] ?? 0);
    const told = [...features.keys()].filter((column) => features[column]!.reason);
    this.reasons = Array.from(
      groupBy(told, (column) => features[column]!.reason!),
      ([reason, columns]) => ({ reason, columns }),
    );
  }

  score(rows: Row[]): Scored<Row>[] {
    const width = this.features.length;
    // Row `n`'s features are at `n * width`. A typed array would take longer to make than to fill.
    const matrix = new Array<number>(rows.length * width);
    for (let column = 0; column < width; column++) {
      const { value, isRelative } = this.features[column]!;
      let highest = 0;
      for (let at = 0; at < rows.length; at++) {
        const cell = value(rows[at]!);
        matrix[at * width + column] = cell;
        if (cell > highest) highest = cell;
      }
      if (isRelative && highest > 0) for (let at = column; at < matrix.length; at += width) matrix[at]! /= highest;
    }
    const chances = chancesOf(matrix, this.weights);
    return rows.map((row, at) => new Scored(row, chances[at]!, this, matrix, at * width));
  }
}

export class Scored<Row> {
  private told: Contribution[] | undefined;

  constructor(
    readonly row: Row,
    /** Among the rows that were scored together, that the work changes this one. */
    readonly chance: number,
    private readonly model: Model<Row>,
    private readonly matrix: number[],
    private readonly start: number,
  ) {}

  features(): number[] {
    return this.matrix.slice(this.start, this.start + this.model.weights.length);
  }

  /** The largest terms of its score, largest first. */
  reasons(): Contribution[] {
    if (this.told) return this.told;
    const { model, matrix, start } = this;
    const sums: { reason(row: Row): Reason; sum: number }[] = [];
    for (const { reason, columns } of model.reasons) {
      let sum = 0;
      for (const column of columns) sum += Math.max(0, model.weights[column]! * matrix[start + column]!);
      if (sum > 0) sums.push({ reason, sum });
    }
    sums.sort((left, right) => descending(left.sum, right.sum));
    this.told = sums
      .filter(({ sum }, place) => place < MAX_REASONS && sum / sums[0]!.sum >= WORTH_SAYING)
      .map(({ reason, sum }) => contributionOf(reason(this.row), sum / sums[0]!.sum));
    return this.told;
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

export interface Contribution extends Reason {
  /** The sum of its terms, as a fraction of the largest such sum. */
  share: number;
}

const MAX_REASONS = 3;

/** A reason under this fraction of the largest is not worth a line in the answer. */
const WORTH_SAYING = 0.25;

export function contributionOf({ selector, via, edge, cause }: Reason, share: number): Contribution {
  return { selector, via, edge, cause, share };
}
