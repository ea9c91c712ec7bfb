import { appendFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { devcontext, interleaved, node, readFloor, script, secondsOf, spreadOf } from '../measure.js';
import type { ParseFloor } from '../parse-floor.js';
import { baselineStateOf, git, keptIn, remove, stateOf } from '../workspace.js';
import type { Bench } from './bench.js';

export function indexing({ results, rounds, scratch, baseline, large: { directory, repository } }: Bench): void {
  const { files } = repository.size;
  const [plainState, plainConfig] = [join(scratch, 'plain'), join(scratch, 'plain.yaml')];
  writeFileSync(plainConfig, 'syntax: off\n');
  const cold = interleaved(rounds, {
    floor: () => readFloor(directory),
    plain() {
      const run = devcontext('index', directory, '--config', plainConfig, ...keptIn(plainState, 'index'));
      remove(plainState);
      return run;
    },
    index() {
      remove(stateOf(directory));
      return devcontext('index', directory);
    },
    baseline() {
      remove(baselineStateOf(directory));
      return baseline?.run('index', directory, baselineStateOf(directory));
    },
  });
  results.counts('cold index', cold.index, { files_read: files, files_hashed: files, files_parsed: files });
  // Its configuration, outside the checkout, is one more file to read.
  results.counts('cold index, syntax off', cold.plain, { files_read: files + 1, files_parsed: files });
  const { sound, threads, seconds } = JSON.parse(node([script('parse-floor.js'), directory]).output) as ParseFloor;
  results.add({
    scenario: 'cold index',
    check: `all ${repository.sources} source files parse without an error`,
    measured: String(sound),
    holds: sound === repository.sources,
  });
  results.figure('cold index, syntax off', secondsOf(cold.plain), secondsOf(cold.floor), 'the read floor');
  results.time('cold index', `bare parsing on ${threads} threads`, spreadOf([seconds]));
  results.beside('cold index', cold.index, 1.05, baseline, cold.baseline, { files_parsed: files });
  if (baseline) {
    const [ours, theirs] = [stateOf, baselineStateOf].map((of) => statSync(join(of(directory), 'index.sqlite')).size);
    const measured = [ours!, theirs!].map((bytes) => `${(bytes / 2 ** 20).toFixed(1)} MiB`).join(' / ');
    results.measure('cold index', `a file no larger than that of ${baseline.name}`, measured, ours! <= theirs!);
  }

  const { path: edited, line } = repository.edit(7);
  const edit = interleaved(rounds * 2, {
    floor: () => node([script('floor.js'), 'stat', directory]),
    index() {
      appendFileSync(join(directory, edited), line);
      return devcontext('index', directory);
    },
  });
  git(directory, 'checkout', '--', edited);
  results.counts('index after one edit', edit.index, { files_read: 1, files_parsed: 1 });
  results.ratio('index after one edit', secondsOf(edit.index), secondsOf(edit.floor), '≤', 3, 'the stat floor');
}
