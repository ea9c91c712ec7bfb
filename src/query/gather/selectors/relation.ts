// The graph around the seeds, one depth at a time. An object is expanded again at a greater depth only when that route
// is heavier, which finds the best product over all routes of at most `max_depth` edges.
import { newerVersionsOf, successorsOf } from '../../../lookup/graph.js';
import { appendTo } from '../../../model/collections.js';
import type { Entry } from '../../../model/evidence.js';
import { FLAG } from '../../../model/snapshot.js';
import { LINKS, type Link, TIER_RANK, TIERS } from '../../../model/vocabulary.js';
import { type Quota, Usage } from '../../search/shortlist.js';
import type { Candidates } from '../candidates.js';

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

export function selectRelations(candidates: Candidates): void {
  const { snapshot, policy } = candidates;
  const quotas = TIERS.map((_, tier) => candidates.quotaFor(tier));
  const usages = quotas.map((quota) => new Usage(quota));
  const best = new Map(policy.seeds.map(({ id }) => [id, 1]));
  let frontier: Step[] = policy.seeds.map(({ id }) => ({ id, weight: 1, from: -1 }));

  for (let depth = 1; depth <= policy.maxDepth && frontier.length > 0; depth++) {
    const arrivals: Arrival[] = [];
    for (const step of frontier) expand(candidates, quotas, step, depth, arrivals);
    // The sort is stable, so equal weights keep the graph's order: open issues first, then by identifier.
    arrivals.sort((left, right) => right.weight - left.weight);
    const refused = TIERS.map(() => new Set<number>());
    frontier = [];
    for (const arrival of arrivals) {
      const { id, weight, tier } = arrival;
      const known = best.get(id);
      if (known === undefined && !usages[tier]!.take(snapshot.catalog.bytes[id]!)) {
        refused[tier]!.add(id);
        continue;
      }
      record(candidates, arrival, depth);
      if (known !== undefined && known >= weight) continue;
      best.set(id, weight);
      frontier.push(arrival);
    }
    for (const [tier, ids] of refused.entries()) candidates.capped('relation', tier, ids.size);
  }
}

/** Lists an object's neighbours, up to the quota in each tier, so that a hub costs little more than any other object. */
function expand(candidates: Candidates, quotas: Quota[], step: Step, depth: number, arrivals: Arrival[]): void {
  const { snapshot, policy } = candidates;
  const { neighbours, links } = snapshot.linksOf(step.id);
  const { tier: tiers, flags, bytes } = snapshot.catalog;
  const usages = links.length > quotas[0]!.objects ? quotas.map((quota) => new Usage(quota)) : null;
  const isMilestoneSeed = depth === 1 && snapshot.object(step.id).kind === 'milestone';
  // An issue that only shares a milestone or a dependency with the seed is worth less than the code that it would displace.
  const skipsFarIssues = depth > 1 && candidates.ranking !== null && policy.stopsEarly && candidates.isCrowded;
  for (let at = 0; at < links.length; at++) {
    const link = LINKS[links[at]!]!;
    const weight = step.weight * link.weight;
    if (weight < policy.floor - TOLERANCE) break;
    const id = neighbours[at]!;
    if (id === step.from || (skipsFarIssues && tiers[id] === TIER_RANK.history && !link.forward)) continue;
    const isDeclaredBySeed = depth === 1 && link.forward && (link.edge === 'belongs_to' || link.edge === 'depends_on');
    const isOpenMember = isMilestoneSeed && link.edge === 'belongs_to' && (flags[id]! & FLAG.open) !== 0;
    const tier = isDeclaredBySeed || isOpenMember ? TIER_RANK.task : tiers[id]!;
    if (!usages || usages[tier]!.take(bytes[id]!)) arrivals.push({ id, weight, from: step.id, link, tier });
  }
  for (const [tier, { refused }] of usages?.entries() ?? []) candidates.capped('relation', tier, refused);
}

function record(candidates: Candidates, { id, weight, from, link, tier }: Arrival, depth: number): void {
  const { snapshot } = candidates;
  const via = snapshot.object(from);
  const cause = { kind: 'link', link, from: via } as const;
  const evidence = {
    selector: 'relation',
    cause,
    via: via.uri,
    edge: link.edge,
    depth,
    weight,
    confidence: 1,
  } as const;
  const entry = candidates.offer(id, evidence, depth === 1 && link.forward ? 'declared' : 'reached', tier);
  if (link.forward && snapshot.catalog.flags[id]! & FLAG.cut)
    entry.pointedLines = [...entry.pointedLines, ...(snapshot.pointedLines(from).get(id) ?? [])];
}

/** Adds the successors and the newest version of all that was offered, whatever the depth and the floor. */
export function selectSuccessors(candidates: Candidates): void {
  const { snapshot } = candidates;
  const isReplaceable = ({ piece: { object } }: Entry) => {
    const flags = snapshot.catalog.flags[object.id]!;
    return (flags & FLAG.superseded) !== 0 || (!(flags & FLAG.plain) && object.uri.includes('@'));
  };
  const pending = Array.from(candidates.byObject, ([id, [first]]) => candidates.wholeOf(id) ?? first!).filter(
    isReplaceable,
  );
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const { relevance, depth } = entry;
    const older = entry.piece.object;
    const bring = (id: number, kind: 'supersedes' | 'newest_version') => {
      const before = candidates.wholeOf(id)?.relevance ?? -1;
      const successor = candidates.offer(id, {
        selector: 'relation',
        cause: { kind, older },
        via: older.uri,
        edge: 'supersedes',
        depth: depth + 1,
        weight: relevance,
        confidence: 1,
      });
      // Supersession applies to whole objects, so neither is cut into parts.
      successor.staysWhole = entry.staysWhole = true;
      if (before < relevance && isReplaceable(successor)) pending.push(successor);
      return successor.piece.uri;
    };
    for (const id of successorsOf(snapshot, older.id))
      appendTo(candidates.supersedes, bring(id, 'supersedes'), older.uri);
    for (const id of newerVersionsOf(snapshot, older.id)) bring(id, 'newest_version');
  }
}
