// The best objects of the request's scopes, which may hold half of the repository.
import { appendTo } from '../../model/collections.js';
import type { Notice } from '../../model/evidence.js';
import { lowerBound } from '../../model/order.js';
import { stopsEarly } from '../../model/settings.js';
import { FLAG, type Snapshot } from '../../model/snapshot.js';
import { IdSet } from '../../model/typed-arrays.js';
import { TIERS } from '../../model/vocabulary.js';
import { coarse } from '../../text/statistics.js';
import { whyLeftOut } from '../lookup/absence.js';
import { declaredQuota } from '../select/quota.js';
import { Shortlist } from '../select/shortlist.js';
import type { Work } from '../task.js';
import type { Matched, Scoped } from './retrieval.js';

/** The fraction of full relevance that a file in a very wide scope gets when it matches no query term. */
const WIDE_SCOPE_FLOOR = 0.3;

export function gradeIn({ floor }: { floor: number }, grade: number): number {
  return floor + (1 - floor) * grade;
}

/**
 * A model's score only ever raises a file above its coarse grade. So the files that are offered in the end are all among
 * the best here, or among those that were scored.
 */
export function listScopes(
  snapshot: Snapshot,
  task: Work,
  inferred: { matched: Matched; gradeOf(id: number): number } | null,
): { scoped: Scoped; scopesOf(id: number): number[] } {
  if (task.scopes.length === 0) return { scoped: { scopes: [], best: [], sizes: [], empty: [] }, scopesOf: () => [] };
  const { catalog } = snapshot;
  const under = snapshot.paths.under(task.scopes.map(({ pattern }) => pattern));
  const empty: Notice[] = [];
  const covered = task.scopes.map(({ pattern, via }) => {
    const ids = withoutGenerated(snapshot, under.get(pattern)!, inferred?.matched);
    if (ids.length === 0)
      empty.push({ code: 'empty_scope', pattern, declaredBy: via, leftOut: whyLeftOut(snapshot, pattern) });
    const floor = inferred ? WIDE_SCOPE_FLOOR + (1 - WIDE_SCOPE_FLOOR) / Math.sqrt(coarse(ids.length)) : 1;
    return { scope: { pattern, via, floor }, ids };
  });
  // Narrowest first, so that a file in two scopes is graded by the narrower.
  covered.sort((left, right) => right.scope.floor - left.scope.floor);

  const gradeOf = inferred?.gradeOf ?? (() => 0);
  const isRanked = inferred !== null && stopsEarly(snapshot.settings);
  const offered = { settings: snapshot.settings, task, sourceTokens: 0, isRanked };
  const shortlists = TIERS.map((_, tier) => new Shortlist(declaredQuota(offered, tier), catalog));
  const seen = new IdSet(catalog.tier.length);
  for (const { scope, ids } of covered) {
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at]!;
      if (seen.has(id)) continue;
      seen.add(id);
      shortlists[catalog.tier[id]!]!.offer(id, gradeIn(scope, gradeOf(id)));
    }
  }

  const { pathRank } = catalog;
  const holds = (ids: Uint32Array, id: number) =>
    ids[lowerBound(ids.length, (at) => pathRank[ids[at]!]! < pathRank[id]!)] === id;
  const chosen = shortlists.flatMap((shortlist) => shortlist.ranked());
  const within = new Map<number, number[]>();
  for (const [position, { ids }] of covered.entries()) {
    // Whichever list is the shorter is walked.
    for (const id of ids.length <= chosen.length ? ids : chosen.filter((one) => holds(ids, one)))
      appendTo(within, id, position);
  }
  return {
    scoped: {
      scopes: covered.map(({ scope }) => scope),
      best: chosen.map((id) => ({ id, grade: gradeOf(id), within: within.get(id)! })),
      sizes: shortlists.map(({ seen }) => seen),
      empty,
    },
    scopesOf: (id) => (seen.has(id) ? covered.flatMap(({ ids }, position) => (holds(ids, id) ? position : [])) : []),
  };
}

/** A scope names generated files only if it holds nothing else. */
function withoutGenerated({ catalog: { flags } }: Snapshot, ids: Uint32Array, matched?: Matched): Uint32Array {
  let generated = 0;
  for (let at = 0; at < ids.length; at++) if (flags[ids[at]!]! & FLAG.generated) generated++;
  if (generated === 0 || generated === ids.length) return ids;
  return ids.filter((id) => !(flags[id]! & FLAG.generated) || matched?.mentions.has(id));
}
