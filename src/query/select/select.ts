import { byPlace, type UnresolvedReference } from '../../model/answer.js';
import type { Gathered, Notice } from '../../model/evidence.js';
import { baseName } from '../../model/paths.js';
import { FLAG } from '../../model/snapshot.js';
import { anyPattern } from '../../text/glob-set.js';
import { leadsOf } from '../brief/leads.js';
import { rank } from '../rank/rank.js';
import type { Reach } from '../reach/reach.js';
import type { Retrieval } from '../retrieve/retrieval.js';
import { markHad } from './already-had.js';
import { candidatesOf } from './candidates.js';
import { Collector } from './collector.js';
import { withSeedParts } from './seed-parts.js';
import { selectCodeNeighbours } from './selectors/code-neighbours.js';
import { selectContracts } from './selectors/contract.js';
import { selectDiff } from './selectors/diff.js';
import { selectGovernance } from './selectors/governance.js';
import { selectInferred } from './selectors/inferred.js';
import { selectRelations } from './selectors/relation.js';
import { selectScope } from './selectors/scope-path.js';
import { selectSeeds } from './selectors/seed.js';
import { selectSessions } from './selectors/session-state.js';
import { selectSuccessors } from './selectors/successors.js';

/**
 * The order matters. Scope and inference run early, because the source files that they find decide the other tiers'
 * quotas and which contracts apply. Successors run last, over everything found.
 */
const SELECTORS = [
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

export function select(reach: Reach, { task, matched, scoped }: Retrieval): Gathered {
  const collector = new Collector(reach, task, scoped, matched && rank(reach, task, matched));
  for (const { object } of task.seedParts) collector.worksOn.push({ object, isDeclared: true });
  for (const selector of SELECTORS) selector(collector);
  const candidates = markHad(reach, task, withSeedParts(reach, task, candidatesOf(collector)));
  const unresolved: UnresolvedReference[] = [];
  for (const id of collector.hits.keys()) {
    if (reach.catalog.flags[id]! & FLAG.unresolved)
      for (const reference of reach.ask('unresolved', id)) unresolved.push(reference);
  }
  unresolved.sort(byPlace);
  const notices = [
    ...collector.notices,
    ...task.had.unknown.map((name) => ({ code: 'unknown_have', name }) as const),
    ...(matched?.missing ?? []),
    ...unreadableWithinReach(collector, unresolved),
    ...collector.caps.values(),
  ];
  return { candidates, unresolved, notices, leads: leadsOf(collector) };
}

/**
 * Warns of the unreadable files that concern this request: in scope, reached as plain text, or named like an unresolved
 * reference.
 */
function unreadableWithinReach({ reach, task, hits }: Collector, unresolved: UnresolvedReference[]): Notice[] {
  const unreadable = reach.ask('unreadable', '');
  if (unreadable.length === 0) return [];
  const isInScope = anyPattern(task.scopes.map(({ pattern }) => pattern));
  const reached = new Set([...hits.values()].map(({ object }) => object.path));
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
