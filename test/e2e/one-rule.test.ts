// After any history of edits and runs, a completed run leaves its output byte for byte as a run from nothing would.
import { join } from 'node:path';
import { batch, index } from 'devcontext';
import { expect, test } from 'vitest';
import { Random } from '../../bench/synthetic/random.js';
import { seedsOfHistories, stepsOn } from '../support/histories.js';
import { outFolder, outputOf, scratch, synthetic } from '../support/repository.js';

test.each(seedsOfHistories(3))('random history %i', async (seed) => {
  const random = new Random(seed);
  const repo = await synthetic(70, 8, seed);
  const options = {};
  const steps = stepsOn(repo, random, options);
  const taken = [];
  steps.shadow();
  await batch({ repo });
  // Every step is taken at least once, in a random order, so that even a short run leaves none out.
  const due = [];
  for (let round = 0; round < 25; round++) {
    for (let count = 1 + random.below(3); count > 0; count--) {
      if (due.length === 0) due.push(...Object.keys(steps));
      taken.push(due.splice(random.below(due.length), 1)[0]);
      await steps[taken.at(-1)]();
    }
    const first = await batch({ repo, ...options });
    expect(first.counters.max_reads_per_file).toBeLessThanOrEqual(1);
    // A step may delete a whole tracker, whose packs go only once that is said to be meant.
    const isGone = first.failed.some(({ error }) => error.startsWith('It held issues, and is gone.'));
    const { failed } = isGone ? await batch({ repo, ...options, allowEmpty: true }) : first;
    const fresh = { repo, index: join(scratch(), 'index.sqlite'), out: scratch() };
    expect(failed).toEqual((await batch({ ...options, ...fresh })).failed);
    const [output, expected] = [outputOf(outFolder(repo)), outputOf(fresh.out)];
    // While an issue cannot be read, its last pack is kept, and the manifest says so.
    if (failed.length > 0)
      expect(output, taken.join(' ')).toMatchObject({ ...expected, 'manifest.json': expect.any(String) });
    else expect(output, taken.join(' ')).toEqual(expected);
    // What no open issue happens to reach must be as from nothing too.
    expect(await stateOf({ repo }), taken.join(' ')).toEqual(await stateOf(fresh));
  }
});

async function stateOf(place) {
  const { counters: _, ...summary } = await index({ ...place, refresh: false });
  return summary;
}
