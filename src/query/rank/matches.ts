// BM25's second pass: each match of the few objects that go on.
import type { Collection, Objects } from '../../model/snapshot.js';
import { fieldnormOf } from '../../text/fieldnorm.js';
import { idf } from '../../text/statistics.js';
import { FIELD, termOf } from '../../text/terms.js';
import { NAME_NORM, normsAt } from '../retrieve/bm25.js';
import type { Matched } from '../retrieve/retrieval.js';
import type { QueryTerm } from '../retrieve/terms.js';

/** One term in one field of one object. */
export interface TermMatch {
  term: QueryTerm;
  field: number;
  /** Coarse. */
  holders: number;
  idf: number;
  frequency: number;
  /** The idf times BM25's saturated frequency, without the term's weight. */
  score: number;
}

/** For each of the objects, its matches, heaviest list first. */
export function matchesOf(
  reach: Objects,
  { terms, searched }: Pick<Matched, 'terms' | 'searched'>,
  collection: Collection,
  ids: number[],
): TermMatch[][] {
  if (ids.length === 0) return [];
  const { lists, objects, averageLength } = searched[collection];
  const norms = normsAt(averageLength);
  const idfs = lists.map((list) => idf(list[2], objects));
  const keys = lists.map((list) => termOf(terms[list[0]]!.hash, list[1], collection));
  return reach.frequencies(ids, keys).map((found, at) => {
    const bodyNorm = norms[fieldnormOf(reach.catalog.words[ids[at]!]!)]!;
    const matches: TermMatch[] = [];
    for (let next = 0; next < found.length; next += 2) {
      const list = lists[found[next]!]!;
      const field = list[1];
      const listIdf = idfs[found[next]!]!;
      const frequency = found[next + 1]!;
      const score = (listIdf * frequency) / (frequency + (field === FIELD.body ? bodyNorm : NAME_NORM));
      matches.push({ term: terms[list[0]]!, field, holders: list[2], idf: listIdf, frequency, score });
    }
    return matches;
  });
}
