// The graph around the seeds, one depth at a time. An object is expanded again at a greater depth only when that route
// is heavier, which finds the best product over all routes of at most `max_depth` edges.
import { FLAG } from '../../../model/snapshot.js';
import { LINKS, type Link, TIER_RANK, TIERS } from '../../../model/vocabulary.js';
import type { Collector } from '../collector.js';
import { declaredQuota, type Quota, Usage } from '../quota.js';

/** An object as a route reached it. */
interface Step {
  id: number;
  weight: number;
  /** The object before it on the route. Going straight back there can improve nothing. */
  from: number;
}

interface Arrival extends Step {
  link: Link;
  tier: number;
}

/** Products of weights are inexact: 0.5 × 0.7 must not fall under a floor of 0.35. */
const TOLERANCE = 1e-9;

export function selectRelations(collector: Collector): void {
  const { reach, task } = collector;
  const quotas = TIERS.map((_, tier) => declaredQuota(collector, tier));
  const usages = quotas.map((quota) => new Usage(quota, reach.catalog.bytes));
  const best = new Map(task.seeds.map(({ id }) => [id, 1]));
  let frontier: Step[] = task.seeds.map(({ id }) => ({ id, weight: 1, from: -1 }));

  for (let depth = 1; depth <= task.max_depth && frontier.length > 0; depth++) {
    const arrivals: Arrival[] = [];
    for (const step of frontier) expand(collector, quotas, step, depth, arrivals);
    // The sort is stable, so equal weights keep the graph's order: open issues first, then by identifier.
    arrivals.sort((left, right) => right.weight - left.weight);
    const refused = TIERS.map(() => new Set<number>());
    frontier = [];
    for (const arrival of arrivals) {
      const { id, weight, tier } = arrival;
      const known = best.get(id);
      if (known === undefined) {
        if (usages[tier]!.isFull) {
          refused[tier]!.add(id);
          continue;
        }
        usages[tier]!.count(id, 1);
      }
      record(collector, arrival, depth);
      if (known !== undefined && known >= weight) continue;
      best.set(id, weight);
      frontier.push(arrival);
    }
    for (const [tier, ids] of refused.entries()) collector.capped('relation', tier, ids.size);
  }
}

/** Lists an object's neighbours, up to the quota in each tier, so that a hub costs little more than any other object. */
function expand(collector: Collector, quotas: Quota[], step: Step, depth: number, arrivals: Arrival[]): void {
  const { reach, task } = collector;
  const { ids, links } = reach.ask('neighbours', step.id);
  const { tier: tiers, flags, bytes } = reach.catalog;
  const usages = ids.length > quotas[0]!.objects ? quotas.map((quota) => new Usage(quota, bytes)) : null;
  const left = usages && TIERS.map(() => 0);
  const isMilestoneSeed = depth === 1 && reach.object(step.id).kind === 'milestone';
  for (let at = 0; at < ids.length; at++) {
    const link = LINKS[links[at]!]!;
    const weight = step.weight * link.weight;
    if (weight < task.floor - TOLERANCE) break;
    const id = ids[at]!;
    if (id === step.from) continue;
    const isDeclaredBySeed = depth === 1 && link.forward && (link.edge === 'belongs_to' || link.edge === 'depends_on');
    const isOpenMember = isMilestoneSeed && link.edge === 'belongs_to' && (flags[id]! & FLAG.open) !== 0;
    const tier = isDeclaredBySeed || isOpenMember ? TIER_RANK.task : tiers[id]!;
    const usage = usages?.[tier];
    if (usage?.isFull) left![tier]!++;
    else {
      usage?.count(id, 1);
      arrivals.push({ id, weight, from: step.id, link, tier });
    }
  }
  for (const [tier, count] of left?.entries() ?? []) collector.capped('relation', tier, count);
}

function record(collector: Collector, { id, weight, from, link, tier }: Arrival, depth: number): void {
  const { reach } = collector;
  const via = reach.object(from);
  const cause = { kind: 'link', link, from: via } as const;
  const hit = collector.offer(
    id,
    { selector: 'relation', cause, via: via.uri, edge: link.edge, depth, weight, confidence: 1 },
    tier,
  );
  if (link.forward && reach.parts(id).length > 0) {
    hit.pointedLines = [...(hit.pointedLines ?? []), ...(reach.ask('pointedLines', from).get(id) ?? [])];
  }
}
