// The documents that a contract links to.
import { TIER_RANK, tierOfKind } from '../../../model/vocabulary.js';
import { type Collector, declaredBy, type Hit } from '../collector.js';

const MOST_LINKED = 2;

/** Against the contract's own relevance. */
const LINKED_RELEVANCE = 0.9;

export function selectLinked(collector: Collector): void {
  const { reach, task, hits, ranking } = collector;
  if (task.declared_only) return;
  const { uriRank } = reach.catalog;
  const contracts = [...hits.values()]
    .filter(({ object, tier }) => object.kind === 'context' && tier === TIER_RANK.governance)
    .sort((left, right) => right.relevance - left.relevance || uriRank[left.object.id]! - uriRank[right.object.id]!);
  const offered = new Set<number>();
  for (const { object: from, relevance, depth, evidence } of contracts) {
    for (const id of reach.ask('requiredReading', from.id).ids) {
      // One that the work itself names or declares has a better claim than this.
      const isClaimed =
        ranking?.search.mentions.has(id) || hits.get(id)?.evidence.some(({ selector }) => selector !== 'intent_match');
      if (isClaimed || offered.size === MOST_LINKED) continue;
      offered.add(id);
      const linked = {
        ...declaredBy('contract', LINKED_RELEVANCE * relevance, { kind: 'linked_from', from }, from),
        edge: 'references',
        depth: depth + 1,
        confidence: Math.max(...evidence.map(({ confidence }) => confidence)),
      } as const;
      collector.offer(id, linked, TIER_RANK.governance);
    }
  }
}

/**
 * Whether it is among the rules only as something to consult: a linked document, or imported code. Imported prose,
 * which follows no edge, is part of the rule that names it.
 */
export function isOnlyLinked({ object: { kind }, evidence }: Hit): boolean {
  return evidence.some(
    ({ cause, edge }) => cause.kind === 'linked_from' && (edge !== null || tierOfKind(kind) === 'source'),
  );
}
