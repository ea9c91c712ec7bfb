import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { batch, explain, pack } from '../../dist/index.js';
import { check, commit, git, indexFile, issue, repository, write } from '../support/repository.js';

test('what no layout claims is known by its path', async () => {
  const paths = [
    'src/a.ts',
    'src/a.test.ts',
    'x_test.go',
    'tests/b.py',
    'CartTest.java',
    'latest.py',
    'README',
    'docs/a b#1@2~3%.md',
    'Makefile',
    'данные/[id] "x".json',
  ];
  const { objects } = await check(Object.fromEntries(paths.map((path) => [path, path])));
  expect(Object.keys(objects)).toEqual([
    'document/README',
    'document/docs/a b%231%402%7E3%25.md',
    'file/Makefile',
    'file/данные/[id] "x".json',
    'implementation/latest.py',
    'implementation/src/a.ts',
    'test/CartTest.java',
    'test/src/a.test.ts',
    'test/tests/b.py',
    'test/x_test.go',
  ]);
});

test('a script is code whatever its name', async () => {
  const { objects } = await check({ 'bin/deploy': '#!/bin/sh\necho up', 'tests/smoke': '#!/bin/sh\necho ok' });
  expect(Object.keys(objects)).toEqual(['implementation/bin/deploy', 'test/tests/smoke']);
});

test.each([
  ['in git', (repo) => commit(repo, 'Start')],
  ['outside git', (repo) => repo],
])('nested .gitignore files are honoured %s', async (_, prepare) => {
  const repo = prepare(
    repository({
      '.gitignore': '*.log\nbuild/\n',
      'a.log': '1',
      'build/x.ts': '2',
      'sub/.gitignore': '!keep.log\n/only.ts',
      'sub/keep.log': '3',
      'sub/only.ts': '4',
      'sub/deep/only.ts': '5',
    }),
  );
  const { objects, summary } = await check(write(repo, { 'untracked.ts': '6' }));
  expect(Object.keys(objects)).toEqual([
    'file/.gitignore',
    'file/sub/.gitignore',
    'file/sub/keep.log',
    'implementation/sub/deep/only.ts',
    'implementation/untracked.ts',
  ]);
  expect(summary.counters.max_reads_per_file).toBe(1);
});

test('each file that is left out has its reason', async () => {
  const outside = repository({ 'private.ts': 'outsideWord', 'dir/inner.ts': 'outsideWord' });
  const repo = repository({
    'a.bin': Buffer.from([1, 0, 2]),
    'big.ts': 'x\n'.repeat(600_000),
    'yarn.lock': '',
    'a.min.js': '',
    'bundle.js': 'x;'.repeat(9000),
    'vendor/v.go': '',
    '.env.local': 'secretWord',
    'k/id_rsa': 'secretWord',
    '.ai/local/n.md': 'secretWord',
    'gone.ts': '',
    'moved/inner.ts': '',
  });
  for (const [target, path] of [
    [join(outside, 'private.ts'), 'out.ts'],
    ['.env.local', 'env.ts'],
    ['loop.ts', 'loop.ts'],
    ['.git/config', 'config.ts'],
  ])
    symlinkSync(target, join(repo, path));
  commit(join(write(repo, { 'module/x.ts': '' }), 'module'), 'Start');
  write(commit(repo, 'Start', { 'pipe.ts': '' }), { 'gone.ts': null, moved: null, 'pipe.ts': null });
  symlinkSync(join(outside, 'dir'), join(repo, 'moved'));
  execFileSync('mkfifo', [join(repo, 'pipe.ts')]);

  const { handle, objects } = await check(repo);
  const reasons = {
    'a.bin': /binary/,
    'big.ts': /max_file_bytes/,
    'yarn.lock': /lock file/,
    'a.min.js': /minified/,
    'bundle.js': /minified/,
    'vendor/v.go': /vendored/,
    '.env.local': /secret/,
    'k/id_rsa': /secret/,
    '.ai/local/n.md': /private/,
    'gone.ts': /deleted/,
    'out.ts': /outside/,
    'env.ts': /secret/,
    'loop.ts': /loop/,
    'config.ts': /ignored/,
    module: /submodule/,
    'moved/inner.ts': /link/,
    'pipe.ts': /regular/,
  };
  for (const [path, reason] of Object.entries(reasons)) {
    expect(explain(handle, path), path).toMatchObject({
      standing: 'not_indexed',
      detail: expect.stringMatching(reason),
    });
  }
  expect(objects).toEqual({});
  expect(readFileSync(indexFile(repo), 'latin1')).not.toMatch(/outsideWord|secretWord/);
});

test('a link inside the repository is read and parsed once, with its target', async () => {
  const repo = repository({ 'AGENTS.md': '# Rules\n' });
  symlinkSync('AGENTS.md', join(repo, 'CLAUDE.md'));
  const { objects, summary, compile } = await check(repo);
  expect(Object.keys(objects)).toEqual(['context/AGENTS.md', 'context/CLAUDE.md']);
  expect(summary.counters).toMatchObject({ files_read: 1, files_hashed: 1, files_parsed: 1 });
  expect(compile({}).deduplicated).toMatchObject([{ key: 'content', kept: 'majordomus://context/AGENTS.md' }]);
});

test('its own files are never indexed, even by a run that is not told of them', async () => {
  const repo = commit(repository({ ...issue('A'), 'export.json': '[{"number":1}]' }), 'Start');
  await batch({ repo, out: join(repo, 'context'), issues: join(repo, 'export.json') });
  expect(Object.keys((await check(repo)).objects)).toEqual(['issue/1', 'issue/A']);
  expect(git(repo, 'status', '--short')).toBe('?? context/\n');
});

// Built from pieces, so that no scanner takes this file for a leak.
const KEY_LINE = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC'.repeat(2);
const KEY = ['-----BEGIN RSA PRIVATE', `KEY-----\n${KEY_LINE}\nabc==\n-----END RSA PRIVATE`, 'KEY-----'].join(' ');

test.each([
  ['private key', KEY, KEY_LINE],
  ['private key', JSON.stringify(KEY), KEY_LINE],
  ['private key', KEY.slice(0, 100), KEY_LINE],
  ['private key', KEY.replaceAll('\n', '\\n" +\n  "'), KEY_LINE],
  ['AWS access key', `AKIA${'Q7'.repeat(8)}`],
  ['AWS secret key', `aws_secret_access_key = ${'Qw/7'.repeat(10)}`, 'Qw/7Qw/7'],
  ['GitHub token', `ghp_${'a1B2'.repeat(9)}`],
  ['GitHub token', `github_pat_${'a1B2_'.repeat(16)}`],
  ['AWS access key', `ASIA${'Q7'.repeat(8)}`],
  ['AWS secret key', `AWS_SECRET_ACCESS_KEY=${'Qw/7'.repeat(10)}`, 'Qw/7Qw/7'],
  ['AWS secret key', `secretAccessKey = ${'Qw/7'.repeat(10)}`, 'Qw/7Qw/7'],
  ['Slack token', `hooks.slack.com/${'services'}/T${'a1B2/'.repeat(6)}`],
  ['PyPI token', `pypi-AgE${'a1B2'.repeat(15)}`],
  ['Hugging Face token', `hf_${'a1'.repeat(17)}`],
  ['SendGrid key', `SG.${'a1'.repeat(11)}.${'b'.repeat(43)}`],
  ['GitLab token', `glpat-${'a1B2'.repeat(5)}`],
  ['Slack token', `xoxb-${'1234-'.repeat(5)}abc`],
  ['Stripe key', `sk_live_${'a1B2'.repeat(6)}`],
  ['Google API key', `AIza${'a1B2c'.repeat(7)}`],
  ['npm token', `npm_${'a1B2'.repeat(9)}`],
  ['model API key', `sk-ant-${'a1B2'.repeat(9)}`],
  ['JSON web token', `eyJ${'a'.repeat(20)}.eyJ${'b'.repeat(20)}.${'c'.repeat(30)}`],
])('a %s is redacted wherever it stands (%#)', async (kind, credential, telling = credential) => {
  const issues = Buffer.from(JSON.stringify([{ number: 1, title: credential, body: `see\n${credential}` }]));
  const repo = commit(commit(repository(), 'Start'), `Add ${credential.replaceAll('\n', ' ')}`, {
    'a.ts': `one\n${credential}\nlast\n`,
    '.beads/issues.jsonl': JSON.stringify({ id: 'b-1', title: 't', description: `x\n${credential}` }),
  });
  const { handle, compile, summary } = await check(repo, { issues });
  const text = pack(handle, compile({ issue: '1', uris: ['b-1', 'a.ts'] }));
  expect(text).toContain(`[REDACTED ${kind}]`);
  expect(summary.diagnostics).toContainEqual(
    expect.objectContaining({ code: 'credential_redacted', path: 'a.ts', line: 2 }),
  );
  expect(/```ts\n(one.*last\n)/s.exec(text)[1].split('\n')).toHaveLength(credential.split('\n').length + 3);
  for (const stored of [
    text,
    readFileSync(indexFile(repo), 'latin1'),
    readFileSync(`${indexFile(repo)}.issues.jsonl`, 'latin1'),
  ])
    expect(stored.includes(telling)).toBe(false);
});

test('code that only mentions a key or looks a little like a token is left alone', async () => {
  const text = `if (pem.startsWith("${KEY.slice(0, 31)}")) run("task-${'a'.repeat(40)}", npm_config_x);\n`;
  const { handle, compile, problems } = await check({ 'a.ts': text });
  expect(pack(handle, compile({ paths: ['a.ts'] }))).toContain(text);
  expect(problems).toEqual([]);
});
