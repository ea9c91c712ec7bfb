// BM25 over the word index, in two passes: a coarse score for every object that holds a term, and then each match of
// the few that go on.
import { descendingOrder } from '../../model/order.js';
import { COLLECTIONS, type Collection, type Snapshot } from '../../model/snapshot.js';
import { lengthOf } from '../../text/fieldnorm.js';
import { coarse, idf } from '../../text/statistics.js';
import { COUNT_BITS, FIELD, MAX_COUNT, placeOf } from '../../text/terms.js';
import { BM25, SEARCH } from '../tuning.js';
import type { Term } from './terms.js';

const { boosts } = SEARCH;

/** Where each kind of term is looked for. */
const FIELDS: Record<Term['kind'], { field: number; boost: number }[]> = {
  word: [
    { field: FIELD.body, boost: boosts.body },
    { field: FIELD.directory, boost: boosts.directory },
    { field: FIELD.name, boost: boosts.name },
    { field: FIELD.symbol, boost: boosts.symbol },
  ],
  compound: [
    { field: FIELD.body, boost: boosts.body },
    { field: FIELD.name, boost: boosts.name },
    { field: FIELD.symbol, boost: boosts.symbol },
  ],
  phrase: [{ field: FIELD.literal, boost: boosts.literal }],
  name: [{ field: FIELD.defines, boost: boosts.defines }],
  plain_name: [{ field: FIELD.defines, boost: boosts.definesWord }],
};

/** The postings of one term in one field of one collection, at `data[start..end]`. */
export interface PostingList {
  term: Term;
  field: number;
  data: Uint32Array;
  start: number;
  end: number;
  /** Its length, coarsely. */
  documents: number;
  idf: number;
  /** The most that it adds to a score. */
  weight: number;
  /** For each fieldnorm, what BM25 adds to a frequency in its denominator. */
  norms: Float32Array;
}

/** `byId` is valid until the next search. */
export interface Scores {
  /** Those that were visited, heaviest first. */
  lists: Record<Collection, PostingList[]>;
  byId: Float32Array;
}

// Kept from search to search.
let byId = new Float32Array(0);
let lastLists: PostingList[] = [];
/** By id, the position of each object that the second pass looks for. */
let positions = new Uint32Array(0);
/** The same objects, a bit each, which stays in the processor's cache while a long list is checked against it. */
let wanted = new Int32Array(0);

export function score(snapshot: Snapshot, terms: Term[]): Scores {
  const fieldnorms = snapshot.catalog.fieldnorm;
  clearScores(fieldnorms.length);
  const scores = { lists: {}, byId } as Scores;
  for (const collection of COLLECTIONS) {
    const lists = withinLimit(listsOf(snapshot, terms, collection), SEARCH.mostPostings[collection]);
    for (const list of lists) {
      lastLists.push(list);
      accumulate(list, fieldnorms);
      snapshot.work.postingsVisited += list.end - list.start;
    }
    scores.lists[collection] = lists;
  }
  return scores;
}

/** Calls `visit` once for each object of a collection that reaches a score. What `visit` returns is the score to reach from then on. */
export function eachReaching(
  scores: Scores,
  collection: Collection,
  leastAtFirst: number,
  visit: (id: number) => number,
): void {
  const seen = new Set<number>();
  let least = leastAtFirst;
  for (const { data, start, end } of scores.lists[collection]) {
    for (let at = nextReaching(least, data, start, end); at < end; at = nextReaching(least, data, at + 1, end)) {
      const id = data[at]! >>> COUNT_BITS;
      if (seen.size < seen.add(id).size) least = visit(id);
    }
  }
}

function nextReaching(least: number, data: Uint32Array, start: number, end: number): number {
  const sums = byId;
  let at = start;
  while (at < end && sums[data[at]! >>> COUNT_BITS]! < least) at++;
  return at;
}

/** Calls `visit` for each match of one of `ids`, heaviest list first. Its `score` is without the term's weight. */
export function eachMatch(
  snapshot: Snapshot,
  lists: PostingList[],
  ids: readonly number[],
  visit: (position: number, list: PostingList, frequency: number, score: number) => void,
): void {
  if (ids.length === 0) return;
  const fieldnorms = snapshot.catalog.fieldnorm;
  if (positions.length < fieldnorms.length) {
    positions = new Uint32Array(fieldnorms.length);
    wanted = new Int32Array((fieldnorms.length >>> 5) + 1);
  }
  for (let at = 0; at < ids.length; at++) {
    positions[ids[at]!] = at;
    wanted[ids[at]! >>> 5]! |= 1 << ids[at]!;
  }
  for (const list of lists) {
    const { data, start, end } = list;
    snapshot.work.postingsVisited += end - start;
    for (let at = nextWanted(data, start, end); at < end; at = nextWanted(data, at + 1, end)) {
      const id = data[at]! >>> COUNT_BITS;
      const frequency = data[at]! & MAX_COUNT;
      visit(positions[id]!, list, frequency, (list.idf * frequency) / (frequency + list.norms[fieldnorms[id]!]!));
    }
  }
  wanted.fill(0);
}

function nextWanted(data: Uint32Array, start: number, end: number): number {
  const bits = wanted;
  let at = start;
  for (; at < end; at++) {
    const id = data[at]! >>> COUNT_BITS;
    if ((bits[id >>> 5]! & (1 << id)) !== 0) break;
  }
  return at;
}

/** Clearing a score here and there costs about as much as clearing this many in a row. */
const SCATTERED_COST = 32;

function clearScores(size: number): void {
  if (byId.length < size) byId = new Float32Array(size);
  else if (lastLists.reduce((sum, { documents }) => sum + documents, 0) * SCATTERED_COST > size) byId.fill(0);
  else
    for (const { data, start, end } of lastLists)
      for (let at = start; at < end; at++) byId[data[at]! >>> COUNT_BITS] = 0;
  lastLists = [];
}

function accumulate({ data, start, end, weight, norms }: PostingList, fieldnorms: ArrayLike<number>): void {
  const sums = byId;
  for (let at = start; at < end; at++) {
    const id = data[at]! >>> COUNT_BITS;
    const frequency = data[at]! & MAX_COUNT;
    sums[id]! += (weight * frequency) / (frequency + norms[fieldnorms[id]!]!);
  }
}

function listsOf(snapshot: Snapshot, terms: Term[], collection: Collection): PostingList[] {
  const { objects, words } = snapshot.collections[collection];
  if (objects === 0) return [];
  const bodyNorms = normsAt(coarse(words / objects));
  const base = placeOf(0, collection);
  const hasSymbols = collection === 'code' || collection === 'test';
  const lists: PostingList[] = [];
  for (const term of terms) {
    const { postings } = term;
    if (!postings) continue;
    for (const { field, boost } of FIELDS[term.kind]) {
      const count = field < FIELD.symbol || hasSymbols ? postings.count(base + field) : 0;
      if (count === 0) continue;
      const start = postings.start(base + field);
      const rarity = idf(count, objects);
      lists.push({
        term,
        field,
        data: postings.data,
        start,
        end: start + count,
        documents: coarse(count),
        idf: rarity,
        weight: term.weight * boost * rarity,
        norms: field === FIELD.body ? bodyNorms : FLAT_NORMS,
      });
    }
  }
  return lists;
}

/** Takes lists by weight ÷ length until the limit, and always the first. */
function withinLimit(lists: PostingList[], limit: number): PostingList[] {
  const taken: PostingList[] = [];
  let visited = 0;
  for (const at of descendingOrder(lists.map(({ weight, documents }) => weight / documents))) {
    visited += lists[at]!.documents;
    if (taken.length > 0 && visited > limit) break;
    taken.push(lists[at]!);
  }
  return descendingOrder(taken.map(({ weight }) => weight)).map((at) => taken[at]!);
}

/** Outside the body, length counts for nothing and one match is half of all. */
const FLAT_NORMS = new Float32Array(256).fill(1);
const normsByAverage = new Map<number, Float32Array>();

function normsAt(averageLength: number): Float32Array {
  const { k1, b } = BM25.files;
  let norms = normsByAverage.get(averageLength);
  if (!norms) {
    norms = FLAT_NORMS.map((_, fieldnorm) => k1 * (1 - b + (b * lengthOf(fieldnorm)) / averageLength));
    normsByAverage.set(averageLength, norms);
  }
  return norms;
}
