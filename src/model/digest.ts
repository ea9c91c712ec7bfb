import type { Catalog } from './snapshot.js';

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** A running 53-bit hash of plain values, and of objects as the index has them. It is not meant to resist an attacker. */
export class Digest {
  private high = 0;
  private low = 1;

  /** `more` has a number for each object of which one request can read more than the index has. */
  constructor(
    private readonly catalog: Catalog,
    private readonly more?: ReadonlyMap<number, number>,
  ) {}

  get value(): number {
    return (this.high >>> 11) * 2 ** 32 + (this.low >>> 0);
  }

  number(value: number): this {
    double[0] = value;
    return this.word(halves[0]!).word(halves[1]!);
  }

  text(text: string): this {
    for (let at = 0; at < text.length; at++) this.word(text.charCodeAt(at));
    return this.word(~text.length);
  }

  /** Anything that JSON can hold. */
  data(value: unknown): this {
    return this.text(JSON.stringify(value) ?? '');
  }

  /** Covers all that can be read of an object by its id: its columns, its row, its text, parts and definitions. */
  object(id: number): this {
    this.word(id).word(this.catalog.flags[id]!).number(this.catalog.digest[id]!);
    const more = this.more?.get(id);
    return more === undefined ? this : this.number(more);
  }

  objects(ids: ArrayLike<number>): this {
    for (let at = 0; at < ids.length; at++) this.object(ids[at]!);
    return this.word(~ids.length);
  }

  /** For ids whose order means nothing, and depends on past edits. */
  objectSet(ids: ArrayLike<number>): this {
    const { high, low } = this;
    let [highSum, lowSum] = [0, 0];
    for (let at = 0; at < ids.length; at++) {
      this.high = high;
      this.low = low;
      this.object(ids[at]!);
      highSum = (highSum + this.high) | 0;
      lowSum = (lowSum + this.low) | 0;
    }
    this.high = high;
    this.low = low;
    return this.word(highSum).word(lowSum).word(~ids.length);
  }

  word(word: number): this {
    const high = Math.imul(this.high ^ word, 0x85ebca6b);
    const low = Math.imul(this.low + word, 0xc2b2ae35);
    this.high = high ^ (high >>> 15);
    this.low = low ^ (low >>> 13) ^ this.high;
    return this;
  }
}
