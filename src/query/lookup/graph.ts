import { identityOf, splitVersion } from '../../model/identifier.js';
import type { Snapshot } from '../../model/snapshot.js';
import { linkCode } from '../../model/vocabulary.js';

/** In the graph's order. `links` are positions in `LINKS`. */
export function neighboursOf({ graph }: Snapshot, id: number): { ids: Uint32Array; links: Uint8Array } {
  const [start, end] = [graph.starts[id], graph.starts[id + 1]];
  return { ids: graph.neighbours.subarray(start, end), links: graph.links.subarray(start, end) };
}

/** An object's neighbours along one link, open ones first and then by identifier. */
export function linked({ graph }: Snapshot, id: number, link: number): number[] {
  const found: number[] = [];
  for (let at = graph.starts[id]!; at < graph.starts[id + 1]!; at++) {
    if (graph.links[at] === link) found.push(graph.neighbours[at]!);
  }
  return found;
}

export function successorsOf(snapshot: Snapshot, id: number): number[] {
  return linked(snapshot, id, linkCode('supersedes', false));
}

export function newerVersionsOf(snapshot: Snapshot, id: number): number[] {
  const { uri, kind } = snapshot.object(id);
  const { name, version } = splitVersion(identityOf(uri));
  if (version === null) return [];
  const newest = snapshot.namesMatching({ name, kinds: [kind], strict: true, literal: true });
  return newest.filter((one) => splitVersion(one.uri).version !== version).map((one) => one.id);
}
