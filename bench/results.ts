import type { Baseline } from './baseline.js';
import { type CommandRun, type Spread, type Summary, secondsOf } from './measure.js';

export interface Row {
  scenario: string;
  check: string;
  measured: string;
  /** Null for a figure that is only reported. */
  holds: boolean | null;
}

type Expected = Partial<Summary['counters']> & { written?: number };

/** Prints each row as it comes. With `timed` off, times and memory are shown but cannot fail. */
export class Results {
  readonly rows: Row[] = [];

  constructor(readonly timed: boolean) {}

  get failures(): number {
    return this.rows.filter(({ holds }) => holds === false).length;
  }

  /** Every run must have these counters, and no run may open a file twice or fail a request. */
  counts(scenario: string, runs: CommandRun[], expected: Expected): void {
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
    const measured = compared(ours, against);
    this.measure(scenario, `${bound} ${limit} × ${what}`, measured, bound === '≤' ? ratio <= limit : ratio >= limit);
  }

  /** The baseline must have had these counters, so that it is not slow or quick by doing another job. */
  beside(
    scenario: string,
    ours: CommandRun[],
    limit: number,
    baseline: Baseline | undefined,
    theirs: (CommandRun | undefined)[],
    expected: Expected,
  ): void {
    if (baseline) {
      const runs = theirs.filter((run) => run !== undefined);
      this.counts(`${scenario}, baseline`, runs, expected);
      this.ratio(scenario, secondsOf(ours), secondsOf(runs), '≤', limit, `the time of ${baseline.name}`);
    } else this.skipped(scenario, `≤ ${limit} × the time of an earlier build`, '--against COMMIT');
  }

  peak(scenario: string, runs: CommandRun[], limit: number): void {
    const peak = Math.max(...runs.map(({ peakMiB }) => peakMiB));
    this.measure(scenario, `peak memory ≤ ${limit} MiB`, `${Math.round(peak)} MiB`, peak <= limit);
  }

  /** A ratio without a bound. */
  figure(scenario: string, ours: Spread, against: Spread, what: string): void {
    this.add({ scenario, check: `× ${what}`, measured: compared(ours, against), holds: null });
  }

  time(scenario: string, check: string, seconds: Spread): void {
    this.add({ scenario, check, measured: shown(seconds), holds: null });
  }

  skipped(scenario: string, check: string, needs: string): void {
    this.add({ scenario, check, measured: `skipped: it needs ${needs}`, holds: null });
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

function compared(ours: Spread, against: Spread): string {
  return `${(ours.median / against.median).toFixed(2)} × = ${shown(ours)} / ${shown(against)}`;
}

/** In seconds or milliseconds, with the least and the most. */
function shown({ median, least, most }: Spread): string {
  const [scale, unit] = median < 1 ? [1000, 'ms'] : [1, 's'];
  const digits = (seconds: number) => Number((seconds * scale).toPrecision(3));
  return `${digits(median)} ${unit} (${digits(least)}–${digits(most)})`;
}
