import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { devcontext, interleaved, node, script, secondsOf } from '../measure.js';
import { type Bench, git, remove, stateOf } from '../workspace.js';

export function indexing({ results, rounds, large: { directory, repository } }: Bench): void {
  const { files } = repository.size;
  const cold = interleaved(rounds, {
    floor: () => node([script('floor.js'), 'read', directory]),
    index() {
      remove(stateOf(directory));
      return devcontext('index', directory);
    },
  });
  results.counts('cold index', cold.index, { files_read: files, files_hashed: files, files_parsed: files });
  results.ratio('cold index', secondsOf(cold.index), secondsOf(cold.floor), '≤', 8, 'the read floor');

  const edited = repository.source(7).path;
  const edit = interleaved(rounds * 2, {
    floor: () => node([script('floor.js'), 'stat', directory]),
    index() {
      appendFileSync(join(directory, edited), 'export const edited = true;\n');
      return devcontext('index', directory);
    },
  });
  git(directory, 'checkout', '--', edited);
  results.counts('index after one edit', edit.index, { files_read: 1, files_parsed: 1 });
  results.ratio('index after one edit', secondsOf(edit.index), secondsOf(edit.floor), '≤', 3, 'the stat floor');
}
