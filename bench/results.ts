import type { CommandRun, Spread, Summary } from './measure.js';

export interface Row {
  scenario: string;
  check: string;
  measured: string;
  /** Null for a figure that is only reported. */
  holds: boolean | null;
}

/** Prints each row as it comes. With `timed` off, times and memory are shown but cannot fail. */
export class Results {
  readonly rows: Row[] = [];

  constructor(private readonly timed: boolean) {}

  get failures(): number {
    return this.rows.filter(({ holds }) => holds === false).length;
  }

  /** Every run must have these counters, and no run may open a file twice or fail a request. */
  counts(scenario: string, runs: CommandRun[], expected: Partial<Summary['counters']> & { written?: number }): void {
    const seen = runs.map(
      ({ summary }): Record<string, number> => ({
        ...summary.counters,
        written: summary.written?.length,
        failed: summary.failed?.length ?? 0,
      }),
    );
    const valuesOf = (name: string) => [...new Set(seen.map((counts) => counts[name]))].join('/');
    const wanted = Object.entries(expected);
    const holds = seen.every(
      (counts) =>
        counts.max_reads_per_file! <= 1 &&
        counts.failed === 0 &&
        wanted.every(([name, count]) => counts[name] === count),
    );
    const check = [...wanted.map(([name, count]) => `${name} = ${count}`), 'max_reads_per_file ≤ 1'].join(', ');
    this.add({
      scenario,
      check,
      measured: [...wanted.map(([name]) => valuesOf(name)), valuesOf('max_reads_per_file')].join(', '),
      holds,
    });
  }

  ratio(scenario: string, ours: Spread, against: Spread, bound: '≤' | '≥', limit: number, what: string): void {
    const ratio = ours.median / against.median;
    const measured = `${ratio.toFixed(2)} × = ${shown(ours)} / ${shown(against)}`;
    this.measure(scenario, `${bound} ${limit} × ${what}`, measured, bound === '≤' ? ratio <= limit : ratio >= limit);
  }

  measure(scenario: string, check: string, measured: string, holds: boolean): void {
    this.add({ scenario, check, measured, holds: this.timed ? holds : null });
  }

  add(row: Row): void {
    this.rows.push(row);
    const verdict = row.holds === null ? '    ' : row.holds ? 'ok  ' : 'FAIL';
    console.log(`${verdict}  ${row.scenario.padEnd(22)}  ${row.check.padEnd(60)}  ${row.measured}`);
  }
}

/** In seconds or milliseconds, with the least and the most. */
function shown({ median, least, most }: Spread): string {
  const [scale, unit] = median < 1 ? [1000, 'ms'] : [1, 's'];
  const digits = (seconds: number) => Number((seconds * scale).toPrecision(3));
  return `${digits(median)} ${unit} (${digits(least)}–${digits(most)})`;
}
