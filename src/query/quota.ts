// A request's cost follows its budget: each selector offers, in each tier, only what could fill it a few times over.
import { DEFAULT_SHARES } from '../model/settings.js';
import type { Snapshot } from '../model/snapshot.js';
import { TIER_RANK, TIERS } from '../model/vocabulary.js';
import type { Task } from './task.js';

export interface Quota {
  /** It is met by this many objects, if they hold this many tokens. */
  objects: number;
  tokens: number;
  /** The most that one object counts for, since a large one may contribute only a part, or not fit at all. */
  heaviest: number;
}

const BUDGETS_OFFERED = 2;
const SHARES_OFFERED = 3;
const FEWEST_DECLARED = 50;
const FEWEST_SOURCES = 20;
const FEWEST_OTHERS = 3;

/** The least that one object counts for, so that empty files cannot make a quota endless. */
const LIGHTEST = 32;

export function declaredQuota(snapshot: Snapshot, task: Task): Quota {
  return quotaOf(snapshot, task, FEWEST_DECLARED, BUDGETS_OFFERED * task.budget_tokens);
}

/** `sourceTokens` is what the source tier has been offered. */
export function inferredQuota(snapshot: Snapshot, task: Task, tier: number, sourceTokens: number): Quota {
  const fewest = tier === TIER_RANK.source ? FEWEST_SOURCES : FEWEST_OTHERS;
  return quotaOf(snapshot, task, fewest, allowance(snapshot, task, tier, sourceTokens));
}

/** The tokens worth offering in a tier. Below source that is a few times its share, unless source cannot fill the budget. */
export function allowance(
  snapshot: Snapshot,
  { budget_tokens: budget }: Task,
  tier: number,
  sourceTokens: number,
): number {
  if (tier === TIER_RANK.source || tier === TIER_RANK.task) return BUDGETS_OFFERED * budget;
  const { shares } = snapshot.settings;
  const share = (shares === 'off' ? DEFAULT_SHARES : shares)[TIERS[tier]!];
  return Math.max(SHARES_OFFERED * share * budget, BUDGETS_OFFERED * (budget - sourceTokens));
}

function quotaOf({ settings }: Snapshot, task: Task, objects: number, tokens: number): Quota {
  const heaviest = Math.max(LIGHTEST, Math.floor(task.budget_tokens / 10));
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
    private readonly bytes: Uint32Array,
  ) {}

  get isFull(): boolean {
    return this.objects >= this.quota.objects && this.tokens >= this.quota.tokens;
  }

  /** Whether it would still be full without this object. */
  canSpare(id: number): boolean {
    return this.objects > this.quota.objects && this.tokens - this.weightOf(id) >= this.quota.tokens;
  }

  count(id: number, times: 1 | -1): void {
    this.objects += times;
    this.tokens += times * this.weightOf(id);
  }

  private weightOf(id: number): number {
    return Math.min(Math.max(this.bytes[id]! >>> 2, LIGHTEST), this.quota.heaviest);
  }
}
