import { join } from 'node:path';
import { devcontext, interleaved, secondsOf } from '../measure.js';
import { keptIn, remove } from '../workspace.js';
import type { Bench } from './bench.js';

/** A file of requests on a large real repository, which shows whether the generated ones flatter. */
export function real(
  { results, rounds, scratch, baseline }: Omit<Bench, 'medium' | 'large'>,
  repository: string,
  requestsFile: string,
): void {
  const state = join(scratch, 'real-large');
  const ours = () => devcontext('batch', repository, ...keptIn(state, 'batch'), '--requests', requestsFile);
  const theirs = () => baseline?.run('batch', repository, state, '--requests', requestsFile);
  const coldThenWarm = <Result>(batch: () => Result) => {
    const cold = batch();
    remove(join(state, 'out'));
    const warm = batch();
    remove(state);
    return { cold, warm };
  };
  const runs = interleaved(rounds, { ours: () => coldThenWarm(ours), theirs: () => coldThenWarm(theirs) });
  const { requests, counters } = runs.ours[0]!.cold.summary;
  for (const start of ['cold', 'warm'] as const) {
    const scenario = `real requests, ${start}`;
    const [own, other] = [runs.ours.map((run) => run[start]), runs.theirs.flatMap((run) => run[start] ?? [])];
    results.counts(scenario, [...own, ...other], { written: requests });
    results.time(scenario, `${requests} requests on ${counters.files_seen} files`, secondsOf(own));
    if (!baseline) continue;
    const what = `the time of ${baseline.name}`;
    if (start === 'warm') results.ratio(scenario, secondsOf(own), secondsOf(other), '≤', 0.65, what);
    else results.figure(scenario, secondsOf(own), secondsOf(other), what);
  }
}
