import { execFileSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { devcontext, interleaved, secondsOf } from '../measure.js';
import { type Bench, git, mebibytes, outputDigest, outputFiles, remove, stateOf } from '../workspace.js';

const EDITS = 10;

/** A fresh clone with yesterday's cache and ten edits, against the same clone with no cache. */
export function nightly({ results, rounds, scratch, medium, large: { directory, repository } }: Bench): void {
  const clone = join(scratch, 'clone');
  devcontext('batch', directory);
  git(scratch, 'clone', '--quiet', directory, clone);
  for (let edit = 0; edit < EDITS; edit++) {
    appendFileSync(
      join(clone, repository.source(Math.floor((edit * repository.sources) / EDITS)).path),
      'export const edited = true;\n',
    );
  }
  git(clone, 'commit', '--quiet', '--all', '--message', 'Edit ten files');

  const digests = new Set<string>();
  const batchIn = (checkout: string, cache?: string) => {
    remove(stateOf(checkout));
    if (cache) execFileSync('cp', ['-Rp', cache, stateOf(checkout)]);
    const run = devcontext('batch', checkout);
    if (checkout === clone) digests.add(outputDigest(clone));
    return run;
  };
  const runs = interleaved(rounds, {
    restored: () => batchIn(clone, stateOf(directory)),
    cold: () => batchIn(clone),
    coldMedium: () => batchIn(medium.directory),
  });
  const cache = `index ${mebibytes([join(stateOf(clone), 'index.sqlite')])}, output ${mebibytes(outputFiles(clone))}`;
  remove(clone);

  results.counts('nightly', runs.restored, { files_parsed: EDITS });
  results.add({
    scenario: 'nightly',
    check: 'the same bytes as a cold run',
    measured: `${digests.size} digest`,
    holds: digests.size === 1,
  });
  results.ratio('nightly', secondsOf(runs.restored), secondsOf(runs.cold), '≤', 0.6, 'a cold run');
  results.add({ scenario: 'nightly', check: "the cache's size", measured: cache, holds: null });
  results.counts('cold run', runs.cold, {
    git_calls: runs.coldMedium[0]!.summary.counters.git_calls,
    written: repository.size.openIssues,
  });
  results.counts('cold run, M', runs.coldMedium, { written: medium.repository.size.openIssues });
  results.ratio('cold run', secondsOf(runs.cold), secondsOf(runs.coldMedium), '≤', 12, 'the time at M');
  const peak = Math.max(...[...runs.cold, ...runs.restored].map(({ peakMiB }) => peakMiB));
  results.measure('cold run', 'peak memory ≤ 1024 MiB', `${Math.round(peak)} MiB`, peak <= 1024);
}
