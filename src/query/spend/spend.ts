import { type Budget, byPlace, estimateTokens } from '../../model/answer.js';
import type { Found, Gathered, Prices, Spending } from '../../model/evidence.js';
import { kindOf, withoutPart } from '../../model/identifier.js';
import { compareText } from '../../model/order.js';
import { isPolicyKind, TIER_RANK, TIERS } from '../../model/vocabulary.js';
import type { Reach } from '../reach/reach.js';
import { dropDuplicates } from './duplicates.js';
import type { Entry, Findings, Seeds } from './entry.js';
import { declaredBySeeds, firstFit } from './first-fit.js';
import type { SpendOptions, Supersedes } from './options.js';
import { dropOldVersions, dropStale, dropSuperseded } from './outdated.js';
import { SharedCosts } from './shared-costs.js';

/** The most of the room that is held back for the briefing. */
const MAX_RESERVE_SHARE = 0.15;

/**
 * Merges duplicates, drops what is outdated, sorts, and walks first fit. The result depends on the order of `seeds`, and
 * on no other order.
 */
export function spend(
  reach: Reach,
  selection: Gathered,
  seeds: Seeds,
  limit: number,
  supersedes: Supersedes,
  { shares = 'off', costs }: Pick<SpendOptions, 'shares'> & { costs?: Prices } = {},
): Spending {
  let entries = inSpendingOrder([...selection.candidates.values()].map((one) => entryOf(one, seeds)));
  const findings: Findings = { merges: [], conflicts: [], notices: [...selection.notices] };

  for (const { candidate } of entries) {
    const ways = candidate.evidence.length;
    if (ways > 1) findings.merges.push({ kept: candidate.uri, dropped: [], key: 'uri', ways });
  }

  const replacements = dropDuplicates(entries, findings);
  // A kept entry may have inherited a higher tier or relevance from its duplicates.
  if (replacements.size > 0) entries = inSpendingOrder(entries);
  dropOldVersions(entries, findings, replacements);
  dropSuperseded(entries, supersedes, findings, replacements);
  dropStale(entries, findings);

  const shared = new SharedCosts();
  let required = costs?.framing_tokens ?? 0;
  for (const entry of entries) {
    const { candidate, piece } = entry;
    if (candidate.already_had) {
      entry.exclusion ??= { reason: 'already_had' };
      continue;
    }
    entry.ownCost = costs?.costOf(candidate) ?? estimateTokens(piece?.bytes ?? (Number(candidate.facts?.bytes) || 0));
    entry.shared = costs?.sharedCostsOf?.(candidate) ?? [];
    entry.cost = shared.costOf(entry);
    if (!entry.required) continue;
    required += entry.cost;
    shared.pay(entry);
  }
  const room = Math.max(0, limit - required);
  firstFit(
    entries.filter((entry) => !entry.required && !entry.exclusion),
    room - Math.min(costs?.reserve ?? 0, Math.floor(room * MAX_RESERVE_SHARE)),
    shares === 'off' ? null : shares,
    // Beside inferred code, which could take all that is left, a document that the seed points to must not wait either.
    declaredBySeeds(reach, entries, seeds, selection.leads ? ['rule', 'adr', 'document'] : ['rule', 'adr']),
    shared,
  );

  return {
    seeds: [...seeds.keys()].map((uri) => ({ uri, kind: selection.candidates.get(uri)?.kind ?? kindOf(uri) })),
    decisions: entries,
    unresolved: selection.unresolved.toSorted(byPlace),
    budget: budgetOf(entries, limit, required, costs),
    leads: selection.leads,
    ...findings,
  };
}

function entryOf(candidate: Found, seeds: Seeds): Entry {
  // A seed may be offered as some of its lines, as a long thread's opening post is.
  const isSeed =
    seeds.has(candidate.uri) || (candidate.evidence[0]?.selector === 'seed' && seeds.has(withoutPart(candidate.uri)));
  const required = !candidate.already_had && (isSeed || isPolicyKind(candidate.kind));
  return {
    candidate,
    piece: candidate.piece,
    isSeed,
    required,
    cost: 0,
    ownCost: 0,
    shared: [],
    exclusion: null,
  };
}

/** By tier, then by relevance, then by identifier. The keys are worked out first, since comparing is most of the cost. */
function inSpendingOrder(entries: Entry[]): Entry[] {
  return entries
    .map((entry) => {
      const { tier, relevance, uri } = entry.candidate;
      return { entry, tier: TIER_RANK[tier], thousandths: Math.round(relevance * 1000), uri };
    })
    .sort(
      (left, right) =>
        left.tier - right.tier || right.thousandths - left.thousandths || compareText(left.uri, right.uri),
    )
    .map(({ entry }) => entry);
}

function budgetOf(entries: Entry[], limit: number, required: number, costs: Prices | undefined): Budget {
  const tiers = TIERS.map((tier) => ({ tier, selected: 0, excluded: 0, tokens: 0 }));
  for (const { candidate, exclusion, cost } of entries) {
    const tier = tiers[TIER_RANK[candidate.tier]]!;
    tier[exclusion ? 'excluded' : 'selected']++;
    if (!exclusion) tier.tokens += cost;
  }
  const framing = costs?.framing_tokens ?? 0;
  const used = tiers.reduce((sum, { tokens }) => sum + tokens, framing);
  return {
    limit_tokens: limit,
    used_tokens: used,
    required_tokens: required,
    remaining_tokens: Math.max(0, limit - used),
    framing_tokens: framing,
    over_budget: required > limit,
    tokenizer: costs?.tokenizer ?? 'estimate',
    tiers,
  };
}
