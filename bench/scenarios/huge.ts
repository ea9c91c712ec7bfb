import { join } from 'node:path';
import { devcontext } from '../measure.js';
import { writeSynthetic } from '../synthetic/write.js';
import { mebibytes, stateOf } from '../workspace.js';
import type { Bench } from './bench.js';

const SIZE = { files: 1_000_000, openIssues: 100_000 };

/** Once, streamed to nowhere: to show that it completes, and where it bends. */
export async function huge({ results, scratch }: Pick<Bench, 'results' | 'scratch'>): Promise<void> {
  const directory = join(scratch, 'huge');
  await writeSynthetic(directory, SIZE);
  const runs = {
    'cold index': devcontext('index', directory),
    'index again': devcontext('index', directory),
    'streamed batch': devcontext('batch', directory, '--out', '-'),
  };
  results.counts('1,000,000 files', [runs['cold index']], { files_read: SIZE.files });
  results.counts('1,000,000 files', [runs['streamed batch']], { files_read: 0, written: SIZE.openIssues });
  for (const [check, { seconds, peakMiB }] of Object.entries(runs)) {
    results.add({
      scenario: '1,000,000 files',
      check,
      measured: `${seconds.toFixed(1)} s, ${Math.round(peakMiB)} MiB`,
      holds: null,
    });
  }
  results.add({
    scenario: '1,000,000 files',
    check: "the index's size",
    measured: mebibytes([join(stateOf(directory), 'index.sqlite')]),
    holds: null,
  });
}
