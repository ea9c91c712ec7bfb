import { chmodSync, copyFileSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { batch, index } from '../../dist/index.js';
import { indexFile, outFolder, outputOf, scratch, synthetic } from '../support/repository.js';

const sql = (statement) => (file) => new Database(file).exec(statement).close();
const overwrite = (offsetIn, length) => (file) => {
  const bytes = readFileSync(file);
  writeFileSync(file, bytes.fill('x', offsetIn(bytes), offsetIn(bytes) + length));
};

test.each([
  ['cut short', (file) => truncateSync(file, 40_000), /corrupt/],
  ['damaged in a page', overwrite(() => 16384 * 2, 16384 * 3), /corrupt/],
  ['damaged inside a text', overwrite((bytes) => bytes.lastIndexOf('export function'), 6), /corrupt/],
  ['without a table', sql('DROP TABLE postings'), /corrupt/],
  ['older', sql('PRAGMA user_version = 0'), /older format/],
  [
    'from another build',
    sql(`UPDATE meta SET value = json_set(value, '$.build', '0.0.1') WHERE key = 'state'`),
    /another build/,
  ],
])('an index that is %s is rebuilt, with one line that says why, and loses nothing', async (_, damage, why) => {
  const repo = await synthetic(80, 4);
  await batch({ repo, issues: Buffer.from('[{"number":1}]') });
  const before = outputOf(outFolder(repo));
  damage(indexFile(repo));
  const notes = [];
  expect(
    (await batch({ repo, out: join(repo, '.devcontext/again'), onNote: (note) => notes.push(note) })).counters
      .files_parsed,
  ).toBe(81);
  expect(notes.filter((note) => note.startsWith('Rebuilding'))).toEqual([expect.stringMatching(why)]);
  expect(outputOf(join(repo, '.devcontext/again'))).toEqual(before);
});

test.each([
  ['a newer index', sql('PRAGMA user_version = 99'), /newer devcontext/],
  ["somebody's database", sql('PRAGMA application_id = 0'), /not a devcontext index/],
  ['a text file', (file) => writeFileSync(file, 'my notes'), /not a devcontext index/],
])('%s is refused and left as it is', async (_, replace, message) => {
  const repo = await synthetic(40, 2);
  await index({ repo });
  replace(indexFile(repo));
  const before = readFileSync(indexFile(repo));
  for (const refresh of [true, false])
    await expect(batch({ repo, refresh })).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringMatching(message),
    });
  expect(readFileSync(indexFile(repo)).equals(before)).toBe(true);
});

test('the index alone is enough: shards from a read-only directory add up to the whole', async () => {
  const repo = await synthetic(200, 20);
  await batch({ repo });
  const { 'manifest.json': manifest, ...whole } = outputOf(outFolder(repo));
  expect(readdirSync(join(repo, '.devcontext'))).toEqual(['.gitignore', 'index.sqlite', 'out']);
  expect(readFileSync(indexFile(repo), 'latin1').includes(repo)).toBe(false);

  const [shelf, together] = [scratch(), scratch()];
  copyFileSync(indexFile(repo), join(shelf, 'index.sqlite'));
  chmodSync(shelf, 0o555);
  const options = {
    repo: join(scratch(), 'no checkout'),
    index: join(shelf, 'index.sqlite'),
    refresh: false,
    out: together,
    workers: 2,
  };
  for (const shard of ['1/3', '2/3', '3/3'])
    expect((await batch({ ...options, shard })).written.length).toBeGreaterThan(0);
  expect(await batch({ ...options, shard: '2/3' })).toMatchObject({ written: [], removed: [] });
  chmodSync(shelf, 0o755);

  const output = Object.entries(outputOf(together));
  expect(Object.fromEntries(output.filter(([path]) => path.includes('/')))).toEqual(whole);
  const entries = output
    .filter(([path]) => /^manifest\.\d-of-3\.json$/.test(path))
    .flatMap(([, text]) => JSON.parse(text).entries);
  expect(entries.sort((left, right) => (left.id < right.id ? -1 : 1))).toEqual(JSON.parse(manifest).entries);
  expect(readdirSync(shelf)).toEqual(['index.sqlite']);
  expect(readFileSync(options.index).equals(readFileSync(indexFile(repo)))).toBe(true);
});
