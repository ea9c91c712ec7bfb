// What lies in the request's scopes, which may hold half of the repository, and the sessions that worked there.
import { whyLeftOut } from '../../../lookup/absence.js';
import { appendTo } from '../../../model/collections.js';
import { lowerBound } from '../../../model/order.js';
import { FLAG } from '../../../model/snapshot.js';
import { IdSet } from '../../../model/typed-arrays.js';
import { RELEVANCE, TIER_RANK, TIERS } from '../../../model/vocabulary.js';
import { anyPattern, pathAndAbove } from '../../../text/glob-set.js';
import { coarse } from '../../../text/statistics.js';
import type { Scope } from '../../policy.js';
import type { RankedFile } from '../../rank/rank.js';
import { Shortlist, Usage } from '../../search/shortlist.js';
import { GRADES } from '../../tuning.js';
import { type Candidates, declaredBy } from '../candidates.js';
import { isOverridden } from './governance.js';

interface Covered extends Scope {
  /** In the order of their paths. */
  ids: Uint32Array;
  /** The fraction of full relevance that a file gets when it matches no term. */
  floor: number;
}

const gradeIn = ({ floor }: Covered, grade: number) => floor + (1 - floor) * grade;

export function selectScope(candidates: Candidates): void {
  const { snapshot, policy, ranking } = candidates;
  if (policy.scopes.length === 0) return;
  const { catalog } = snapshot;
  const scopes = coveredBy(candidates);
  const scored = new Map([...gradesOf(ranking?.files, 1), ...gradesOf(ranking?.tests, GRADES.besideCode)]);
  const gradeOf = (id: number) => scored.get(id) ?? ranking?.search.gradeOf(id) ?? 0;

  const shortlists = TIERS.map((_, tier) => new Shortlist(candidates.quotaFor(tier), catalog));
  const seen = new IdSet(catalog.tier.length);
  // The scored files go first: once they fill the quota, the rest of a wide scope need not be graded.
  for (const [id, [scope]] of holding(candidates, scopes, [...scored.keys()])) {
    seen.add(id);
    shortlists[TIER_RANK.source]!.offer(id, gradeIn(scope!, gradeOf(id)));
  }
  for (const scope of scopes) {
    const { ids } = scope;
    const mostUnscored = gradeIn(scope, GRADES.unranked);
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at]!;
      if (seen.has(id)) continue;
      seen.add(id);
      const tier = catalog.tier[id]!;
      const shortlist = shortlists[tier]!;
      if (tier === TIER_RANK.source && mostUnscored < shortlist.least) shortlist.seen++;
      else shortlist.offer(id, gradeIn(scope, ranking?.search.gradeOf(id) ?? 0));
    }
  }

  const chosen = shortlists.flatMap((shortlist) => shortlist.ranked().map(({ id }) => id));
  const within = holding(candidates, scopes, chosen);
  for (const [tier, { left }] of shortlists.entries()) candidates.capped('scope_path', tier, left);
  for (const id of chosen) {
    const object = snapshot.object(id);
    if (!within.get(id)!.some(({ pattern }) => pattern === object.path) && isOverridden(candidates, id)) continue;
    for (const scope of within.get(id)!) {
      const cause = { kind: 'scope', pattern: scope.pattern, declaredBy: scope.via } as const;
      candidates.offer(id, declaredBy('scope_path', RELEVANCE.scope * gradeIn(scope, gradeOf(id)), cause, scope.via));
    }
    candidates.worksOn.push({ object, isDeclared: true });
  }
}

/** Narrowest first, so that a file in two scopes is graded by the narrower. */
function coveredBy({ snapshot, policy, ranking, notices }: Candidates): Covered[] {
  const { flags } = snapshot.catalog;
  const under = snapshot.paths.under(policy.scopes.map(({ pattern }) => pattern));
  const covered = policy.scopes.map(({ pattern, via }) => {
    let ids = under.get(pattern)!;
    let generated = 0;
    for (let at = 0; at < ids.length; at++) if (flags[ids[at]!]! & FLAG.generated) generated++;
    // A scope names generated files only if it holds nothing else.
    if (generated > 0 && generated < ids.length)
      ids = ids.filter((id) => !(flags[id]! & FLAG.generated) || ranking?.search.mentions.has(id));
    if (ids.length === 0)
      notices.push({ code: 'empty_scope', pattern, declaredBy: via, leftOut: whyLeftOut(snapshot, pattern) });
    const floor = ranking ? GRADES.wideScope + (1 - GRADES.wideScope) / Math.sqrt(coarse(ids.length)) : 1;
    return { pattern, via, ids, floor };
  });
  return covered.sort((left, right) => right.floor - left.floor);
}

function gradesOf(ranked: RankedFile[] = [], most: number): [number, number][] {
  const { unranked } = GRADES;
  return ranked.map(({ id, chance }) => [id, most * (unranked + (1 - unranked) * (chance / ranked[0]!.chance) ** 0.4)]);
}

/** For each of `some` that a scope holds, those that do. */
function holding({ snapshot }: Candidates, scopes: Covered[], some: number[]): Map<number, Covered[]> {
  const { pathRank } = snapshot.catalog;
  const wanted = new Set(some);
  const within = new Map<number, Covered[]>();
  for (const scope of scopes) {
    const { ids } = scope;
    const holds = (id: number) => ids[lowerBound(ids.length, (at) => pathRank[ids[at]!]! < pathRank[id]!)] === id;
    // Whichever list is the shorter is walked.
    for (const id of ids.length <= some.length ? ids : some.filter(holds))
      if (wanted.has(id)) appendTo(within, id, scope);
  }
  return within;
}

export function selectSessions(candidates: Candidates): void {
  const { snapshot, policy } = candidates;
  if (policy.isBrief) return;
  const changes = policy.scopes.length === 0 ? [] : snapshot.areas('changed');
  const scopes = changes.length === 0 ? [] : policy.scopes.map(({ pattern }) => pattern);
  const isCovered = anyPattern(scopes);
  const holdsScope = new Set(scopes.flatMap(pathAndAbove));
  const inScope = changes.filter(({ pattern }) => holdsScope.has(pattern) || isCovered(pattern));
  const sessions =
    inScope.length > 0 ? inScope : snapshot.areas('branch').filter(({ pattern }) => pattern === policy.branch);

  const usage = new Usage(candidates.quotaFor(TIER_RANK.knowledge));
  // Highest identifier first: sessions are usually named by their time, and the latest say most.
  for (const [id, pattern] of new Map(sessions.toReversed().map(({ id, pattern }) => [id, pattern]))) {
    if (!usage.take(snapshot.catalog.bytes[id]!)) continue;
    const evidence =
      inScope.length > 0
        ? declaredBy('session_state', RELEVANCE.sessionInScope, { kind: 'session_changed', path: pattern })
        : declaredBy('session_state', RELEVANCE.sessionOnBranch, { kind: 'session_on_branch', branch: pattern });
    candidates.offer(id, evidence);
  }
  candidates.capped('session_state', TIER_RANK.knowledge, usage.refused);
}
