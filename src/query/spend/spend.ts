// Merges duplicates, drops what is outdated, sorts, and allocates.
import { byPlace, estimateTokens } from '../../model/answer.js';
import {
  type Entry,
  evidenceOf,
  type Findings,
  type Gathered,
  type Merge,
  type Prices,
  type Spending,
  strongestOf,
} from '../../model/evidence.js';
import { compareText } from '../../model/order.js';
import { isPolicyKind } from '../../model/vocabulary.js';
import { allocate, type Terms } from './allocator.js';
import { dropDuplicates, noteWays } from './duplicates.js';
import { dropOldVersions, dropStale, dropSuperseded } from './outdated.js';

/** An entry costs its bytes ÷ 4, and nothing more. */
export const BARE_PRICES: Prices = {
  tokenizer: 'estimate',
  framing: 0,
  hasBriefing: false,
  of: ({ piece }) => estimateTokens(piece.bytes),
};

/** It writes its decisions into the entries. They depend on no order of the input. */
export function spend({ seeds, entries, supersedes, unresolved, notices, leads }: Gathered, terms: Terms): Spending {
  const findings: Findings = { merges: [], conflicts: [], notices: [...notices] };
  for (const entry of entries)
    entry.required = !entry.isHad && (entry.role === 'seed' || isPolicyKind(entry.piece.object.kind));
  entries.sort(inSpendingOrder);

  const replacements = dropDuplicates(entries, findings);
  const keptInPlace = new Set(replacements.values());
  // A kept entry may have inherited a higher tier or relevance from its duplicates.
  if (replacements.size > 0) entries.sort(inSpendingOrder);
  dropOldVersions(entries, findings, replacements);
  dropSuperseded(entries, supersedes, findings, replacements);
  dropStale(entries, findings);
  allocate(entries, terms, findings);

  const reachedTwice: Merge[] = [];
  for (const entry of entries) {
    const ways = entry.exclusion ? strongestOf(entry.evidence) : evidenceOf(entry);
    if (!keptInPlace.has(entry)) noteWays(entry, ways, reachedTwice);
  }
  return {
    seeds,
    entries,
    unresolved: unresolved.toSorted(byPlace),
    leads,
    limit: terms.limit,
    tokenizer: terms.prices.tokenizer,
    framing: terms.prices.framing,
    merges: reachedTwice.concat(findings.merges),
    conflicts: findings.conflicts,
    notices: findings.notices,
  };
}

function inSpendingOrder(left: Entry, right: Entry): number {
  return (
    left.tier - right.tier ||
    Math.round(right.relevance * 1000) - Math.round(left.relevance * 1000) ||
    compareText(left.piece.uri, right.piece.uri)
  );
}
