import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { devcontext, interleaved, node, readFloor, script, secondsOf, spreadOf } from '../measure.js';
import type { ParseFloor } from '../parse-floor.js';
import { type Bench, git, keptIn, remove, stateOf } from '../workspace.js';

export function indexing({ results, rounds, scratch, large: { directory, repository } }: Bench): void {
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
    parsing: () => JSON.parse(node([script('parse-floor.js'), directory]).output) as ParseFloor,
    index() {
      remove(stateOf(directory));
      return devcontext('index', directory);
    },
  });
  results.counts('cold index', cold.index, { files_read: files, files_hashed: files, files_parsed: files });
  // Its configuration, outside the checkout, is one more file to read.
  results.counts('cold index, syntax off', cold.plain, { files_read: files + 1, files_parsed: files });
  const { sound, threads } = cold.parsing[0]!;
  results.add({
    scenario: 'cold index',
    check: `all ${repository.sources} source files parse without an error`,
    measured: String(sound),
    holds: sound === repository.sources,
  });
  results.ratio('cold index, syntax off', secondsOf(cold.plain), secondsOf(cold.floor), '≤', 8, 'the read floor');
  results.time('cold index', `bare parsing on ${threads} threads`, secondsOf(cold.parsing));
  const both = spreadOf(cold.plain.map(({ seconds }, round) => seconds + cold.parsing[round]!.seconds));
  results.ratio('cold index', secondsOf(cold.index), both, '≤', 1.15, '(syntax off + bare parsing)');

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
