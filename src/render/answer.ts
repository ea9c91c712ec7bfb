// The public results, worded from a query's data.
import type {
  Answer,
  Briefing,
  Candidate,
  Discovery,
  ExcludedEntry,
  Explanation,
  SelectedEntry,
  Selection,
  UnresolvedReference,
} from '../model/answer.js';
import type { Decision, Evidence, Found, Gathered, Lead, Leads, Spending, Verdict } from '../model/evidence.js';
import { rounded } from '../model/order.js';
import type { Objects } from '../model/snapshot.js';
import { tierOfKind } from '../model/vocabulary.js';
import { suggestion } from '../text/nearest.js';
import { conflictDetail, exclusionDetail, mergeDetail, unresolvedDetail } from './details.js';
import { type CountLine, type Framing, frame } from './framing.js';
import { diagnosticOf, unresolvedDiagnostic } from './notices.js';
import { reasonOf } from './reasons.js';
import { symbolsOf } from './symbols.js';

const DISCOVERIES_LISTED = 8;

export function answerOf(objects: Objects, spending: Spending): Answer {
  const { seeds, decisions, unresolved, merges, conflicts, budget, notices, leads } = spending;
  return {
    schema: 1,
    seeds,
    ...(leads && briefingFields(leads)),
    selected: decisions.filter(({ exclusion }) => !exclusion).map((one) => selectedRow(objects, one)),
    excluded: [...decisions.filter(({ exclusion }) => exclusion).map(excludedRow), ...unresolved.map(unresolvedRow)],
    deduplicated: merges.map((merge) => ({
      kept: merge.kept,
      dropped: merge.dropped,
      key: merge.key,
      detail: mergeDetail(merge),
    })),
    conflicts: conflicts.map((conflict) => ({ ...conflict, detail: conflictDetail(conflict) })),
    budget,
    diagnostics: [...notices.map(diagnosticOf), ...unresolved.map(unresolvedDiagnostic)],
  };
}

/** The most that the framing takes, however much the entries leave. */
const MAX_FRAMING = 1200;

/**
 * The answer, and the plan of its pack. The briefing and the closing list get what the entries have left, and the answer
 * counts what they take of it, unless it counts only its texts.
 */
export function framed(objects: Objects, spending: Spending, count: CountLine): { answer: Answer; framing: Framing } {
  const answer = answerOf(objects, spending);
  const { budget } = answer;
  const pieces = spending.decisions.filter(({ exclusion }) => !exclusion).map(({ candidate }) => candidate.piece!);
  if (budget.framing_tokens === 0) return { answer, framing: frame(objects, answer, pieces, count, Infinity) };
  const room = Math.min(MAX_FRAMING, budget.framing_tokens + budget.remaining_tokens);
  const framing = frame(objects, answer, pieces, count, room);
  const used = budget.used_tokens - budget.framing_tokens + framing.tokens;
  const remaining = Math.max(0, budget.limit_tokens - used);
  answer.budget = { ...budget, used_tokens: used, remaining_tokens: remaining, framing_tokens: framing.tokens };
  return { answer, framing };
}

function briefingFields({ match, files, tests, ...rest }: Leads): Briefing {
  const worded = ({ path, lines, cause }: Lead) => ({ path, lines, reason: reasonOf(cause) });
  return { match, likely_files: files?.map(worded), likely_tests: tests?.map(worded), ...rest };
}

export function selectionOf({ candidates, unresolved, notices }: Gathered): Selection {
  return {
    candidates: new Map(Array.from(candidates, ([uri, found]) => [uri, candidateOf(found)])),
    unresolved,
    diagnostics: notices.map(diagnosticOf),
  };
}

export function candidateOf({ evidence, piece: _, ...candidate }: Found): Candidate {
  return { ...candidate, discovered_by: evidence.map(discoveryOf) };
}

export function explanationOf(verdict: Verdict): Explanation {
  const { id, uri, standing, finding, selected_at_budget, parts } = verdict;
  const { decision, route = [], evidence = [] } = finding.kind === 'decided' ? finding : {};
  return {
    id,
    uri,
    standing,
    detail: verdictDetail(verdict),
    tier: decision?.candidate.tier ?? null,
    relevance: decision ? rounded(decision.candidate.relevance) : null,
    cost_tokens: decision?.cost ?? null,
    route: route.map(({ uri, evidence: { selector, edge, cause } }) => ({
      uri,
      selector,
      edge,
      reason: reasonOf(cause),
    })),
    discovered_by: evidence.map(discoveryOf),
    selected_at_budget,
    parts,
  };
}

function verdictDetail({ finding, selected_at_budget }: Verdict): string {
  switch (finding.kind) {
    case 'decided': {
      const { candidate, exclusion } = finding.decision;
      return exclusion ? exclusionDetail(candidate.uri, exclusion) : reasonOf(finding.evidence[0]!.cause);
    }
    case 'not_reached':
      if (selected_at_budget !== null) return 'It ranks below what the selectors offer for this budget.';
      if (finding.replacedBy) return `${finding.replacedBy} replaces it, so it is offered only when named.`;
      return finding.isGenerated
        ? 'It is a generated file, so it is offered only when named.'
        : 'No selector reaches it under this request.';
    case 'left_out':
      return `It is not indexed: ${finding.why}.`;
    case 'several_files':
      return 'It names several files. Ask about one of them.';
    case 'unknown':
      return `The index has nothing by that name, as it has nothing that git ignores.${suggestion(finding.nearest)}`;
  }
}

function discoveryOf({ selector, cause, via, edge, depth, weight, confidence }: Evidence): Discovery {
  return { selector, reason: reasonOf(cause), via, edge, depth, weight, confidence };
}

function selectedRow(objects: Objects, { candidate, cost, required }: Decision): SelectedEntry {
  const { uri, kind, title, path, lines, tier, relevance, depth, status, facts, evidence, piece } = candidate;
  return {
    uri,
    kind,
    title,
    path,
    lines,
    hash: piece?.hash ?? null,
    tier,
    relevance: rounded(relevance),
    confidence: evidence.reduce((best, { confidence }) => Math.max(best, confidence), 0),
    depth,
    cost_tokens: cost,
    required,
    status,
    facts,
    discovered_by: evidence.slice(0, DISCOVERIES_LISTED).map(discoveryOf),
    discovered_count: evidence.length,
    symbols: piece && tierOfKind(kind) === 'source' ? symbolsOf(objects, piece) : undefined,
  };
}

function excludedRow({ candidate, exclusion, cost }: Decision): ExcludedEntry {
  const { uri, kind, path, lines, tier, relevance } = candidate;
  return {
    uri,
    kind,
    path,
    lines,
    tier,
    reason: exclusion!.reason,
    detail: exclusionDetail(uri, exclusion!),
    cost_tokens: cost,
    relevance: rounded(relevance),
  };
}

function unresolvedRow(unresolved: UnresolvedReference): ExcludedEntry {
  return {
    uri: unresolved.reference,
    kind: null,
    path: null,
    tier: null,
    reason: 'unresolved',
    detail: unresolvedDetail(unresolved),
    cost_tokens: 0,
    relevance: 0,
    declared_by: unresolved.declared_by,
  };
}
