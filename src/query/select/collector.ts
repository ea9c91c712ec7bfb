import { estimateTokens, type Match } from '../../model/answer.js';
import type { Cause, Evidence, Notice } from '../../model/evidence.js';
import type { Lines } from '../../model/identifier.js';
import { rounded } from '../../model/order.js';
import { type Settings, stopsEarly } from '../../model/settings.js';
import type { IndexedObject, Piece } from '../../model/snapshot.js';
import { type Selector, TIER_RANK, TIERS } from '../../model/vocabulary.js';
import { matchOf } from '../brief/match.js';
import type { Contribution } from '../rank/model.js';
import type { Ranking } from '../rank/rank.js';
import { tokensOf } from '../rank/relevance.js';
import type { Reach } from '../reach/reach.js';
import type { Scoped } from '../retrieve/retrieval.js';
import type { Work } from '../task.js';

/** A whole object that some selector reached. */
export interface Hit {
  object: IndexedObject;
  /** Its position in `TIERS`. */
  tier: number;
  relevance: number;
  depth: number;
  /** For the whole object. Empty when only some of its lines were offered. */
  evidence: Evidence[];
  /** The parts and ranges that were offered one by one, by identifier. */
  parts: Map<string, { piece: Piece; evidence: Evidence[] }> | null;
  /** Set when it must not be offered in parts. */
  isWhole: boolean;
  /** The lines that references to it point at. */
  pointedLines: number[] | null;
}

/** Code that the request starts from. */
export interface Start {
  object: IndexedObject;
  /** What is offered of it. */
  pieces: readonly Piece[];
  /** The lines that matter, unless all do. */
  lines?: Lines[];
}

/** What the selectors of one request read from and add to. */
export class Collector {
  readonly hits = new Map<number, Hit>();
  readonly settings: Settings;
  readonly match: Match | undefined;
  readonly stopsEarly: boolean;
  readonly isRanked: boolean;
  readonly notices: Notice[] = [];
  /** The files whose contracts apply, and whether each was declared or inferred. */
  readonly worksOn: { object: IndexedObject; isDeclared: boolean }[] = [];
  /** The files that a change touches. */
  readonly starts: Start[] = [];
  /** The tokens offered in the source tier so far. */
  sourceTokens = 0;
  /** One for each selector and tier. */
  readonly caps = new Map<string, Extract<Notice, { code: 'selection_capped' }>>();

  constructor(
    readonly reach: Reach,
    readonly task: Work,
    readonly scoped: Scoped,
    /** Null without an intent. */
    readonly ranking: Ranking | null,
  ) {
    this.settings = reach.settings;
    this.match = ranking ? matchOf(ranking) : undefined;
    this.stopsEarly = stopsEarly(reach.settings);
    this.isRanked = ranking !== null && this.stopsEarly;
  }

  offer(id: number, evidence: Evidence, tier = this.reach.catalog.tier[id]!): Hit {
    evidence.weight = rounded(evidence.weight);
    const hit = this.hit(id, evidence, tier);
    if (hit.evidence.length === 0 && tier === TIER_RANK.source) this.sourceTokens += estimateTokens(hit.object.bytes);
    hit.evidence.push(evidence);
    return hit;
  }

  /** A whole object, or any range of its lines. `evidence` comes strongest first. */
  offerPiece(piece: Piece, evidence: Evidence[], tier = this.reach.catalog.tier[piece.object.id]!): void {
    const hit = this.hit(piece.object.id, evidence[0]!, tier);
    if (tier === TIER_RANK.source && hit.evidence.length === 0) this.sourceTokens += tokensOf(piece);
    if (!piece.lines) hit.evidence.push(...evidence);
    else {
      hit.parts ??= new Map();
      const known = hit.parts.get(piece.uri)?.evidence ?? [];
      hit.parts.set(piece.uri, { piece, evidence: [...known, ...evidence] });
    }
  }

  /** Records that a selector stopped at its quota, with `left` objects not offered. */
  capped(selector: Selector | 'parts', tier: number, left: number): void {
    const key = `${selector} ${tier}`;
    if (left > (this.caps.get(key)?.left ?? 0))
      this.caps.set(key, { code: 'selection_capped', selector, tier: TIERS[tier]!, left });
  }

  private hit(id: number, { weight: relevance, depth }: Evidence, tier: number): Hit {
    let hit = this.hits.get(id);
    if (hit) {
      hit.tier = Math.min(hit.tier, tier);
      hit.relevance = Math.max(hit.relevance, relevance);
      hit.depth = Math.min(hit.depth, depth);
    } else {
      const object = this.reach.object(id);
      hit = { object, tier, relevance, depth, evidence: [], parts: null, isWhole: false, pointedLines: null };
      this.hits.set(id, hit);
    }
    return hit;
  }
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

export function inferredFrom(reasons: Contribution[], relevance: number): Evidence[] {
  const told: Contribution[] =
    reasons.length > 0
      ? reasons
      : [{ selector: 'intent_match', via: null, edge: null, cause: { kind: 'near_matches' }, share: 1 }];
  return told.map(({ selector, cause, via, edge, share }) => {
    const weight = Math.max(0.001, rounded(relevance * share));
    return { selector, cause, via, edge, depth: 1, weight, confidence: inferredConfidence(weight) };
  });
}
