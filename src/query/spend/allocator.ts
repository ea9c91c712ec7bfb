// The one place where the budget is decided: first fit, over entries that are in spending order.
import type { Allowance, Entry, Findings, Prices } from '../../model/evidence.js';
import type { Shares } from '../../model/settings.js';
import { TIER_RANK, TIERS } from '../../model/vocabulary.js';
import { RESERVE } from '../tuning.js';

export interface Terms {
  limit: number;
  /** Each tier's fraction of the room in a first round. Without shares there is one round. */
  shares: Partial<Shares> | null;
  /** The kinds that need not fit their tier's share when a seed declares them. */
  exemptKinds: readonly string[];
  prices: Prices;
}

const OVER_BUDGET = { reason: 'budget' } as const;

/** A line of an object as one number. */
const placeOf = (id: number, line: number) => id * 2 ** 26 + line;

/** Gives every entry its cost, and every one that is not yet excluded its turn or its exclusion. */
export function allocate(entries: Entry[], { limit, shares, exemptKinds, prices }: Terms, findings: Findings): void {
  const [starts, ends] = [new Set<number>(), new Set<number>()];
  const spent = new Map<Allowance, number>();
  let turn = 0;

  /** Adjacent parts are one block, so a part pays for a heading only if it touches none that is taken. */
  const priceOf = (entry: Entry) => {
    const { object, lines } = entry.piece;
    const isJoined =
      lines !== undefined &&
      (ends.has(placeOf(object.id, lines[0] - 1)) || starts.has(placeOf(object.id, lines[1] + 1)));
    return prices.of(entry, isJoined);
  };
  const take = (entry: Entry) => {
    const { piece, allowance } = entry;
    entry.turn = ++turn;
    if (allowance) spent.set(allowance, (spent.get(allowance) ?? 0) + entry.cost);
    if (!piece.lines) return;
    starts.add(placeOf(piece.object.id, piece.lines[0]));
    ends.add(placeOf(piece.object.id, piece.lines[1]));
  };

  let remaining = limit - prices.framing;
  for (const entry of entries) {
    if (entry.isHad) entry.exclusion ??= { reason: 'already_had' };
    else if (entry.required || entry.exclusion) entry.cost = priceOf(entry);
    if (!entry.required) continue;
    take(entry);
    remaining -= entry.cost;
  }
  remaining = Math.max(0, remaining);
  if (prices.hasBriefing) remaining -= Math.min(RESERVE.tokens, Math.floor(remaining * RESERVE.share));
  const sharesLeft = TIERS.map((tier) => Math.floor((shares?.[tier] ?? 0) * remaining + 1e-9));

  /** Tells whether the entry is settled. In the first round it must fit its tier's share and any allowance. */
  const tryToTake = (entry: Entry, isFirstRound: boolean): boolean => {
    const { tier, allowance, role, piece } = entry;
    entry.cost = priceOf(entry);
    const repeated = entry.saidBy.find((other) => other.turn > 0 || other.isHad)?.piece.uri;
    if (repeated !== undefined) {
      entry.exclusion = { reason: 'duplicate', of: repeated };
      findings.merges.push({ kept: repeated, dropped: [piece.uri], key: 'content' });
      return true;
    }
    if (entry.cost > remaining) return false;
    if (allowance && (isFirstRound || allowance.isHard) && (spent.get(allowance) ?? 0) + entry.cost > allowance.tokens)
      return false;
    if (isFirstRound) {
      if (entry.cost > sharesLeft[tier]! && !(role === 'declared' && exemptKinds.includes(piece.object.kind)))
        return false;
      sharesLeft[tier]! -= entry.cost;
    }
    remaining -= entry.cost;
    take(entry);
    return true;
  };

  let waiting = entries.filter(({ required, exclusion }) => !required && !exclusion);
  if (shares) {
    const passedOver = waiting.filter((entry) => !tryToTake(entry, true));
    // What the shares leave goes to source first.
    waiting = passedOver
      .filter(({ tier }) => tier === TIER_RANK.source)
      .concat(passedOver.filter(({ tier }) => tier !== TIER_RANK.source));
  }
  for (const entry of waiting) if (!tryToTake(entry, false)) entry.exclusion = OVER_BUDGET;
}
