// The files that change together with others.
import type { Collection, History } from '../../model/snapshot.js';
import { coarse } from '../../text/statistics.js';
import { bestOf, type Contest, type Lent, lend } from '../rank/best.js';
import type { Weighted } from './retrieval.js';

/** Only this many of a file's commits count, the newest. */
const MAX_COMMITS = 300;

export class Companions {
  private readonly byFile = new Map<number, Map<number, number>>();

  constructor(
    private readonly history: History,
    private readonly contest: Contest,
  ) {}

  /** Of the two files' commits. */
  cosine(file: number, other: number): number {
    return this.of(file).get(other) ?? 0;
  }

  closest(files: Weighted[], collection: Collection): Weighted[] {
    const lent = new Map<number, Lent>();
    for (const { id: file, weight } of files)
      for (const [id, cosine] of this.of(file)) lend(lent, id, weight * cosine, file);
    return bestOf(this.contest, lent, collection);
  }

  private of(file: number): Map<number, number> {
    return this.byFile.get(file) ?? this.byFile.set(file, cosinesOf(this.history, file)).get(file)!;
  }
}

function cosinesOf(history: History, file: number): Map<number, number> {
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
  for (const [id, count] of shared) shared.set(id, count / normOf(file) / normOf(id));
  return shared;
}
