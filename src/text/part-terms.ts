// Writes a part index, and finds a query's terms in it. `model/part-index.ts` has the layout.
import { HEADER, PART_COLUMNS, type PartIndex, type PartRecord, partColumnsOf } from '../model/part-index.js';
import { FIELDS_PER_COLLECTION } from './terms.js';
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
  parts: PartRecord[];
  partWords: number[];
}

const checkOf = (term: number) => highOf(term) & ((1 << (32 - END_BITS)) - 1);

export function encodePartIndex({ terms, termNumbers, entries, parts, partWords }: PartEntries): Uint32Array {
  const keysAt = HEADER + PART_COLUMNS * parts.length;
  const entriesAt = keysAt + 2 * terms.length;
  const index = new Uint32Array(entriesAt + Math.ceil(entries.length / 2));
  index[0] = parts.length;
  index[1] = terms.length;
  for (const [at, part] of parts.entries()) index.set(partColumnsOf(part, partWords[at]!), HEADER + PART_COLUMNS * at);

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
function keyOrder(terms: ArrayLike<number>): number[] {
  const sorted = new Float64Array(terms.length);
  for (let at = 0; at < terms.length; at++) sorted[at] = (terms[at]! >>> 0) * (END_MASK + 1) + at;
  sorted.sort();
  const order: number[] = [];
  for (let at = 0; at < sorted.length; at++) order.push(sorted[at]! & END_MASK);
  return order;
}

/** What a text holds of a query: four numbers for each term, which are the `FOUND` ones. */
export interface PartHits {
  found: number[];
  entries: Uint16Array;
}

/** The word's position in the query, the field, and the term's range of `entries`. */
export const FOUND = { word: 0, field: 1, start: 2, end: 3, size: 4 } as const;

/** A query's words, sorted once so that each text is searched in one pass over its keys. */
export class PartQuery {
  /** Three numbers for each word: its key, its check, and its position in the query. */
  private readonly probes: Uint32Array;

  /** `fields` has for each word a bit for each field to look in. */
  constructor(
    hashes: number[],
    private readonly fields: number[],
  ) {
    this.probes = new Uint32Array(3 * hashes.length);
    keyOrder(hashes).forEach((word, at) => {
      this.probes[3 * at] = hashes[word]!;
      this.probes[3 * at + 1] = checkOf(hashes[word]!);
      this.probes[3 * at + 2] = word;
    });
  }

  hitsIn({ numbers, count }: PartIndex): PartHits {
    const { probes, fields } = this;
    const size = numbers[1]!;
    const keysAt = HEADER + PART_COLUMNS * count;
    const tailsAt = keysAt + size;
    const found: number[] = [];
    for (let probe = 0, position = keysAt; probe < probes.length; probe += 3) {
      const key = probes[probe]!;
      while (position < tailsAt && numbers[position]! < key) position++;
      for (let at = position; at < tailsAt && numbers[at]! - key < FIELDS_PER_COLLECTION; at++) {
        const field = (numbers[at]! - key) | 0;
        const tail = numbers[at + size]!;
        const word = probes[probe + 2]!;
        if (tail >>> END_BITS === probes[probe + 1] && fields[word]! & (1 << field))
          found.push(word, field, at === keysAt ? 0 : numbers[at + size - 1]! & END_MASK, tail & END_MASK);
      }
    }
    const entriesAt = tailsAt + size;
    const entries = new Uint16Array(
      numbers.buffer,
      numbers.byteOffset + entriesAt * 4,
      (numbers.length - entriesAt) * 2,
    );
    return { found, entries };
  }
}
