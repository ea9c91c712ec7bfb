// The files that change together with one.
import type { Snapshot } from '../../model/snapshot.js';
import { coarse } from '../../text/statistics.js';

/** Only this many of a file's commits count, the newest. */
const MAX_COMMITS = 300;

/** Each with the cosine of its commits and the file's. */
export function companionsOf({ history }: Snapshot, file: number): { id: number; cosine: number }[] {
  const { commits, commitStarts, changed, changeStarts } = history;
  // Two commits are added to each, so that one shared commit does not look like a habit.
  const normOf = (id: number) => Math.sqrt(coarse(commitStarts[id + 1]! - commitStarts[id]!) + 2);
  const shared = new Map<number, number>();
  const end = Math.min(commitStarts[file + 1]!, commitStarts[file]! + MAX_COMMITS);
  for (let at = commitStarts[file]!; at < end; at++) {
    for (let next = changeStarts[commits[at]!]!; next < changeStarts[commits[at]! + 1]!; next++)
      shared.set(changed[next]!, (shared.get(changed[next]!) ?? 0) + 1);
  }
  shared.delete(file);
  return Array.from(shared, ([id, count]) => ({ id, cosine: count / normOf(file) / normOf(id) }));
}
