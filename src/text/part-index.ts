// The inverted index of one text's parts, as one array of 32-bit numbers:
//   the number of parts, the number of terms n, each part's length in words,
//   n keys in order (a term's low 32 bits), n tails (12 more bits of the term, then where its entries end),
//   and the entries, two to a number, each `part << 4 | frequency`.
import { highOf } from './word-hash.js';

/** An entry has 16 bits, so a text must be cut into no more than 4,096 parts. */
export const PART_COUNT_BITS = 4;
export const MAX_PART_COUNT = (1 << PART_COUNT_BITS) - 1;

const END_BITS = 20;
const END_MASK = (1 << END_BITS) - 1;

/** What a text of several megabytes has beyond this is not told apart by part. */
export const MAX_ENTRIES = END_MASK;

export interface PartEntries {
  /** The distinct terms. */
  terms: Float64Array;
  /** For each entry, in the order of the parts: the position of its term, and `part << 4 | frequency`. */
  termNumbers: Uint32Array;
  entries: Uint32Array;
  partWords: number[];
}

const checkOf = (term: number) => highOf(term) & ((1 << (32 - END_BITS)) - 1);

export function encodePartIndex({ terms, termNumbers, entries, partWords }: PartEntries): Uint32Array {
  const keysAt = 2 + partWords.length;
  const entriesAt = keysAt + 2 * terms.length;
  const index = new Uint32Array(entriesAt + Math.ceil(entries.length / 2));
  index[0] = partWords.length;
  index[1] = terms.length;
  index.set(partWords, 2);

  const cursors = new Uint32Array(terms.length);
  for (let at = 0; at < termNumbers.length; at++) cursors[termNumbers[at]!]!++;
  const order = keyOrder(terms);
  for (let position = 0, end = 0; position < order.length; position++) {
    const number = order[position]!;
    const start = end;
    end += cursors[number]!;
    cursors[number] = start;
    index[keysAt + position] = terms[number]!;
    index[keysAt + terms.length + position] = (checkOf(terms[number]!) << END_BITS) | end;
  }
  const halves = new Uint16Array(index.buffer, entriesAt * 4);
  for (let at = 0; at < entries.length; at++) halves[cursors[termNumbers[at]!]!++] = entries[at]!;
  return index;
}

/** The positions of some terms, in the order in which a part index has them. A key and a position sort as one number. */
export function keyOrder(terms: ArrayLike<number>): number[] {
  const sorted = new Float64Array(terms.length);
  for (let at = 0; at < terms.length; at++) sorted[at] = (terms[at]! >>> 0) * (END_MASK + 1) + at;
  sorted.sort();
  const order: number[] = [];
  for (let at = 0; at < sorted.length; at++) order.push(sorted[at]! & END_MASK);
  return order;
}

export interface PartMatches {
  partWords: ArrayLike<number>;
  /** For each term that was found, its position in the query and then its range of `entries`. */
  found: number[];
  entries: ArrayLike<number>;
}

/** `terms` must be in their `keyOrder`. */
export function matchParts(index: Uint32Array, terms: readonly number[]): PartMatches {
  const size = index[1]!;
  const keysAt = 2 + index[0]!;
  const tailsAt = keysAt + size;
  const found: number[] = [];
  for (let asked = 0, position = 0; asked < terms.length; asked++) {
    const key = terms[asked]! >>> 0;
    while (position < size && index[keysAt + position]! < key) position++;
    for (let at = position; at < size && index[keysAt + at] === key; at++) {
      const tail = index[tailsAt + at]!;
      if (tail >>> END_BITS === checkOf(terms[asked]!))
        found.push(asked, at === 0 ? 0 : index[tailsAt + at - 1]! & END_MASK, tail & END_MASK);
    }
  }
  const entriesAt = tailsAt + size;
  const entries = new Uint16Array(index.buffer, index.byteOffset + entriesAt * 4, (index.length - entriesAt) * 2);
  return { partWords: index.subarray(2, keysAt), found, entries };
}
