// The parts of one large text and their inverted index, as one array of 32-bit numbers:
//   the number of parts, the number of terms n, six columns for each part,
//   n keys in order (a term's low 32 bits), n tails (12 more bits of the term, then where its entries end),
//   and the entries, two to a number, each `part << 4 | frequency`.
// `text/part-terms.ts` writes it, and searches its terms.
import type { Lines } from './identifier.js';

export interface PartRecord {
  lines: Lines;
  /** Where it ends in the text, in bytes. */
  end: number;
  hash: [high: number, low: number];
  /** As in a `Piece`. */
  symbolBytes: number;
  withinBytes: number;
}

export const HEADER = 2;
export const PART_COLUMNS = 6;

export function partColumnsOf(part: PartRecord, words: number): number[] {
  const sizes = part.symbolBytes | (part.withinBytes << 8);
  return [part.lines[1], part.end, words, sizes, ...part.hash];
}

/** Parts are known by their position, and cover the text in order. */
export class PartIndex {
  readonly count: number;

  constructor(readonly numbers: Uint32Array) {
    this.count = numbers[0]!;
  }

  firstLine(part: number): number {
    return part === 0 ? 1 : this.lastLine(part - 1) + 1;
  }

  lastLine(part: number): number {
    return this.column(part, 0);
  }

  offset(part: number): number {
    return part === 0 ? 0 : this.column(part - 1, 1);
  }

  bytes(part: number): number {
    return this.column(part, 1) - this.offset(part);
  }

  words(part: number): number {
    return this.column(part, 2);
  }

  symbolBytes(part: number): number {
    return this.column(part, 3) & 0xff;
  }

  withinBytes(part: number): number {
    return (this.column(part, 3) >>> 8) & 0xff;
  }

  hashHigh(part: number): number {
    return this.column(part, 4);
  }

  hashLow(part: number): number {
    return this.column(part, 5);
  }

  private column(part: number, column: number): number {
    return this.numbers[HEADER + PART_COLUMNS * part + column]!;
  }
}
