import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, run, runJson } from '../support/command.js';
import { briefsFromServers, EVERY_AGENT, HOOKS, runHook } from '../support/registered.js';
import { commit, git, indexFile, repository, scratch } from '../support/repository.js';
import { SHOP, shop } from '../support/shop.js';

/** A path with the programs that any teammate has, and no other. */
function teammate() {
  const bin = scratch();
  symlinkSync(process.execPath, join(bin, 'node'));
  for (const name of ['sh', 'git', 'dirname'])
    symlinkSync(execFileSync('/bin/sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim(), join(bin, name));
  return { PATH: bin, HOME: scratch() };
}

function install(folder) {
  mkdirSync(folder, { recursive: true });
  symlinkSync(CLI, join(folder, 'devcontext'));
}

const BRIEF = expect.stringMatching(/^# Brief.*SHOP-2.*src\/cart\.py/s);

test.each(['global', 'local'])('after a %s install, every registered command works', async (kind) => {
  const [repo, env] = [shop({ '.gitignore': 'node_modules\n' }), teammate()];
  install(kind === 'global' ? env.PATH : join(repo, 'node_modules/.bin'));
  expect(run(repo, ['init', ...EVERY_AGENT]).status).toBe(0);
  const worktree = join(scratch(), 'a b');
  git(commit(repo, 'Set up'), 'worktree', 'add', '--detach', worktree);
  expect(git(repo, 'grep', '-h', 'devcontext')).not.toMatch(/["' =:]\/\w/);
  for (const [at, [agent, { outputOf }]] of Object.entries(HOOKS).entries()) {
    const cwd = [repo, join(repo, 'src'), worktree, join(worktree, 'src')][at % 4];
    expect(JSON.parse(runHook(agent, repo, 'Fix SHOP-2', { cwd, env }).stdout), agent).toEqual(outputOf(BRIEF));
  }
  expect(await briefsFromServers(worktree, 'SHOP-2', env)).toEqual([BRIEF, BRIEF, BRIEF, BRIEF]);
});

test('it works in a folder of a checkout, and warns of a file that git ignores', () => {
  const files = Object.entries(SHOP).map(([path, text]) => [`the shop/${path}`, text]);
  const repo = join(
    commit(repository({ ...Object.fromEntries(files), '.gitignore': '.claude\n' }), 'Start'),
    'the shop',
  );
  const env = teammate();
  install(env.PATH);
  expect(run(repo, ['init', '--repo', '.']).stdout).toContain('Git ignores .claude/settings.json');
  expect(JSON.parse(runHook('claude', repo, 'Fix SHOP-2', { env }).stdout)).toEqual(HOOKS.claude.outputOf(BRIEF));
});

test('for a teammate who lacks devcontext, each hook succeeds and says nothing', () => {
  const repo = shop();
  run(repo, ['init', ...EVERY_AGENT]);
  for (const agent of Object.keys(HOOKS))
    expect(runHook(agent, repo, 'Fix SHOP-2', { env: teammate() })).toEqual({ status: 0, stdout: '', stderr: '' });
});

test('it finds the agent and the tracker, and says what it changed and what to try', () => {
  const repo = shop();
  expect(run(repo, ['init', '--dry-run']).stdout).toMatch(/would be created +\.claude\/settings\.json +hook/);
  expect([git(repo, 'status', '--porcelain'), existsSync(indexFile(repo))]).toEqual(['', false]);
  const { stdout } = run(repo, ['init']);
  expect(stdout).toMatch(/Claude Code.*created +\.mcp\.json.*2 open issues from backlog\/tasks/s);
  expect(run(repo, /devcontext (compile .*)/.exec(stdout)[1].split(' ')).stdout).toEqual(BRIEF);
  expect(runJson(repo, ['init'])).toMatchObject({ agents: ['claude'], changes: [] });
  run(repo, ['init', '--remove']);
  expect(git(repo, 'status', '--porcelain')).toBe('');
});

test.each([
  [{ '.mcp.json': '{' }, /\.mcp\.json cannot be changed/],
  [{ 'devcontext.yaml': 'budgte: 1\n' }, /budgte/],
])('with %j it changes no file', (files, cause) => {
  const repo = shop(files);
  expect(run(repo, ['init'])).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  expect(git(repo, 'status', '--porcelain')).toBe('');
});

test('with no tracker, each command says what to do instead', () => {
  const repo = commit(repository({ 'a.py': 'a = 1\n' }), 'Start');
  for (const command of ['init', 'batch', 'issues', 'compile']) {
    const { stdout, stderr } = run(repo, [command]);
    expect(stdout + stderr, command).toContain('--intent "what the work is"');
  }
});
