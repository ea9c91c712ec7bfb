import { perSnapshot } from '../../model/snapshot.js';

/** Scores by object id. It is cleared by visiting only what was scored, so its size costs a request nothing. */
export class Board {
  readonly scores: Float32Array;
  /** The intent's terms that each object holds (see `noteTerm`). */
  readonly noted: Int32Array;
  private readonly ids: Uint32Array;
  count = 0;

  constructor(size: number) {
    this.scores = new Float32Array(size);
    this.noted = new Int32Array(size);
    this.ids = new Uint32Array(size);
  }

  /** `score` must be above 0. */
  add(id: number, score: number): void {
    if (this.scores[id] === 0) this.ids[this.count++] = id;
    this.scores[id]! += score;
  }

  /** The objects that were first scored since `from`. */
  scored(from = 0): Uint32Array {
    return this.ids.subarray(from, this.count);
  }

  clear(): this {
    const { ids, scores, noted } = this;
    for (let at = 0; at < this.count; at++) scores[ids[at]!] = noted[ids[at]!] = 0;
    this.count = 0;
    return this;
  }

  /** Scales the scores of these objects so that the best is 1, and gives what it was. */
  normalise(ids: Uint32Array): number {
    const { scores } = this;
    let best = 0;
    for (let at = 0; at < ids.length; at++) if (scores[ids[at]!]! > best) best = scores[ids[at]!]!;
    for (let at = 0; at < ids.length; at++) scores[ids[at]!]! /= best;
    return best;
  }
}

/** One for each snapshot: a request runs from start to end without yielding. */
export const boardOf = perSnapshot(({ catalog }) => new Board(catalog.tier.length));
