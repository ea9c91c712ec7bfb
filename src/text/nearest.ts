import { distance } from 'fastest-levenshtein';
import { compareText } from '../model/order.js';

/** Edit distance is quadratic, and nobody mistypes anything longer. */
const LONGEST = 200;

/** The choice that `typed` is most likely a typo of, if any is close. */
export function nearest(typed: string, choices: Iterable<string>): string | undefined {
  if (typed.length > LONGEST) return undefined;
  const lowered = typed.toLowerCase();
  let best: string | undefined;
  let least = Math.min(4, Math.max(1, Math.round(typed.length / 3)));
  for (const choice of choices) {
    if (Math.abs(choice.length - typed.length) > least) continue;
    const edits = distance(lowered, choice.toLowerCase());
    if (edits < least || (edits === least && (best === undefined || compareText(choice, best) < 0))) {
      best = choice;
      least = edits;
    }
  }
  return best;
}

/**
 * Stricter than `nearest`, for when a run is stopped on its word. Names that differ in a number (`p0`, `p1`) or by a
 * prefix (`blocked`, `unblocked`) are each meant.
 */
export function isSlip(typed: string, known: string): boolean {
  const [left = '', right = ''] = [typed, known].map((name) => name.replace(/[\s\p{P}]/gu, ''));
  const [shorter = '', longer = ''] = [left, right].sort((one, other) => one.length - other.length);
  if (left.replace(/\D/g, '') !== right.replace(/\D/g, '') || longer.length > LONGEST) return false;
  if (longer.length > shorter.length + 1 && longer.endsWith(shorter)) return false;
  const edits = distance(left, right);
  const isSwap = edits === 2 && [...left].sort().join() === [...right].sort().join();
  return isSwap || edits <= Math.min(2, Math.floor((longer.length + 2) / 5));
}

/** A near miss, or else a choice that `typed` abbreviates. */
export function likelyMeant(typed: string, choices: readonly string[]): string | undefined {
  return nearest(typed, choices) ?? choices.find((choice) => typed.length > 3 && choice.startsWith(typed));
}

/** A sentence to append to an error, or nothing. */
export function suggestion(match: string | undefined): string {
  return match === undefined ? '' : ` Did you mean "${match}"?`;
}

export function didYouMean(typed: string, choices: readonly string[]): string {
  return suggestion(likelyMeant(typed, choices));
}
