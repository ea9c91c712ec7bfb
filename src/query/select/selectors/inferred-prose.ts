// The documents, decisions and other issues that the intent names or matches.
import { estimateTokens } from '../../../model/answer.js';
import { RELEVANCE, TIERS } from '../../../model/vocabulary.js';
import { matchesOf } from '../../rank/matches.js';
import { proseReasons } from '../../rank/prose.js';
import type { Ranking } from '../../rank/rank.js';
import { type Collector, inferredFrom } from '../collector.js';
import { inferredQuota } from '../quota.js';
import { Shortlist } from '../shortlist.js';

/** When source can fill the budget, prose is offered only if it scores at least this fraction of the best match. */
const MIN_PROSE_GRADE = 0.2;

/** When inference stops early, this many prose objects of a tier are offered. */
const EARLY_PROSE = 3;

/** When next to no code matches, a longer text than this must have half of the title's words. */
const UNMATCHED_PROSE_TOKENS = 250;

/** Tells whether any prose matches. */
export function offerProse(collector: Collector, ranking: Ranking): boolean {
  const { reach, task } = collector;
  const { catalog } = reach;
  const few = { objects: reach.settings.max_candidates ?? EARLY_PROSE, tokens: 0, heaviest: 0 };
  const shortlists = TIERS.map(
    (_, tier) => new Shortlist(collector.stopsEarly ? few : inferredQuota(collector, tier), catalog),
  );
  const canFill = collector.sourceTokens >= task.budget_tokens;
  const minGrade = canFill ? MIN_PROSE_GRADE : 0;
  const named: number[] = [];
  const grades = new Map<number, number>();
  for (const { id, weight: grade } of ranking.search.prose) {
    if (ranking.search.mentions.has(id)) named.push(id);
    else if (grade >= minGrade) shortlists[catalog.tier[id]!]!.offer(id, grade);
    else continue;
    grades.set(id, grade);
  }
  for (const [tier, { left }] of shortlists.entries()) collector.capped('intent_match', tier, left);
  const ids = [
    ...named.sort((left, right) => catalog.uriRank[left]! - catalog.uriRank[right]!),
    ...worthReading(
      collector,
      ranking,
      shortlists.flatMap((shortlist) => shortlist.ranked()),
    ),
  ];
  for (const [at, reasons] of proseReasons(ranking.search, ids).entries()) {
    const id = ids[at]!;
    for (const evidence of inferredFrom(reasons, RELEVANCE.inferred * grades.get(id)!)) collector.offer(id, evidence);
  }
  return grades.size > 0;
}

/** Grades are relative, so some text always has the best. `none` speaks only of code, and the work may be on a document. */
function worthReading({ reach, stopsEarly, match }: Collector, { search }: Ranking, ids: number[]): number[] {
  if (!stopsEarly || match !== 'none') return ids;
  const title = search.terms.filter((term) => term.kind === 'word' && term.title > 0);
  const matches = matchesOf(reach, search, 'prose', ids);
  return ids.filter((id, at) => {
    const held = title.filter((term) => matches[at]!.some((one) => one.term === term));
    return 2 * held.length >= title.length || estimateTokens(reach.catalog.bytes[id]!) <= UNMATCHED_PROSE_TOKENS;
  });
}
