// The public results, worded from a query's data.
import type {
  Answer,
  Briefing,
  Budget,
  Candidate,
  Discovery,
  ExcludedEntry,
  Explanation,
  Facts,
  Pointer,
  SelectedEntry,
  Selection,
  UnresolvedReference,
} from '../model/answer.js';
import {
  type Entry,
  type Evidence,
  evidenceOf,
  type Gathered,
  type Lead,
  type Leads,
  type Pointed,
  type Spending,
  type Verdict,
} from '../model/evidence.js';
import { rounded } from '../model/order.js';
import type { Snapshot } from '../model/snapshot.js';
import { TIERS, tierOfKind } from '../model/vocabulary.js';
import { suggestion } from '../text/nearest.js';
import { briefOf, rulesAmong } from './brief.js';
import { type Counter, measure } from './costs.js';
import { conflictDetail, exclusionDetail, mergeDetail, unresolvedDetail } from './details.js';
import { type Framing, frame } from './framing.js';
import { layOut } from './layout.js';
import { diagnosticOf, unresolvedDiagnostic } from './notices.js';
import { reasonOf } from './reasons.js';
import { symbolsOf } from './symbols.js';

const DISCOVERIES_LISTED = 8;

const taken = ({ entries }: Spending) => entries.filter(({ exclusion }) => !exclusion);

export function answerOf(
  snapshot: Snapshot,
  spending: Spending,
  selected = taken(spending).map((entry) => selectedRow(snapshot, entry)),
): Answer {
  const { seeds, entries, unresolved, merges, conflicts, notices, leads, pointers } = spending;
  return {
    schema: 1,
    seeds,
    ...(leads && briefingFields(leads)),
    ...(pointers && { pointers: pointers.map(pointerOf) }),
    selected,
    excluded: entries
      .filter(({ exclusion }) => exclusion)
      .map(excludedRow)
      .concat(unresolved.map(unresolvedRow)),
    deduplicated: merges.map((merge) => ({
      kept: merge.kept,
      dropped: merge.dropped,
      key: merge.key,
      detail: mergeDetail(merge),
    })),
    conflicts: conflicts.map((conflict) => ({ ...conflict, detail: conflictDetail(conflict) })),
    budget: budgetOf(spending, spending.framing),
    diagnostics: [...notices.map(diagnosticOf), ...unresolved.map(unresolvedDiagnostic)],
  };
}

/** The most that the framing takes, however much the entries leave. */
const MAX_FRAMING = 1200;

/** Entries that were priced too low may take this much of the room that was left for the framing. */
const MOST_OVERRUN = 0.5;

/**
 * The answer, and the plan of its pack. The entries get their measured costs in place of their prices, and if they are
 * then over the budget, the last to be taken go. The briefing and the closing list get what is left.
 */
export function framed(snapshot: Snapshot, spending: Spending, counter: Counter): { answer: Answer; framing: Framing } {
  let entries = taken(spending);
  let rows = entries.map((entry) => selectedRow(snapshot, entry));
  // Such an answer counts only its texts.
  const isBare = spending.framing === 0;
  const totalOf = () => entries.reduce((sum, { cost }) => sum + cost, spending.framing);
  const priced = totalOf();
  const most = Math.min(spending.limit, priced + Math.floor(MOST_OVERRUN * (spending.limit - priced)));
  for (;;) {
    const pieces = entries.map(({ piece }) => piece);
    const files = layOut(snapshot, rows, pieces);
    if (!isBare)
      for (const [at, cost] of measure(files, pieces, counter).entries())
        entries[at]!.cost = rows[at]!.cost_tokens = cost;
    if (trim(entries, totalOf() - most)) {
      rows = rows.filter((_, at) => !entries[at]!.exclusion);
      entries = taken(spending);
      continue;
    }
    const answer = answerOf(snapshot, spending, rows);
    const room = isBare ? Infinity : Math.min(MAX_FRAMING, spending.framing + answer.budget.remaining_tokens);
    const framing = frame(snapshot, answer, files, counter.countLine, room);
    if (!isBare) answer.budget = budgetOf(spending, framing.tokens);
    return { answer, framing };
  }
}

/**
 * The answer of a brief, and its text. What the brief quotes or names is selected, at what that takes, so that its files
 * are known by their hashes.
 */
export function briefed(snapshot: Snapshot, spending: Spending, counter: Counter): { answer: Answer; text: string } {
  const { pointers = [], limit } = spending;
  const open = spending.entries.filter(({ exclusion }) => !exclusion || exclusion.reason === 'budget');
  const rules = rulesAmong(open.map((entry) => ({ entry, tier: TIERS[entry.tier]!, relevance: entry.relevance })));
  const select = (places: Pointed[]) => {
    const named = new Set([...places, ...rules].map(({ entry }) => entry));
    for (const entry of open) entry.exclusion = entry.required || named.has(entry) ? null : { reason: 'budget' };
    return answerOf(snapshot, { ...spending, pointers: places });
  };
  const all = select(pointers);
  const { text, tokens, leastTokens, spent } = briefOf(snapshot, all, limit, counter.countLine);
  const listed = pointers.filter((_, at) => spent.has(all.pointers![at]!));
  const answer = listed.length < pointers.length ? select(listed) : all;

  const entries = taken(spending);
  for (const entry of entries) entry.cost = spent.get(entry.piece.uri) ?? 0;
  for (const [at, { entry }] of pointers.entries())
    if (!entry.exclusion) entry.cost += spent.get(all.pointers![at]!) ?? 0;
  for (const [at, { cost }] of entries.entries()) answer.selected[at]!.cost_tokens = cost;
  const framing = entries.reduce((left, { cost }) => left - cost, tokens);
  answer.budget = budgetOf({ ...spending, framing: leastTokens }, framing);
  return { answer, text };
}

/** Excludes the last entries to be taken until `excess` tokens are saved. Tells whether it excluded any. */
function trim(entries: Entry[], excess: number): boolean {
  if (excess <= 0) return false;
  const optional = entries.filter(({ required }) => !required).sort((left, right) => right.turn - left.turn);
  let saved = 0;
  for (const entry of optional) {
    if (saved >= excess) break;
    saved += entry.cost;
    entry.exclusion = { reason: 'budget' };
  }
  return optional.length > 0;
}

function budgetOf({ entries, limit, tokenizer, framing: least }: Spending, framing: number): Budget {
  const tiers = TIERS.map((tier) => ({ tier, selected: 0, excluded: 0, tokens: 0 }));
  let [used, required] = [framing, least];
  for (const entry of entries) {
    const tier = tiers[entry.tier]!;
    if (entry.exclusion) tier.excluded++;
    else {
      tier.selected++;
      tier.tokens += entry.cost;
      used += entry.cost;
      if (entry.required) required += entry.cost;
    }
  }
  return {
    limit_tokens: limit,
    used_tokens: used,
    required_tokens: required,
    remaining_tokens: Math.max(0, limit - used),
    framing_tokens: framing,
    over_budget: required > limit,
    tokenizer,
    tiers,
  };
}

function briefingFields({ intent, match, files, tests, ...rest }: Leads): Briefing {
  const worded = ({ path, lines, cause }: Lead) => ({ path, lines, reason: reasonOf(cause) });
  return { intent, match, likely_files: files?.map(worded), likely_tests: tests?.map(worded), ...rest };
}

function pointerOf({ entry, lines, symbol }: Pointed): Pointer {
  return { path: entry.piece.object.path, lines: [...lines], symbol, reason: reasonOf(evidenceOf(entry)[0]!.cause) };
}

export function selectionOf({ entries, unresolved, notices }: Gathered): Selection {
  return {
    candidates: new Map(entries.map((entry) => [entry.piece.uri, candidateOf(entry)])),
    unresolved,
    diagnostics: notices.map(diagnosticOf),
  };
}

function candidateOf(entry: Entry): Candidate {
  const { piece, relevance, depth } = entry;
  const { kind, title, path, status } = piece.object;
  const evidence = evidenceOf(entry);
  return {
    uri: piece.uri,
    kind,
    title,
    tier: TIERS[entry.tier]!,
    relevance,
    confidence: confidenceOf(evidence),
    depth,
    path,
    lines: linesOf(entry),
    status,
    facts: factsOf(entry),
    ...(entry.isHad && { already_had: true }),
    discovered_by: evidence.map(discoveryOf),
  };
}

function confidenceOf(evidence: Evidence[]): number {
  let best = 0;
  for (const { confidence } of evidence) if (confidence > best) best = confidence;
  return best;
}

/** A copy, since a caller may change it and a piece may be cached. */
function linesOf({ piece: { lines } }: Entry): Candidate['lines'] {
  return lines && [lines[0], lines[1]];
}

function factsOf({ piece: { object, lines }, given }: Entry): Facts {
  return lines && !given ? { ...object.facts, whole_hash: object.hash } : object.facts;
}

export function explanationOf(verdict: Verdict): Explanation {
  const { id, uri, standing, finding, selected_at_budget, parts } = verdict;
  const { entry, route = [] } = finding.kind === 'decided' ? finding : {};
  return {
    id,
    uri,
    standing,
    detail: verdictDetail(verdict),
    tier: entry ? TIERS[entry.tier]! : null,
    relevance: entry ? rounded(entry.relevance) : null,
    cost_tokens: entry?.cost ?? null,
    route: route.map(({ uri, evidence: { selector, edge, cause } }) => ({
      uri,
      selector,
      edge,
      reason: reasonOf(cause),
    })),
    discovered_by: entry ? evidenceOf(entry).map(discoveryOf) : [],
    selected_at_budget,
    parts,
  };
}

function verdictDetail({ finding, selected_at_budget }: Verdict): string {
  switch (finding.kind) {
    case 'decided': {
      const { entry } = finding;
      return entry.exclusion
        ? exclusionDetail(entry.piece.uri, entry.exclusion)
        : reasonOf(evidenceOf(entry)[0]!.cause);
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

function selectedRow(snapshot: Snapshot, entry: Entry): SelectedEntry {
  const { piece, evidence } = entry;
  const { id, kind, title, path, status } = piece.object;
  return {
    uri: piece.uri,
    kind,
    title,
    path,
    lines: linesOf(entry),
    hash: id < 0 ? null : piece.hash,
    tier: TIERS[entry.tier]!,
    relevance: rounded(entry.relevance),
    confidence: confidenceOf(evidence),
    depth: entry.depth,
    cost_tokens: entry.cost,
    required: entry.required,
    status,
    facts: factsOf(entry),
    discovered_by: (evidence.length > DISCOVERIES_LISTED ? evidence.slice(0, DISCOVERIES_LISTED) : evidence).map(
      discoveryOf,
    ),
    discovered_count: evidence.length,
    symbols: id >= 0 && tierOfKind(kind) === 'source' ? symbolsOf(snapshot, piece) : undefined,
  };
}

function excludedRow(entry: Entry): ExcludedEntry {
  const { piece, exclusion } = entry;
  return {
    uri: piece.uri,
    kind: piece.object.kind,
    path: piece.object.path,
    lines: linesOf(entry),
    tier: TIERS[entry.tier]!,
    reason: exclusion!.reason,
    detail: exclusionDetail(piece.uri, exclusion!),
    cost_tokens: entry.cost,
    relevance: rounded(entry.relevance),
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
