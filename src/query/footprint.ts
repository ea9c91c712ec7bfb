// The files that a request's work may change, each with its chance. It needs the ranking, and nothing after it.
import type { Match } from '../model/answer.js';
import type { Footprint } from '../model/plan.js';
import type { Snapshot } from '../model/snapshot.js';
import { isWorkKind } from '../model/vocabulary.js';
import { isSubject } from './intent/locate.js';
import type { Policy } from './policy.js';
import type { Ranking } from './rank/rank.js';
import { PLAN } from './tuning.js';

export interface Extent {
  footprint: Footprint;
  /** Whether the request or its issue says which files it is about. */
  isDeclared: boolean;
  /** Whether the footprint is more than a guess. */
  isKnown: boolean;
  match: Match | undefined;
}

export function footprintOf(snapshot: Snapshot, policy: Policy, ranking: Ranking | null): Extent {
  const match = ranking?.match();
  const chances = new Map<string, number>();
  const add = (id: number, chance: number) => {
    const path = snapshot.paths.of(id);
    chances.set(path, Math.max(chance, chances.get(path) ?? 0));
  };
  for (const { id, kind } of [...policy.seeds, ...policy.seedParts.map(({ object }) => object)])
    if (!isWorkKind(kind)) add(id, PLAN.declared);
  // A wide scope says where the work may be, and the ranking says where it is.
  for (const ids of snapshot.paths.under(policy.scopes.map(({ pattern }) => pattern)).values())
    if (ids.length <= PLAN.files) for (const id of ids) add(id, PLAN.declared / ids.length);
  for (const [id, mention] of ranking?.search.mentions ?? [])
    if (isSubject(mention) && snapshot.object(id).kind === 'document') add(id, PLAN.declared);
  const isDeclared = chances.size > 0;
  // The ranking's chances add up to one, but most work changes several files.
  for (const { id, chance } of match === 'none' ? [] : (ranking?.files.slice(0, PLAN.files) ?? []))
    add(id, 1 - (1 - chance) ** PLAN.filesChanged);
  const likeliest = [...chances]
    .filter(([, chance]) => chance >= PLAN.leastChance)
    .sort((left, right) => right[1] - left[1]);
  return {
    footprint: new Map(likeliest.slice(0, 2 * PLAN.files)),
    isDeclared,
    isKnown: likeliest.length > 0 && (isDeclared || match !== 'weak'),
    match,
  };
}
