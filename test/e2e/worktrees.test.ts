import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, runJson, start } from '../support/command.js';
import { commit, git, indexFile, scratch, write } from '../support/repository.js';
import { shop, task } from '../support/shop.js';

const exported = (state) => JSON.stringify([{ number: 42, title: 'Coupons take too much off the total', state }]);

function worktreeOf(repo, name = 'work') {
  const folder = join(scratch(), name);
  git(repo, 'worktree', 'add', folder);
  return folder;
}

test('eight worktrees at once parse only what differs, and leave each other and the main checkout intact', async () => {
  const repo = shop();
  run(repo, ['index', '--issues', '-'], { input: exported('OPEN') });
  const before = readFileSync(indexFile(repo));
  const worktrees = Array.from({ length: 8 }, (_, at) =>
    commit(worktreeOf(repo, `w${at}`), `Take ${at} off`, {
      'src/coupons.py': `def apply_coupon(total):\n    return total - ${at}\n`,
    }),
  );
  const ask = ['compile', '--issue', '42', '--format', 'markdown'];
  const runs = await Promise.all(worktrees.map((folder) => start(folder, [...ask, '--stats']).ended));
  for (const [at, { stdout, stderr }] of runs.entries()) {
    expect(stdout).toContain(`total - ${at}\n`);
    // The other is the export.
    expect(JSON.parse(stderr.trim().split('\n').at(-1)).files_parsed).toBeLessThanOrEqual(2);
  }
  const fresh = ['--index', join(scratch(), 'index.sqlite'), '--issues', '-'];
  expect(run(worktrees[0], [...ask, ...fresh], { input: exported('OPEN') }).stdout).toBe(runs[0].stdout);
  expect(readFileSync(indexFile(repo)).equals(before)).toBe(true);
});

test('a damaged index in the main checkout only makes the start cold', () => {
  const repo = write(shop(), { '.devcontext/index.sqlite': 'not a database' });
  expect(runJson(worktreeOf(repo), ['issues']).total).toBe(2);
});

test("show finds the main checkout's packs, and compares them with the worktree", () => {
  const repo = shop();
  run(repo, ['batch']);
  const folder = worktreeOf(repo);
  expect(run(folder, ['show', '2'])).toEqual(run(repo, ['show', '2']));
  write(folder, { 'src/cart.py': 'a = 1\n', 'src/coupons.py': 'b = 1\n' });
  const { stderr } = run(folder, ['show', '2']);
  expect(stderr).toMatch(/^warning: src\/cart.py, src\/coupons.py have changed [^\n]*\n$/);
  expect(run(folder, /devcontext (.*)/.exec(stderr)[1].split(' ')).stdout).toContain('# Context pack');
});

test('show says when the issue has been closed, in the tree or in a later export', () => {
  const repo = shop();
  run(repo, ['batch', '--issues', '-'], { input: exported('OPEN') });
  write(repo, { ...task(2, 'Cart total', 'status: Done'), 'backlog/tasks/shop-3.md': null });
  run(repo, ['index', '--issues', '-'], { input: exported('CLOSED') });
  expect(['2', '3', '42'].map((id) => runJson(repo, ['show', id]).warnings)).toEqual([
    ['SHOP-2 is closed (Done).'],
    [expect.stringContaining('may have been closed')],
    ['42 is closed (closed).'],
  ]);
});
