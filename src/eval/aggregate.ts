// From the cases' scores to means and confidence intervals. Pure, and the same on every run.

import { appendTo, groupBy } from '../model/collections.js';
import { compareText, rounded } from '../model/order.js';
import type { Replayed, Skipped } from './case.js';
import type { Measures } from './measures.js';

export interface Scored {
  repo: string;
  scores: Record<string, Measures>;
}

type ByMethod<Value> = Record<string, Record<string, Value>>;
export type Interval = [low: number, high: number];

export interface Summary {
  issues: number;
  /** The means over the cases. */
  scores: ByMethod<number>;
  /** Of 95%, by the percentile bootstrap over the cases. */
  intervals: ByMethod<Interval>;
  /** How many cases each mean is over. */
  counts: ByMethod<number>;
}

export interface Aggregate extends Summary {
  repositories: (Summary & { repo: string })[];
}

export interface Evaluation extends Aggregate {
  skipped: number;
  cases: Replayed[];
  skipped_cases: Skipped[];
}

const RESAMPLES = 1000;
const TAIL = 0.025;

export function aggregate(cases: Scored[]): Aggregate {
  const repositories = [...groupBy(cases, ({ repo }) => repo)]
    .sort(([left], [right]) => compareText(left, right))
    .map(([repo, own]) => ({ repo, ...summaryOf(own) }));
  return { ...summaryOf(cases), repositories };
}

function summaryOf(cases: Scored[]): Summary {
  const samples = new Map<string, Map<string, number[]>>();
  for (const [method, measures] of cases.flatMap(({ scores }) => Object.entries(scores))) {
    if (!samples.has(method)) samples.set(method, new Map());
    for (const [name, value] of Object.entries(measures)) appendTo(samples.get(method)!, name, value);
  }
  const each = <Value>(statistic: (sample: number[]) => Value): ByMethod<Value> =>
    Object.fromEntries(
      [...samples].map(([method, byName]) => [
        method,
        Object.fromEntries([...byName].map(([name, sample]) => [name, statistic(sample)])),
      ]),
    );
  return {
    issues: cases.length,
    scores: each((sample) => rounded(sample.reduce((sum, value) => sum + value, 0) / sample.length)),
    intervals: each(bootstrap),
    counts: each((sample) => sample.length),
  };
}

function bootstrap(sample: number[]): Interval {
  // Sorted, so that the cases' order does not move the interval.
  const values = Float64Array.from(sample).sort();
  let seed = 1;
  const means = Float64Array.from({ length: RESAMPLES }, () => {
    let sum = 0;
    for (let drawn = 0; drawn < values.length; drawn++) {
      // Park and Miller's generator, since Math.random takes no seed.
      seed = (seed * 48_271) % 0x7fff_ffff;
      sum += values[seed % values.length]!;
    }
    return sum / values.length;
  }).sort();
  return [rounded(means[RESAMPLES * TAIL]!), rounded(means[RESAMPLES * (1 - TAIL) - 1]!)];
}
