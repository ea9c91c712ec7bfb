// All that is known of each file that is worth scoring.
import { type Collection, collectionOf } from '../../model/snapshot.js';
import type { Mention } from '../intent/locate.js';
import type { Reach } from '../reach/reach.js';
import type { Matched } from '../retrieve/retrieval.js';
import type { Contest } from './best.js';
import { matchesOf, type TermMatch } from './matches.js';
import { type MatchedParts, matchedPartsOf, type PartQuery } from './part-matches.js';

/** What every step of one ranking reads. */
export interface Search extends Contest, Matched {
  reach: Reach;
  partQuery: PartQuery;
}

export interface MatchedFile {
  id: number;
  path: string;
  matches: TermMatch[];
  parts: MatchedParts;
  mention: Mention | undefined;
}

/** The given files of a collection and those that the intent names, in the order of their identifiers. */
export function matchedFiles(search: Search, collection: Collection, wanted: number[]): MatchedFile[] {
  const { reach, mentions, seeds } = search;
  const { uriRank } = reach.catalog;
  const named = [...mentions.keys()].filter((id) => collectionOf(reach.catalog, id) === collection && !seeds.has(id));
  const ids = [...new Set([...wanted, ...named])].sort((left, right) => uriRank[left]! - uriRank[right]!);
  return matchesOf(reach, search, collection, ids).map((matches, at) => {
    const id = ids[at]!;
    return {
      id,
      path: reach.paths.of(id),
      matches,
      parts: matchedPartsOf(reach, id, search.partQuery, matches),
      mention: mentions.get(id),
    };
  });
}
