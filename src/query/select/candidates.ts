// Turns hits into candidates: one for a small object, and one for each part of a large object.
import { estimateTokens } from '../../model/answer.js';
import type { Evidence, Found } from '../../model/evidence.js';
import { compareText, rounded } from '../../model/order.js';
import type { Piece } from '../../model/snapshot.js';
import { isPolicyKind, TIER_RANK, TIERS } from '../../model/vocabulary.js';
import type { Scored } from '../rank/model.js';
import type { PartRow } from '../rank/part-features.js';
import { rankParts } from '../rank/rank.js';
import { strongestOf } from '../strongest.js';
import type { Collector, Hit } from './collector.js';
import { allowance } from './quota.js';
import { excerptsOf } from './rule-share.js';

/** A part of an object that was reached as a whole. */
interface GradedPart {
  hit: Hit;
  piece: Piece;
  scored: Scored<PartRow> | undefined;
  /** The part's relevance as a fraction of its object's. */
  factor: number;
  relevance: number;
  /** An object's best part is always offered, so that no bound on parts hides an object. */
  isBest: boolean;
}

/** What a part keeps of its object's relevance without any matching word. */
const PART_FLOOR = 0.4;

/** When a reference points at a line, the grades of the parts without that line are multiplied by this. */
const BESIDE_POINTED = 0.8;

export function candidatesOf(collector: Collector): Map<string, Found> {
  const { reach, task } = collector;
  const candidates = new Map<string, Found>();
  const add = (hit: Hit, piece: Piece | undefined, evidence: Evidence[]) => {
    const candidate = candidateOf(hit, piece ?? reach.whole(hit.object.id), strongestOf(evidence));
    candidates.set(candidate.uri, candidate);
  };
  const partsByTier = TIERS.map((): GradedPart[] => []);
  const rules: Hit[] = [];
  for (const hit of collector.hits.values()) {
    if (!task.declared_only && isRule(hit)) {
      rules.push(hit);
      continue;
    }
    const inferred = [...(hit.parts?.values() ?? [])];
    // What was cut from a seed's thread must not come back by another route, such as a cycle of dependencies.
    if (hit.object.kind === 'issue' && inferred.some(({ evidence }) => evidence[0]!.selector === 'seed')) {
      for (const { piece, evidence } of inferred) add(hit, piece, evidence);
      continue;
    }
    const isUncut = hit.isWhole || task.declared_only || reach.parts(hit.object.id).length === 0;
    if (isUncut && hit.evidence.length > 0) {
      add(hit, undefined, [...hit.evidence, ...(inferred[0]?.evidence ?? [])]);
      continue;
    }
    for (const { piece, evidence } of inferred) add(hit, piece, evidence);
    if (hit.evidence.length > 0) for (const part of gradedParts(collector, hit)) partsByTier[hit.tier]!.push(part);
  }

  for (const [tier, parts] of partsByTier.entries()) {
    parts.sort((left, right) => right.relevance - left.relevance || compareText(left.piece.uri, right.piece.uri));
    let room = allowance(collector, tier);
    let left = 0;
    for (const part of parts) {
      const { hit, piece, isBest } = part;
      const inferred = hit.parts?.get(piece.uri)?.evidence;
      if (!isBest && !inferred && isTooWeak(collector, part)) continue;
      if (room > 0 || isBest || inferred) add(hit, piece, [...evidenceOf(part), ...(inferred ?? [])]);
      else left++;
      room -= estimateTokens(piece.bytes);
    }
    collector.capped('parts', tier, left);
  }

  // Last, since how much room the rules have depends on all else.
  const excerpts = excerptsOf(collector, rules, [...candidates.values()]);
  for (const hit of rules) {
    if (!excerpts.has(hit)) add(hit, undefined, hit.evidence);
    for (const { piece, factor } of excerpts.get(hit) ?? [])
      add(
        hit,
        piece,
        hit.evidence.map((one) => ({ ...one, weight: scaled(one.weight, factor) })),
      );
  }
  return candidates;
}

/** A rule, a contract or a document that one links to, which was reached as a whole and may be cut. */
function isRule({ tier, object, parts, isWhole }: Hit): boolean {
  return tier === TIER_RANK.governance && parts === null && !isWhole && !isPolicyKind(object.kind);
}

/** Of a text that was only inferred, the parts that keep less of its relevance than this are not worth their tokens. */
const MIN_INFERRED_FACTOR = 0.9;

function isTooWeak({ stopsEarly }: Collector, { hit, factor }: GradedPart): boolean {
  return (
    stopsEarly && factor < MIN_INFERRED_FACTOR && hit.evidence.every(({ selector }) => selector === 'intent_match')
  );
}

function gradedParts({ reach, ranking }: Collector, hit: Hit): GradedPart[] {
  const { object, pointedLines } = hit;
  const pieces = reach.parts(object.id);
  const scored = ranking ? rankParts(ranking.search, object.id) : [];
  const likeliest = scored.reduce((most, { chance }) => Math.max(most, chance), 0);
  const isPointed = ({ lines }: Piece) => pointedLines?.some((line) => lines![0] <= line && line <= lines![1]);
  const isAnyPointed = pointedLines !== null && pieces.some(isPointed);
  const factors = pieces.map((piece, part) => {
    // An issue's first part states its subject, so it keeps full relevance, like a part that a reference points at.
    if ((isAnyPointed && isPointed(piece)) || (part === 0 && object.kind === 'issue')) return 1;
    // With nothing to go by, a text is read from its start.
    const grade = ranking ? Math.sqrt(scored[part]!.chance / likeliest) : 1 / (part + 1);
    return PART_FLOOR + (1 - PART_FLOOR) * grade * (isAnyPointed ? BESIDE_POINTED : 1);
  });
  const best = factors.indexOf(factors.reduce((most, factor) => Math.max(most, factor)));
  hit.evidence = strongestOf(hit.evidence);
  return pieces.map((piece, part) => {
    const factor = factors[part]!;
    const relevance = scaled(hit.evidence[0]!.weight, factor);
    return { hit, piece, scored: scored[part], factor, relevance, isBest: part === best };
  });
}

/** The object's evidence, scaled down, with the part's own words in place of the whole text's. */
function evidenceOf({ hit, scored, factor }: GradedPart): Evidence[] {
  return hit.evidence.map(({ selector, cause: ofWhole, via, edge, depth, weight, confidence }) => {
    const own = () => scored?.reasons().find(({ cause }) => cause.kind === 'words')?.cause;
    const cause = ofWhole.kind === 'words' ? (own() ?? ({ kind: 'of_file', cause: ofWhole } as const)) : ofWhole;
    return { selector, cause, via, edge, depth, weight: scaled(weight, factor), confidence };
  });
}

function candidateOf({ object, tier, depth }: Hit, piece: Piece, evidence: Evidence[]): Found {
  const { uri, lines } = piece;
  const { kind, title, path, status, facts, hash } = object;
  let confidence = 0;
  for (const one of evidence) confidence = Math.max(confidence, one.confidence);
  return {
    uri,
    kind,
    title,
    tier: TIERS[tier]!,
    relevance: evidence[0]!.weight,
    confidence,
    depth,
    path,
    lines: lines && [lines[0], lines[1]],
    status,
    facts: lines ? Object.assign({}, facts, { whole_hash: hash }) : facts,
    evidence,
    piece,
  };
}

function scaled(weight: number, factor: number): number {
  return Math.max(0.001, rounded(weight * factor));
}
