import { identityOf, splitVersion } from '../model/identifier.js';
import { remembered } from '../model/remembered.js';
import type { Snapshot } from '../model/snapshot.js';
import { linkCode } from '../model/vocabulary.js';

/** An object's neighbours along one link, open ones first and then by identifier. */
export function linked(snapshot: Snapshot, id: number, link: number): number[] {
  const { neighbours, links } = snapshot.linksOf(id);
  const found: number[] = [];
  for (let at = 0; at < links.length; at++) if (links[at] === link) found.push(neighbours[at]!);
  return found;
}

export function successorsOf(snapshot: Snapshot, id: number): number[] {
  return linked(snapshot, id, linkCode('supersedes', false));
}

export const newerVersionsOf = remembered((snapshot: Snapshot, id: number): number[] => {
  const { uri, kind } = snapshot.object(id);
  const { name, version } = splitVersion(identityOf(uri));
  if (version === null) return [];
  const newest = snapshot.namesMatching({ name, kinds: [kind], strict: true, literal: true });
  return newest.filter((one) => splitVersion(one.uri).version !== version).map((one) => one.id);
});
