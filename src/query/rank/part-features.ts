// The features of a part, among the parts of its file. `weights.json` has a weight for each name.
import type { Lines } from '../../model/identifier.js';
import { descending } from '../../model/order.js';
import type { Piece } from '../../model/snapshot.js';
import { FIELD } from '../../text/terms.js';
import type { Mention } from '../intent/locate.js';
import { matching, mentioned, spellingsOf } from './file-features.js';
import { type Feature, relative } from './model.js';
import type { MatchedParts, PartSums } from './part-matches.js';

export interface PartRow {
  piece: Piece;
  position: number;
  lines: Lines;
  sums: PartSums;
  /** Its place by BM25 among the file's parts, from 1. */
  rank: number;
  parts: MatchedParts;
  mention: Mention | undefined;
  /** Whether it defines or lies within a function that a frame of the trace names. */
  isFrame: boolean;
}

export function partRowsOf(pieces: readonly Piece[], parts: MatchedParts, mention: Mention | undefined): PartRow[] {
  const order = [...pieces.keys()].sort((left, right) => descending(parts.sums[left]!.words, parts.sums[right]!.words));
  const ranks: number[] = [];
  for (const [place, position] of order.entries()) {
    const isTied = place > 0 && parts.sums[position]!.words === parts.sums[order[place - 1]!]!.words;
    ranks[position] = isTied ? ranks[order[place - 1]!]! : place + 1;
  }
  const framed = new Set(mention?.frames.flatMap(({ symbol }) => symbol?.split(/\W+/).at(-1)?.toLowerCase() ?? []));
  return pieces.map((piece, position) => {
    const sums = parts.sums[position]!;
    const mayBeFrame = framed.size > 0 && sums.definesCode + sums.withinCode > 0;
    const isFrame =
      mayBeFrame &&
      parts.termsIn(position, [FIELD.defines, FIELD.within]).some(({ spelling }) => framed.has(spelling.toLowerCase()));
    return { piece, position, lines: piece.lines!, sums, rank: ranks[position]!, parts, mention, isFrame };
  });
}

const spelledIn = ({ parts, position }: PartRow, ...fields: number[]) =>
  spellingsOf(parts.termsIn(position, fields).map(({ spelling }) => spelling));

const words = (row: PartRow) => matching({ kind: 'words', terms: spelledIn(row, FIELD.body, FIELD.symbol) });
const defines = (row: PartRow) => matching({ kind: 'defines', terms: spelledIn(row, FIELD.defines) }, 'defines');
const within = (row: PartRow) =>
  matching({ kind: 'within', terms: spelledIn(row, FIELD.within).slice(0, 1) }, 'within');
const literal = (row: PartRow) =>
  matching({ kind: 'literal', terms: spelledIn(row, FIELD.literal).slice(0, 1) }, 'literal');

/** A report's line numbers are those of the reporter's version, so a line nearby counts too. */
const NEARBY_LINES = 40;

function nearness({ lines: [first, last] }: PartRow, line: number): number {
  return NEARBY_LINES / (NEARBY_LINES + Math.max(0, first - line, line - last));
}

const nearest = (row: PartRow) =>
  row.mention?.lines.reduce((best, line) => Math.max(best, nearness(row, line)), 0) ?? 0;

export const PART_FEATURES: Feature<PartRow>[] = [
  relative('distinct_words', ({ sums }) => sums.distinct, words),
  relative('symbol_words', ({ sums }) => sums.symbol, words),
  relative('enclosing_words', ({ sums }) => sums.withinWords),
  { name: 'rank', value: ({ rank }) => Math.log(rank) / 2 },
  relative('neighbours', ({ parts: { sums }, position }) =>
    Math.max(sums[position - 1]?.words ?? 0, sums[position + 1]?.words ?? 0),
  ),
  { name: 'defines_name', value: ({ sums }) => Math.max(sums.definesTitle, sums.definesProse), reason: defines },
  { name: 'within_name', value: ({ sums }) => Math.max(sums.withinTitle, sums.withinProse), reason: within },
  { name: 'literal', value: ({ sums }) => sums.literal / (sums.literal + 2), reason: literal },
  { name: 'holds_line', value: (row) => Number(nearest(row) === 1), reason: mentioned },
  { name: 'near_line', value: (row) => (nearest(row) >= 0.5 ? nearest(row) : 0), reason: mentioned },
  { name: 'frame_function', value: ({ isFrame }) => Number(isFrame), reason: mentioned },
  { name: 'first', value: ({ position }) => Number(position === 0) },
  { name: 'last', value: ({ position, parts }) => Number(position === parts.sums.length - 1) },
  { name: 'lines', value: ({ lines }) => Math.log(1 + lines[1] - lines[0]) / 2 },
];
