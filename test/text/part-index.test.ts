import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TermCounter } from '../../src/indexer/analysis/term-counter.js';
import { PartIndex } from '../../src/model/part-index.js';
import { FOUND, PartQuery } from '../../src/text/part-terms.js';
import { hashOfName } from '../../src/text/word-hash.js';

const VOCABULARY = Array.from({ length: 40 }, (_, at) => `w${at}`);

test('a part index gives each word the count that each part has, up to 15', () => {
  const counter = new TermCounter();
  const part = fc.array(fc.constantFrom(...VOCABULARY.slice(0, 30)), { maxLength: 700, size: 'max' });
  const property = fc.property(fc.array(part, { minLength: 2, maxLength: 8 }), (parts) => {
    const lines = parts.map((words) => `${words.join(' ')}\n`);
    const endOf = (at) => lines.slice(0, at + 1).join('').length;
    const cuts = lines.map((_, at) => ({ lines: [at + 1, at + 1], end: endOf(at), hash: [0, 0] }));
    const object = { path: 'x', title: 'x', bytes: Buffer.from(lines.join('')), prose: null, definitions: [] };
    const { partIndexLength } = counter.count({ ...object, cuts, collection: 'code', unranked: false });
    const query = new PartQuery(
      VOCABULARY.map(hashOfName),
      VOCABULARY.map(() => 1),
    );
    const { found, entries } = query.hitsIn(new PartIndex(counter.partIndexes.copy().slice(-partIndexLength)));

    const counts = [];
    for (let at = 0; at < found.length; at += FOUND.size)
      for (const entry of entries.subarray(found[at + FOUND.start], found[at + FOUND.end]))
        counts.push([VOCABULARY[found[at + FOUND.word]], entry >> 4, entry & 15]);
    const countIn = (words, word) => Math.min(15, words.filter((one) => one === word).length);
    const expected = VOCABULARY.flatMap((word) => parts.map((words, at) => [word, at, countIn(words, word)]));
    expect(counts.sort()).toEqual(expected.filter(([, , count]) => count > 0).sort());
  });
  fc.assert(property, { numRuns: 20 });
});
