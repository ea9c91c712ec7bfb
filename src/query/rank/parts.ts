// How well each part of one large text matches the query, as a table with a row for each part.
import { descendingOrder } from '../../model/order.js';
import type { PartIndex } from '../../model/part-index.js';
import { type Collection, collectionOf } from '../../model/snapshot.js';
import { FOUND, MAX_PART_COUNT, PART_COUNT_BITS, type PartHits, PartQuery } from '../../text/part-terms.js';
import { coarse, idf } from '../../text/statistics.js';
import { FIELD } from '../../text/terms.js';
import type { Mention } from '../intent/locate.js';
import type { Search } from '../search/search.js';
import { documentFrequency, type Term } from '../search/terms.js';
import { BM25 } from '../tuning.js';
import { nameTerm } from './model.js';

/** Some fields, a bit each. */
export const fieldsOf = (...fields: number[]) => fields.reduce((bits, field) => bits | (1 << field), 0);

/** The fields of a part index in which each kind of term is looked for. */
const FIELDS: Record<Term['kind'], number> = {
  word: fieldsOf(FIELD.body, FIELD.symbol, FIELD.withinWords),
  compound: fieldsOf(FIELD.body, FIELD.symbol),
  phrase: fieldsOf(FIELD.literal),
  name: fieldsOf(FIELD.defines, FIELD.within),
  plain_name: fieldsOf(FIELD.defines, FIELD.within),
};

/** The table's columns. Each is over the terms that the part holds. */
export const PART = {
  /** BM25 of its text, by the whole intent. */
  words: 0,
  /** The same, with a term weighted by how few of this file's parts hold it. */
  distinct: 1,
  /** The words of the names that it defines, and of those that it lies within. */
  symbol: 2,
  withinWords: 3,
  /** How surely the title or the prose names one that it defines, or one that it lies within. */
  definesName: 4,
  withinName: 5,
  literal: 6,
  /** Whether it defines or lies within a function that a frame of the trace names. */
  frame: 7,
};
const WIDTH = 8;

/** What BM25 among parts adds to a frequency in its denominator. */
export function partNorm(words: number): number {
  const { k1, b, typicalWords } = BM25.parts;
  return k1 * (1 - b + (b * words) / typicalWords);
}

/** Matches the parts of any text against one query, and each text only once. */
export class PartMatcher {
  private readonly query: PartQuery;
  /** By collection, each term's weight times its idf. */
  private readonly weights: Partial<Record<Collection, number[]>> = {};
  private readonly known = new Map<number, Parts>();

  constructor(private readonly search: Search) {
    const { terms } = search;
    this.query = new PartQuery(
      terms.map(({ hash }) => hash),
      terms.map(({ kind }) => FIELDS[kind]),
    );
  }

  /** The text must be cut. */
  partsOf(id: number): Parts {
    let parts = this.known.get(id);
    if (!parts) {
      const { snapshot, terms, mentions } = this.search;
      const collection = collectionOf(snapshot.catalog, id);
      const { objects } = snapshot.collections[collection];
      this.weights[collection] ??= terms.map((term) => term.weight * idf(documentFrequency(term, collection), objects));
      const index = snapshot.partIndex(id)!;
      parts = new Parts(index, mentions.get(id), terms, this.weights[collection], this.query.hitsIn(index));
      this.known.set(id, parts);
    }
    return parts;
  }
}

export class Parts {
  readonly count: number;
  /** From the best by their words down. */
  readonly byWords: number[];
  /** Each one's place in that order, from 1. Equals share a place. */
  readonly ranks: number[];
  private readonly sums: Float64Array;
  /** Positions among the hits, heaviest first. */
  private heaviestFirst: number[] | undefined;

  constructor(
    readonly index: PartIndex,
    readonly mention: Mention | undefined,
    private readonly terms: Term[],
    private readonly weights: number[],
    private readonly hits: PartHits,
  ) {
    this.count = index.count;
    this.sums = new Float64Array(this.count * WIDTH);
    this.addHits();
    const words: number[] = [];
    for (let part = 0; part < this.count; part++) words.push(this.sum(part, PART.words));
    this.byWords = descendingOrder(words);
    this.ranks = this.byWords.slice();
    for (let place = 0, rank = 1; place < this.count; place++) {
      if (place > 0 && words[this.byWords[place]!] !== words[this.byWords[place - 1]!]) rank = place + 1;
      this.ranks[this.byWords[place]!] = rank;
    }
  }

  sum(part: number, column: number): number {
    return this.sums[part * WIDTH + column]!;
  }

  /** The first few terms that a part holds in some fields, heaviest first. */
  spellingsIn(part: number, fields: number): string[] {
    const { found, entries } = this.hits;
    if (!this.heaviestFirst) {
      const weights: number[] = [];
      for (let at = 0; at < found.length; at += FOUND.size) weights.push(this.weights[found[at + FOUND.word]!]!);
      this.heaviestFirst = descendingOrder(weights);
    }
    const named: string[] = [];
    for (const hit of this.heaviestFirst) {
      const at = hit * FOUND.size;
      if ((fields & (1 << found[at + FOUND.field]!)) === 0) continue;
      const end = found[at + FOUND.end]!;
      let next = found[at + FOUND.start]!;
      while (next < end && entries[next]! >>> PART_COUNT_BITS < part) next++;
      const isHeld = next < end && entries[next]! >>> PART_COUNT_BITS === part;
      if (isHeld && !nameTerm(named, this.terms[found[at + FOUND.word]!]!.spelling)) break;
    }
    return named;
  }

  private addHits(): void {
    const { sums, index, terms, weights } = this;
    const { found, entries } = this.hits;
    const framed = this.mention?.frames.map(({ symbol }) => symbol?.split(/\W+/).at(-1)?.toLowerCase());
    for (let at = 0; at < found.length; at += FOUND.size) {
      const term = terms[found[at + FOUND.word]!]!;
      const field = found[at + FOUND.field]!;
      const start = found[at + FOUND.start]!;
      const end = found[at + FOUND.end]!;
      const rarity = rarityAmong(this.count, end - start);
      if (field === FIELD.body) {
        const weight = weights[found[at + FOUND.word]!]!;
        for (let next = start; next < end; next++) {
          const part = entries[next]! >>> PART_COUNT_BITS;
          const frequency = entries[next]! & MAX_PART_COUNT;
          const score = (weight * frequency) / (frequency + partNorm(index.words(part)));
          sums[part * WIDTH + PART.words]! += score;
          sums[part * WIDTH + PART.distinct]! += score * rarity;
        }
        continue;
      }
      const isName = field === FIELD.defines || field === FIELD.within;
      const isFrame = isName && term.code > 0 && framed?.includes(term.spelling.toLowerCase());
      const said = Math.min(1, Math.max(term.title, term.prose));
      for (let next = start; next < end; next++) {
        const row = (entries[next]! >>> PART_COUNT_BITS) * WIDTH;
        if (field === FIELD.symbol) sums[row + PART.symbol]! += term.weight * rarity;
        else if (field === FIELD.withinWords) sums[row + PART.withinWords]! += term.weight * rarity;
        else if (field === FIELD.literal) sums[row + PART.literal]! += 1 / (end - start);
        else if (field === FIELD.within)
          sums[row + PART.withinName] = Math.max(sums[row + PART.withinName]!, term.kind === 'name' ? said : said / 2);
        else if (term.kind === 'name')
          sums[row + PART.definesName] = Math.max(sums[row + PART.definesName]!, said / Math.sqrt(end - start));
        if (isFrame) sums[row + PART.frame] = 1;
      }
    }
  }
}

const FEW = 32;
const rarityOf = (parts: number, holding: number) => Math.log(1 + coarse(parts) / coarse(holding));

/** Most texts have few parts, and a logarithm for each hit would be most of the work. */
const RARITIES = Float64Array.from({ length: FEW * FEW }, (_, at) => rarityOf(at / FEW, at % FEW));

function rarityAmong(parts: number, holding: number): number {
  return parts < FEW ? RARITIES[parts * FEW + holding]! : rarityOf(parts, holding);
}
