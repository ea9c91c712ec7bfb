// The fast BM25, on hashes and postings, against a brute-force one on strings.
import fc from 'fast-check';
import { stem } from 'porter2';
import { expect, test } from 'vitest';
import { eachMatch, score } from '../../src/query/search/bm25.js';
import { BM25 } from '../../src/query/tuning.js';
import { IndexReader } from '../../src/store/reader.js';
import { hashOfName } from '../../src/text/word-hash.js';
import { check, indexFile } from '../support/repository.js';

const { k1: K1, b: B } = BM25.files;

const WORDS = 'parse parsing token tokens cart carts total price prices round tax ledger refund stock'.split(' ');

/** Rounds down to so many binary digits. */
const keep = (digits, value) => {
  const unit = 2 ** Math.max(0, Math.floor(Math.log2(value)) + 1 - digits);
  return Math.floor(value / unit) * unit;
};

function bruteForce(texts, query) {
  const documents = texts.map((words) => words.map(stem));
  const average = keep(3, documents.flat().length / documents.length);
  const termScore = (document, term) => {
    const frequency = document.filter((word) => word === term).length;
    if (frequency === 0) return 0;
    const holders = keep(3, documents.filter((other) => other.includes(term)).length);
    const idf = Math.log(1 + (keep(3, documents.length) - holders + 0.5) / (holders + 0.5));
    return (idf * frequency) / (frequency + K1 * (1 - B + (B * keep(4, document.length)) / average));
  };
  return documents.map((document) => query.reduce((sum, term) => sum + termScore(document, term), 0));
}

test('in both passes, every file has the score that counting its words gives', async () => {
  const words = (most) => fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: most, size: 'max' });
  const property = fc.asyncProperty(
    fc.array(words(60), { minLength: 1, maxLength: 25, size: 'max' }),
    words(6),
    async (texts, asked) => {
      const { repo } = await check(Object.fromEntries(texts.map((text, at) => [`f${at}.ts`, text.join(' ')])));
      const query = [...new Set(asked.map(stem))];
      const terms = query.map((spelling) => ({ hash: hashOfName(spelling), spelling, weight: 1, kind: 'word' }));
      const reader = new IndexReader(indexFile(repo));
      const fast = reader.read(({ snapshot }) => {
        const { lists, byId } = score(
          snapshot,
          terms.map((term) => ({ ...term, postings: snapshot.postingsOf(term.hash) })),
        );
        const ids = texts.map((_, at) => snapshot.paths.at(`f${at}.ts`)[0]);
        const second = ids.map(() => 0);
        eachMatch(snapshot, lists.code, ids, (at, _list, _frequency, one) => {
          second[at] += one;
        });
        return { first: ids.map((id) => byId[id]), second };
      });
      reader.close();
      const expected = bruteForce(texts, query).map((score) => expect.closeTo(score, 4));
      expect(fast).toEqual({ first: expected, second: expected });
    },
  );
  await fc.assert(property, { numRuns: 15 });
});
