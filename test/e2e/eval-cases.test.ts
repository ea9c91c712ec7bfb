import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, runJson, start } from '../support/command.js';
import { DEADLINE } from '../support/deadline.js';
import { commit, git, jsonLines, scratch, write } from '../support/repository.js';

const REFUND = 'class Till:\n    def refund(self):\n        return 1\n\n    def close(self):\n        return 2\n';
const CODE = {
  'refund.py': REFUND,
  'stock.py': 'stock = 1\n',
  'helper.py': 'helper = 1\n',
  'tests/test_refund.py': 'refund\n',
};
const EVAL = ['eval', '--cases', 'cases.jsonl', '--clones', '.'];

const edit = (path, line = 1) => `--- a/${path}\n+++ b/${path}\n@@ -${line} +${line} @@\n-\n+\n`;

/** A folder with the clone `shop`, and a case that devcontext gets right. */
function benchmark() {
  const folder = scratch();
  const shop = commit(write(join(folder, 'shop'), CODE), 'Start');
  const head = () => git(shop, 'rev-parse', 'HEAD').trim();
  const base_commit = head();
  const caseOf = (instance_id, fields = {}) => ({
    instance_id,
    repo: 'acme/shop',
    base_commit,
    problem_statement: 'A refund fails',
    patch: edit('refund.py', 3),
    ...fields,
  });
  const save = (...cases) => write(folder, { 'cases.jsonl': jsonLines(...cases) });
  return { folder, shop, head, caseOf, save };
}

test('it scores each case at its own commit, and leaves the clone untouched', () => {
  const { folder, shop, caseOf, save } = benchmark();
  // Both the later text and the later message would give the second case away.
  write(commit(shop, 'Mend the pantry', { 'stock.py': 'pantry = 1\n' }), { 'refund.py': 'uncommitted' });
  save(
    caseOf('hit', {
      patch: edit('refund.py', 3) + edit('tests/test_refund.py') + edit('absent.py'),
      test_patch: edit('helper.py'),
    }),
    caseOf('miss', { problem_statement: 'Mend the pantry', patch: edit('stock.py') }),
  );
  const state = () => [git(shop, 'status', '--short'), git(shop, 'reflog'), readdirSync(folder, { recursive: true })];
  const before = state();
  const env = { TMPDIR: scratch() };
  const { status, stdout, stderr } = run(folder, [...EVAL, '--budgets', '1k', '--format', 'json'], { env });

  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringMatching(/^Replaying 0\/2\n.*2\/2\n$/s) });
  expect(JSON.parse(stdout)).toMatchObject({
    scores: { devcontext: { 'files@1': 0.5, mrr: 0.5, 'hunks@1000': 0.5, 'hunks@24000': 0.5, test_in_pack: 1 } },
    counts: { devcontext: { mrr: 2, test_in_pack: 1 } },
    repositories: [{ repo: 'acme/shop', issues: 2 }],
    cases: [
      { id: 'hit', changed: ['refund.py'], changed_tests: ['tests/test_refund.py'], missed: { files: [], hunks: [] } },
      { id: 'miss', missed: { files: [{ name: 'stock.py', rank: null }], hunks: [{ path: 'stock.py', line: 1 }] } },
    ],
  });
  expect(state()).toEqual(before);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test('a bad case is skipped with its reason, and does not count towards the limit', () => {
  const { folder, caseOf, save } = benchmark();
  const bad = [
    [caseOf('a', { problem_statement: ' ' }), 'no text in problem_statement'],
    [caseOf('a'), 'same instance_id'],
    [caseOf('b', { repo: 'acme/other' }), 'No clone of acme/other'],
    [caseOf('c', { base_commit: 'f'.repeat(40) }), 'does not give its base_commit'],
    [caseOf('d', { base_commit: '--all' }), 'not the hash'],
    [caseOf('e', { patch: '--- a/x\n+++ b/x\n@@ -1,9 +1,9 @@\n?\n' }), 'cannot be read'],
    [caseOf('f', { patch: edit('tests/test_refund.py') }), 'no source file'],
  ];
  save(...bad.map(([one]) => one), caseOf('good'), caseOf('beyond'));
  expect(runJson(folder, [...EVAL, '--limit', '1'])).toMatchObject({
    skipped: bad.length,
    cases: [{ id: 'good' }],
    skipped_cases: bad.map(([one, reason]) => ({ id: one.instance_id, reason: expect.stringContaining(reason) })),
  });
});

test('workers, the order of cases and the form of the file change no figure', () => {
  const { folder, shop, head, caseOf, save } = benchmark();
  const cases = Array.from({ length: 10 }, (_, at) => {
    commit(shop, `Step ${at}`, { [`refund${at % 3}.py`]: 'refund\n'.repeat(at), 'stock.py': at % 2 ? null : 'refund' });
    return caseOf(`case-${at}`, { base_commit: head() });
  });
  const inline = runJson(save(...cases), [...EVAL, '--workers', '1']);
  write(folder, { 'cases.jsonl': `\ufeff${JSON.stringify(cases.toReversed(), null, 2).replaceAll('\n', '\r\n')}` });
  const parallel = runJson(folder, [...EVAL, '--workers', '2']);
  expect(inline.issues).toBe(10);
  expect({ ...parallel, cases: parallel.cases.toReversed() }).toEqual(inline);
});

test('a state file is reused only for the same case and settings, and survives a torn line', () => {
  const { folder, caseOf, save } = benchmark();
  const replay = (...flags) => {
    const { stdout, stderr } = run(folder, [...EVAL, '--state', 'state.jsonl', '--stats', ...flags]);
    return { stdout, compiled: JSON.parse(stderr.trim().split('\n').at(-1)).requests_compiled };
  };
  save(caseOf('a'), caseOf('b'));
  const { stdout } = replay();
  writeFileSync(join(folder, 'state.jsonl'), readFileSync(join(folder, 'state.jsonl')).subarray(0, -40));
  expect([replay(), replay()]).toEqual([
    { stdout, compiled: 1 },
    { stdout, compiled: 0 },
  ]);
  write(folder, { 'other.yaml': 'exclude: [helper.py]\n' });
  expect([replay('--budget', '9k').compiled, replay('--config', 'other.yaml').compiled]).toEqual([2, 2]);
  save(caseOf('a'), caseOf('b', { patch: edit('refund.py', 6) }));
  expect(replay().compiled).toBe(1);
});

test('the same command goes on after Ctrl-C', async () => {
  const { folder, caseOf, save } = benchmark();
  save(...Array.from({ length: 20 }, (_, at) => caseOf(`case-${at}`)));
  const env = { TMPDIR: scratch() };
  const { child, ended } = start(folder, [...EVAL, '--workers', '2'], { env });
  await expect
    .poll(() => readdirSync(env.TMPDIR).some((name) => name.endsWith('.jsonl')), { interval: 5, timeout: 60_000 })
    .toBe(true);
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 130, stdout: '' });
  expect(run(folder, EVAL, { env })).toMatchObject({
    stdout: expect.stringMatching(/^20 issues replayed/),
    stderr: expect.stringMatching(/^Resuming/),
  });
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test('a clone that lacks a file is replayed without it, and one that lacks a tree fails that case alone', () => {
  const { folder, shop, head, caseOf, save } = benchmark();
  const remove = (name) => {
    const hash = git(shop, 'rev-parse', name).trim();
    rmSync(join(shop, '.git/objects', hash.slice(0, 2), hash.slice(2)));
  };
  commit(shop, 'More', { 'more.py': 'more\n' });
  save(caseOf('broken', { base_commit: head() }), caseOf('partial'));
  remove('HEAD:helper.py');
  remove('HEAD^{tree}');
  const { status, stdout } = run(folder, [...EVAL, '--format', 'json']);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    cases: [{ id: 'partial', incomplete: true, scores: { devcontext: { mrr: 1 } } }],
    skipped_cases: [{ id: 'broken', failed: true }],
  });
});

test("another tool's lists are scored beside ours, without their tests", () => {
  const { folder, caseOf, save } = benchmark();
  const found_files = ['tests/test_refund.py', 'stock.py', 'stock.py', './refund.py'];
  write(save(caseOf('a'), caseOf('b')), { 'other.json': jsonLines({ instance_id: 'a', found_files }) });
  const { stdout, stderr } = run(folder, [...EVAL, '--compare', 'other=other.json']);
  expect(stdout).toMatch(/most_changed +other\n.*\n {2}mrr +2 +1\.000 [^\n]* 0\.250 \(0\.000–0\.500\)\n/s);
  expect(stderr).toContain('other has no list for 1 case');
});

test.each([
  [['--cases', 'absent.json'], /absent\.json cannot be read/],
  [['--cases', 'cut.json'], /cut\.json:2: .*cut off/],
  [['--cases', 'empty.json'], /holds no records/],
  [['--cases', 'cases.jsonl'], /No clone of acme\/shop.*nothing to replay/s],
  [['--clones', '.'], /--clones needs --cases/],
  [[...EVAL.slice(1), '--clone', 'acme/shop=absent'], /not a git repository/],
  [[...EVAL.slice(1), '--state', 'cases.jsonl'], /not a state file/],
  [[...EVAL.slice(1), '--compare', 'other=cases.jsonl'], /Record 1 of cases\.jsonl needs "ranked"/],
  [[...EVAL.slice(1), '--config', 'bad.yaml'], /bad\.yaml/],
])('eval %j names what is wrong', (flags, message) => {
  const { caseOf, save } = benchmark();
  const folder = write(save(caseOf('a')), { 'cut.json': '{}\n{"a":', 'empty.json': '[]', 'bad.yaml': 'unknown: 1' });
  expect(run(folder, ['eval', ...flags])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test('the gold functions are the innermost around the changes, and a change outside them has none', () => {
  const { folder, caseOf, save } = benchmark();
  save(caseOf('method', { patch: edit('refund.py', 6) }), caseOf('class', { patch: edit('refund.py', 1) }));
  const ranked_functions = [...'abcde'].map((name) => `stock.py:${name}`).concat('refund.py:Till.close');
  write(folder, { 'other.json': jsonLines({ instance_id: 'method', ranked: [], ranked_functions }) });
  expect(runJson(folder, [...EVAL, '--compare', 'other=other.json'])).toMatchObject({
    scores: { devcontext: { 'function_acc@5': 1 }, other: { 'function_acc@5': 0, 'function_acc@10': 1 } },
    counts: { devcontext: { 'function_acc@5': 1, mrr: 2 } },
    cases: [
      {
        changed_functions: ['refund.py:Till.close'],
        ranked_functions: ['refund.py:Till.refund', 'refund.py:Till.close'],
      },
      { changed_functions: [] },
    ],
  });
});

test("a case's statement is redacted like any intent, so a password in it finds nothing", () => {
  const { folder, caseOf, save } = benchmark();
  const problem_statement = 'A refund fails at postgres://till:stock@db.internal/till';
  save(caseOf('a', { problem_statement }));
  expect(runJson(folder, EVAL).cases[0].ranked).not.toContain('stock.py');
});

test('features are fitted with each repository left out, and those weights are then judged by whole packs', () => {
  const { folder, caseOf, save } = benchmark();
  const depot = commit(write(join(folder, 'depot'), CODE), 'Start');
  const elsewhere = { repo: 'acme/depot', base_commit: git(depot, 'rev-parse', 'HEAD').trim() };
  const problem_statement = '`Till.refund` fails, whatever the stock';
  save(caseOf('a', { problem_statement }), caseOf('b', { problem_statement, ...elsewhere }));
  expect(runJson(folder, [...EVAL, '--features', 'own.features']).scores.devcontext['files@1']).toBe(1);
  const fit = ['dist/bin/fit.js', join(folder, 'weights.json'), join(folder, 'own.features')];
  expect(execFileSync(process.execPath, fit, { ...DEADLINE, encoding: 'utf8' })).toMatch(/^ +stranger +2 /m);

  const heldOut = readFileSync(join(folder, 'own.features.held-out'), 'utf8').trim().split('\n').map(JSON.parse);
  expect(heldOut.map(({ repo }) => repo)).toEqual(['acme/depot', 'acme/shop']);
  for (const name of Object.keys(heldOut[0].files)) heldOut[0].files[name] *= -1;
  write(folder, { 'upset.jsonl': jsonLines(...heldOut), 'old.jsonl': jsonLines({ repo: 'acme/shop', files: {} }) });
  const { repositories } = runJson(folder, [...EVAL, '--weights', 'upset.jsonl']);
  expect(repositories.map(({ scores }) => scores.devcontext['files@1'])).toEqual([0, 1]);
  expect(run(folder, [...EVAL, '--weights', 'old.jsonl'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("does not hold this build's weights"),
  });
});
