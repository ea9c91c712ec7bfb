import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { batch, index } from 'devcontext';
import { expect, test } from 'vitest';
import { readOutput } from '../../src/batch/read-output.js';
import { writeReport } from '../../src/report/write.js';
import {
  commit,
  issue,
  many,
  outputFromNothing,
  outputOf,
  query,
  repository,
  scratch,
  write,
} from '../support/repository.js';

const shop = (files) => commit(repository({ ...many(6, (number) => issue(`I${number}`)), ...files }), 'Start');
const indexed = (repo) =>
  query(repo, "SELECT path FROM objects WHERE path NOT LIKE '.ai/%' ORDER BY path").map(({ path }) => path);
const listed = (out) =>
  readOutput(out)
    .entries.map(({ id }) => id)
    .join(' ');
const change = (repo) => write(repo, { ...issue('I0', 'cancelled: true'), ...issue('I6') });
const CHANGED = 'I1 I2 I3 I4 I5 I6';

test.each(['docs', '.'])("in %s, the user's files are indexed and ours never are", async (folder) => {
  const names = [
    '.devcontext-ledger.json',
    '.devcontext-lock',
    '.devcontext-tmp/notes.md',
    'answers/faq.json',
    'guide.md',
    'packs/mine.md',
  ];
  const mine = names.map((name) => join(folder, name));
  const repo = shop(Object.fromEntries(mine.map((path) => [path, 'my own words'])));
  const out = join(repo, folder);
  const { fingerprint, failed } = await batch({ repo, out });
  writeReport({ repo, out });
  writeReport({ repo, out, file: join(repo, 'site/nightly.html') });
  expect((await index({ repo })).fingerprint).toBe(fingerprint);
  expect([failed, indexed(repo)]).toEqual([[], mine]);
  expect(await batch({ repo, out })).toMatchObject({ written: [], counters: { files_read: 0 } });

  write(out, { '.devcontext-ledger.json~': null });
  expect((await index({ repo })).fingerprint).toBe(fingerprint);
  write(out, { 'manifest.json': null });
  expect((await index({ repo })).fingerprint).toBe(fingerprint);
  expect(mine.map((path) => readFileSync(join(repo, path), 'utf8'))).toEqual(mine.map(() => 'my own words'));
});

test('an output that is committed without its ledger, and then removed, changes nothing', async () => {
  const repo = shop({ '.gitignore': '.devcontext*' });
  const out = join(repo, 'docs');
  await batch({ repo, out });
  const { fingerprint } = await batch({ repo: change(commit(repo, 'Add the packs')), out });
  expect(await batch({ repo, out })).toMatchObject({ fingerprint, written: [] });
  expect(indexed(repo)).toEqual(['.gitignore']);
});

test('a file with the name of the export is a file like any other', async () => {
  const repo = shop({ '(issues export)': 'my own words' });
  const { failed, written } = await batch({ repo, issues: Buffer.from('[{"number":7}]') });
  expect([failed, written.length, indexed(repo)]).toEqual([[], 7, ['(issues export)', './(issues export)']]);
  expect((await batch({ repo })).counters.files_read).toBe(0);
});

const shards = (count) => (count ? Array.from({ length: count }, (_, at) => `${at + 1}/${count}`) : [undefined]);

test.each([
  [0, 2],
  [2, 3],
  [3, 2],
  [2, 0],
])('from %i to %i shards, the folder ends as a fresh one', async (before, after) => {
  const [repo, out, fresh] = [shop(), scratch(), {}];
  for (const shard of shards(before)) await batch({ repo, out, shard });
  change(repo);
  for (const shard of shards(after)) {
    await batch({ repo, out, shard });
    expect(listed(out)).toContain('I1 I2 I3 I4 I5');
    const { warnings } = await writeReport({ repo, out, file: join(scratch(), 'page.html') });
    expect(warnings).toHaveLength(shard === shards(after).at(-1) ? 0 : 1);
    Object.assign(fresh, await outputFromNothing(repo, { shard }));
  }
  expect([listed(out), outputOf(out)]).toEqual([CHANGED, fresh]);
});

test.each([true, false])('shards copied over an older run are read (with ledgers: %s)', async (withLedgers) => {
  const [repo, older, out] = [shop(), scratch(), scratch()];
  await batch({ repo, out: older });
  cpSync(older, out, { recursive: true });
  for (const shard of shards(2)) {
    const part = scratch();
    await batch({ repo: write(change(repo), issue('I1', 'title: Figs')), out: part, shard });
    cpSync(part, out, { recursive: true });
  }
  cpSync(join(older, 'manifest.json'), join(out, 'manifest.json'));
  if (!withLedgers) for (const name of readdirSync(out)) if (name.startsWith('.')) write(out, { [name]: null });
  expect(listed(out)).toBe(CHANGED);
});
