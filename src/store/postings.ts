// The word index. A term's top bits choose its bucket, and a bucket is one array of 32-bit numbers:
//   n, then n terms in order, then the end of each term's postings, then the postings.
import { lowerBound } from '../model/order.js';
import { Tally } from '../text/tally.js';
import { COUNT_BITS } from '../text/terms.js';
import { type Connection, checked, numbersOf } from './sqlite.js';

/** At 100,000 files a bucket is about 15 KB, so that one request or one edit touches a few megabytes. */
const BUCKET_BITS = 12;
export const BUCKETS = 1 << BUCKET_BITS;

export const NO_POSTINGS = new Uint32Array(0);

/** The terms of some new objects, end to end. */
export interface NewPostings {
  ids: number[];
  termCounts: number[];
  terms: Uint32Array;
  counts: Uint8Array;
}

export function bucketOf(term: number): number {
  return term >>> (32 - BUCKET_BITS);
}

export function postingsIn(bucket: Uint32Array, term: number): Uint32Array {
  const size = bucket[0] ?? 0;
  const position = lowerBound(size, (at) => bucket[1 + at]! < term);
  return position < size && bucket[1 + position] === term ? postingsAt(bucket, position) : NO_POSTINGS;
}

/** Drops the postings of the objects marked in `removed` and adds the new ones, rewriting only the buckets that change. */
export function updatePostings(connection: Connection, removed: Uint8Array | null, added: NewPostings[]): void {
  const read = connection.prepare('SELECT data FROM postings WHERE bucket = ?').pluck();
  const write = connection.prepare('INSERT OR REPLACE INTO postings VALUES (?, ?, ?)');
  const drop = connection.prepare('DELETE FROM postings WHERE bucket = ?');
  const fresh = invert(added);
  let next = 0;
  for (let number = 0; number < BUCKETS; number++) {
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

interface Inverted {
  /** In order. */
  terms: Uint32Array;
  /** One more than there are terms. */
  starts: Uint32Array;
  postings: Uint32Array;
}

/** A counting sort by term. Each entry's term is replaced by its number in a table, so that it is looked up only once. */
function invert(added: NewPostings[]): Inverted {
  const table = new Tally();
  for (const { terms } of added) {
    for (let at = 0; at < terms.length; at++) terms[at] = table.add(terms[at]!);
  }
  const terms = table.keys.slice(0, table.size).sort();
  const starts = new Uint32Array(terms.length + 1);
  const cursors = new Uint32Array(terms.length);
  terms.forEach((term, position) => {
    const number = table.numberOf(term);
    cursors[number] = starts[position]!;
    starts[position + 1] = starts[position]! + table.counts[number]!;
  });
  const postings = new Uint32Array(starts[terms.length]!);
  for (const { ids, termCounts, terms: numbers, counts } of added) {
    let at = 0;
    for (let object = 0; object < ids.length; object++) {
      const shifted = ids[object]! << COUNT_BITS;
      for (const end = at + termCounts[object]!; at < end; at++)
        postings[cursors[numbers[at]!]!++] = shifted | counts[at]!;
    }
  }
  return { terms, starts, postings };
}

function postingsAt(bucket: Uint32Array, position: number): Uint32Array {
  const size = bucket[0]!;
  const base = 1 + 2 * size;
  return bucket.subarray(base + (position === 0 ? 0 : bucket[size + position]!), base + bucket[1 + size + position]!);
}

function holdsAny(bucket: Uint32Array, removed: Uint8Array): boolean {
  for (let at = 1 + 2 * bucket[0]!; at < bucket.length; at++) if (removed[bucket[at]! >>> COUNT_BITS]) return true;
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
    const oldTerm = old < storedSize ? stored[1 + old]! : Infinity;
    const newTerm = next < end ? fresh.terms[next]! : Infinity;
    if (oldTerm <= newTerm) {
      const kept = postingsAt(stored, old++);
      for (let at = 0; at < kept.length; at++) if (!removed?.[kept[at]! >>> COUNT_BITS]) postings[length++] = kept[at]!;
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
  const bucket = new Uint32Array(1 + 2 * terms.length + length);
  bucket[0] = terms.length;
  bucket.set(terms, 1);
  bucket.set(ends, 1 + terms.length);
  bucket.set(postings.subarray(0, length), 1 + 2 * terms.length);
  return bucket;
}
