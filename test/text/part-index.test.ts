import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TermCounter } from '../../src/indexer/analysis/term-counter.js';
import { keyOrder, matchParts } from '../../src/text/part-index.js';
import { hashOfName } from '../../src/text/word-hash.js';

const VOCABULARY = Array.from({ length: 40 }, (_, at) => `w${at}`);

test('a part index gives each word the count that each part has, up to 15', () => {
  const counter = new TermCounter();
  const part = fc.array(fc.constantFrom(...VOCABULARY.slice(0, 30)), { maxLength: 700, size: 'max' });
  const property = fc.property(fc.array(part, { minLength: 2, maxLength: 8 }), (parts) => {
    const lines = parts.map((words) => `${words.join(' ')}\n`);
    const endOf = (at) => lines.slice(0, at + 1).join('').length;
    const cuts = lines.map((_, at) => ({ lines: [at + 1, at + 1], start: endOf(at - 1), end: endOf(at) }));
    const object = { path: 'x', title: 'x', bytes: Buffer.from(lines.join('')), prose: null, definitions: [] };
    const { partIndexLength } = counter.count({ ...object, cuts, collection: 'code', unranked: false });
    const asked = keyOrder(VOCABULARY.map(hashOfName)).map((at) => VOCABULARY[at]);
    const { found, entries } = matchParts(counter.partIndexes.copy().slice(-partIndexLength), asked.map(hashOfName));

    const counts = [];
    for (let at = 0; at < found.length; at += 3)
      for (const entry of entries.subarray(found[at + 1], found[at + 2]))
        counts.push([asked[found[at]], entry >> 4, entry & 15]);
    const countIn = (words, word) => Math.min(15, words.filter((one) => one === word).length);
    const expected = asked.flatMap((word) => parts.map((words, at) => [word, at, countIn(words, word)]));
    expect(counts).toEqual(expected.filter(([, , count]) => count > 0));
  });
  fc.assert(property, { numRuns: 20 });
});
