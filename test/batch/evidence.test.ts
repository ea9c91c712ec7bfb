// An output is removed only on evidence.
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readOutput } from '../../src/batch/read-output.js';
import { batch, index } from '../../src/index.js';
import {
  commit,
  frontMatter,
  indexFile,
  issue,
  jsonLines,
  outFolder,
  repository,
  write,
} from '../support/repository.js';

const ids = (rows) => rows.map(({ id }) => id);
const held = (repo) => ids(readOutput(outFolder(repo)).entries);
const keptFile = (repo) => `${indexFile(repo)}.issues.jsonl`;
const bytes = (value) => Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));

describe('an export', () => {
  const row = (number, status = 'Open') => ({
    key: `K-${number}`,
    fields: { summary: 'Kiln', status: { name: status } },
  });
  const WHOLE = bytes({ issues: [row(1), row(2), row(3)], isLast: true });
  const ALL = ['K-1', 'K-2', 'K-3'];
  const HEADER = 'Issue key,Summary,Status,Labels,Description\n';
  const OTHER = { issues: [{ ...row(1, 'Done'), key: 'J-1' }], isLast: true };
  const DOUBTFUL = [
    ['a first page', { issues: [row(1)], isLast: false }, /more pages/],
    ['a page with a token', { issues: [row(1)], nextPageToken: 'x' }, /more pages/],
    ['fewer than the total', { issues: [row(1)], total: 3 }, /1 of 3/],
    ['one page twice', jsonLines({ issues: [row(1)], total: 2 }, { issues: [row(1)], total: 2 }), /1 of 2/],
    ['a first page, marked in text', { issues: [row(1)], isLast: 'false' }, /more pages/],
    ['a whole project, then a page of another', jsonLines(OTHER, { issues: [row(1)], isLast: false }), /more pages/],
    ['a page, then a whole other project', jsonLines({ issues: [row(1)], total: 2 }, { ...OTHER, total: 1 }), /1 of 2/],
    ['pages that shifted', jsonLines({ issues: [row(1)], total: 3 }, { issues: [row(2)], total: 2 }), /2 of 3/],
    ['a short last row among full ones', `${HEADER}K-1,Kiln,Open,,\nK-2,Kiln,Op\n`, /cut off/],
    ['an empty page', { issues: [], isLast: true }, /expired token/],
    ['an empty page of the old API', { issues: [], total: 0 }, /expired token/],
    ['a page, then an empty one', jsonLines({ issues: [row(1)], isLast: false }, { issues: [] }), /expired token/],
    ['a search that timed out', { total_count: 0, incomplete_results: true, items: [] }, /incomplete/],
    ['pull requests alone', [{ number: 1, state: 'open', pull_request: {} }], /none of them is an issue/],
    ['a header alone', HEADER, /header and no rows/],
    ['a short last row', `${HEADER}K-1,Kiln,Open\nK-2,Kiln,Open`, /no line end/],
  ];

  test.each(DOUBTFUL)('%s removes nothing until that is said to be meant', async (_, given, cause) => {
    const repo = repository();
    await batch({ repo, issues: WHOLE });
    const { failed, removed } = await batch({ repo, issues: bytes(given) });
    expect([failed, removed]).toEqual([[{ id: '(issues export)', error: expect.stringMatching(cause) }], []]);
    expect(readOutput(outFolder(repo)).failed).toEqual(failed);
    expect(await batch({ repo })).toMatchObject({ failed: [], removed: [], warnings: [expect.stringMatching(cause)] });
    expect(held(repo)).toEqual(ALL);
    expect(await batch({ repo, issues: bytes(given), allowEmpty: true })).toMatchObject({ failed: [] });
    expect(held(repo)).not.toContain('K-3');
  });

  test.each(DOUBTFUL)('%s removes nothing when the kept export is lost too', async (_, given, cause) => {
    const repo = repository();
    await batch({ repo, issues: WHOLE });
    rmSync(keptFile(repo));
    const { failed, kept } = await batch({ repo, issues: bytes(given) });
    expect(failed).toEqual([{ id: '(issues export)', error: expect.stringMatching(cause) }]);
    expect([ids(kept).at(-1), held(repo)]).toEqual(['K-3', ALL]);
  });

  test('a page renews the issues that it has, and leaves the kept export as it is for the others', async () => {
    const repo = repository();
    await batch({ repo, issues: WHOLE });
    const before = readFileSync(keptFile(repo), 'utf8');
    await index({ repo, issues: bytes({ issues: [row(2)], isLast: false }) });
    expect(readFileSync(keptFile(repo), 'utf8')).toBe(before);
    const { removed } = await batch({ repo, issues: bytes({ issues: [row(1, 'Done'), row(4)], isLast: false }) });
    expect([removed, held(repo)]).toEqual([[{ id: 'K-1', reason: 'closed' }], ['K-2', 'K-3', 'K-4']]);
  });

  test("gh's default page only warns while it holds nothing back, and not at all if its maker vouches for it", async () => {
    const rows = (count) => Array.from({ length: count }, (_, at) => ({ number: at + 1, state: 'OPEN' }));
    const repo = repository();
    const { failed, warnings } = await batch({ repo, issues: bytes(rows(30)) });
    expect([failed, warnings]).toEqual([[], [expect.stringMatching(/exactly 30/)]]);
    expect(readOutput(outFolder(repo)).warnings).toEqual(warnings);
    await batch({ repo, issues: bytes(rows(31)) });
    expect(await batch({ repo, issues: bytes(rows(30)) })).toMatchObject({ failed: { length: 1 }, removed: [] });
    const vouched = await batch({ repo, issues: bytes([...rows(30), { _type: 'export_note', complete: true }]) });
    expect([vouched.failed, vouched.warnings, ids(vouched.removed)]).toEqual([[], undefined, ['31']]);
  });

  test('a file that is cut inside its only row is refused', async () => {
    const repo = repository();
    await batch({ repo, issues: WHOLE });
    await expect(batch({ repo, issues: bytes(`${HEADER}K-1,Kiln,Op`) })).rejects.toThrow(/cut off/);
    expect(held(repo)).toEqual(ALL);
  });

  test('a file that is cut inside its last cell removes nothing, and one that only lacks its line end does', async () => {
    const repo = repository();
    const csv = 'Issue key,Summary,Status\nK-1,Kiln,Open\nK-2,Kiln,Open\nK-3,Kiln,Open\n';
    await batch({ repo, issues: bytes(csv) });
    expect(ids((await batch({ repo, issues: bytes(csv.slice(0, -15)) })).removed)).toEqual(['K-3']);
    const { failed, removed } = await batch({ repo, issues: bytes(csv.slice(0, -31)) });
    expect([failed[0]?.error, removed]).toEqual([expect.stringMatching(/cut off/), []]);
  });

  test.each([
    [100, (number, isOpen) => ({ number, state: isOpen ? 'open' : 'closed' })],
    [100, (iid, isOpen) => ({ iid, project_id: 7, title: 'Kiln', state: isOpen ? 'opened' : 'closed' })],
    [50, (number, isOpen) => row(number, isOpen ? 'Open' : 'Done')],
    [1000, (number, isOpen) => `K-${number},Kiln,${isOpen ? 'Open' : 'Done'},,\n`],
  ])('%i rows, where a tracker stops, remove nothing (%#)', async (size, rowOf) => {
    const rows = Array.from({ length: size + 1 }, (_, at) => rowOf(at + 1, at === size));
    const exported = (some) => bytes(typeof some[0] === 'string' ? HEADER + some.join('') : some);
    const repo = repository();
    await batch({ repo, issues: exported(rows) });
    const { failed, removed } = await batch({ repo, issues: exported(rows.slice(0, size)) });
    expect([failed[0]?.error, removed]).toEqual([expect.stringContaining(`exactly ${size} rows`), []]);
  });

  test('pages are whole in any order, and with an empty one past their total', async () => {
    for (const pages of [
      [
        { issues: [row(2)], isLast: true },
        { issues: [row(1)], isLast: false },
      ],
      [
        { issues: [row(1), row(2)], startAt: 0, total: 2 },
        { issues: [], startAt: 2, total: 2 },
      ],
    ]) {
      const repo = repository();
      await batch({ repo, issues: WHOLE });
      expect(await batch({ repo, issues: bytes(pages) })).toMatchObject({ failed: [], removed: [{ id: 'K-3' }] });
    }
  });

  test('an empty list is a finished backlog', async () => {
    const repo = repository();
    await batch({ repo, issues: WHOLE });
    expect(await batch({ repo, issues: bytes([]) })).toMatchObject({ failed: [], removed: { length: 3 } });
  });

  test('a forgotten --issues removes nothing', async () => {
    const repo = repository(issue('A'));
    await batch({ repo, issues: WHOLE });
    rmSync(keptFile(repo));
    expect(await batch({ repo })).toMatchObject({ failed: [{ error: /Pass --issues/ }], kept: { length: 3 } });
  });

  test('a fresh export of beads takes the place of the committed file, and a page of it loses nothing', async () => {
    const bead = (id, status = 'open', title = 'Old') => ({ id: `b-${id}`, title, status });
    const repo = repository({ '.beads/issues.jsonl': jsonLines(bead(1), bead(2), bead(3)) });
    await batch({ repo });
    const page = Array.from({ length: 50 }, (_, at) => bead(at + 10, 'closed'));
    expect(await batch({ repo, issues: bytes(page) })).toMatchObject({ removed: [], kept: { length: 3 } });
    const { removed } = await batch({ repo, issues: bytes(jsonLines(bead(1, 'closed'), bead(2, 'open', 'New'))) });
    expect(ids(removed)).toEqual(['b-1', 'b-3']);
    expect(readOutput(outFolder(repo)).entries).toMatchObject([{ id: 'b-2', title: 'New' }]);
    rmSync(keptFile(repo));
    expect(await batch({ repo })).toMatchObject({ failed: [], requests: 3 });
  });
});

describe('a tracker in the tree', () => {
  const task = (status = 'todo') => frontMatter(`id: T-1\nkey: T-1\ntitle: Kiln\nstatus: ${status}`);
  const source = (fields) => ({ 'devcontext.yaml': `sources:\n  - {kind: issue, ${fields}}` });
  const WORK = { ...source('files: work/*.md, id: key, open: [todo]'), 'work/one.md': task() };
  const BACKLOG = { 'backlog/config.yml': 'task_prefix: t', 'backlog/tasks/t-1.md': task() };
  const move = (from, to) => (repo) => renameSync(join(repo, from), join(repo, to));

  test.each([
    ['a mistyped folder', BACKLOG, { 'backlog.config.yml': 'backlog_directory: bakclog' }, /no longer name/],
    ['a mistyped glob', WORK, source('files: work/*.dm'), /no longer name/],
    ['a mistyped kind', WORK, { 'devcontext.yaml': 'sources:\n  - {kind: isue, files: work/*.md}' }, /no longer name/],
    ['a mistyped key of the id', WORK, source('files: work/*.md, id: kye'), /no id/],
    ['a mistyped key of the status', WORK, source('files: work/*.md, status: stat, open: [todo]'), /no field "stat"/],
    ['a mistyped status', WORK, source('files: work/*.md, open: [tudo]'), /"tudo"/],
    ['a renamed folder', BACKLOG, move('backlog/tasks', 'backlog/taks'), /moved .* backlog\/taks\/t-1\.md/],
    ['a deleted tracker', BACKLOG, { backlog: null }, /is gone/],
    ['a deleted file of issues', { '.beads/issues.jsonl': '{"id":"T-1"}' }, { '.beads/issues.jsonl': null }, /is gone/],
    [
      'a file that was reset',
      { '.taskmaster/tasks/tasks.json': '{"tasks":[{"id":"T-1"}]}' },
      { '.taskmaster/tasks/tasks.json': '{}' },
      /now empty/,
    ],
    ['an ignored folder', BACKLOG, { '.gitignore': 'backlog/' }, /git now ignores/],
  ])('%s removes nothing until that is said to be meant', async (_, files, change, cause) => {
    const repo = write(commit(repository(issue('A')), 'Start'), files);
    await batch({ repo });
    if (typeof change === 'function') change(repo);
    else write(repo, change);
    const { failed, kept, removed } = await batch({ repo });
    expect([failed.map(({ error }) => error), ids(kept), removed]).toEqual([
      [expect.stringMatching(cause)],
      ['T-1'],
      [],
    ]);
    const meant = await batch({ repo, allowEmpty: true });
    expect([meant.failed, ids(meant.removed)]).toEqual([[], ['T-1']]);
  });

  test("a mistyped key of one tag's tasks removes nothing", async () => {
    const tags = (key) => ({ '.taskmaster/tasks/tasks.json': `{"master":{"tasks":[]},"ui":{"${key}":[{"id":1}]}}` });
    const repo = repository(tags('tasks'));
    await batch({ repo });
    expect(await batch({ repo: write(repo, tags('taks')) })).toMatchObject({ kept: [{ id: 'ui/1' }], removed: [] });
  });

  test.each([
    ['closed', BACKLOG, { 'backlog/tasks/t-1.md': task('Done') }],
    ['completed', BACKLOG, { 'backlog/tasks': null, 'backlog/completed/t-1.md': task() }],
    ['deleted', BACKLOG, { 'backlog/tasks': null }],
    ['closed by its status', WORK, { 'work/one.md': task('shipped') }],
    [
      'closed by a status that is like an open one',
      { ...source('files: work/*.md, open: [unresolved]'), 'work/one.md': task('unresolved') },
      { 'work/one.md': task('resolved') },
    ],
    [
      'taken off the list',
      { '.taskmaster/tasks/tasks.json': '{"tasks":[{"id":1}]}' },
      { '.taskmaster/tasks/tasks.json': '{"tasks":[]}' },
    ],
  ])('a last issue that is %s empties the folder', async (_, files, change) => {
    const repo = repository(files);
    await batch({ repo });
    expect(await batch({ repo: write(repo, change) })).toMatchObject({ failed: [], removed: { length: 1 } });
    expect(held(repo)).toEqual([]);
  });
});

test('a label that has no issue left empties the folder, night after night, though it resembles another', async () => {
  const labelled = (...labels) => bytes(labels.map((name, at) => ({ number: at + 1, state: 'OPEN', labels: [name] })));
  const repo = repository();
  await batch({ repo, label: 'docs', issues: labelled('docs', 'dock') });
  for (let night = 0; night < 2; night++) await batch({ repo, label: 'docs', issues: labelled('dock', 'dock') });
  expect(held(repo)).toEqual([]);
  expect((await batch({ repo, label: 'p0', issues: labelled('p1') })).requests).toBe(0);
});
