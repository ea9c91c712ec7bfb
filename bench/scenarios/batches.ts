import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { CLI, devcontext, interleaved, node, readFloor, script, secondsOf } from '../measure.js';
import { baselineStateOf, outputDigest, outputOf, remove } from '../workspace.js';
import type { Bench } from './bench.js';

export function batches({ results, rounds, baseline, large: { directory, repository } }: Bench): void {
  const { openIssues } = repository.size;
  const digests = new Set<string>();
  const intoEmptyFolder = (...args: string[]) => {
    remove(outputOf(directory));
    const run = devcontext('batch', directory, ...args);
    digests.add(outputDigest(directory));
    return run;
  };
  devcontext('index', directory);
  const baselineState = baselineStateOf(directory);
  baseline?.run('index', directory, baselineState);
  // On two cores, a full-size run has two workers by default, and need not be made twice.
  const isTwoByDefault = results.timed && availableParallelism() === 2;
  const runs = interleaved(rounds, {
    oneWorker: () => intoEmptyFolder('--workers', '1'),
    twoWorkers: () => (isTwoByDefault ? undefined : intoEmptyFolder('--workers', '2')),
    floor: () => readFloor(directory),
    plan: () => node([CLI, 'plan', '--repo', directory, '--format', 'json']),
    briefs() {
      remove(outputOf(directory));
      return devcontext('batch', directory, '--pack', 'brief');
    },
    warm: () => intoEmptyFolder(),
    baseline() {
      remove(join(baselineState, 'out'));
      return baseline?.run('batch', directory, baselineState);
    },
  });
  const twoWorkers = runs.twoWorkers.map((run, round) => run ?? runs.warm[round]!);
  const warm = secondsOf(runs.warm);
  const expected = { files_read: 0, written: openIssues };
  results.counts('warm batch', [...runs.warm, ...runs.oneWorker, ...twoWorkers], expected);
  results.beside('warm batch', runs.warm, 0.75, baseline, runs.baseline, expected);
  results.figure('warm batch', warm, secondsOf(runs.floor), 'the read floor');
  results.add({
    scenario: 'warm batch',
    check: 'answers a second',
    measured: String(Math.round(openIssues / warm.median)),
    holds: null,
  });
  results.counts('warm batch of briefs', runs.briefs, expected);
  results.ratio('warm batch of briefs', secondsOf(runs.briefs), warm, '≤', 0.7, 'a batch of packs');
  const plans = new Set(runs.plan.map(({ output }) => output));
  const { next, waves, held, under_way } = JSON.parse(runs.plan[0]!.output);
  const placed = [next, ...waves, held, under_way].flat().length;
  results.add({
    scenario: 'plan',
    check: 'the same each time, with every issue in one place',
    measured: `${plans.size} plan, ${placed} issues`,
    holds: plans.size === 1 && placed === openIssues,
  });
  results.ratio('plan', secondsOf(runs.plan), warm, '≤', 0.6, 'a warm batch');
  results.peak('warm batch', runs.warm, 800);
  results.add({
    scenario: 'workers',
    check: 'every run gives the same bytes',
    measured: `${digests.size} digest`,
    holds: digests.size === 1,
  });
  results.ratio('workers', secondsOf(runs.oneWorker), secondsOf(twoWorkers), '≥', 1.5, 'faster with 2 than with 1');

  const idle = interleaved(rounds * 2, {
    floor: () => node([script('floor.js'), 'stat', directory, outputOf(directory)]),
    batch: () => devcontext('batch', directory),
  });
  results.counts('nothing changed', idle.batch, { files_read: 0, requests_compiled: 0, written: 0 });
  results.ratio('nothing changed', secondsOf(idle.batch), secondsOf(idle.floor), '≤', 2.5, 'the stat floor');
}
