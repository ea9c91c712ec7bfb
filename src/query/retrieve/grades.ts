// Grades from 0 to 1, by words and names alone. Prose has no other, and source has these until a model scores it.
import { lazy } from '../../model/collections.js';
import { type Settings, stopsEarly } from '../../model/settings.js';
import { collectionOf } from '../../model/snapshot.js';
import type { Contest } from '../rank/best.js';
import type { Scores } from './bm25.js';
import type { Weighted } from './retrieval.js';

/** What tests and data are graded at most, against code. */
export const BESIDE_CODE = 0.4;

/** What a file that no model has scored is graded at most. */
export const UNRANKED = 0.1;

/** When inference stops early, prose is offered only if it matches this well against the best. */
const EARLY_PROSE_GRADE = 0.5;

export function coarseGrades({ catalog, mentions, seeds }: Contest, { ids, byId }: Scores) {
  const bestAmong = (some: Uint32Array, isLeftOut: (id: number) => boolean) => {
    let best = 0;
    for (let at = 0; at < some.length; at++)
      if (byId[some[at]!]! > best && !isLeftOut(some[at]!)) best = byId[some[at]!]!;
    return best || 1;
  };
  // A seed matches its own words best of all, and would make all else look weak.
  const bestProse = bestAmong(ids.prose, (id) => seeds.has(id));
  const bestSource = lazy(() => {
    const [code, test, data] = [ids.code, ids.test, ids.data].map((some) => bestAmong(some, () => false));
    return { code: code!, test: test!, data: data! };
  });
  // Being named is worth as much as the best match.
  const proseValue = (id: number) => (seeds.has(id) ? 0 : byId[id]! / bestProse + (mentions.get(id)?.share ?? 0));
  let top = 1;
  for (const id of mentions.keys()) if (collectionOf(catalog, id) === 'prose') top = Math.max(top, proseValue(id));
  return (id: number): number => {
    const collection = collectionOf(catalog, id);
    if (collection === 'prose') return proseValue(id) / top;
    const score = byId[id]!;
    return score && (UNRANKED * (collection === 'code' ? 1 : BESIDE_CODE) * score) / bestSource()[collection];
  };
}

export function gradedProse(
  { catalog, mentions, seeds }: Contest,
  { ids }: Scores,
  gradeOf: (id: number) => number,
  settings: Settings,
): Weighted[] {
  const least = stopsEarly(settings) ? EARLY_PROSE_GRADE : 0;
  const graded = [...mentions.keys()]
    .filter((id) => collectionOf(catalog, id) === 'prose' && !seeds.has(id))
    .map((id) => ({ id, weight: gradeOf(id) }));
  for (let at = 0; at < ids.prose.length; at++) {
    const id = ids.prose[at]!;
    const weight = gradeOf(id);
    if (weight >= least && !seeds.has(id) && !mentions.has(id)) graded.push({ id, weight });
  }
  // Postings move when a file is indexed again, and their order must not reach the digest.
  return graded.sort((left, right) => left.id - right.id);
}
