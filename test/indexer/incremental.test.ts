import { statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { index, pack } from '../../src/index.js';
import { tickEnd } from '../../src/indexer/scan/clock-ticks.js';
import { numbersOf } from '../../src/store/sqlite.js';
import { check, indexFile, issue, query, repository, uris, write } from '../support/repository.js';

test('an unchanged tree opens nothing, and an edit reads and parses that file alone', async () => {
  const repo = repository({ 'a.ts': 'apple', 'b.ts': 'pear', 'devcontext.yaml': 'floor: 0.3' });
  await index({ repo });
  const { ctimeMs } = statSync(indexFile(repo));
  expect((await index({ repo })).counters).toMatchObject({ files_seen: 3, files_read: 0 });
  expect(statSync(indexFile(repo)).ctimeMs).toBe(ctimeMs);
  const { summary, compile } = await check(write(repo, { 'a.ts': 'quince' }));
  expect(summary.counters).toMatchObject({ files_read: 1, files_hashed: 1, files_parsed: 1 });
  expect(['apple', 'quince', 'pear'].map((intent) => uris(compile({ intent }).selected))).toEqual([
    [],
    ['implementation/a.ts'],
    ['implementation/b.ts'],
  ]);
});

test('a reference starts and stops resolving as its target comes and goes', async () => {
  const repo = repository(issue('A', 'depends_on: b-7\ntracks: x.ts'));
  const edgesAfter = async (files) => (await check(write(repo, files))).edges;
  expect(await edgesAfter({})).toEqual([]);
  expect(await edgesAfter({ ...issue('C-7'), 'x.ts': '' })).toEqual([
    'issue/A depends_on issue/C-7',
    'issue/A tracks implementation/x.ts',
  ]);
  expect(await edgesAfter({ ...issue('B-7'), 'x.ts': null })).toEqual(['issue/A depends_on issue/B-7']);
  expect(await edgesAfter({ '.ai/repo/project/issues/twin.yaml': 'id: B-7' })).toEqual([]);
  expect(await edgesAfter({ '.ai/repo/project/issues/B-7.yaml': null })).toEqual(['issue/A depends_on issue/B-7']);
});

const twin = (name, fields = '') => ({ [`.ai/repo/project/issues/${name}.yaml`]: `id: B\n${fields}` });

test.each([
  ['an edit', { 'b.ts': 'quince' }],
  ['a new file', { 'a.ts': 'apple' }],
  ['a removal', { 'b.ts': null }],
  ['a move', { 'b.ts': null, 'd.ts': 'pear' }],
  [
    'an issue that moves and keeps its id',
    { '.ai/repo/project/issues/A.yaml': null, '.ai/repo/project/issues/z.yaml': 'id: A' },
  ],
  ['an issue that changes its id', { '.ai/repo/project/issues/A.yaml': 'id: C' }],
  ['an issue that loses its id to a duplicate', twin('first', 'cancelled: true')],
])('the stored orders are those of the rows after %s', async (_, change) => {
  const repo = repository({ 'b.ts': 'pear', 'c.ts': 'plum', ...issue('A'), ...twin('first'), ...twin('second') });
  await index({ repo });
  await index({ repo: write(repo, change) });
  const stored = (name) => numbersOf(query(repo, `SELECT data FROM arrays WHERE name = '${name}'`)[0].data);
  const idsBy = (order) => query(repo, `SELECT id FROM objects ORDER BY ${order}`).map(({ id }) => id);
  const byUri = idsBy('uri');
  expect(byUri.map((id) => stored('uriRank')[id])).toEqual([...byUri.keys()]);
  expect([...stored('byPath')]).toEqual(idsBy('path, uri'));
});

test('a same-size edit with its time put back is seen, however soon it follows the last run', async () => {
  const { repo, handle, compile } = await check({ 'a.ts': 'v00' });
  for (let round = 10; round < 30; round++) {
    write(repo, { 'a.ts': `v${round}` });
    utimesSync(join(repo, 'a.ts'), 1000, 1000);
    await index({ repo });
    expect(pack(handle, compile({ paths: ['a.ts'] }))).toContain(`v${round}`);
  }
});

test('a file system that keeps whole seconds is distrusted for longer', () => {
  expect([tickEnd(5000), tickEnd(5000.5)]).toEqual([7000, 5020.5]);
});
