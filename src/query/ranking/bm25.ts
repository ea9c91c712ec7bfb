import type { Snapshot } from '../../model/snapshot.js';
import { COUNT_BITS, FIELD, MAX_COUNT, termOf } from '../../text/terms.js';
import type { Board } from './board.js';
import { coarse, rarity } from './statistics.js';
import { type IntentTerm, noteTerm } from './terms.js';
import { WEIGHTS } from './weights.js';

/**
 * The postings that one request visits in source, and in prose. Lists are taken by their worth for each posting, so what
 * a large repository skips are the common words, which could lift nothing to the top.
 */
const MOST_POSTINGS = { source: 24_000, prose: 6000 };

interface List {
  term: number;
  postings: Uint32Array;
  weight: number;
  /** Whether the text's length counts against it. */
  isBody: boolean;
}

/** Adds the BM25 score of each source file, or of each other object, to the board. */
export function scoreWords(snapshot: Snapshot, terms: IntentTerm[], group: 'source' | 'prose', board: Board): void {
  const { totals, words } = snapshot.catalog;
  const [objects, allWords] = totals.subarray(group === 'source' ? 0 : 2) as unknown as [number, number];
  const fields: [number, number][] =
    group === 'source'
      ? [
          [FIELD.source, 1],
          [FIELD.sourcePath, WEIGHTS.path],
          [FIELD.symbol, WEIGHTS.symbol],
        ]
      : [
          [FIELD.prose, 1],
          [FIELD.proseTitle, WEIGHTS.path],
        ];
  const lists: List[] = [];
  terms.forEach(({ hash, weight, isPair }, term) => {
    if (isPair && group === 'prose') return;
    for (const [field, fieldWeight] of fields) {
      const postings = snapshot.postings(termOf(hash, field));
      if (postings.length === 0 || fieldWeight === 0) continue;
      lists.push({
        term,
        postings,
        weight: weight * fieldWeight * rarity(postings.length, objects),
        isBody: field === fields[0]![0],
      });
    }
  });

  const { saturation, lengthPenalty } = WEIGHTS;
  const perWord = (saturation * lengthPenalty) / coarse(allWords / objects);
  const { noted } = board;
  for (const { term, postings, weight, isBody } of affordable(lists, MOST_POSTINGS[group])) {
    const fixed = isBody ? saturation * (1 - lengthPenalty) : saturation;
    const slope = isBody ? perWord : 0;
    for (let at = 0; at < postings.length; at++) {
      const id = postings[at]! >>> COUNT_BITS;
      const count = postings[at]! & MAX_COUNT;
      board.add(id, (weight * count) / (count + fixed + slope * words[id]!));
      noted[id] = noteTerm(noted[id]!, term);
    }
  }
}

/** Heaviest first. The best list is always taken, however long. */
function affordable(lists: List[], most: number): List[] {
  const sized = lists.map((list) => ({ list, size: coarse(list.postings.length) }));
  sized.sort((left, right) => right.list.weight / right.size - left.list.weight / left.size);
  let visited = 0;
  const taken = sized.filter(({ size }, at) => {
    visited += size;
    return at === 0 || visited <= most;
  });
  return taken.map(({ list }) => list).sort((left, right) => right.weight - left.weight);
}
