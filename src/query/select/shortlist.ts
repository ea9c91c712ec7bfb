import type { ById, ObjectColumns } from '../../model/snapshot.js';
import { type Quota, Usage } from './quota.js';

/** A heap key packs the score, at six decimals, above 24 bits for the identifier's rank, which breaks ties. */
const SCORE_STEPS = 1e6;
const RANKS = 2 ** 24;

/**
 * A top-k collector, where k is as many objects as fill the quota. It is a min-heap, and the order of insertion does
 * not affect the result.
 */
export class Shortlist {
  /** How many were offered. */
  seen = 0;
  /** A lower score than this is refused, so a caller may save itself the offer. */
  least = -1;
  private readonly usage: Usage;
  private readonly ids: number[] = [];
  private readonly keys: number[] = [];
  private readonly uriRank: ById;
  /** The key to beat, once the quota is met. */
  private threshold = -Infinity;

  constructor(quota: Quota, catalog: ObjectColumns) {
    this.usage = new Usage(quota, catalog.bytes);
    this.uriRank = catalog.uriRank;
  }

  get left(): number {
    return this.seen - this.ids.length;
  }

  offer(id: number, score: number): void {
    this.seen++;
    if (score < this.least) return;
    const key = Math.floor(score * SCORE_STEPS) * RANKS - this.uriRank[id]!;
    if (key < this.threshold) return;
    this.push(id, key);
    while (this.usage.canSpare(this.ids[0]!)) this.dropWorst();
    if (!this.usage.isFull) return;
    this.threshold = this.keys[0]!;
    this.least = (Math.ceil(this.threshold / RANKS) - 1) / SCORE_STEPS;
  }

  /** Best first; ties by identifier. */
  ranked(): number[] {
    const { ids, keys } = this;
    return ids
      .map((_, at) => at)
      .sort((left, right) => keys[right]! - keys[left]!)
      .map((at) => ids[at]!);
  }

  /** The same, with each score as it was compared. */
  scored(): { id: number; score: number }[] {
    const { ids, keys } = this;
    return ids
      .map((id, at) => ({ id, key: keys[at]! }))
      .sort((left, right) => right.key - left.key)
      .map(({ id, key }) => ({ id, score: Math.ceil(key / RANKS) / SCORE_STEPS }));
  }

  private push(id: number, key: number): void {
    const { ids, keys } = this;
    let at = ids.length;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent]! > key; parent = (at - 1) >> 1) {
      ids[at] = ids[parent]!;
      keys[at] = keys[parent]!;
      at = parent;
    }
    ids[at] = id;
    keys[at] = key;
    this.usage.count(id, 1);
  }

  private dropWorst(): void {
    const { ids, keys } = this;
    this.usage.count(ids[0]!, -1);
    const id = ids.pop()!;
    const key = keys.pop()!;
    let at = 0;
    for (let child = 1; child < keys.length; child = 2 * at + 1) {
      if (child + 1 < keys.length && keys[child + 1]! < keys[child]!) child++;
      if (keys[child]! >= key) break;
      ids[at] = ids[child]!;
      keys[at] = keys[child]!;
      at = child;
    }
    ids[at] = id;
    keys[at] = key;
  }
}
