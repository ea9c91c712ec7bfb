// Quotas keep a request's work proportional to its budget: in each tier, a selector offers only enough to fill the
// budget a few times.
import type { Settings } from '../../model/settings.js';
import type { ById } from '../../model/snapshot.js';
import { TIER_RANK, TIERS } from '../../model/vocabulary.js';
import type { Work } from '../task.js';

export interface Quota {
  /** The quota is full once both `objects` and `tokens` are reached. */
  objects: number;
  tokens: number;
  /** A cap on the tokens counted for one object, since a large one may contribute only a part, or not fit at all. */
  heaviest: number;
}

const BUDGETS_OFFERED = 2;
const SHARES_OFFERED = 3;

/** A small budget still needs many candidates, or none is small enough to fill the space left at the end. */
const MIN_SOURCE_TOKENS = 48_000;

/** Ranked source comes best first and in small pieces, so little more than the budget need be offered. */
const RANKED = { budgets: 1.15, tokens: 12_000 };

const MIN_DECLARED = 40;

/** Beside enough source to fill the budget, the share of other issues, or of documents, holds about three. */
const MIN_CROWDED = 12;
export const MIN_SOURCES = 20;
const MIN_OTHERS = 3;

/** The least that one object counts for, so that empty files cannot make a quota endless. */
const MIN_OBJECT_TOKENS = 32;

/** What a quota depends on. */
interface QuotaContext {
  settings: Settings;
  task: Work;
  /** The tokens offered in the source tier so far. */
  sourceTokens: number;
  /** Whether source is ranked against an intent, and offered only as far as it is likely to matter. */
  isRanked: boolean;
}

export function declaredQuota(offered: QuotaContext, tier: number): Quota {
  const { settings, task } = offered;
  const isCrowded = tier >= TIER_RANK.knowledge && !task.declared_only && offered.sourceTokens >= task.budget_tokens;
  const isRanked = tier === TIER_RANK.source && offered.isRanked;
  return quotaOf(
    settings,
    task,
    isCrowded ? MIN_CROWDED : isRanked ? MIN_SOURCES : MIN_DECLARED,
    allowance(offered, tier),
  );
}

export function inferredQuota(offered: QuotaContext, tier: number): Quota {
  const { settings, task } = offered;
  return quotaOf(settings, task, MIN_OTHERS, allowance(offered, tier));
}

/**
 * How many tokens to offer in a tier. If source can fill the rest of the budget, other tiers need only a few times
 * their share.
 */
export function allowance(
  { settings, task: { budget_tokens: budget }, sourceTokens, isRanked }: QuotaContext,
  tier: number,
): number {
  const { shares } = settings;
  if (tier === TIER_RANK.source)
    return isRanked ? Math.max(RANKED.budgets * budget, RANKED.tokens) : ampleSource(budget);
  if (shares === 'off' || tier === TIER_RANK.task) return BUDGETS_OFFERED * budget;
  return Math.max(SHARES_OFFERED * shares[TIERS[tier]!] * budget, BUDGETS_OFFERED * (budget - sourceTokens));
}

export function ampleSource(budget: number): number {
  return Math.max(BUDGETS_OFFERED * budget, MIN_SOURCE_TOKENS);
}

function quotaOf(settings: Settings, task: Work, objects: number, tokens: number): Quota {
  const heaviest = Math.max(MIN_OBJECT_TOKENS, Math.floor(task.budget_tokens / 10));
  return settings.max_candidates === null
    ? { objects, tokens, heaviest }
    : { objects: settings.max_candidates, tokens: 0, heaviest };
}

/** How much of a quota some objects use. */
export class Usage {
  objects = 0;
  tokens = 0;

  constructor(
    private readonly quota: Quota,
    private readonly bytes: ById,
  ) {}

  get isFull(): boolean {
    return this.objects >= this.quota.objects && this.tokens >= this.quota.tokens;
  }

  /** Whether it would still be full without this object. */
  canSpare(id: number): boolean {
    return this.objects > this.quota.objects && this.tokens - this.tokensOf(id) >= this.quota.tokens;
  }

  count(id: number, times: 1 | -1): void {
    this.objects += times;
    this.tokens += times * this.tokensOf(id);
  }

  private tokensOf(id: number): number {
    return Math.min(Math.max(this.bytes[id]! >>> 2, MIN_OBJECT_TOKENS), this.quota.heaviest);
  }
}
