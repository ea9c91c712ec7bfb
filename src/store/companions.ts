// The files that change together.
import { remembered } from '../model/remembered.js';
import type { Companions, WholeIndex } from '../model/snapshot.js';
import { TIER_RANK } from '../model/vocabulary.js';
import { coarse } from '../text/statistics.js';

/** Only a file's newest commits say what it changes with. */
const MOST_COMMITS = 300;

export const companionsOf = remembered(({ history, catalog }: WholeIndex, file: number): Companions => {
  const { commits, commitStarts, changed, changeStarts } = history;
  // Two commits are added to each, so that one shared commit does not look like a habit.
  const normOf = (id: number) => Math.sqrt(coarse(commitStarts[id + 1]! - commitStarts[id]!) + 2);
  const shared = new Map<number, number>();
  const end = Math.min(commitStarts[file + 1]!, commitStarts[file]! + MOST_COMMITS);
  for (let at = commitStarts[file]!; at < end; at++) {
    for (let next = changeStarts[commits[at]!]!; next < changeStarts[commits[at]! + 1]!; next++)
      shared.set(changed[next]!, (shared.get(changed[next]!) ?? 0) + 1);
  }
  const ids = [...shared.keys()]
    .filter((id) => id !== file && catalog.tier[id] === TIER_RANK.source)
    .sort((left, right) => left - right);
  return { ids, cosines: ids.map((id) => shared.get(id)! / normOf(file) / normOf(id)) };
});
