import type { SharedCost } from '../../model/evidence.js';
import type { Entry } from './entry.js';

/** Tells what an entry costs, given the shared markup that the selected entries have already paid for. */
export class SharedCosts {
  /** By owner, then by key. */
  private readonly paid = new Map<number, Map<number, number>>();

  costOf({ ownCost, shared }: Entry): number {
    let cost = ownCost;
    for (const one of shared) cost += this.due(one);
    return cost;
  }

  /** Two entries may word one heading differently, so the dearer is paid for. */
  pay({ shared }: Entry): void {
    for (const { owner, key, tokens } of shared) {
      const paid = this.paid.get(owner) ?? this.paid.set(owner, new Map()).get(owner)!;
      paid.set(key, Math.max(tokens, paid.get(key) ?? 0));
    }
  }

  private due({ owner, key, tokens, waivedBy }: SharedCost): number {
    const paid = this.paid.get(owner);
    if (!paid) return tokens;
    return waivedBy?.some((other) => paid.has(other)) ? 0 : Math.max(0, tokens - (paid.get(key) ?? 0));
  }
}
