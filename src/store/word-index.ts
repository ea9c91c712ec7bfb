// Reads the word index, whose layout is in `postings.ts`.
import type { WordPostings } from '../model/snapshot.js';
import { PLACES } from '../text/terms.js';
import { BUCKETS, bucketOf, positionOf, startOf, termAt } from './postings.js';

const NO_POSTINGS = new Uint32Array(0);

export class WordIndex {
  private readonly buckets = new Array<Uint32Array | undefined>(BUCKETS).fill(undefined);
  /** Each bucket starts with its size too, but reading it there would be one more wait for memory in every look-up. */
  private readonly sizes = new Int32Array(BUCKETS);

  constructor(private readonly load: (bucket: number) => Uint32Array | undefined) {}

  postings(term: number): Uint32Array {
    const data = this.bucket(bucketOf(term));
    const size = this.sizes[bucketOf(term)]!;
    const at = positionOf(data, size, term);
    if (at === size || termAt(data, at) !== term) return NO_POSTINGS;
    return data.subarray(startOf(data, size, at), startOf(data, size, at + 1));
  }

  postingsOf(hash: number): WordPostings | undefined {
    const data = this.bucket(bucketOf(hash));
    const size = this.sizes[bucketOf(hash)]!;
    const first = positionOf(data, size, hash);
    let places = 0;
    for (let at = first; at < size; at++) {
      const place = termAt(data, at) - hash;
      // The word index has no field from 8 up, so such a place shows that another word's terms begin.
      if (place >= PLACES || place & 8) break;
      places |= bitOf(place);
    }
    return places === 0 ? undefined : new Postings(data, size, first, places);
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

/** Four collections of eight fields fit in 32 bits. */
const bitOf = (place: number) => 1 << (((place >> 4) << 3) | (place & 7));

/** A word's terms lie side by side, so a place's position is the first one's plus the number of places before it. */
class Postings implements WordPostings {
  constructor(
    readonly data: Uint32Array,
    private readonly size: number,
    private readonly first: number,
    private readonly places: number,
  ) {}

  count(place: number): number {
    if ((this.places & bitOf(place)) === 0) return 0;
    const at = this.positionOf(place);
    return startOf(this.data, this.size, at + 1) - startOf(this.data, this.size, at);
  }

  start(place: number): number {
    return startOf(this.data, this.size, this.positionOf(place));
  }

  private positionOf(place: number): number {
    let at = this.first;
    for (let before = this.places & (bitOf(place) - 1); before !== 0; before &= before - 1) at++;
    return at;
  }
}
