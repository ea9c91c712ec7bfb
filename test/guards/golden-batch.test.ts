// Pins what a batch makes of a generated repository: two packs in full, and every other file by its digest.
// `npm run golden` rewrites the files in expected/.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BM25 } from '../../src/query/tuning.js';
import { outputFromNothing, synthetic } from '../support/repository.js';

const digestsOf = (output) =>
  Object.entries(output)
    .filter(([path]) => path !== 'manifest.json')
    .map(([path, text]) => `${createHash('sha1').update(text).digest('hex').slice(0, 12)} ${text.length} ${path}\n`)
    .join('');

test('a repository of 200 files gives the same packs and answers', async () => {
  const repo = await synthetic(200, 20);
  const small = await outputFromNothing(repo, { defaults: { budget_tokens: 4000 } });
  for (const id of ['I3', 'I7']) await expect.soft(small[`packs/${id}.md`]).toMatchFileSnapshot(`expected/${id}.md`);
  await expect.soft(digestsOf(await outputFromNothing(repo))).toMatchFileSnapshot('expected/digests.txt');
});

test('one changed constant shows in the digests', async () => {
  const pinned = readFileSync(new URL('expected/digests.txt', import.meta.url), 'utf8');
  const { k1 } = BM25.parts;
  try {
    BM25.parts.k1 += 0.1;
    expect(digestsOf(await outputFromNothing(await synthetic(200, 20)))).not.toBe(pinned);
  } finally {
    BM25.parts.k1 = k1;
  }
});
