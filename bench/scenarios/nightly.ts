import { execFileSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CommandRun, devcontext, interleaved, secondsOf } from '../measure.js';
import { baselineStateOf, git, mebibytes, outputDigest, outputFiles, remove, stateOf } from '../workspace.js';
import type { Bench } from './bench.js';

const EDITS = 10;

/** A fresh clone with yesterday's cache and ten edits in ten commits, and the same clone with no cache. */
export function nightly({ results, rounds, scratch, baseline, medium, large: { directory, repository } }: Bench): void {
  const clone = join(scratch, 'clone');
  devcontext('batch', directory);
  baseline?.run('batch', directory, baselineStateOf(directory));
  git(scratch, 'clone', '--quiet', directory, clone);
  for (let edit = 0; edit < EDITS; edit++) {
    const { path, line } = repository.edit(Math.floor((edit * repository.sources) / EDITS));
    appendFileSync(join(clone, path), line);
    git(clone, 'commit', '--quiet', '--message', repository.commit(-1 - edit).subject, '--', path);
  }

  const digests = new Set<string>();
  // Each run's state is removed after it, so that the scratch folder holds one copy at a time.
  const inClone = (stateFor: typeof stateOf, isRestored: boolean, batch: () => CommandRun) => {
    if (isRestored) execFileSync('cp', ['-Rp', stateFor(directory), stateFor(clone)]);
    const run = batch();
    remove(stateFor(clone));
    return run;
  };
  const ours = (isRestored: boolean) =>
    inClone(stateOf, isRestored, () => {
      const run = devcontext('batch', clone);
      digests.add(outputDigest(clone));
      return run;
    });
  const runs = interleaved(rounds, {
    restored: () => ours(true),
    restoredBaseline: () =>
      baseline && inClone(baselineStateOf, true, () => baseline.run('batch', clone, baselineStateOf(clone))),
    cold: () => ours(false),
    coldMedium() {
      remove(stateOf(medium.directory));
      return devcontext('batch', medium.directory);
    },
  });
  remove(clone);
  const cache = `index ${mebibytes([join(stateOf(directory), 'index.sqlite')])}, output ${mebibytes(outputFiles(directory))}`;

  results.counts('nightly', runs.restored, { files_parsed: EDITS });
  results.add({
    scenario: 'nightly',
    check: 'the same bytes as a cold run',
    measured: `${digests.size} digest`,
    holds: digests.size === 1,
  });
  results.beside('nightly', runs.restored, 0.95, baseline, runs.restoredBaseline, { files_parsed: EDITS });
  results.ratio('nightly', secondsOf(runs.restored), secondsOf(runs.cold), '≤', 0.6, 'a cold run');
  const { skipped = 0, written, requests } = runs.restored[0]!.summary;
  results.add({
    scenario: 'nightly',
    check: 'some requests are skipped',
    measured: `${skipped} of ${requests} skipped, ${written.length} written`,
    holds: skipped > 0,
  });
  results.add({ scenario: 'nightly', check: "the cache's size", measured: cache, holds: null });
  results.counts('cold run', runs.cold, {
    git_calls: runs.coldMedium[0]!.summary.counters.git_calls,
    written: repository.size.openIssues,
  });
  results.counts('cold run, M', runs.coldMedium, { written: medium.repository.size.openIssues });
  results.ratio('cold run', secondsOf(runs.cold), secondsOf(runs.coldMedium), '≤', 12, 'the time at M');
  results.peak('cold run', [...runs.cold, ...runs.restored], 800);
}
