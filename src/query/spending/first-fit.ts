import type { Shares } from '../../model/settings.js';
import type { Snapshot } from '../../model/snapshot.js';
import { LINKS, TIERS, type Tier } from '../../model/vocabulary.js';
import type { Entry } from './entry.js';

/** Excludes what does not fit in `room`. `entries` are sorted, and none is required or excluded yet. */
export function firstFit(
  entries: Entry[],
  room: number,
  shares: Partial<Shares> | null,
  isExempt: (entry: Entry) => boolean,
): void {
  let remaining = room;
  let waiting = entries;
  if (shares) {
    const left = Object.fromEntries(
      TIERS.map((tier) => [tier, Math.floor((shares[tier] ?? 0) * room + 1e-9)]),
    ) as Record<Tier, number>;
    const passedOver = entries.filter((entry) => {
      const { cost, candidate } = entry;
      if (cost > remaining || (cost > left[candidate.tier] && !isExempt(entry))) return true;
      remaining -= cost;
      left[candidate.tier] -= cost;
      return false;
    });
    const isSource = ({ candidate }: Entry) => candidate.tier === 'source';
    waiting = [...passedOver.filter(isSource), ...passedOver.filter((entry) => !isSource(entry))];
  }
  for (const entry of waiting) {
    if (entry.cost <= remaining) remaining -= entry.cost;
    else entry.exclusion = OVER_BUDGET;
  }
}

const OVER_BUDGET = { reason: 'budget', detail: 'It does not fit in the budget.' } as const;

/** Whether it is a rule or a decision that a seed itself declares, or what replaced one. */
export function isDeclaredBySeed(
  snapshot: Snapshot,
  { candidate, piece }: Entry,
  seeds: Set<string>,
  byUri: Map<string, Entry>,
): boolean {
  if (candidate.kind !== 'rule' && candidate.kind !== 'adr') return false;
  const chain = new Set([{ candidate, piece }]);
  for (const link of chain) {
    for (const { selector, via, edge } of link.candidate.discovered_by) {
      if (selector !== 'relation' || via === null) continue;
      if (seeds.has(via) && !isOnlyReverse(snapshot, via, link.piece?.object.id)) return true;
      if (edge === 'supersedes' && byUri.get(via)?.exclusion?.reason === 'superseded') chain.add(byUri.get(via)!);
    }
  }
  return false;
}

/** A discovery does not say which way its edge points, but the graph does. */
function isOnlyReverse(snapshot: Snapshot, seedUri: string, id: number | undefined): boolean {
  const seed = snapshot.piece(seedUri)?.object.id;
  if (seed === undefined) return false;
  const { starts, neighbours, links } = snapshot.graph;
  let isLinked = false;
  for (let at = starts[seed]!; at < starts[seed + 1]!; at++) {
    if (neighbours[at] !== id) continue;
    if (LINKS[links[at]!]!.forward) return false;
    isLinked = true;
  }
  return isLinked;
}
