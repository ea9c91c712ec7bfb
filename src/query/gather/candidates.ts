// The candidate table of one request, which every selector adds to.
import { estimateTokens } from '../../model/answer.js';
import {
  type Cause,
  type Entry,
  type Evidence,
  type Notice,
  newEntry,
  type Role,
  strongerRole,
} from '../../model/evidence.js';
import type { Lines } from '../../model/identifier.js';
import { rounded } from '../../model/order.js';
import type { IndexedObject, Piece, Snapshot } from '../../model/snapshot.js';
import { type Selector, TIER_RANK, TIERS } from '../../model/vocabulary.js';
import type { Policy } from '../policy.js';
import type { Contribution } from '../rank/model.js';
import type { Ranking } from '../rank/rank.js';
import { type Quota, quotaOfObjects } from '../search/shortlist.js';
import { HEADING_TOKENS, POINTERS, QUOTAS } from '../tuning.js';

/** Code that the request starts from. */
export interface Start {
  object: IndexedObject;
  /** What is offered of it. */
  pieces: readonly Piece[];
  /** The lines that matter, unless all do. */
  lines?: Lines[];
}

export class Candidates {
  /** By object id, one entry for each piece of it that was offered. */
  readonly byObject = new Map<number, Entry[]>();
  readonly match;
  readonly notices: Notice[] = [];
  /** For each successor's identifier, those of its predecessors. */
  readonly supersedes = new Map<string, string[]>();
  /** The files whose contracts apply, and whether each was declared or inferred. */
  readonly worksOn: { object: IndexedObject; isDeclared: boolean }[] = [];
  /** The files that a change touches. */
  readonly starts: Start[] = [];
  /** One for each selector and tier. */
  readonly caps = new Map<string, Extract<Notice, { code: 'selection_capped' }>>();
  /** The tokens offered in the source tier so far. */
  private sourceTokens = 0;

  constructor(
    readonly snapshot: Snapshot,
    readonly policy: Policy,
    /** Null without an intent. */
    readonly ranking: Ranking | null,
  ) {
    this.match = ranking?.match();
  }

  /** A whole object by its id, or any piece of one. */
  offer(what: number | Piece, evidence: Evidence, role: Role = 'reached', tier?: number): Entry {
    evidence.weight = rounded(evidence.weight);
    const entry = this.entryFor(typeof what === 'number' ? this.snapshot.whole(what) : what, tier);
    entry.evidence.push(evidence);
    return raised(entry, evidence.weight, evidence.depth, role);
  }

  /** The same for what a ranking found. Its reasons are asked for only if they are printed. */
  infer(piece: Piece, relevance: number, reasons: () => Contribution[]): Entry {
    const entry = this.entryFor(piece, undefined);
    defer(entry, () => evidenceFrom(reasons(), relevance));
    return raised(entry, asRelevance(relevance), 1, 'inferred');
  }

  wholeOf(id: number): Entry | undefined {
    return this.byObject.get(id)?.find(({ piece }) => !piece.lines);
  }

  /** The whole objects of some kinds, most relevant first. */
  wholesOf(...kinds: string[]): Entry[] {
    const { uriRank } = this.snapshot.catalog;
    const found: Entry[] = [];
    for (const [id, entries] of this.byObject) {
      const whole = kinds.includes(entries[0]!.piece.object.kind) && this.wholeOf(id);
      if (whole) found.push(whole);
    }
    return found.sort(
      (left, right) =>
        right.relevance - left.relevance || uriRank[left.piece.object.id]! - uriRank[right.piece.object.id]!,
    );
  }

  /** Records that a selector stopped at its quota, with `left` objects not offered. */
  capped(selector: Selector | 'parts', tier: number, left: number): void {
    if (left <= 0) return;
    const key = `${selector} ${tier}`;
    if (left > (this.caps.get(key)?.left ?? 0))
      this.caps.set(key, { code: 'selection_capped', selector, tier: TIERS[tier]!, left });
  }

  /** Whether the source offered so far could take the whole budget. */
  get isCrowded(): boolean {
    return this.sourceTokens >= this.policy.budget;
  }

  /** How many tokens to offer in a tier. If source can fill the rest of the budget, other tiers need only a few shares. */
  tokensFor(tier: number): number {
    const { shares, budget, stopsEarly } = this.policy;
    const { budgets, ranked } = QUOTAS;
    if (tier === TIER_RANK.source) {
      return this.ranking && stopsEarly
        ? Math.max(ranked.budgets * budget, ranked.leastTokens)
        : Math.max(budgets * budget, QUOTAS.leastSourceTokens);
    }
    if (!shares || tier === TIER_RANK.task) return budgets * budget;
    return Math.max(QUOTAS.shares * shares[TIERS[tier]!] * budget, budgets * (budget - this.sourceTokens));
  }

  /** What one selector may offer in a tier. */
  quotaFor(tier: number, objects = this.leastObjects(tier)): Quota {
    const { budget, maxCandidates, isBrief } = this.policy;
    if (maxCandidates !== null) return quotaOfObjects(maxCandidates);
    // A brief points at files, however small they are.
    if (isBrief && tier === TIER_RANK.source) return quotaOfObjects(POINTERS.most);
    return { objects, tokens: this.tokensFor(tier), heaviest: Math.max(32, Math.floor(budget / 10)) };
  }

  private leastObjects(tier: number): number {
    const { declaredOnly, stopsEarly } = this.policy;
    const { crowded, source, declared } = QUOTAS.leastObjects;
    if (tier >= TIER_RANK.knowledge && !declaredOnly && this.isCrowded) return crowded;
    return tier === TIER_RANK.source && this.ranking && stopsEarly ? source : declared;
  }

  private entryFor(piece: Piece, tier = this.snapshot.catalog.tier[piece.object.id]!): Entry {
    let entries = this.byObject.get(piece.object.id);
    if (!entries) {
      entries = [];
      this.byObject.set(piece.object.id, entries);
    }
    let entry = entries.find((one) => isSamePiece(one.piece, piece));
    if (!entry) {
      if (tier === TIER_RANK.source && !this.wholeOf(piece.object.id)) this.sourceTokens += tokensOf(piece);
      entry = newEntry(piece, tier);
      entries.push(entry);
    }
    entry.tier = Math.min(entry.tier, tier);
    return entry;
  }
}

function isSamePiece(left: Piece, right: Piece): boolean {
  return left.offset === right.offset && left.bytes === right.bytes && !left.lines === !right.lines;
}

/** About what a piece will cost. */
export function tokensOf({ bytes }: { bytes: number }): number {
  return estimateTokens(bytes) + HEADING_TOKENS;
}

/** At three decimals, and never 0. */
export function asRelevance(value: number): number {
  return Math.max(0.001, rounded(value));
}

export function raised(entry: Entry, relevance: number, depth: number, role: Role): Entry {
  entry.relevance = Math.max(entry.relevance, relevance);
  entry.depth = Math.min(entry.depth, depth);
  entry.role = strongerRole(entry.role, role);
  return entry;
}

export function defer(entry: Entry, more: () => Evidence[]): void {
  const earlier = entry.deferred;
  entry.deferred = earlier ? () => [...earlier(), ...more()] : more;
}

/** Evidence that the repository declares, and that follows no edge. */
export function declaredBy(
  selector: Selector,
  weight: number,
  cause: Cause,
  via: IndexedObject | null = null,
): Evidence {
  return { selector, cause, via: via?.uri ?? null, edge: null, depth: via ? 1 : 0, weight, confidence: 1 };
}

/** The confidence of evidence that was inferred: a tenth above its weight, at two decimals. */
export function inferredConfidence(weight: number): number {
  return Math.round(10 + 100 * weight) / 100;
}

const NO_REASON: Contribution = {
  selector: 'intent_match',
  via: null,
  edge: null,
  cause: { kind: 'near_matches' },
  share: 1,
};

function evidenceFrom(reasons: Contribution[], relevance: number): Evidence[] {
  return (reasons.length > 0 ? reasons : [NO_REASON]).map(({ selector, cause, via, edge, share }) => {
    const weight = asRelevance(relevance * share);
    return { selector, cause, via, edge, depth: 1, weight, confidence: inferredConfidence(weight) };
  });
}
