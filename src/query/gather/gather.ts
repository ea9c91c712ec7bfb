// Runs the selectors, which only offer, and cuts what they offered into the pieces that `spend` chooses among.
import { byPlace, type UnresolvedReference } from '../../model/answer.js';
import type { Gathered, Notice } from '../../model/evidence.js';
import { baseName } from '../../model/paths.js';
import { remembered } from '../../model/remembered.js';
import { FLAG, type Snapshot } from '../../model/snapshot.js';
import { anyPattern } from '../../text/glob-set.js';
import type { Policy } from '../policy.js';
import type { Ranking } from '../rank/rank.js';
import { Candidates } from './candidates.js';
import { entriesOf } from './cut.js';
import { leadsOf } from './leads.js';
import { selectCodeNeighbours } from './selectors/code-neighbours.js';
import { selectDiff } from './selectors/diff.js';
import { selectContracts, selectGovernance } from './selectors/governance.js';
import { selectInferred } from './selectors/inferred.js';
import { selectRelations, selectSuccessors } from './selectors/relation.js';
import { selectScope, selectSessions } from './selectors/scope.js';
import { selectSeeds } from './selectors/seed.js';

/**
 * The order matters. Scope and inference run early, because the source files that they find decide the other tiers'
 * quotas and which contracts apply. Successors run last, over everything found.
 */
const SELECTORS: ((candidates: Candidates) => void)[] = [
  selectSeeds,
  selectDiff,
  selectScope,
  selectCodeNeighbours,
  selectInferred,
  selectRelations,
  selectContracts,
  selectGovernance,
  selectSessions,
  selectSuccessors,
];

const MAX_UNREADABLE = 20;

const unresolvedOf = remembered((snapshot: Snapshot, id: number) => snapshot.unresolved(id));

export function gather(snapshot: Snapshot, policy: Policy, ranking: Ranking | null): Gathered {
  const candidates = new Candidates(snapshot, policy, ranking);
  for (const selector of SELECTORS) selector(candidates);
  const entries = entriesOf(candidates);
  snapshot.work.candidatesBuilt += entries.length;
  const unresolved: UnresolvedReference[] = [];
  for (const id of candidates.byObject.keys()) {
    if (snapshot.catalog.flags[id]! & FLAG.unresolved)
      for (const reference of unresolvedOf(snapshot, id)) unresolved.push(reference);
  }
  unresolved.sort(byPlace);
  return {
    seeds: [
      ...policy.seeds.map(({ uri, kind }) => ({ uri, kind })),
      ...policy.seedParts.map(({ uri, object }) => ({ uri, kind: object.kind })),
    ],
    entries,
    supersedes: candidates.supersedes,
    unresolved,
    notices: [
      ...candidates.notices,
      ...policy.had.unknown.map((name) => ({ code: 'unknown_have', name }) as const),
      ...(ranking?.search.missing ?? []),
      ...unreadableNearby(candidates, unresolved),
      ...candidates.caps.values(),
    ],
    leads: leadsOf(candidates),
  };
}

/**
 * Warns of the unreadable files that concern this request: in scope, reached as plain text, or named like an unresolved
 * reference.
 */
function unreadableNearby({ snapshot, policy, byObject }: Candidates, unresolved: UnresolvedReference[]): Notice[] {
  const unreadable = snapshot.unreadable();
  if (unreadable.length === 0) return [];
  const isInScope = anyPattern(policy.scopes.map(({ pattern }) => pattern));
  const reached = new Set(Array.from(byObject.values(), ([entry]) => entry!.piece.object.path));
  const missing = new Set(unresolved.map(({ reference }) => baseName(reference).toLowerCase()));
  const isMissing = (path: string) => {
    const name = baseName(path).toLowerCase();
    return missing.has(name) || [...name.matchAll(/[\s.]/g)].some(({ index }) => missing.has(name.slice(0, index)));
  };
  return unreadable
    .filter(({ path }) => reached.has(path) || isInScope(path) || isMissing(path))
    .slice(0, MAX_UNREADABLE)
    .map((problem) => ({ code: 'unreadable_file', problem }));
}
