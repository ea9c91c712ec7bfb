// The files that rules and contracts import.
import { isStale } from '../../../model/status.js';
import { TIER_RANK } from '../../../model/vocabulary.js';
import { type Collector, declaredBy, type Hit } from '../collector.js';
import { declaredQuota, Usage } from '../quota.js';

/** Claude Code's manual has said both four and five. */
const MOST_HOPS = 5;

/** Against the relevance of the file that names it. */
const IMPORTED_RELEVANCE = 0.95;

export function selectImported(collector: Collector): void {
  const { reach, hits } = collector;
  const { uriRank, bytes } = reach.catalog;
  let importers = [...hits.values()]
    .filter(({ object: { kind, status } }) => (kind === 'context' || kind === 'rule') && !isStale(status))
    .filter(({ object, evidence }) => evidence.length > 0 && reach.ask('imports', object.id).ids.length > 0)
    .sort((left, right) => right.relevance - left.relevance || uriRank[left.object.id]! - uriRank[right.object.id]!);
  const seen = new Set(importers.map(({ object }) => object.id));
  const usage = new Usage(declaredQuota(collector, TIER_RANK.governance), bytes);
  let left = 0;
  for (let hop = 0; hop < MOST_HOPS; hop++) {
    const reached: Hit[] = [];
    for (const importer of importers) {
      for (const id of reach.ask('imports', importer.object.id).ids) {
        if (seen.has(id)) continue;
        seen.add(id);
        if (usage.isFull) left++;
        else {
          usage.count(id, 1);
          reached.push(offer(collector, importer, id));
        }
      }
    }
    importers = reached;
  }
  collector.capped('contract', TIER_RANK.governance, left);
}

function offer(collector: Collector, { object: from, relevance, depth, evidence }: Hit, id: number): Hit {
  const known = collector.hits.get(id);
  const weight = IMPORTED_RELEVANCE * relevance;
  if (known?.tier === TIER_RANK.governance && known.relevance >= weight) return known;
  // Code that the work is about stays code, in the parts that were chosen for the work.
  if (known?.tier === TIER_RANK.source && known.parts !== null) return known;
  const isClaimed = known?.tier === TIER_RANK.source || known?.evidence.some((one) => one.selector !== 'intent_match');
  // The parts that only matched some words give way to the whole.
  if (known && !isClaimed && known.tier !== TIER_RANK.task) known.parts = null;
  return collector.offer(
    id,
    {
      ...declaredBy('contract', weight, { kind: 'linked_from', from }, from),
      depth: depth + 1,
      confidence: Math.max(0, ...evidence.map(({ confidence }) => confidence)),
    },
    isClaimed ? known!.tier : TIER_RANK.governance,
  );
}
