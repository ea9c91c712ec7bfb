// A request is skipped when the digest of what it depends on is the same. That must never show in the output.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { batch, index } from 'devcontext';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Random } from '../../bench/synthetic/random.js';
import { Compiler } from '../../src/compiler/compiler.js';
import { REPLIES } from '../../src/compiler/trace.js';
import { Digest } from '../../src/model/digest.js';
import { Search } from '../../src/query/search/search.js';
import { IndexReader } from '../../src/store/reader.js';
import { seedsOfHistories, stepsOn } from '../support/histories.js';
import {
  commit,
  frontMatter,
  git,
  indexFile,
  issue,
  outFolder,
  outputFromNothing,
  outputOf,
  repository,
  synthetic,
  write,
} from '../support/repository.js';

afterEach(() => vi.restoreAllMocks());

/** Leaves the replies to one question out of the digest, or else the settings. */
function plantOmission(omitted) {
  if (omitted in REPLIES) return vi.spyOn(REPLIES, omitted).mockImplementation(() => undefined);
  const { data } = Digest.prototype;
  vi.spyOn(Digest.prototype, 'data').mockImplementation(function (value) {
    return /max_?candidates/i.test(JSON.stringify(value)) ? this : data.call(this, value);
  });
}

const SMALL_STEPS = ['append', 'append', 'grow', 'copy', 'remove', 'rename', 'issue', 'duplicate', 'rule', 'shadow'];

/** Tells how many requests were skipped, and the steps after which the output first differed from a run from nothing. */
async function history(seed) {
  const random = new Random(seed);
  const repo = write(await synthetic(250, 12, seed), { 'devcontext.yaml': 'syntax: off\nbudget_tokens: 3000' });
  const steps = stepsOn(repo, random, {});
  const taken = [];
  let skipped = 0;
  await batch({ repo });
  for (let round = 0; round < 5; round++) {
    const names = [random.pick(SMALL_STEPS), ...(round === 0 || random.chance(0.5) ? ['commit'] : [])];
    for (const name of names) await steps[name]();
    taken.push(...names);
    const summary = await batch({ repo });
    // A kept output is the subject of another test.
    if (summary.failed.length > 0) break;
    skipped += summary.skipped;
    if (JSON.stringify(outputOf(outFolder(repo))) !== JSON.stringify(await outputFromNothing(repo)))
      return { skipped, differsAfter: taken.join(' ') };
  }
  return { skipped, differsAfter: null };
}

describe('random histories with new commits', () => {
  const skips = [];
  test.each(seedsOfHistories(3))('history %i leaves the output of a run from nothing', async (seed) => {
    const { skipped, differsAfter } = await history(seed);
    skips.push(skipped);
    expect(differsAfter).toBeNull();
  });

  test('requests are skipped in them, so that they test something', () => {
    const total = skips.reduce((sum, count) => sum + count);
    if (process.env.HISTORIES) console.info(`${total} requests were skipped in ${skips.length} histories.`);
    expect(total).toBeGreaterThan(skips.length);
  });

  test('an omission from the digest fails one', async () => {
    vi.spyOn(Digest.prototype, 'object').mockReturnThis();
    let differsAfter = null;
    for (let seed = 1; seed <= 10 && differsAfter === null; seed++) ({ differsAfter } = await history(seed));
    expect(differsAfter).not.toBeNull();
  });
});

const RULES = '.ai/repo/rules';
const SHOP = {
  ...issue('I1', 'title: cartTotal\ndepends_on: [I2, I9]\ntracks: [src/cart.ts]'),
  ...issue('I2', 'title: Zebra\nrelated_to: [nowhere]'),
  ...issue('I9', 'title: Okapi\ncancelled: true'),
  'src/cart.ts': 'export function cartTotal(lines) {\n  return roundPrice(lines.length);\n}\n',
  'src/other.ts': 'export const unrelated = 1;\n',
  'docs/zoo.md': 'Giraffes.',
};

async function shop() {
  const repo = commit(repository(), 'Start', SHOP);
  await batch({ repo });
  return repo;
}

test('an edit that no answer depends on compiles nothing, and the summary says so', async () => {
  const repo = commit(await shop(), 'Feed', { 'docs/zoo.md': 'Elephants.' });
  const summary = await batch({ repo });
  expect(summary).toMatchObject({ skipped: 2, unchanged: 2, written: [], counters: { requests_compiled: 0 } });
  expect(outputOf(outFolder(repo))).toEqual(await outputFromNothing(repo));
  // What was skipped can be skipped again.
  expect(await batch({ repo: write(repo, { 'docs/zoo.md': 'Penguins.' }) })).toMatchObject({ skipped: 2 });
});

test('a commit to a file that merely once changed with the likely ones compiles nothing', async () => {
  const repo = commit(repository(), 'Start', SHOP);
  for (const round of [1, 2, 3])
    commit(repo, 'More', { 'src/cart.ts': `${SHOP['src/cart.ts']}// ${round}`, 'docs/zoo.md': `Zoo ${round}` });
  await batch({ repo });
  expect(await batch({ repo: commit(repo, 'Feed', { 'docs/zoo.md': 'Zoo 4' }) })).toMatchObject({ skipped: 2 });
});

test('a change to one issue of an export leaves the others skipped', async () => {
  const repo = repository({ 'src/cart.ts': 'export const total = 1;' });
  const rows = Array.from({ length: 33 }, (_, at) => ({ number: at + 1, title: `word${at}`, body: `text${at}` }));
  const run = () => batch({ repo, issues: Buffer.from(JSON.stringify(rows)) });
  await run();
  rows[5].body = 'other';
  expect(await run()).toMatchObject({ skipped: 32, written: [{ id: '6' }] });
  rows.unshift({ number: 99, title: 'newest', body: 'thing' });
  expect(await run()).toMatchObject({ skipped: 33, written: [{ id: '99' }] });
  rows.splice(10, 1);
  expect(await run()).toMatchObject({ skipped: 33, written: [], removed: [{ id: '10' }] });
  expect(outputOf(outFolder(repo))).toEqual(
    await outputFromNothing(repo, { issues: Buffer.from(JSON.stringify(rows)) }),
  );
});

test('an export in another order leaves issues that share words skipped', async () => {
  const repo = repository({ 'src/cart.ts': 'export const total = 1;' });
  const animals = ['penguin', 'walrus', 'ferret', 'badger'];
  const rows = Array.from({ length: 12 }, (_, at) => ({
    number: at + 1,
    title: `${animals[at % 4]} broken`,
    body: `text${at}`,
  }));
  await batch({ repo, issues: Buffer.from(JSON.stringify(rows)) });
  const issues = Buffer.from(JSON.stringify(rows.toReversed()));
  expect(await batch({ repo, issues })).toMatchObject({ skipped: 12, written: [] });
  expect(outputOf(outFolder(repo))).toEqual(await outputFromNothing(repo, { issues }));
});

test.each([
  ['an altered pack', (repo) => write(outFolder(repo), { 'packs/I1.md': '# Context pack' }), 1],
  ['a deleted answer', (repo) => write(outFolder(repo), { 'answers/I2.json': null }), 1],
  ['a missing ledger', (repo) => write(outFolder(repo), { '.devcontext-ledger.json': null }), 0],
  [
    'a damaged trace',
    (repo) => {
      const ledger = JSON.parse(readFileSync(join(outFolder(repo), '.devcontext-ledger.json'), 'utf8'));
      const traces = [`${ledger.traces[0]}\nznonsense`, 17];
      write(outFolder(repo), { '.devcontext-ledger.json': JSON.stringify({ ...ledger, traces }) });
    },
    0,
  ],
])('%s means that its request is compiled', async (_, damage, skipped) => {
  const repo = write(await shop(), { 'docs/zoo.md': 'Elephants.' });
  damage(repo);
  expect(await batch({ repo })).toMatchObject({ skipped, failed: [] });
  expect(outputOf(outFolder(repo))).toEqual(await outputFromNothing(repo));
});

describe.each([
  ['settings', { 'devcontext.yaml': 'max_candidates: 1' }],
  ['linksOf', issue('I3', 'title: Quokka\ndepends_on: [I2]\ncancelled: true')],
  ['areas', { [`${RULES}/new.md`]: frontMatter('id: project.new\nscope: src', 'Quokka.') }],
  ['at', { Makefile: 'check:\n' }],
  ['objectsWith', { 'src/other.ts': 'export function roundPrice(it) {\n  return it;\n}\n' }],
])('a change that only %s shows', (name, files) => {
  test.each([
    ['is seen', false],
    ['is missed when that is left out of the digest', true],
  ])('%s', async (_, isOmitted) => {
    if (isOmitted) plantOmission(name);
    // Counts over the whole repository are exact while it is tiny, and any new file would show in them.
    const filler = (kind) => Array.from({ length: 33 }, (_, at) => [`${kind.replace('*', at)}`, 'filler']);
    const others = Object.fromEntries(['lib/*.ts', 'notes/*.md', 'data/*.json'].flatMap(filler));
    const repo = repository({ ...SHOP, ...others });
    await batch({ repo });
    await batch({ repo: write(repo, files) });
    const isSame = JSON.stringify(outputOf(outFolder(repo))) === JSON.stringify(await outputFromNothing(repo));
    expect(isSame).toBe(!isOmitted);
  });
});

test('the later stages read no object that the digest does not cover', async () => {
  const repo = await synthetic(400, 20);
  await index({ repo });
  const files = git(repo, 'ls-files', '*.ts', '*.py').trim().split('\n');
  const changed = (path) => ({ path, state: 'edited', lines: [[1, 30]], removed: ['function goneAway() {'] });
  const requests = [
    ...Array.from({ length: 20 }, (_, at) => ({ issue: `I${at}`, budget_tokens: 2000 * (at + 1) })),
    ...files.slice(0, 4).flatMap((path) => [{ paths: [path] }, { uris: [`${path}#L1-L5`], have: [files[5]] }]),
    { change: { base: 'main', files: files.slice(0, 3).map(changed) } },
    { milestone: 'M0', all_blocking_rules: true },
    { issue: 'I1', declared_only: true },
  ];
  const cover = vi.spyOn(Digest.prototype, 'object');
  const read = new Set();
  // The digest reads what it covers, and the search may read anything.
  let isLater = false;
  const { addTo } = Search.prototype;
  vi.spyOn(Search.prototype, 'addTo').mockImplementation(function (digest) {
    addTo.call(this, digest);
    isLater = true;
  });
  let watchedRequests = 0;
  for (const request of requests) {
    const reader = new IndexReader(indexFile(repo));
    read.clear();
    isLater = false;
    cover.mockClear();
    reader.read((view) => {
      const snapshot = watched(view.snapshot, (id) => isLater && read.add(id));
      new Compiler({ ...view, snapshot }).compileUnless(undefined, request, 'markdown', '').pack();
    });
    reader.close();
    const covered = new Set(cover.mock.calls.flat());
    watchedRequests += Number(read.size > 0);
    expect(
      [...read].filter((id) => !covered.has(id)),
      JSON.stringify(request),
    ).toEqual([]);
  }
  expect(watchedRequests).toBeGreaterThan(20);
});

/** Calls `note` with the id of every object of which anything is read. */
function watched(snapshot, note) {
  const noting = (name) => (id, more) => {
    note(id.object?.id ?? id);
    return snapshot[name](id, more);
  };
  const column = (values) =>
    new Proxy(values, {
      get(_, id) {
        if (/^\d+$/.test(id)) note(Number(id));
        return values[id];
      },
    });
  const columns = ['tier', 'flags', 'bytes', 'words', 'lines', 'directory', 'uriRank'];
  const methods = ['object', 'whole', 'range', 'text', 'part', 'partIndex', 'definitions'];
  const own = {
    catalog: {
      ...snapshot.catalog,
      ...Object.fromEntries(columns.map((name) => [name, column(snapshot.catalog[name])])),
    },
    ...Object.fromEntries(methods.map((name) => [name, noting(name)])),
  };
  const bound = (value) => (typeof value === 'function' ? value.bind(snapshot) : value);
  const all = [...Object.keys(snapshot), ...Object.getOwnPropertyNames(Object.getPrototypeOf(snapshot))];
  return { ...Object.fromEntries(all.map((name) => [name, bound(snapshot[name])])), ...own };
}

test('an issue whose duplicate mark changes, though its file does not, is not skipped over', async () => {
  const task = (id, title, status) => frontMatter(`id: task-${id}\ntitle: ${title}\nstatus: ${status}`);
  const repo = repository({
    'backlog/tasks/a.md': task(7, 'Apples', 'Done'),
    'backlog/tasks/b.md': task(7, 'Pears', 'Done'),
    'backlog/tasks/c.md': task(7, 'Zebras migrate', 'Done'),
    'backlog/tasks/d.md': task(1, 'Zebras migrate again', 'To Do'),
  });
  await batch({ repo });
  expect(Object.values(outputOf(outFolder(repo))).join()).toMatch(/task-7~3/i);
  write(repo, { 'backlog/tasks/b.md': task(8, 'Pears', 'Done') });
  await batch({ repo });
  expect(outputOf(outFolder(repo))).toEqual(await outputFromNothing(repo));
});
