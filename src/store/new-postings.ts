import { Tally } from '../text/tally.js';
import { COUNT_BITS } from '../text/terms.js';

/** Terms are inverted one range of values at a time, which keeps the work inside the processor's cache. */
const RANGE_BITS = 8;
export const RANGES = 1 << RANGE_BITS;

export interface Inverted {
  /** In order. */
  terms: Uint32Array;
  /** One more than there are terms. */
  starts: Uint32Array;
  postings: Uint32Array;
}

/** Pairs of a term and a posting, grouped by range. Range `n` is at `starts[n]..starts[n + 1]`. */
interface Run {
  pairs: Uint32Array;
  starts: Uint32Array;
}

/** The postings of new objects, which arrive by object and are wanted by term. */
export class NewPostings {
  private readonly runs: Run[] = [];
  private readonly tally = new Tally();

  /** `terms` and `counts` hold the objects' entries end to end. */
  add(objects: { id: number; termCount: number }[], terms: Uint32Array, counts: Uint8Array): void {
    const starts = new Uint32Array(RANGES + 1);
    for (let at = 0; at < terms.length; at++) starts[(terms[at]! >>> (32 - RANGE_BITS)) + 1]! += 2;
    for (let range = 0; range < RANGES; range++) starts[range + 1]! += starts[range]!;
    const cursors = starts.slice();
    const pairs = new Uint32Array(terms.length * 2);
    let at = 0;
    for (const { id, termCount } of objects) {
      for (const end = at + termCount; at < end; at++) {
        const range = terms[at]! >>> (32 - RANGE_BITS);
        const place = cursors[range]!;
        cursors[range] = place + 2;
        pairs[place] = terms[at]!;
        pairs[place + 1] = (id << COUNT_BITS) | counts[at]!;
      }
    }
    if (pairs.length > 0) this.runs.push({ pairs, starts });
  }

  /** A counting sort, once for each range: it replaces each term by its number, so that it is looked up only once. */
  inverted(range: number): Inverted {
    const { tally } = this;
    tally.clear();
    const slices = this.runs.map(({ pairs, starts }) => pairs.subarray(starts[range], starts[range + 1]));
    for (const pairs of slices) for (let at = 0; at < pairs.length; at += 2) pairs[at] = tally.add(pairs[at]!);
    const terms = tally.keys.slice(0, tally.size).sort();
    const starts = new Uint32Array(terms.length + 1);
    const cursors = new Uint32Array(terms.length);
    for (let position = 0; position < terms.length; position++) {
      const number = tally.numberOf(terms[position]!);
      cursors[number] = starts[position]!;
      starts[position + 1] = starts[position]! + tally.counts[number]!;
    }
    const postings = new Uint32Array(starts[terms.length]!);
    for (const pairs of slices)
      for (let at = 0; at < pairs.length; at += 2) postings[cursors[pairs[at]!]!++] = pairs[at + 1]!;
    return { terms, starts, postings };
  }
}
