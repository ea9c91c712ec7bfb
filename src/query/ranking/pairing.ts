// Pairs tests with their sources, by name.
import { FLAG, type Snapshot } from '../../model/snapshot.js';
import { COUNT_BITS, subjectTerm } from '../../text/terms.js';
import { pathOf } from '../paths.js';
import type { Signal } from './evidence.js';

/** With more namesakes than this, the name is `index` or `main`, and pairs nothing. */
const MOST_NAMESAKES = 200;

/** For each leader, its counterpart of the other kind, with the strength that `strengthOf` gives for that leader. */
export function counterparts(
  snapshot: Snapshot,
  leaders: number[],
  strengthOf: (leader: number, counterpart: number) => number,
): Signal {
  const { flags } = snapshot.catalog;
  const strengths = new Map<number, number>();
  const partners = new Map<number, number>();
  for (const leader of leaders) {
    const id = nearestCounterpart(snapshot, leader, flags[leader]! & FLAG.test ? FLAG.implementation : FLAG.test);
    if (id === undefined || partners.has(id)) continue;
    partners.set(id, leader);
    strengths.set(id, strengthOf(leader, id));
  }
  return {
    strengths,
    explain(id) {
      const { uri, path } = snapshot.object(partners.get(id)!);
      const reason = flags[id]! & FLAG.test ? `It tests ${path}.` : `Its test ${path} matches the intent.`;
      return { selector: 'intent_match', reason, via: uri, edge: 'tested_by' };
    },
  };
}

/** The namesake that shares the most directory names; then the first by identifier. */
function nearestCounterpart(snapshot: Snapshot, leader: number, wanted: number): number | undefined {
  const { flags, uriRank } = snapshot.catalog;
  const path = pathOf(snapshot, leader);
  const postings = snapshot.postings(subjectTerm(path));
  if (postings.length > MOST_NAMESAKES) return undefined;
  const ids = Array.from(postings, (posting) => posting >>> COUNT_BITS).filter((id) => flags[id]! & wanted);
  if (ids.length <= 1) return ids[0];
  const directories = new Set(path.split('/'));
  const ranked = ids.map((id) => {
    const segments = pathOf(snapshot, id).split('/');
    return { id, nearness: segments.filter((segment) => directories.has(segment)).length - segments.length / 100 };
  });
  return ranked.sort((left, right) => right.nearness - left.nearness || uriRank[left.id]! - uriRank[right.id]!)[0]!.id;
}
