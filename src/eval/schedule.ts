import { groupBy } from '../model/collections.js';

/** Splitting a run costs a cold index, which fewer cases than this do not earn back. */
const SHORTEST_SPLIT = 4;

/** Deals cases to lanes in runs: stretches of one repository's cases, oldest first. */
export class Schedule<Item extends { repo: string; time: number }> {
  private readonly waiting: Item[][];
  private readonly running = new Map<number, Item[]>();

  constructor(items: Item[]) {
    const oldestFirst = items.toSorted((left, right) => left.time - right.time);
    this.waiting = [...groupBy(oldestFirst, ({ repo }) => repo).values()].sort(longestFirst);
  }

  next(lane: number): Item | undefined {
    if (!this.running.get(lane)?.length) this.running.set(lane, this.waiting.shift() ?? this.laterHalfOfLongest());
    return this.running.get(lane)!.shift();
  }

  private laterHalfOfLongest(): Item[] {
    const [longest = []] = [...this.running.values()].sort(longestFirst);
    const half = Math.floor(longest.length / 2);
    return half < SHORTEST_SPLIT ? [] : longest.splice(-half);
  }
}

function longestFirst(left: unknown[], right: unknown[]): number {
  return right.length - left.length;
}
