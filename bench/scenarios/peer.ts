import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CommandRun, devcontext, interleaved, node, script, spreadOf } from '../measure.js';
import { keptIn, remove } from '../workspace.js';
import type { Bench } from './bench.js';

const REPOMIX = 'repomix@1.14.0';
const SAMPLE = 12;

/** Our whole cold run on a real repository, against repomix packing some of the same selections. */
export function peer(
  { results, rounds, scratch }: Pick<Bench, 'results' | 'rounds' | 'scratch'>,
  repository: string,
): void {
  const home = join(scratch, 'repomix');
  const state = join(scratch, 'real');
  mkdirSync(home, { recursive: true });
  execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--prefix', home, REPOMIX], { stdio: 'inherit' });
  const read = (path: string) => JSON.parse(readFileSync(join(state, 'out', path), 'utf8'));

  const batchWithout = (removed: string) => {
    remove(removed);
    return devcontext('batch', repository, '--all', '--tokenizer', 'o200k_base', ...keptIn(state, 'batch'));
  };
  const runs = interleaved(rounds, {
    cold: () => batchWithout(state),
    warm: () => batchWithout(join(state, 'out')),
    secondsPerPack() {
      const entries: { answer: string }[] = read('manifest.json').entries;
      const selections = entries
        .filter((_, at) => at % Math.ceil(entries.length / SAMPLE) === 0)
        .map(({ answer }) => [...new Set(read(answer).selected.map(({ path }: { path: string }) => path))]);
      return Number(node([script('repomix.js'), home, repository], { input: JSON.stringify(selections) }).output);
    },
  });
  const { requests } = runs.cold[0]!.summary;
  results.counts('against repomix', [...runs.cold, ...runs.warm], { written: requests });
  const each = (batches: CommandRun[]) => spreadOf(batches.map(({ seconds }) => seconds / requests));
  const theirs = spreadOf(runs.secondsPerPack);
  results.ratio('against repomix', theirs, each(runs.cold), '≥', 22, `its packs a second, cold (${requests} of ours)`);
  results.figure('against repomix', theirs, each(runs.warm), 'its packs a second, with a warm index');
}
