import type { Evidence } from '../../../model/evidence.js';
import { isPolicyKind, RELEVANCE } from '../../../model/vocabulary.js';
import { canBeOverridden } from '../../lookup/override.js';
import { type Collector, declaredBy } from '../collector.js';
import { selectImported } from './imported.js';
import { selectLinked } from './linked.js';

export function selectGovernance(collector: Collector): void {
  const { reach, task } = collector;
  for (const { id } of reach.ask('areas', 'always')) {
    const { kind } = reach.object(id);
    const evidence = isPolicyKind(kind)
      ? declaredBy('governance', RELEVANCE.policy, { kind: 'policy', objectKind: kind })
      : declaredBy('governance', RELEVANCE.alwaysApplies, { kind: 'always_applies' });
    collector.offer(id, evidence);
  }
  for (const { id } of task.all_blocking_rules ? reach.ask('areas', 'blocking') : []) {
    collector.offer(id, declaredBy('governance', RELEVANCE.blockingRule, { kind: 'blocking_rule' }));
  }
  dropOverridden(collector);
  selectImported(collector);
  selectLinked(collector);
}

/** An `AGENTS.override.md` that is not empty replaces the `AGENTS.md` beside it, unless the work names that file. */
function dropOverridden({ reach, hits, ranking }: Collector): void {
  for (const [id, { object, evidence, parts }] of hits) {
    if (!canBeOverridden(object) || reach.ask('override', id) === undefined) continue;
    const isUnnamed = ({ cause }: Evidence) =>
      cause.kind === 'scope'
        ? cause.pattern !== object.path
        : cause.kind === 'always_applies' || cause.kind === 'governs';
    if (parts === null && evidence.every(isUnnamed) && !ranking?.search.mentions.has(id)) hits.delete(id);
  }
}
