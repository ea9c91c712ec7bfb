// Adds the successors and the newest version of every hit, regardless of `max_depth` and `floor`.
import { FLAG } from '../../../model/snapshot.js';
import type { Reach } from '../../reach/reach.js';
import type { Collector, Hit } from '../collector.js';

export function selectSuccessors(collector: Collector): void {
  const { reach, hits } = collector;
  const isReplaceable = ({ object }: Hit) =>
    (reach.catalog.flags[object.id]! & FLAG.superseded) !== 0 || object.isVersioned;
  const pending = [...hits.values()].filter(isReplaceable);
  for (let hit = pending.pop(); hit; hit = pending.pop()) {
    const { object, relevance, depth } = hit;
    const bring = (id: number, kind: 'supersedes' | 'newest_version') => {
      const before = hits.get(id)?.relevance ?? -1;
      const successor = collector.offer(id, {
        selector: 'relation',
        cause: { kind, older: object },
        via: object.uri,
        edge: 'supersedes',
        depth: depth + 1,
        weight: relevance,
        confidence: 1,
      });
      // Supersession applies to whole objects, so neither is cut into parts.
      successor.isWhole = hit.isWhole = true;
      if (before < relevance && isReplaceable(successor)) pending.push(successor);
    };
    for (const id of successorsOf(reach, object.id)) bring(id, 'supersedes');
    for (const id of object.isVersioned ? reach.ask('newerVersions', object.id).ids : []) bring(id, 'newest_version');
  }
}

export function successorsOf(reach: Reach, id: number): number[] {
  return reach.catalog.flags[id]! & FLAG.superseded ? reach.ask('successors', id).ids : [];
}
