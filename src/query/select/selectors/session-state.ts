import { RELEVANCE, TIER_RANK } from '../../../model/vocabulary.js';
import { anyPattern, pathAndAbove } from '../../../text/glob-set.js';
import { type Collector, declaredBy } from '../collector.js';
import { declaredQuota, Usage } from '../quota.js';

export function selectSessions(collector: Collector): void {
  const { reach, task } = collector;
  const changes = task.scopes.length === 0 ? [] : reach.ask('areas', 'changed');
  const scopes = changes.length === 0 ? [] : task.scopes.map(({ pattern }) => pattern);
  const isCovered = anyPattern(scopes);
  const holdsScope = new Set(scopes.flatMap(pathAndAbove));
  const inScope = changes.filter(({ pattern }) => holdsScope.has(pattern) || isCovered(pattern));
  const sessions =
    inScope.length > 0 ? inScope : reach.ask('areas', 'branch').filter(({ pattern }) => pattern === task.branch);

  const usage = new Usage(declaredQuota(collector, TIER_RANK.knowledge), reach.catalog.bytes);
  // Highest identifier first: sessions are usually named by their time, and the latest say most.
  const distinct = new Map(sessions.toReversed().map(({ id, pattern }) => [id, pattern]));
  for (const [id, pattern] of distinct) {
    if (usage.isFull) break;
    usage.count(id, 1);
    const evidence =
      inScope.length > 0
        ? declaredBy('session_state', RELEVANCE.sessionInScope, { kind: 'session_changed', path: pattern })
        : declaredBy('session_state', RELEVANCE.sessionOnBranch, { kind: 'session_on_branch', branch: pattern });
    collector.offer(id, evidence);
  }
  collector.capped('session_state', TIER_RANK.knowledge, distinct.size - usage.objects);
}
