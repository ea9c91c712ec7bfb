// BM25 over the word index: a coarse score for every object that holds a term. `rank/matches.ts` has the second pass.
import { descending } from '../../model/order.js';
import { COLLECTIONS, type Collection, type PostingList, type Snapshot } from '../../model/snapshot.js';
import { lengthOf } from '../../text/fieldnorm.js';
import { coarse, idf } from '../../text/statistics.js';
import { COUNT_BITS, FIELD, MAX_COUNT, placeOf } from '../../text/terms.js';
import { listAt, type QueryTerm, type Sought } from './terms.js';

export const K1 = 2;
export const B = 0.65;

/** The most postings that one request visits. What a large repository skips is the common words, which decide little. */
const MAX_POSTINGS: Record<Collection, number> = { code: 16_000, test: 5000, data: 1500, prose: 3000 };

/** Where each kind of term is looked for, and what a match there adds to the coarse score. */
const BOOSTS: Record<QueryTerm['kind'], { field: number; boost: number }[]> = {
  word: [
    { field: FIELD.body, boost: 1 },
    { field: FIELD.directory, boost: 1 },
    { field: FIELD.name, boost: 3 },
    { field: FIELD.symbol, boost: 0.5 },
  ],
  compound: [
    { field: FIELD.body, boost: 1 },
    { field: FIELD.name, boost: 3 },
    { field: FIELD.symbol, boost: 0.5 },
  ],
  phrase: [{ field: FIELD.literal, boost: 0.7 }],
  name: [{ field: FIELD.defines, boost: 1.5 }],
  plain_name: [{ field: FIELD.defines, boost: 0.3 }],
};

/** Its counts are coarse. */
export interface Searched {
  objects: number;
  averageLength: number;
  /** The lists that were visited, heaviest first. `term` is a position among the query's terms. */
  lists: [term: number, field: number, holders: number][];
}

/** `ids` and `byId` are valid until the next search. */
export interface Scores {
  searched: Record<Collection, Searched>;
  /** The objects that hold a term, in no order. */
  ids: Record<Collection, Uint32Array>;
  byId: Float32Array;
}

interface WeightedList {
  term: number;
  field: number;
  postings: PostingList;
  holders: number;
  /** The most that it adds to a score, and that for each posting. */
  weight: number;
  density: number;
}

// Kept from search to search, so that each clears only the scores that the last one set.
let byId = new Float32Array(0);
let touched = new Uint32Array(0);
let touchedCount = 0;

export function search(snapshot: Snapshot, sought: Sought[]): Scores {
  const fieldnorms = snapshot.fieldnorms();
  clearScores(fieldnorms.length);
  const scores = { searched: {}, ids: {}, byId } as Scores;
  for (const collection of COLLECTIONS) {
    const { objects, words } = snapshot.collections[collection];
    const lists = objects > 0 ? withinLimit(listsOf(sought, collection, objects), MAX_POSTINGS[collection]) : [];
    const averageLength = coarse(words / objects || 1);
    const bodyNorms = normsAt(averageLength);
    const first = touchedCount;
    for (const list of lists) accumulate(list, list.field === FIELD.body ? bodyNorms : FLAT_NORMS, fieldnorms);
    scores.ids[collection] = touched.subarray(first, touchedCount);
    scores.searched[collection] = {
      objects: coarse(objects),
      averageLength,
      lists: lists.map(({ term, field, holders }) => [term, field, holders]),
    };
  }
  return scores;
}

/** Clearing a score here and there costs about as much as clearing this many in a row. */
const SCATTERED_COST = 32;

function clearScores(size: number): void {
  if (byId.length < size) [byId, touched] = [new Float32Array(size), new Uint32Array(size + 1)];
  else if (touchedCount * SCATTERED_COST > size) byId.fill(0);
  else for (let at = 0; at < touchedCount; at++) byId[touched[at]!] = 0;
  touchedCount = 0;
}

function accumulate({ postings, weight }: WeightedList, norms: Float32Array, fieldnorms: Uint8Array): void {
  const { data, start, end } = postings;
  const sums = byId;
  const ids = touched;
  let count = touchedCount;
  // This loop has no branch, since each would wait on a read from memory.
  for (let at = start; at < end; at++) {
    const id = data[at]! >>> COUNT_BITS;
    const frequency = data[at]! & MAX_COUNT;
    const before = sums[id]!;
    ids[count] = id;
    count += +(before === 0);
    sums[id] = before + (weight * frequency) / (frequency + norms[fieldnorms[id]!]!);
  }
  touchedCount = count;
}

function listsOf(sought: Sought[], collection: Collection, objects: number): WeightedList[] {
  const lists: WeightedList[] = [];
  const hasSymbols = collection === 'code' || collection === 'test';
  const base = placeOf(0, collection);
  for (let term = 0; term < sought.length; term++) {
    const { kind, weight: termWeight } = sought[term]!.term;
    for (const { field, boost } of BOOSTS[kind]) {
      const postings = field < FIELD.symbol || hasSymbols ? listAt(sought[term]!.lists, base + field) : undefined;
      if (!postings) continue;
      const holders = coarse(postings.end - postings.start);
      const weight = termWeight * boost * idf(holders, objects);
      lists.push({ term, field, postings, holders, weight, density: weight / holders });
    }
  }
  return lists;
}

/** Takes lists by weight ÷ length until the limit, and always the first. */
function withinLimit(lists: WeightedList[], limit: number): WeightedList[] {
  let visited = 0;
  return lists
    .sort((left, right) => descending(left.density, right.density))
    .filter(({ holders }, at) => {
      visited += holders;
      return at === 0 || visited <= limit;
    })
    .sort((left, right) => descending(left.weight, right.weight));
}

/** Outside the body, length counts for nothing and one match is half of all. */
export const NAME_NORM = 1;
const FLAT_NORMS = new Float32Array(256).fill(NAME_NORM);
const normsByAverage = new Map<number, Float32Array>();

/** For each fieldnorm, what BM25 adds to a frequency of the body in its denominator. */
export function normsAt(averageLength: number): Float32Array {
  let norms = normsByAverage.get(averageLength);
  if (!norms) {
    norms = FLAT_NORMS.map((_, fieldnorm) => K1 * (1 - B + (B * lengthOf(fieldnorm)) / averageLength));
    normsByAverage.set(averageLength, norms);
  }
  return norms;
}
