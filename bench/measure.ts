import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export interface Run {
  seconds: number;
  peakMiB: number;
  output: string;
  errors: string;
}

/** What `index` and `batch` print with `--format json`, as far as the benchmark looks. */
export interface Summary {
  /** Absent in the first release. */
  skipped?: number;
  counters: Record<
    | 'files_seen'
    | 'files_read'
    | 'files_hashed'
    | 'files_parsed'
    | 'max_reads_per_file'
    | 'git_calls'
    | 'requests_compiled',
    number
  >;
  requests: number;
  written: unknown[];
  failed: unknown[];
}

export type CommandRun = Run & { summary: Summary };

export const script = (name: string) => fileURLToPath(new URL(name, import.meta.url));

export const CLI = script('../../dist/bin/devcontext.js');

/** Extra certificates triple Node's start-up, which would flatter every ratio that is taken against it. */
const { NODE_EXTRA_CA_CERTS: _, NODE_OPTIONS: __, ...env } = process.env;

/** Times one whole Node process. Pending writes are flushed first, so that no run pays for the one before. */
export function node(args: string[], options: { input?: string; discardOutput?: boolean } = {}): Run {
  spawnSync('sync');
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, args, {
    env,
    input: options.input,
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['pipe', options.discardOutput ? 'ignore' : 'pipe', 'pipe', 'pipe'],
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`node ${args.join(' ')} exited with ${status}:\n${output[2]}`);
  return { seconds, output: output[1] ?? '', errors: output[2] ?? '', peakMiB: Number(output[3]) / 1024 };
}

export function devcontext(command: 'index' | 'batch', repository: string, ...args: string[]): CommandRun {
  return runBuild(CLI, command, repository, args);
}

export function runBuild(cli: string, command: 'index' | 'batch', repository: string, args: string[]): CommandRun {
  const isStreamed = args.includes('-');
  const run = node(
    ['--require', script('peak-memory.cjs'), cli, command, '--repo', repository, '--format', 'json', ...args],
    { discardOutput: isStreamed },
  );
  return { ...run, summary: JSON.parse(isStreamed ? run.errors.trimEnd().split('\n').at(-1)! : run.output) as Summary };
}

export interface Spread {
  median: number;
  least: number;
  most: number;
}

export function spreadOf(values: number[]): Spread {
  const sorted = values.toSorted((left, right) => left - right);
  const middle = (sorted.length - 1) / 2;
  return {
    median: (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2,
    least: sorted[0]!,
    most: sorted.at(-1)!,
  };
}

export function secondsOf(runs: { seconds: number }[]): Spread {
  return spreadOf(runs.map(({ seconds }) => seconds));
}

/** Runs the steps in turn, round after round, so that a slow spell of the machine falls on all of them. */
export function interleaved<Steps extends Record<string, () => unknown>>(rounds: number, steps: Steps) {
  const results = Object.fromEntries(Object.keys(steps).map((name) => [name, [] as unknown[]]));
  for (let round = 0; round < rounds; round++)
    for (const [name, step] of Object.entries(steps)) results[name]!.push(step());
  return results as { [Name in keyof Steps]: ReturnType<Steps[Name]>[] };
}

/** The second of two runs, since files that a batch's output has pushed out of the page cache would make it a slow floor. */
export function readFloor(directory: string): Run {
  const read = () => node([script('floor.js'), 'read', directory]);
  read();
  return read();
}
