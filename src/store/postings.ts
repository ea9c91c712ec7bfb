// The word index. A term's top bits choose its bucket, and a bucket is one array of 32-bit numbers:
//   n, then n terms in order (two numbers each), then the end of each term's postings, then the postings.
import { COUNT_BITS } from '../text/terms.js';
import { HASH_VALUES, hashFrom, highOf } from '../text/word-hash.js';
import { type Inverted, type NewPostings, RANGES } from './new-postings.js';
import { type Connection, checked, numbersOf } from './sqlite.js';

/** At 100,000 files a bucket is about 15 KB, so that one request or one edit touches a few megabytes. */
export const BUCKETS = 4096;

export function bucketOf(term: number): number {
  return (term * (BUCKETS / HASH_VALUES)) | 0;
}

/** The position of the first term that is not below this one. */
export function positionOf(bucket: Uint32Array, size: number, term: number): number {
  // Terms are hashes, so their place in the bucket can be guessed from their value.
  let position = Math.floor((term * (BUCKETS / HASH_VALUES) - bucketOf(term)) * size);
  while (position > 0 && termAt(bucket, position - 1) >= term) position--;
  while (position < size && termAt(bucket, position) < term) position++;
  return position;
}

/** Where in the bucket the postings of a position start, which is where those of the one before end. */
export function startOf(bucket: Uint32Array, size: number, position: number): number {
  return 1 + 3 * size + (position === 0 ? 0 : bucket[2 * size + position]!);
}

/** Drops the postings of the objects marked in `removed` and adds the new ones, rewriting only the buckets that change. */
export function updatePostings(connection: Connection, removed: Uint8Array | null, added: NewPostings): void {
  const read = connection.prepare('SELECT data FROM postings WHERE bucket = ?').pluck();
  const write = connection.prepare('INSERT OR REPLACE INTO postings VALUES (?, ?, ?)');
  const drop = connection.prepare('DELETE FROM postings WHERE bucket = ?');
  for (let range = 0; range < RANGES; range++) {
    const fresh = added.inverted(range);
    let next = 0;
    for (let number = (range * BUCKETS) / RANGES; number < ((range + 1) * BUCKETS) / RANGES; number++) {
      const first = next;
      while (next < fresh.terms.length && bucketOf(fresh.terms[next]!) === number) next++;
      if (first === next && !removed) continue;
      const blob = read.get(number) as Buffer | undefined;
      const stored = blob ? numbersOf(blob) : Uint32Array.of(0);
      if (first === next && !holdsAny(stored, removed!)) continue;
      const bucket = merged(stored, removed, fresh, first, next);
      if (bucket[0] === 0) drop.run(number);
      else write.run(number, ...checked(bucket));
    }
  }
}

export function termAt(bucket: Uint32Array, position: number): number {
  return hashFrom(bucket[1 + 2 * position]!, bucket[2 + 2 * position]!);
}

function holdsAny(bucket: Uint32Array, removed: Uint8Array): boolean {
  for (let at = 1 + 3 * bucket[0]!; at < bucket.length; at++) if (removed[bucket[at]! >>> COUNT_BITS]) return true;
  return false;
}

/** A stored bucket without the removed objects, and with the fresh terms at `first..end`. */
function merged(stored: Uint32Array, removed: Uint8Array | null, fresh: Inverted, first: number, end: number) {
  const storedSize = stored[0]!;
  const postings = new Uint32Array(stored.length + fresh.starts[end]! - fresh.starts[first]!);
  const terms: number[] = [];
  const ends: number[] = [];
  let length = 0;
  for (let old = 0, next = first; old < storedSize || next < end; ) {
    const oldTerm = old < storedSize ? termAt(stored, old) : Infinity;
    const newTerm = next < end ? fresh.terms[next]! : Infinity;
    if (oldTerm <= newTerm) {
      for (let at = startOf(stored, storedSize, old), stop = startOf(stored, storedSize, ++old); at < stop; at++)
        if (!removed?.[stored[at]! >>> COUNT_BITS]) postings[length++] = stored[at]!;
    }
    if (newTerm <= oldTerm) {
      for (let at = fresh.starts[next]!, stop = fresh.starts[++next]!; at < stop; at++)
        postings[length++] = fresh.postings[at]!;
    }
    if (length > (ends.at(-1) ?? 0)) {
      terms.push(Math.min(oldTerm, newTerm));
      ends.push(length);
    }
  }
  const bucket = new Uint32Array(1 + 3 * terms.length + length);
  bucket[0] = terms.length;
  for (let position = 0; position < terms.length; position++) {
    bucket[1 + 2 * position] = highOf(terms[position]!);
    bucket[2 + 2 * position] = terms[position]!;
  }
  bucket.set(ends, 1 + 2 * terms.length);
  bucket.set(postings.subarray(0, length), 1 + 3 * terms.length);
  return bucket;
}
