// Reads the word index, whose layout is in `postings.ts`.
import type { PostingList } from '../model/snapshot.js';
import { IdSet } from '../model/typed-arrays.js';
import { COUNT_BITS, MAX_COUNT, PLACES } from '../text/terms.js';
import { BUCKETS, bucketOf, positionOf, startOf, termAt } from './postings.js';

const EMPTY_BUCKET = Uint32Array.of(0);
const NO_POSTINGS = new Uint32Array(0);

export class WordIndex {
  private readonly buckets = new Array<Uint32Array | undefined>(BUCKETS).fill(undefined);
  /** Empty between calls. */
  private readonly wanted: IdSet;

  constructor(
    private readonly load: (bucket: number) => Uint32Array | undefined,
    objects: number,
  ) {
    this.wanted = new IdSet(objects);
  }

  postings(term: number): Uint32Array {
    const bucket = this.bucketFor(term);
    const position = exactPosition(bucket, term);
    return position < 0 ? NO_POSTINGS : bucket.subarray(startOf(bucket, position), startOf(bucket, position + 1));
  }

  postingsOf(hash: number): PostingList[] {
    const lists: PostingList[] = [];
    const collect = (data: Uint32Array, first: number) => {
      for (let at = first; at < data[0]! && termAt(data, at) - hash < PLACES; at++)
        lists.push({
          place: (termAt(data, at) - hash) | 0,
          data,
          start: startOf(data, at),
          end: startOf(data, at + 1),
        });
    };
    const bucket = this.bucketFor(hash);
    collect(bucket, positionOf(bucket, hash));
    const last = hash + PLACES - 1;
    if (bucketOf(last) !== bucketOf(hash)) collect(this.bucketFor(last), 0);
    return lists;
  }

  frequencies(ids: readonly number[], terms: readonly number[]): number[][] {
    if (ids.length === 0) return [];
    const buckets = terms.map((term) => this.bucketFor(term));
    const found = new Map(ids.map((id) => [id, [] as number[]]));
    const { wanted } = this;
    for (const id of ids) wanted.add(id);
    for (let asked = 0; asked < terms.length; asked++) {
      const bucket = buckets[asked]!;
      const position = exactPosition(bucket, terms[asked]!);
      if (position < 0) continue;
      for (let at = startOf(bucket, position), end = startOf(bucket, position + 1); at < end; at++) {
        const posting = bucket[at]!;
        if (wanted.has(posting >>> COUNT_BITS)) found.get(posting >>> COUNT_BITS)!.push(asked, posting & MAX_COUNT);
      }
    }
    for (const id of ids) wanted.delete(id);
    return ids.map((id) => found.get(id)!);
  }

  private bucketFor(term: number): Uint32Array {
    const number = bucketOf(term);
    this.buckets[number] ??= this.load(number) ?? EMPTY_BUCKET;
    return this.buckets[number];
  }
}

/** -1 when no object holds the term. */
function exactPosition(bucket: Uint32Array, term: number): number {
  const position = positionOf(bucket, term);
  return position < bucket[0]! && termAt(bucket, position) === term ? position : -1;
}
