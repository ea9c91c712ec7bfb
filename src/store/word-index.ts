// Reads the word index, whose layout is in `postings.ts`.
import type { PostingList } from '../model/snapshot.js';
import { IdSet } from '../model/typed-arrays.js';
import { COUNT_BITS, MAX_COUNT, PLACES } from '../text/terms.js';
import { BUCKETS, bucketOf, positionOf, startOf, termAt } from './postings.js';

const NO_POSTINGS = new Uint32Array(0);

export class WordIndex {
  private readonly buckets = new Array<Uint32Array | undefined>(BUCKETS).fill(undefined);
  /** Each bucket starts with its size too, but reading it there would be one more wait for memory in every look-up. */
  private readonly sizes = new Int32Array(BUCKETS);
  /** Empty between calls. */
  private readonly wanted: IdSet;

  constructor(
    private readonly load: (bucket: number) => Uint32Array | undefined,
    objects: number,
  ) {
    this.wanted = new IdSet(objects);
  }

  postings(term: number): Uint32Array {
    const list = this.listOf(term);
    return list ? list.data.subarray(list.start, list.end) : NO_POSTINGS;
  }

  postingsOf(hash: number): PostingList[] {
    const lists: PostingList[] = [];
    for (let number = bucketOf(hash), last = bucketOf(hash + PLACES - 1); number <= last; number++) {
      const data = this.bucket(number);
      const size = this.sizes[number]!;
      for (let at = number === bucketOf(hash) ? positionOf(data, size, hash) : 0; at < size; at++) {
        const place = termAt(data, at) - hash;
        if (place >= PLACES) break;
        lists.push({ place: place | 0, data, start: startOf(data, size, at), end: startOf(data, size, at + 1) });
      }
    }
    return lists;
  }

  frequencies(ids: readonly number[], terms: readonly number[]): number[][] {
    const lists = terms.map((term) => this.listOf(term));
    const found = new Map(ids.map((id) => [id, [] as number[]]));
    const { wanted } = this;
    for (const id of ids) wanted.add(id);
    for (let asked = 0; asked < lists.length; asked++) {
      if (!lists[asked]) continue;
      const { data, start, end } = lists[asked]!;
      for (let at = start; at < end; at++) {
        const posting = data[at]!;
        if (wanted.has(posting >>> COUNT_BITS)) found.get(posting >>> COUNT_BITS)!.push(asked, posting & MAX_COUNT);
      }
    }
    for (const id of ids) wanted.delete(id);
    return ids.map((id) => found.get(id)!);
  }

  private listOf(term: number): Omit<PostingList, 'place'> | undefined {
    const data = this.bucket(bucketOf(term));
    const size = this.sizes[bucketOf(term)]!;
    const at = positionOf(data, size, term);
    if (at === size || termAt(data, at) !== term) return undefined;
    return { data, start: startOf(data, size, at), end: startOf(data, size, at + 1) };
  }

  private bucket(number: number): Uint32Array {
    let bucket = this.buckets[number];
    if (!bucket) {
      bucket = this.buckets[number] = this.load(number) ?? NO_POSTINGS;
      this.sizes[number] = bucket[0] ?? 0;
    }
    return bucket;
  }
}
