import { NO_RANK, type Vocabulary } from './vocabulary.js';

/** Merging takes time in the square of the length, so a piece may have no more bytes than this. */
export const LONGEST_PIECE = 2048;

/** Part `n` is at `bounds[n]..bounds[n + 1]`, and `ranks[n]` is the rank of it and the next together. */
const bounds = new Int32Array(LONGEST_PIECE + 1);
const ranks = new Int32Array(LONGEST_PIECE + 1);

/** How many tokens are left of a piece, once the first pair of the lowest rank has been merged again and again. */
export function tokensIn(vocabulary: Vocabulary, text: Uint8Array, start: number, end: number): number {
  if (end - start === 1 || vocabulary.rankOf(text, start, end) !== NO_RANK) return 1;
  let parts = end - start;
  for (let at = 0; at <= parts; at++) bounds[at] = start + at;
  for (let at = 0; at < parts - 1; at++) ranks[at] = vocabulary.rankOf(text, start + at, start + at + 2);
  for (;;) {
    let best = 0;
    for (let at = 1; at < parts - 1; at++) if (ranks[at]! < ranks[best]!) best = at;
    if (parts === 1 || ranks[best] === NO_RANK) return parts;
    for (let at = best + 1; at < parts; at++) {
      bounds[at] = bounds[at + 1]!;
      ranks[at] = ranks[at + 1]!;
    }
    parts--;
    if (best < parts - 1) ranks[best] = vocabulary.rankOf(text, bounds[best]!, bounds[best + 2]!);
    if (best > 0) ranks[best - 1] = vocabulary.rankOf(text, bounds[best - 1]!, bounds[best + 1]!);
  }
}
