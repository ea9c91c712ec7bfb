// Quotas keep a request's work in proportion to its budget: a search or a selector takes only enough to fill one.
import { descending } from '../../model/order.js';
import type { Catalog } from '../../model/snapshot.js';

export interface Quota {
  /** The quota is full once both `objects` and `tokens` are reached. */
  objects: number;
  tokens: number;
  /** A cap on the tokens counted for one object, since a large one may contribute only a part, or not fit at all. */
  heaviest: number;
}

export const quotaOfObjects = (objects: number): Quota => ({ objects, tokens: 0, heaviest: 0 });
export const quotaOfTokens = (tokens: number): Quota => ({ objects: 0, tokens, heaviest: Infinity });

/** The least that one object counts for, so that empty files cannot make a quota endless. */
const LEAST_TOKENS = 32;

/** How much of a quota is used, by texts of so many bytes. */
export class Usage {
  /** How many `take` has refused. */
  refused = 0;
  private objects = 0;
  private tokens = 0;

  constructor(private readonly quota: Quota) {}

  get isFull(): boolean {
    return this.objects >= this.quota.objects && this.tokens >= this.quota.tokens;
  }

  /** Counts one more, unless the quota is full and it is not `isAssured` of a place. */
  take(bytes: number, isAssured = false): boolean {
    const isTaken = isAssured || !this.isFull;
    if (isTaken) this.count(bytes, 1);
    else this.refused++;
    return isTaken;
  }

  /** Whether it would still be full without one. */
  canSpare(bytes: number): boolean {
    return this.objects > this.quota.objects && this.tokens - this.tokensOf(bytes) >= this.quota.tokens;
  }

  count(bytes: number, times: 1 | -1): void {
    this.objects += times;
    this.tokens += times * this.tokensOf(bytes);
  }

  private tokensOf(bytes: number): number {
    return Math.min(Math.max(bytes >>> 2, LEAST_TOKENS), this.quota.heaviest);
  }
}

export interface Weighted {
  id: number;
  weight: number;
}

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
  /** The key to beat, once the quota is met. */
  private threshold = -Infinity;

  constructor(
    quota: Quota,
    private readonly catalog: Catalog,
  ) {
    this.usage = new Usage(quota);
  }

  get left(): number {
    return this.seen - this.ids.length;
  }

  offer(id: number, score: number): void {
    this.seen++;
    if (score < this.least) return;
    const key = Math.floor(score * SCORE_STEPS) * RANKS - this.catalog.uriRank[id]!;
    if (key < this.threshold) return;
    this.push(id, key);
    while (this.usage.canSpare(this.catalog.bytes[this.ids[0]!]!)) this.dropWorst();
    if (!this.usage.isFull) return;
    this.threshold = this.keys[0]!;
    this.least = (Math.ceil(this.threshold / RANKS) - 1) / SCORE_STEPS;
  }

  /** Best first, with ties by identifier, and each weighted against the very best. */
  ranked(): Weighted[] {
    const { ids, keys } = this;
    const order = ids.map((_, at) => at).sort((left, right) => descending(keys[left]!, keys[right]!));
    const scoreAt = (at: number) => Math.ceil(keys[at]! / RANKS);
    return order.map((at) => ({ id: ids[at]!, weight: scoreAt(at) / (scoreAt(order[0]!) || 1) }));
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
    this.usage.count(this.catalog.bytes[id]!, 1);
  }

  private dropWorst(): void {
    const { ids, keys } = this;
    this.usage.count(this.catalog.bytes[ids[0]!]!, -1);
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
