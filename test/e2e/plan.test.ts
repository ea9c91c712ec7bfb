import { expect, test } from 'vitest';
import { run, runJson } from '../support/command.js';
import { commit, many, outFolder, outputOf, repository, synthetic } from '../support/repository.js';
import { shop, task } from '../support/shop.js';

const TAKEN = task(4, 'Show the cents of `cart_total` in src/cart.py', 'status: In Progress');

test('it prints a table to act on, and writes no output', () => {
  const repo = shop({ ...TAKEN, ...task(5, 'Make it better') });
  const { status, stdout } = run(repo, ['plan', '--agents', '1']);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(
      /^Start now, with 1 agent\n {2}SHOP-3 .*src\/stock\.py.*round 2 {2}SHOP-2.*SHOP-5 {2}vague.*Under way\n {2}SHOP-4/s,
    ),
  ]);
  expect(run(repo, ['show', '3']).stderr).toContain('holds no manifest');
});

test('workers give the same plan', async () => {
  const repo = await synthetic(600, 140);
  const planned = (workers) => runJson(repo, ['plan', '--workers', workers]);
  expect(planned('2')).toEqual({ ...planned('1'), next: expect.objectContaining({ length: 4 }) });
});

test('a single brief names an issue under way in its files, and those of a batch do not depend on it', () => {
  const repo = shop(TAKEN);
  const briefOf = (issue) => run(repo, ['compile', '--issue', issue, '--format', 'brief']).stdout;
  expect(briefOf('2')).toContain('Issue SHOP-4 is under way, and may change the same files: src/cart.py');
  expect(briefOf('3')).not.toContain('under way');
  run(repo, ['batch', '--pack', 'brief']);
  const output = outputOf(outFolder(repo));
  expect(output['packs/SHOP-2.md']).not.toContain('under way');
  expect(JSON.parse(output['manifest.json']).entries[0].likely_files[0]).toBe('src/cart.py');
});

test('eval --plan finds that its picks collide less often than blind ones', () => {
  const names = ['apple', 'birch', 'cedar', 'daisy'];
  const code = (name, version) => ({ [`src/${name}.py`]: `def grow_${name}():\n    return ${version}\n` });
  const issue = (at, status) =>
    task(at + 1, `Mend grow_${names[at % 4]} in src/${names[at % 4]}.py`, `status: ${status}`);
  const repo = commit(
    repository({ ...many(4, (at) => code(names[at], 0)), ...many(13, (at) => issue(at, 'To Do')) }),
    'Start',
  );
  expect(run(repo, ['eval', '--plan'])).toMatchObject({ status: 2, stderr: expect.stringContaining('found 0') });
  for (let at = 0; at < 13; at++)
    commit(repo, `SHOP-${at + 1}: Mend`, { ...code(names[at % 4], at + 1), ...issue(at, 'Done') });
  expect(runJson(repo, ['eval', '--plan'])).toMatchObject({ issues: 13, rounds: 2, picked: 0, blind: 0.182, auc: 1 });
});
