// The selectors `intent_match` and `history`. They share one ranking, since their evidence adds up, and each says what
// it contributed.
import { RELEVANCE, TIER_RANK, TIERS } from '../../model/vocabulary.js';
import type { Gathering } from '../gathering.js';
import { inferredQuota } from '../quota.js';
import type { Ranking } from '../ranking/rank.js';
import { Shortlist } from '../shortlist.js';

/** How many of the best inferred files bring in their directories' contracts. */
const FILES_WITH_CONTRACTS = 5;

/** Where code can fill the budget, a share is not spent on prose that matches less than this, against the best. */
const WEAKEST_PROSE = 0.2;

export function selectInferred(gathering: Gathering): void {
  const { snapshot, task, ranking } = gathering;
  if (!ranking) return;
  const { catalog } = snapshot;
  if (ranking.sources.length + ranking.prose.length === 0) {
    gathering.diagnostics.push({
      severity: 'warning',
      code: 'intent_unmatched',
      message: 'The words of the intent match nothing in the repository.',
    });
  }

  const sourceQuota = inferredQuota(gathering, TIER_RANK.source);
  const sources = new Shortlist(sourceQuota, catalog);
  for (const id of ranking.sources) sources.offer(id, ranking.gradeOf(id));
  const best = offerAll(gathering, ranking, sources, TIER_RANK.source);
  for (const id of best.slice(0, FILES_WITH_CONTRACTS))
    gathering.worksOn.push({ object: snapshot.object(id), isDeclared: false });

  const others = TIERS.map((_, tier) => new Shortlist(inferredQuota(gathering, tier), catalog));
  const weakest = gathering.sourceTokens >= task.budget_tokens ? WEAKEST_PROSE : 0;
  for (const id of ranking.prose) {
    const grade = ranking.gradeOf(id);
    if (grade >= weakest) others[catalog.tier[id]!]!.offer(id, grade);
  }
  for (const [tier, shortlist] of others.entries()) offerAll(gathering, ranking, shortlist, tier);
}

function offerAll(gathering: Gathering, ranking: Ranking, shortlist: Shortlist, tier: number): number[] {
  gathering.capped('intent_match', tier, shortlist.left);
  const ids = shortlist.ranked();
  for (const id of ids) {
    const grade = ranking.gradeOf(id);
    const evidence = ranking.evidenceFor(id);
    const strongest = Math.max(...evidence.map(({ strength }) => strength));
    for (const { selector, reason, via, edge, strength, line } of evidence) {
      const weight = Math.max(0.001, (RELEVANCE.inferred * grade * strength) / strongest);
      const confidence = Math.round(10 + 100 * weight) / 100;
      const reach = gathering.offer(id, { selector, reason, via, edge, depth: 1, weight, confidence });
      if (line) reach.pointedLines = [...(reach.pointedLines ?? []), line];
    }
  }
  return ids;
}
