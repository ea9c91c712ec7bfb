import { appendTo } from '../../model/collections.js';
import type { Shares } from '../../model/settings.js';
import { LINKS, TIERS, type Tier } from '../../model/vocabulary.js';
import type { Reach } from '../reach/reach.js';
import type { Entry, Seeds } from './entry.js';
import type { SharedCosts } from './shared-costs.js';

/** Excludes what does not fit in `room`. `entries` are sorted, and none is required or excluded yet. */
export function firstFit(
  entries: Entry[],
  room: number,
  shares: Partial<Shares> | null,
  isExempt: (entry: Entry) => boolean,
  shared: SharedCosts,
): void {
  let remaining = room;
  const take = (entry: Entry, isAllowed: (cost: number) => boolean) => {
    entry.cost = shared.costOf(entry);
    if (entry.cost > remaining || !isAllowed(entry.cost)) return false;
    remaining -= entry.cost;
    shared.pay(entry);
    return true;
  };
  let waiting = entries;
  if (shares) {
    const left = Object.fromEntries(
      TIERS.map((tier) => [tier, Math.floor((shares[tier] ?? 0) * room + 1e-9)]),
    ) as Record<Tier, number>;
    const passedOver = entries.filter((entry) => {
      const { tier } = entry.candidate;
      if (!take(entry, (cost) => cost <= left[tier] || isExempt(entry))) return true;
      left[tier] -= entry.cost;
      return false;
    });
    const isSource = ({ candidate }: Entry) => candidate.tier === 'source';
    waiting = [...passedOver.filter(isSource), ...passedOver.filter((entry) => !isSource(entry))];
  }
  for (const entry of waiting) if (!take(entry, () => true)) entry.exclusion = OVER_BUDGET;
}

const OVER_BUDGET = { reason: 'budget' } as const;

/** Tells whether an entry is of one of the `kinds` and a seed itself declares it, or what it replaced. */
export function declaredBySeeds(
  reach: Reach,
  entries: Entry[],
  seeds: Seeds,
  kinds: string[],
): (entry: Entry) => boolean {
  const onlyReverse = new Map<string, Set<number | undefined>>();
  const isDeclaredBy = (seed: string, { piece }: Entry) => {
    if (!onlyReverse.has(seed)) onlyReverse.set(seed, onlyPointingAt(reach, seeds.get(seed)));
    return !onlyReverse.get(seed)!.has(piece?.object.id);
  };
  const isDirect = (entry: Entry) =>
    entry.candidate.evidence.some(
      ({ selector, via }) => selector === 'relation' && via !== null && seeds.has(via) && isDeclaredBy(via, entry),
    );

  const isSuperseded = ({ exclusion }: Entry) => exclusion?.reason === 'superseded';
  const successors = new Map<string | null, Entry[]>();
  for (const entry of entries) {
    for (const { selector, via, edge } of entry.candidate.evidence)
      if (selector === 'relation' && edge === 'supersedes') appendTo(successors, via, entry);
  }
  const inherited = new Set(entries.filter((entry) => isSuperseded(entry) && isDirect(entry)));
  for (const entry of inherited)
    if (isSuperseded(entry))
      for (const successor of successors.get(entry.candidate.uri) ?? []) inherited.add(successor);

  return (entry) => kinds.includes(entry.candidate.kind) && (inherited.has(entry) || isDirect(entry));
}

/**
 * The neighbours that point at the seed, and that the seed does not point at. The direction is read from the graph,
 * since a library caller's evidence lacks it.
 */
function onlyPointingAt(reach: Reach, seed: number | undefined): Set<number> {
  if (seed === undefined) return new Set();
  const { ids, links } = reach.ask('neighbours', seed);
  const found = new Set(ids);
  for (let at = 0; at < ids.length; at++) if (LINKS[links[at]!]!.forward) found.delete(ids[at]!);
  return found;
}
