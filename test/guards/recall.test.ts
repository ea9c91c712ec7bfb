// Each case is a report about one place in a generated repository: a few of the words around that place, among words
// of its module and of the repository at large.
import { beforeAll, expect, test } from 'vitest';
import { Random } from '../../bench/synthetic/random.js';
import { SyntheticRepository } from '../../bench/synthetic/repository.js';
import { MODELS } from '../../src/query/rank/rank.js';
import { check, synthetic } from '../support/repository.js';

const SIZE = { files: 600, openIssues: 10 };
const CASES = 120;

function caseOf(repository, number) {
  const random = new Random(21, number);
  // Every fifth source is a test.
  const source = 5 * random.below(Math.floor(repository.sources / 5)) + random.below(4);
  const { path, text } = repository.source(source);
  const lines = text.trimEnd().split('\n');
  const line = 1 + random.below(lines.length);
  const wordsOf = (some) => some.match(/[A-Z]?[a-z]{4,}/g).map((word) => word.toLowerCase());
  const some = (words, count) => Array.from({ length: count }, () => random.pick(words)).join(' ');
  const near = wordsOf(lines.slice(Math.max(0, line - 6), line + 5).join('\n'));
  const sibling = wordsOf(repository.source(source ^ 1).text);
  const noise = wordsOf(repository.source(random.below(repository.sources)).text);
  return {
    path,
    line,
    intent: `${some(near, 3)} ${some(noise, 1)}\n${some(near, 4)} ${some(sibling, 4)} ${some(noise, 3)}`,
  };
}

let compile;
beforeAll(async () => {
  ({ compile } = await check(await synthetic(SIZE.files, SIZE.openIssues)));
});

function recall() {
  const repository = new SyntheticRepository(SIZE);
  const found = { files: 0, places: 0 };
  for (let number = 0; number < CASES; number++) {
    const { path, line, intent } = caseOf(repository, number);
    const { likely_files, selected } = compile({ intent, budget_tokens: 4000 });
    found.files += likely_files.slice(0, 5).some((file) => file.path === path);
    found.places += selected.some(
      (one) => one.path === path && (!one.lines || (one.lines[0] <= line && line <= one.lines[1])),
    );
  }
  return found;
}

/** Three cases under what was measured. */
const LEAST = { files: 106, places: 107 };

test('the right file is among the first five, and the right place in a pack of 4,000 tokens', () => {
  const { files, places } = recall();
  expect(files).toBeGreaterThanOrEqual(LEAST.files);
  expect(places).toBeGreaterThanOrEqual(LEAST.places);
});

test.each([
  ['files', 'files'],
  ['parts', 'places'],
])('a model of %s that has lost its weights fails that', (model, measure) => {
  const { weights } = MODELS[model];
  const fitted = [...weights];
  try {
    weights.fill(0);
    expect(recall()[measure]).toBeLessThan(LEAST[measure]);
  } finally {
    weights.splice(0, Infinity, ...fitted);
  }
});
