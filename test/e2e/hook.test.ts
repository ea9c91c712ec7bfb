import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { withLock } from '../../src/store/lock.js';
import { run, runJson, start } from '../support/command.js';
import { commit, git, indexFile, repository, scratch, write } from '../support/repository.js';
import { SHOP, shop, task } from '../support/shop.js';

const env = { XDG_STATE_HOME: scratch() };

function indexed(files) {
  const repo = shop(files);
  run(repo, ['index']);
  return repo;
}

function hook(cwd, prompt, { session = 'one', agent = 'claude', more } = {}) {
  const input = JSON.stringify({ prompt, cwd, session_id: session });
  const { status, stdout, stderr } = run('/', ['hook', '--agent', agent], { input, env: { ...env, ...more } });
  expect([status, stderr]).toEqual([0, '']);
  return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
}

const issueIn = (brief) => /has issue (\S+)/.exec(brief)?.[1];
const problemsIn = (repo) =>
  runJson(repo, ['check'], { env })
    .diagnostics.filter(({ code }) => code === 'hook_failed')
    .map(({ message }) => message)
    .join('\n');

test("it briefs for the prompt's issue, else for the branch's, else for the prompt, and for each once", () => {
  const repo = indexed();
  git(repo, 'checkout', '-b', 'fix/shop-3-stock');
  run(repo, ['index']);
  expect(issueIn(hook(repo, 'Fix #2'))).toBe('SHOP-2');
  expect(hook(repo, 'Look at SHOP-2 again')).toBe('');
  expect(hook(repo, 'go on')).toBe('');
  expect(issueIn(hook(repo, 'SHOP-2 is done. Now take SHOP-3.'))).toBe('SHOP-3');
  expect(hook(repo, 'yes', { session: 'two' })).toBe('');
  expect(issueIn(hook(repo, 'go on', { session: 'two' }))).toBe('SHOP-3');
  expect(hook(repo, 'go on', { session: 'two' })).toBe('');
  const work = 'Make apply_coupon take no more off than the total';
  expect(hook(repo, work, { session: 'two' })).toContain('src/coupons.py');
  expect(hook(repo, work, { session: 'two' })).toBe('');
});

test('what it keeps of the work under way holds only until the index changes', () => {
  const taken = (title) => task(4, title, 'status: In Progress');
  const repo = indexed(taken('Keep the cents of `cart_total` in src/cart.py'));
  const first = hook(repo, 'SHOP-2');
  expect(first).toContain('Issue SHOP-4 is under way, and may change the same files: src/cart.py');
  expect(hook(repo, 'SHOP-2', { session: 'two' })).toBe(first);
  write(repo, taken('Free what `reserve_stock` holds in src/stock.py'));
  expect(hook(repo, 'SHOP-2', { session: 'three' })).toMatch(/^# Brief(?!.*under way)/s);
});

test('it says nothing to a remark, to a question about its answer, or to work on something else', () => {
  const repo = indexed();
  for (const prompt of ['yes', 'Why did you change cart_total?', 'Write a poem about zebras at dawn', 'Use UTF-8'])
    expect(hook(repo, prompt), prompt).toBe('');
  expect(problemsIn(repo)).toBe('');
});

test('a closed issue that is only mentioned is not the work, and an unknown one is told of', () => {
  const repo = indexed(task(1, 'Reserve stock', 'status: Done'));
  expect(hook(repo, 'Make apply_coupon take less off, as it did before SHOP-1')).toMatch(/The work: Make/);
  expect([issueIn(hook(repo, 'Reopen SHOP-1')), hook(repo, 'Work on SHOP-99')]).toEqual(['SHOP-1', '']);
  expect(problemsIn(repo)).toContain('no issue SHOP-99');
});

test('it leaves out the rule files that the agent loads anyway, and what they import', () => {
  const rulesFor = (repo, agent) => /apply: (.*)/.exec(hook(repo, 'SHOP-2', { agent }))?.[1];
  const repo = indexed();
  expect([rulesFor(repo, 'claude'), rulesFor(repo, 'codex')]).toEqual(['`AGENTS.md`', '`CLAUDE.md`']);
  expect(rulesFor(indexed({ 'CLAUDE.md': '@AGENTS.md\n' }), 'claude')).toBeUndefined();
});

test("an address counts only if it is this project's", () => {
  const repo = commit(repository({ 'src/cart.py': SHOP['src/cart.py'] }), 'Start');
  const url = 'https://github.com/acme/shop/issues/42';
  run(repo, ['index', '--issues', '-'], { input: JSON.stringify([{ number: 42, title: 'Cart total', url }]) });
  expect(hook(repo, url.replace('shop', 'other'))).toBe('');
  expect(issueIn(hook(repo, url))).toBe('42');
});

test.each([
  ['with no index yet', shop],
  ['after an edit', indexed],
])('%s, a brief follows once the refresh in the background is done', async (_, make) => {
  const repo = write(make(), task(9, 'Coupons take too much off the total'));
  let session = 0;
  const ask = () => issueIn(hook(repo, 'SHOP-9', { session: `s${session++}` }));
  await expect.poll(ask, { timeout: 120_000 }).toBe('SHOP-9');
  expect(git(repo, 'status', '--porcelain')).toBe('?? backlog/tasks/shop-9.md\n');
});

test('under a held lock it reads the index as it stands, and says so', async () => {
  const repo = indexed();
  const brief = await withLock(`${indexFile(repo)}.lock`, 'the index', {}, async () => hook(repo, 'SHOP-2'));
  expect(brief).toMatch(/SHOP-2.*could not be brought up to date/s);
});

test('it gives up on an index that is being written, a git that hangs and an input that never ends', async () => {
  const repo = indexed();
  const writer = new Database(indexFile(repo)).exec('BEGIN EXCLUSIVE');
  expect(hook(repo, 'SHOP-2')).toBe('');
  writer.close();
  const bin = repository({ git: '#!/bin/sh\nexec sleep 20\n' });
  chmodSync(join(bin, 'git'), 0o755);
  expect(hook(repo, 'SHOP-2', { more: { PATH: `${bin}:${process.env.PATH}` } })).toBe('');
  expect(await start(repo, ['hook', '--agent', 'claude'], { env }).ended).toMatchObject({ status: 0, stdout: '' });
  expect(problemsIn(repo)).toMatch(/locked.*waited for git.*end of its input/s);
});

test.each([
  [['--agent', 'claude'], 'nonsense', /not a JSON object/],
  [['--agent', 'claude'], '', /empty/],
  [['--agent', 'claude'], '{"prompt":7}', /no "prompt"/],
  [['--agent', 'clade'], '{}', /Unknown agent/],
  [[], '{}', /without --agent/],
  [['--agnt'], '{}', /unknown option/],
  [['--agent', 'claude', '--config', 'none.yaml'], '{"prompt":"SHOP-2"}', /none\.yaml/],
])('with %j and the input %j it exits 0, and check shows why', (flags, input, cause) => {
  const repo = indexed();
  expect(run(repo, ['hook', ...flags], { input, env })).toMatchObject({ status: 0, stdout: '' });
  expect(problemsIn(repo)).toMatch(cause);
  expect(run(repo, ['check'], { env }).status).toBe(0);
});

test("another agent's event is no fault", () => {
  const repo = indexed();
  const input = JSON.stringify({ hook_event_name: 'beforeSubmitPrompt', prompt: 'SHOP-2' });
  expect(run(repo, ['hook', '--agent', 'claude'], { input, env })).toMatchObject({ status: 0, stdout: '' });
  expect(existsSync(join(repo, '.devcontext/hook'))).toBe(false);
});

test('outside a repository it writes nothing there', () => {
  const folder = scratch();
  expect([hook(folder, 'Fix #2'), readdirSync(folder)]).toEqual(['', []]);
  expect(problemsIn(folder)).toContain('not in a git checkout');
});
