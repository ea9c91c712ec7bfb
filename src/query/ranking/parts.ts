// Grades the parts of one object against each other.
import type { IndexedObject, Snapshot } from '../../model/snapshot.js';
import { Tally } from '../../text/tally.js';
import { FIELD, PART_COUNT_MASK, termOf } from '../../text/terms.js';
import { rarity } from './statistics.js';
import { type IntentTerm, notedSpellings, noteTerm } from './terms.js';
import { WEIGHTS } from './weights.js';

export interface PartGrades {
  /** From 0 to 1, and 1 for the best. */
  grades: number[];
  /** The intent's words that a part holds. */
  wordsIn(part: number): string[];
}

/** The distinct words of a part of middling size. */
const TYPICAL_WORDS = 120;

const FILTER_BITS = 13;

export class PartGrader {
  /** Heaviest first, numbered as in `keys`. */
  private readonly terms: IntentTerm[] = [];
  private readonly keys = new Tally();
  /** Rules out nearly every word of a part with one look. */
  private readonly filter = new Uint8Array(1 << FILTER_BITS);

  constructor(snapshot: Snapshot, terms: IntentTerm[]) {
    const sources = snapshot.catalog.totals[0]!;
    const weighted = terms.map((term) => ({
      ...term,
      weight: term.weight * rarity(snapshot.postings(termOf(term.hash, FIELD.source)).length, sources + 1),
    }));
    for (const term of weighted.sort((left, right) => right.weight - left.weight)) {
      const key = term.hash & ~PART_COUNT_MASK;
      if (this.keys.add(key) === this.terms.length) this.terms.push(term);
      this.filter[key >>> (32 - FILTER_BITS)] = 1;
    }
  }

  grade({ parts, partWords }: IndexedObject): PartGrades {
    const { terms, keys, filter } = this;
    // For each part, the numbers of the terms that it holds, each above its count.
    const hits: number[][] = [];
    const sizes: number[] = [];
    const holders = new Uint16Array(terms.length);
    for (let at = 0; at < partWords.length; ) {
      const size = partWords[at++]!;
      const held: number[] = [];
      for (const end = at + size; at < end; at++) {
        const entry = partWords[at]!;
        const term = filter[entry >>> (32 - FILTER_BITS)] ? keys.numberOf(entry & ~PART_COUNT_MASK) : -1;
        if (term < 0) continue;
        held.push((term << 3) | (entry & PART_COUNT_MASK));
        holders[term]!++;
      }
      hits.push(held);
      sizes.push(size);
    }

    const own = hits.map((held, part) => {
      const damping =
        WEIGHTS.partSaturation *
        (1 - WEIGHTS.partLengthPenalty + (WEIGHTS.partLengthPenalty * sizes[part]!) / TYPICAL_WORDS);
      let score = 0;
      for (const hit of held) {
        const count = hit & PART_COUNT_MASK;
        // A word that is all over the file says little about where in it the work is.
        const telling = Math.log(1 + parts.length / holders[hit >>> 3]!) ** WEIGHTS.partRarity;
        score += (terms[hit >>> 3]!.weight * telling * count) / (count + damping);
      }
      return score;
    });
    const scores = own.map(
      (score, part) => score + WEIGHTS.partNeighbours * ((own[part - 1] ?? 0) + (own[part + 1] ?? 0)),
    );
    const best = Math.max(...scores);
    return {
      grades: scores.map((score, part) =>
        Math.min(
          1,
          (best > 0 ? (score / best) ** WEIGHTS.partPower : 1 / (part + 1)) + (part === 0 ? WEIGHTS.partFirst : 0),
        ),
      ),
      wordsIn: (part) =>
        notedSpellings(
          hits[part]!.sort((left, right) => left - right).reduce((noted, hit) => noteTerm(noted, hit >>> 3), 0),
          terms,
        ),
    };
  }
}
