import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, run, runJson, start } from '../support/command.js';
import { DEADLINE } from '../support/deadline.js';
import { commit, issue, jsonLines, outFolder, outputOf, repository, synthetic, write } from '../support/repository.js';

const shop = (more) =>
  commit(
    repository({
      ...issue('SHOP-1', 'title: Round the totals\ndepends_on: SHOP-2'),
      ...issue('SHOP-2', 'title: Tax'),
      'src/totals.ts': 'round(total)\n',
      ...more,
    }),
    'Start',
  );

test.each([
  'batch',
  'compile',
  'show',
  'explain',
  'symbol',
  'read',
  'issues',
  'check',
  'index',
  'policy',
  'report',
  'eval',
  'mcp',
])('%s --help shows examples and the common flags', (command) => {
  expect(run('.', [command, '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(new RegExp(`--no-refresh.*Examples:\n  devcontext ${command}`, 's')),
  });
});

test('the repository is the enclosing checkout, results go to standard output, and a log gets no progress bar', () => {
  const repo = shop();
  expect(run(join(repo, 'src'), ['batch'])).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringMatching(/^2 requests: 2 written/),
  });
  expect(JSON.parse(run(repo, ['index', '--stats']).stderr)).toMatchObject({ files_seen: 3, files_read: 0 });
  expect(run(repo, ['compile', '--issue', 'shop-1']).stdout).toMatch(
    /task\n.*issue\/SHOP-1.*\n.*It is a dependency of SHOP-1.\n\nsource\n.*src\/totals.ts/,
  );
  expect(run(repo, ['explain', join(repo, 'src/totals.ts'), '--issue', '1']).stdout).toMatch(
    /totals.ts: selected\nIt matches/,
  );
  expect(runJson(repo, ['compile', '--budget', '1.5k']).budget.limit_tokens).toBe(1500);
});

test('a reader follows up with symbol, read and issues', () => {
  const repo = shop({ 'src/round.ts': '// Half up.\nexport function round(x) {\n  return x;\n}\n' });
  expect(run(repo, ['symbol', 'round']).stdout).toMatch(
    /^1 definition of round\nsrc\/round.ts:2-4 +function round\n.*\n\n1 use.*\nsrc\/totals.ts\n {2}1: round\(total\)\n$/,
  );
  expect(runJson(repo, ['symbol', 'round', '--path', join(repo, 'src/round.ts')]).total_uses).toBe(0);
  expect(run(repo, ['read', `${join(repo, 'src/round.ts')}:3`]).stdout).toBe('  return x;\n');
  expect(run(repo, ['read', 'src/round.ts#L7-L9'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('has lines 1-4'),
  });
  expect(run(repo, ['issues', 'TOTALS', 'round']).stdout).toBe(
    '1 issue\n  SHOP-1  open  Round the totals (blocked by SHOP-2)\n',
  );
  expect(runJson(repo, ['issues', '--ready']).issues).toMatchObject([{ id: 'SHOP-2' }]);
  const [, cursor] = /--cursor (\S+)/.exec(run(repo, ['issues', '--limit', '1']).stdout);
  expect(run(repo, ['issues', '--cursor', cursor]).stdout).toBe('1 of 2 issues\n  SHOP-2  open  Tax\n');
});

test.skipIf(!/util-linux/.test(spawnSync('script', ['--version'], DEADLINE).stdout))(
  'a terminal gets a progress bar',
  () => {
    const { stdout } = spawnSync('script', ['-qec', `"${process.execPath}" "${CLI}" batch`, '/dev/null'], {
      ...DEADLINE,
      cwd: shop(),
      env: { ...process.env, TERM: 'xterm' },
      encoding: 'utf8',
    });
    expect(stdout).toMatch(/Indexing █+ 3\/3/);
  },
);

test('a pack comes with its warnings on standard error', () => {
  const args = ['compile', '--issue', 'SHOP-2', '--path', 'src/total.ts', '--budget', '1', '--format', 'markdown'];
  expect(run(shop(), args)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^# Context pack/),
    stderr: expect.stringMatching(/over the budget.\nwarning: The path "src\/total.ts" holds no indexed file/),
  });
});

test('an id without its flag is told which to use', () => {
  expect(run(shop(), ['compile', 'SHOP-1'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--issue') });
});

test('policy prints what is in force', () => {
  const repo = shop({ 'devcontext.yaml': 'shares: off\nmax_depth: 2' });
  expect(runJson(repo, ['policy'])).toMatchObject({
    shares: 'off',
    defaults: { max_depth: 2 },
    weights: { belongs_to: { forward: 0.95, reverse: 0.45 } },
  });
  expect(run(repo, ['policy']).stdout).toMatch(/belongs_to +0.95 +0.45/);
});

test.each([
  [['bacth'], /Did you mean batch\?/],
  [['batch', '--bugdet', '1'], /Did you mean --budget\?/],
  [['batch', '--budget', 'lots'], /whole number above 0/],
  [['batch', '--shard', '0/2'], /K from 1 to N/],
  [['batch', '--issue', 'SHOP-1'], /devcontext compile --issue SHOP-1/],
  [['batch', '--milestone', 'none'], /Unknown milestone "none"/],
  [['batch', '--requests', 'nope.jsonl'], /does not exist/],
  [['batch', '--requests', '-'], /no requests/],
  [['batch', '--issues', '-'], /export is empty/],
  [['batch', '--no-refresh'], /Run "devcontext index"/],
  [['batch', '--no-refresh', '--issues', 'x'], /cannot go with --no-refresh/],
  [['batch', '--repo', 'nowhere'], /does not exist/],
  [['batch', '--out', 'src/totals.ts'], /cannot be made/],
  [['index', '--index', 'src'], /is a directory/],
  [['index', '--index', 'src/totals.ts/x'], /cannot be written/],
  [['compile', '--issue', 'SHPO-9'], /Unknown issue/],
  [['compile', '--path', '../x'], /leaves the repository/],
  [['compile', '--floor', '2'], /from 0 to 1/],
  [['show', 'SHOP-1'], /Run "devcontext batch" first/],
  [['mcp', '--issues', '-'], /standard input/],
])('%j exits 2 with the cause, and no stack trace', (args, message) => {
  const repo = shop();
  const { status, stdout, stderr } = run(repo, args, { input: '' });
  expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(stderr).not.toMatch(/\n +at /);
  expect(existsSync(outFolder(repo))).toBe(false);
});

test('no issue source exits 2 and says where it looked, but a tracker with nothing open succeeds', () => {
  const repo = repository({ 'a.ts': '' });
  expect(run(repo, ['batch'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/backlog\/tasks.*--issues -/s),
  });
  expect(run(write(repo, { '.beads/issues.jsonl': '' }), ['batch']).status).toBe(0);
});

test('an export gives the same output from a pipe and from a file', () => {
  const input = '[{"number":5,"title":"Totals"}]';
  const [piped, filed] = [shop(), shop()];
  run(piped, ['batch', '--issues', '-'], { input });
  run(write(filed, { 'x.json': input }), ['batch', '--issues', 'x.json']);
  expect(outputOf(outFolder(piped))).toEqual(outputOf(outFolder(filed)));
  expect(outputOf(outFolder(piped))['packs/5.md']).toContain('src/totals.ts');
});

test('--out - streams JSON Lines, and a failed request makes the exit code 1', () => {
  const input = jsonLines(
    { id: 'a', issue: 'SHOP-1' },
    { id: 'b', issue: 'nope' },
    { id: 'c', intent: 'totals', budget_tokens: 7 },
  );
  const { status, stdout, stderr } = run(shop(), ['batch', '--requests', '-', '--out', '-', '--budget', '500'], {
    input,
  });
  const lines = stdout.trimEnd().split('\n').map(JSON.parse);
  expect(lines.map(({ id, answer, pack }) => [id, answer.budget.limit_tokens, pack.slice(0, 9)])).toEqual([
    ['a', 500, '# Context'],
    ['c', 7, '# Context'],
  ]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/error: b: Unknown issue "nope"/)]);
});

test('a closed pipe is a clean exit', async () => {
  const { child, ended } = start(await synthetic(300, 40), ['batch', '--out', '-']);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

test('text from files and trackers stays text', () => {
  const evil = '\x1b]0;x\x07\u009b2J';
  const repo = shop({
    [`src/${evil}.ts`]: evil,
    '--output=pwned': '',
    '.beads/issues.jsonl': jsonLines(
      {
        id: '../../../escaped',
        title: evil,
        description: evil,
        blockedBy: [evil],
        scope: 'src',
        related: '../../etc/passwd',
      },
      { id: evil },
    ),
  });
  const commands = [
    ['batch'],
    ['check'],
    ['index'],
    ['show', '../../../escaped'],
    ['explain', evil],
    ['compile', '--issue', `${evil}?`],
    ...['text', 'json', 'markdown', 'xml'].map((format) => [
      'compile',
      '--issue',
      '../../../escaped',
      '--branch=--output=x',
      '--format',
      format,
    ]),
  ];
  for (const args of commands) {
    const { stdout, stderr } = run(repo, args);
    expect(stdout + stderr).toMatch(/^(?:\P{Cc}|\n)+$/u);
  }
  expect(Object.keys(outputOf(outFolder(repo)))).toHaveLength(9);
});

describe('check', () => {
  test('errors exit 1, as path:line: message with the likely correction', () => {
    const repo = shop({
      ...issue('SHOP-3', 'depends_on: SHOP-22\ntracks: totals.ts'),
      '.ai/repo/project/issues/twin.yaml': 'id: SHOP-3',
      'backlog/tasks/task-9.md': '---\nid: x',
    });
    expect(run(repo, ['check'])).toMatchObject({
      status: 1,
      stdout: [
        '.ai/repo/project/issues/SHOP-3.yaml:2: error: "SHOP-22" in depends_on was not found. Did you mean "SHOP-2"?',
        '.ai/repo/project/issues/SHOP-3.yaml:3: error: "totals.ts" in tracks was not found. Did you mean "src/totals.ts"?',
        '.ai/repo/project/issues/twin.yaml:1: error: The id "SHOP-3" is also used at .ai/repo/project/issues/SHOP-3.yaml:1, so this one is "SHOP-3~2". Give it another id.',
        'backlog/tasks/task-9.md:1: error: The front matter is never closed. End it with a line of "---".',
        '4 errors, 0 warnings.\n',
      ].join('\n'),
    });
  });

  test('recovered files and cycles are warnings', () => {
    const { status, stdout } = run(
      shop({
        ...issue('SHOP-2', 'owner: me\ndepends_on: SHOP-1'),
        'backlog/tasks/task-1.md': '---\nassignee: @me\nid: task-1\n---\n',
      }),
      ['check'],
    );
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(
        /:3: warning: A cycle of depends_on: SHOP-2 → SHOP-1 → SHOP-2.*\n.*:2: warning: An unquoted/,
      ),
    ]);
  });
});

test('show prints the cached pack without an index, and warns of the selected files that changed', () => {
  const big = 'function roundTotal() {}\n\n'.repeat(400);
  const repo = shop({
    'src/big.ts': big,
    'src/gone.ts': 'totals',
    'src/unrelated.ts': '',
    '.beads/issues.jsonl': jsonLines({ id: 'b-1', title: 'Round totals' }),
  });
  run(repo, ['batch']);
  const cached = outputOf(outFolder(repo))['packs/SHOP-1.md'];
  write(repo, {
    '.devcontext/index.sqlite': null,
    'src/unrelated.ts': 'edited',
    '.beads/issues.jsonl': jsonLines({ id: 'b-0' }, { id: 'b-1', title: 'Round totals' }),
  });
  expect(run(repo, ['show', 'shop-1'])).toMatchObject({ status: 0, stdout: cached, stderr: '' });
  write(repo, { 'src/big.ts': `${big}// more`, 'src/gone.ts': null });
  const { stdout, stderr } = run(repo, ['show', 'SHOP-1']);
  expect([stdout, stderr.match(/src[^\s,]+/g).sort()]).toEqual([cached, ['src/big.ts', 'src/gone.ts']]);
  expect(run(repo, ['show', 'SHOP-1', '--issues', 'new.json']).stderr).toContain('--issues has no effect');
  expect(run(repo, ['show', 'SHOP-7'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Did you mean "SHOP-1"/),
  });
});
