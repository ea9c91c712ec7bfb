// What a request costs, in counts that are the same on any machine. Each request meets a new worker's snapshot, with empty caches.
import { afterEach, beforeAll, expect, test } from 'vitest';
import { Compiler } from '../../src/compiler/compiler.js';
import { INFERRED, QUOTAS, RANK, SEARCH } from '../../src/query/tuning.js';
import { IndexReader } from '../../src/store/reader.js';
import { check, indexFile, synthetic } from '../support/repository.js';

const REQUESTS = 12;

/** The mean for one request, about a twentieth above what was measured. */
const MOST = { postingsVisited: 39_500, rowsFetched: 138, candidatesBuilt: 220, textsRendered: 62 };

let repo;
let shared;
beforeAll(async () => {
  ({ repo } = await check(await synthetic(2000, REQUESTS)));
  const reader = new IndexReader(indexFile(repo));
  shared = reader.read((view) => view.share());
  reader.close();
});

function meanWork(use = (compiled) => compiled.pack()) {
  const sums = Object.fromEntries(Object.keys(MOST).map((name) => [name, 0]));
  for (let number = 0; number < REQUESTS; number++) {
    const reader = new IndexReader(indexFile(repo), shared);
    reader.read((view) => {
      use(new Compiler(view).compileWithPack({ issue: `I${number}` }, 'markdown'));
      for (const name of Object.keys(sums)) sums[name] += view.snapshot.work[name] / REQUESTS;
    });
    reader.close();
  }
  return sums;
}

test('a request keeps within its bounds, and none of them is slack', () => {
  const work = meanWork();
  for (const [name, most] of Object.entries(MOST)) {
    expect.soft(work[name], name).toBeLessThanOrEqual(most);
    expect.soft(work[name], name).toBeGreaterThan(0.75 * most);
  }
});

const restorers = [];
afterEach(() => {
  for (const restore of restorers.splice(0)) restore();
});

function plant(constants, changes) {
  const before = { ...constants };
  restorers.push(() => Object.assign(constants, before));
  Object.assign(constants, changes);
}

test('a search that visits every postings list breaks a bound', () => {
  plant(SEARCH.mostPostings, { code: Infinity, test: Infinity, prose: Infinity });
  expect(meanWork().postingsVisited).toBeGreaterThan(MOST.postingsVisited);
});

test('reading the parts of many more files, with no cascade, breaks a bound', () => {
  plant(SEARCH.byWords, { code: 150, test: 50 });
  plant(RANK.survivors, { code: Infinity, test: Infinity });
  expect(meanWork().rowsFetched).toBeGreaterThan(MOST.rowsFetched);
});

test('offering every part breaks a bound', () => {
  plant(INFERRED, { leastDensity: 0 });
  plant(QUOTAS.ranked, { budgets: 4 });
  expect(meanWork().candidatesBuilt).toBeGreaterThan(MOST.candidatesBuilt);
});

test('rendering both formats breaks a bound', () => {
  const both = ({ pack }) => [pack('markdown'), pack('xml')];
  expect(meanWork(both).textsRendered).toBeGreaterThan(MOST.textsRendered);
});
