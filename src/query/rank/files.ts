// What is known of the files that were retrieved, as a table with a row for each.
import { type Catalog, type Collection, collectionOf, FLAG } from '../../model/snapshot.js';
import { MAX_PART_COUNT } from '../../text/part-terms.js';
import { FIELD } from '../../text/terms.js';
import type { Mention } from '../intent/locate.js';
import { eachMatch, type PostingList } from '../search/bm25.js';
import type { Support } from '../search/history.js';
import type { Search } from '../search/search.js';
import type { Weighted } from '../search/shortlist.js';
import { nameTerm } from './model.js';
import { PART, type Parts, partNorm } from './parts.js';

/** The table's columns. Each is a sum over the terms that the file holds. */
export const FILE = {
  /** BM25 of its text, by each zone of the intent. */
  title: 0,
  prose: 1,
  code: 2,
  directory: 3,
  directoryTitle: 4,
  name: 5,
  /** How many of the words of its name the intent has. */
  nameWords: 6,
  symbolTitle: 7,
  /** The names that it defines, each divided among the files that do. */
  definesTitle: 8,
  definesProse: 9,
  definesPlainTitle: 10,
  literal: 11,
  /** BM25 of its best part, and of its best few together. For a large file these are guesses until `readParts`. */
  bestPart: 12,
  bestParts: 13,
};
const WIDTH = 14;

const BEST_PARTS = 5;

/** What the best files say of the others, by id. */
export interface Leaders {
  changedWithCode: Map<number, Support>;
  changedWithTests: Map<number, Support>;
  namedAfterCode: Map<number, Support>;
}

export class Files {
  readonly catalog: Catalog;
  readonly ids: number[] = [];
  readonly mentions: (Mention | undefined)[];
  /** For each, the lists that hold it, heaviest first. */
  readonly matches: PostingList[][];
  private readonly sums: Float64Array;

  /** The rows are the `wanted` files of each collection and those that the intent names, in the order of identifiers. */
  constructor(
    readonly search: Search,
    wanted: [Collection, Weighted[]][],
    readonly leaders: Leaders,
  ) {
    const { snapshot, mentions, scores } = search;
    const { catalog } = snapshot;
    this.catalog = catalog;
    const groups = wanted.map(([collection, files]) => {
      const ids = new Set(files.map(({ id }) => id));
      for (const id of mentions.keys())
        if (collectionOf(catalog, id) === collection && search.isEligible(id)) ids.add(id);
      const first = this.ids.length;
      for (const id of [...ids].sort((left, right) => catalog.uriRank[left]! - catalog.uriRank[right]!))
        this.ids.push(id);
      return { lists: scores.lists[collection], first, ids: this.ids.slice(first) };
    });
    this.mentions = this.ids.map((id) => mentions.get(id));
    this.matches = this.ids.map(() => []);
    this.sums = new Float64Array(this.ids.length * WIDTH);
    for (const { lists, first, ids } of groups)
      eachMatch(snapshot, lists, ids, (at, list, frequency, score) => this.add(first + at, list, frequency, score));
  }

  sum(row: number, column: number): number {
    return this.sums[row * WIDTH + column]!;
  }

  has(row: number, flag: number): boolean {
    return (this.catalog.flags[this.ids[row]!]! & flag) !== 0;
  }

  /** The first few terms that a file holds in some fields, heaviest first. */
  spellingsIn(row: number, fields: number): string[] {
    const named: string[] = [];
    for (const { field, term } of this.matches[row]!)
      if (fields & (1 << field) && !nameTerm(named, term.spelling)) break;
    return named;
  }

  readParts(row: number, parts: Parts): void {
    const best = parts.byWords.slice(0, BEST_PARTS).map((part) => parts.sum(part, PART.words));
    this.sums[row * WIDTH + FILE.bestPart] = best[0]!;
    this.sums[row * WIDTH + FILE.bestParts] = best.reduce((sum, score) => sum + score);
  }

  private add(row: number, list: PostingList, frequency: number, score: number): void {
    const { sums } = this;
    const { term, field } = list;
    const at = row * WIDTH;
    this.matches[row]!.push(list);
    if (field === FIELD.body) {
      sums[at + FILE.title]! += term.title * score;
      sums[at + FILE.prose]! += term.prose * score;
      sums[at + FILE.code]! += term.code * score;
      // A small file is its own one part. A large one's best part is guessed to match as the whole does.
      const isCut = this.has(row, FLAG.cut);
      const times = Math.min(frequency, MAX_PART_COUNT);
      const asPart = isCut ? score : (list.idf * times) / (times + partNorm(this.catalog.words[this.ids[row]!]!));
      sums[at + FILE.bestPart]! += term.weight * asPart;
      sums[at + FILE.bestParts]! += term.weight * asPart * (isCut ? 2 : 1);
    } else if (field === FIELD.directory) {
      sums[at + FILE.directory]! += term.weight * score;
      sums[at + FILE.directoryTitle]! += term.title * score;
    } else if (field === FIELD.name) {
      sums[at + FILE.name]! += term.weight * score;
      if (term.kind === 'word') sums[at + FILE.nameWords]!++;
    } else if (field === FIELD.symbol) sums[at + FILE.symbolTitle]! += term.title * score;
    else if (field === FIELD.literal) sums[at + FILE.literal]! += 1 / list.documents;
    else if (term.kind === 'name') {
      sums[at + FILE.definesTitle]! += term.title / list.documents;
      sums[at + FILE.definesProse]! += term.prose / list.documents;
    } else sums[at + FILE.definesPlainTitle]! += term.title / list.documents;
  }
}
