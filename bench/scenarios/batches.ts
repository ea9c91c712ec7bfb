import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { devcontext, interleaved, node, script, secondsOf } from '../measure.js';
import { type Bench, outputDigest, outputFiles, outputOf, remove } from '../workspace.js';

export function batches({ results, rounds, scratch, large: { directory, repository } }: Bench): void {
  const { openIssues } = repository.size;
  const digests = new Set<string>();
  const intoEmptyFolder = (...args: string[]) => {
    remove(outputOf(directory));
    const run = devcontext('batch', directory, ...args);
    digests.add(outputDigest(directory));
    return run;
  };
  devcontext('index', directory);
  const runs = interleaved(rounds, {
    oneWorker: () => intoEmptyFolder('--workers', '1'),
    twoWorkers: () => intoEmptyFolder('--workers', '2'),
    warm: () => intoEmptyFolder(),
    writeFloor() {
      const files = outputFiles(directory);
      const input = JSON.stringify({
        sizes: files.map((file) => statSync(file).size),
        sample: readFileSync(files[0]!, 'utf8'),
      });
      const run = node([script('floor.js'), 'write', join(scratch, 'written')], { input });
      remove(join(scratch, 'written'));
      return run;
    },
  });
  const warm = secondsOf(runs.warm);
  results.counts('warm batch', [...runs.warm, ...runs.oneWorker, ...runs.twoWorkers], {
    files_read: 0,
    written: openIssues,
  });
  results.ratio('warm batch', warm, secondsOf(runs.writeFloor), '≤', 6, 'the write floor');
  results.add({
    scenario: 'warm batch',
    check: 'answers a second',
    measured: String(Math.round(openIssues / warm.median)),
    holds: null,
  });
  const peak = Math.max(...runs.warm.map(({ peakMiB }) => peakMiB));
  results.measure('warm batch', 'peak memory ≤ 1024 MiB', `${Math.round(peak)} MiB`, peak <= 1024);
  results.add({
    scenario: 'workers',
    check: 'every run gives the same bytes',
    measured: `${digests.size} digest`,
    holds: digests.size === 1,
  });
  results.ratio(
    'workers',
    secondsOf(runs.oneWorker),
    secondsOf(runs.twoWorkers),
    '≥',
    1.5,
    'faster with 2 than with 1',
  );

  const idle = interleaved(rounds * 2, {
    floor: () => node([script('floor.js'), 'stat', directory, outputOf(directory)]),
    batch: () => devcontext('batch', directory),
  });
  results.counts('nothing changed', idle.batch, { files_read: 0, requests_compiled: 0, written: 0 });
  results.ratio('nothing changed', secondsOf(idle.batch), secondsOf(idle.floor), '≤', 2.5, 'the stat floor');
}
