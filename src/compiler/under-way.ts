// The issues that somebody has taken, and that may change the files of a request. A batch does not ask, since every one
// of its briefs would then depend on every issue that is taken.
import { underWayBecause } from '../lookup/triage.js';
import type { Briefing } from '../model/answer.js';
import { identityOf } from '../model/identifier.js';
import { type Footprint, overlapOf, sharedFiles } from '../model/plan.js';
import { rank } from '../query/compile.js';
import { footprintOf } from '../query/footprint.js';
import { type Policy, policyOf } from '../query/policy.js';
import type { Ranking } from '../query/rank/rank.js';
import { PLAN } from '../query/tuning.js';
import { validateRequest } from '../query/validate.js';
import type { IndexView } from '../store/reader.js';

/** Each takes a search, and a hook has little time. Of more, those count whose words are most like the request's. */
const MOST_RANKED = 8;
const MOST_TOLD = 3;

/** By an issue's identifier, for one state of the index. A footprint is empty if the issue's files are unknown. */
export type Footprints = Map<string, Footprint>;

/** `known` gains the footprints that it lacked. Each of those takes a search, after which `ranking` is no longer valid. */
export function underWayBeside(
  { snapshot, inventory }: IndexView,
  policy: Policy,
  ranking: Ranking | null,
  known: Footprints,
): Briefing['under_way'] {
  // An answer holds no clock, so every deferral counts as over.
  const taken = inventory
    .openIssueFacts()
    .filter((issue) => underWayBecause(snapshot, issue, Infinity) && !policy.seeds.some(({ id }) => id === issue.id));
  if (taken.length === 0 || policy.declaredOnly) return undefined;
  const { footprint } = footprintOf(snapshot, policy, ranking);
  const likeness = (id: number) => ranking?.search.scores.byId[id] ?? 0;
  const nearest = taken.sort((left, right) => likeness(right.id) - likeness(left.id)).slice(0, MOST_RANKED);
  const clashes = nearest.flatMap(({ id }) => {
    const { uri } = snapshot.object(id);
    if (!known.has(uri)) {
      const theirs = policyOf(snapshot, validateRequest({ issue: uri }));
      const extent = footprintOf(snapshot, theirs, rank(snapshot, theirs));
      known.set(uri, extent.isKnown ? extent.footprint : new Map());
    }
    const other = known.get(uri)!;
    const chance = overlapOf(footprint, other);
    return chance < PLAN.likelyClash ? [] : { chance, id: identityOf(uri), files: sharedFiles(footprint, other) };
  });
  clashes.sort((left, right) => right.chance - left.chance);
  return clashes.length > 0 ? clashes.slice(0, MOST_TOLD).map(({ id, files }) => ({ id, files })) : undefined;
}
