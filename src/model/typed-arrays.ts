/** A typed array that is appended to. */
export class GrowableArray<Numbers extends Uint8Array | Uint32Array | Float64Array> {
  length = 0;

  constructor(public numbers: Numbers) {}

  /** Makes room for `more` entries, which the caller may then write into `numbers`. */
  reserve(more: number): Numbers {
    while (this.length + more > this.numbers.length) this.numbers = doubled(this.numbers);
    return this.numbers;
  }

  append(more: Numbers): void {
    this.reserve(more.length).set(more, this.length);
    this.length += more.length;
  }

  /** In a buffer of its own and of its exact size, which can be transferred. */
  copy(): Numbers {
    return this.numbers.slice(0, this.length) as Numbers;
  }
}

export function doubled<Numbers extends Float64Array | Int32Array | Uint32Array | Uint8Array>(
  numbers: Numbers,
): Numbers {
  const larger = new (numbers.constructor as new (length: number) => Numbers)(numbers.length * 2);
  larger.set(numbers);
  return larger;
}

/** A set of object ids, one bit each, so that it stays in the processor's cache while a long list is checked against it. */
export class IdSet {
  private readonly bits: Int32Array;

  constructor(size: number) {
    this.bits = new Int32Array((size >>> 5) + 1);
  }

  has(id: number): boolean {
    return (this.bits[id >>> 5]! & (1 << id)) !== 0;
  }

  add(id: number): void {
    this.bits[id >>> 5]! |= 1 << id;
  }
}
