// How well each part of one text matches the intent.
import { descending } from '../../model/order.js';
import { COLLECTIONS, collectionOf, type Objects } from '../../model/snapshot.js';
import { keyOrder, MAX_PART_COUNT, matchParts, PART_COUNT_BITS, type PartMatches } from '../../text/part-index.js';
import { coarse, idf } from '../../text/statistics.js';
import { FIELD, termOf } from '../../text/terms.js';
import type { Matched } from '../retrieve/retrieval.js';
import type { QueryTerm } from '../retrieve/terms.js';
import type { TermMatch } from './matches.js';

/** BM25 among parts, which are much alike in length. */
const K1 = 1.5;
const B = 0.5;
const TYPICAL_WORDS = 120;

/** The fields of a part index in which each kind of term is looked for. */
const FIELDS: Record<QueryTerm['kind'], number[]> = {
  word: [FIELD.body, FIELD.symbol, FIELD.withinWords],
  compound: [FIELD.body, FIELD.symbol],
  phrase: [FIELD.literal],
  name: [FIELD.defines, FIELD.within],
  plain_name: [FIELD.defines, FIELD.within],
};

type Probe = Pick<TermMatch, 'term' | 'field' | 'idf'>;

/** By position in `COLLECTIONS`, the intent's terms as a part index has them. `keys` are those of `probes`. */
export type PartQuery = (collection: number) => { keys: number[]; probes: Probe[] };

export function partQueryOf({ terms, searched }: Matched): PartQuery {
  const places: { term: QueryTerm; field: number }[] = [];
  for (const term of terms) for (const field of FIELDS[term.kind]) places.push({ term, field });
  const keys = places.map(({ term, field }) => termOf(term.hash, field));
  const order = keyOrder(keys);
  const queries: ReturnType<PartQuery>[] = [];
  return (collection) => {
    if (queries[collection]) return queries[collection];
    const { objects } = searched[COLLECTIONS[collection]!];
    const held = order.filter((at) => places[at]!.term.holders[collection]! > 0);
    const probes = held.map((at) => {
      const { term, field } = places[at]!;
      return { term, field, idf: idf(term.holders[collection]!, objects) };
    });
    queries[collection] = { keys: held.map((at) => keys[at]!), probes };
    return queries[collection];
  };
}

/** Each is a sum over the terms that the part holds. */
export class PartSums {
  /** BM25 of its text, by the whole intent. */
  words = 0;
  /** The same, with a term weighted by how few of this file's parts hold it. */
  distinct = 0;
  /** The words of the names that it defines, and of those that it lies within. */
  symbol = 0;
  withinWords = 0;
  /** The names that it defines, by the zone that has them. */
  definesTitle = 0;
  definesProse = 0;
  definesCode = 0;
  withinTitle = 0;
  withinProse = 0;
  withinCode = 0;
  literal = 0;

  constructor(readonly length: number) {}
}

export interface MatchedParts {
  sums: PartSums[];
  /** The terms of some fields that a part holds, heaviest first. */
  termsIn(part: number, fields: number[]): QueryTerm[];
}

/** A text that is not cut is its own one part, and `matches` are what the word index says of it. */
export function matchedPartsOf(reach: Objects, id: number, queryOf: PartQuery, matches: TermMatch[]): MatchedParts {
  const index = reach.partIndex(id);
  const query = index && queryOf(COLLECTIONS.indexOf(collectionOf(reach.catalog, id)));
  const probes = query?.probes ?? matches;
  const { partWords, found, entries } = query ? matchParts(index, query.keys) : asOnePart(reach, id, matches);
  const sums: PartSums[] = [];
  for (let part = 0; part < partWords.length; part++) sums.push(new PartSums(partWords[part]!));
  for (let at = 0; at < found.length; at += 3) {
    const probe = probes[found[at]!]!;
    const holders = found[at + 2]! - found[at + 1]!;
    const localIdf = sums.length === 1 ? Math.LN2 : Math.log(1 + coarse(sums.length) / coarse(holders));
    for (let next = found[at + 1]!; next < found[at + 2]!; next++)
      add(sums[entries[next]! >>> PART_COUNT_BITS]!, probe, entries[next]! & MAX_PART_COUNT, holders, localIdf);
  }

  /** Positions in `found`. They are sorted once, since several parts of a file are asked about. */
  let heaviestFirst: number[] | undefined;
  const termsIn = (part: number, fields: number[]) => {
    const weightAt = (at: number) => probes[found[at]!]!.term.weight * probes[found[at]!]!.idf;
    heaviestFirst ??= found
      .map((_, at) => at)
      .filter((at) => at % 3 === 0)
      .sort((left, right) => descending(weightAt(left), weightAt(right)));
    const held: QueryTerm[] = [];
    for (const at of heaviestFirst) {
      const { field, term } = probes[found[at]!]!;
      if (!fields.includes(field)) continue;
      let next = found[at + 1]!;
      while (next < found[at + 2]! && entries[next]! >>> PART_COUNT_BITS < part) next++;
      if (next < found[at + 2]! && entries[next]! >>> PART_COUNT_BITS === part) held.push(term);
    }
    return held;
  };
  return { sums, termsIn };
}

function asOnePart(reach: Objects, id: number, matches: TermMatch[]): PartMatches {
  const found: number[] = [];
  for (let at = 0; at < matches.length; at++) found.push(at, at, at + 1);
  return {
    partWords: [reach.catalog.words[id]!],
    found,
    entries: matches.map(({ frequency }) => Math.min(frequency, MAX_PART_COUNT)),
  };
}

function add(sums: PartSums, { term, field, idf }: Probe, frequency: number, holders: number, localIdf: number): void {
  if (field === FIELD.body) {
    const score = (idf * frequency) / (frequency + K1 * (1 - B + (B * sums.length) / TYPICAL_WORDS));
    sums.words += term.weight * score;
    sums.distinct += term.weight * score * localIdf;
  } else if (field === FIELD.symbol) {
    sums.symbol += term.weight * localIdf;
  } else if (field === FIELD.withinWords) sums.withinWords += term.weight * localIdf;
  else if (field === FIELD.literal) sums.literal += 1 / holders;
  else if (field === FIELD.within) {
    const sureness = term.kind === 'name' ? 1 : 0.5;
    sums.withinTitle = Math.max(sums.withinTitle, sureness * Math.min(1, term.title));
    sums.withinProse = Math.max(sums.withinProse, sureness * Math.min(1, term.prose));
    sums.withinCode = Math.max(sums.withinCode, sureness * Math.min(1, term.code));
  } else if (field === FIELD.defines) {
    const share = 1 / Math.sqrt(holders);
    sums.definesCode = Math.max(sums.definesCode, share * Math.min(1, term.code));
    if (term.kind === 'name') {
      sums.definesTitle = Math.max(sums.definesTitle, share * Math.min(1, term.title));
      sums.definesProse = Math.max(sums.definesProse, share * Math.min(1, term.prose));
    }
  }
}
