const HIGH_UNIT = /[\ud800-\uffff]/;

/** Compares by code point, as SQLite compares UTF-8. `<` alone would put astral characters before U+E000 to U+FFFF. */
export function compareText(left: string, right: string): number {
  if (left === right) return 0;
  if (!HIGH_UNIT.test(left)) return left < right ? -1 : 1;
  const shared = Math.min(left.length, right.length);
  for (let at = 0; at < shared; at++) {
    if (left.charCodeAt(at) !== right.charCodeAt(at)) return left.codePointAt(at)! - right.codePointAt(at)!;
  }
  return left.length - right.length;
}

/** Compares versions piece by piece, numbers as numbers: `10` is above `9`, and `1.10` above `1.9`. */
export function compareVersions(left: string, right: string): number {
  const leftPieces = left.match(/\d+|\D+/g) ?? [];
  const rightPieces = right.match(/\d+|\D+/g) ?? [];
  for (let at = 0; at < Math.min(leftPieces.length, rightPieces.length); at++) {
    const order = Number(leftPieces[at]) - Number(rightPieces[at]);
    const decided = Number.isNaN(order) ? compareText(leftPieces[at]!, rightPieces[at]!) : order;
    if (decided !== 0) return decided;
  }
  return leftPieces.length - rightPieces.length;
}

/** For sorts that run on every request. A difference of fractions would be allocated at each comparison. */
export function descending(left: number, right: number): number {
  return left > right ? -1 : +(left < right);
}

/** Relevance is compared and shown at three decimals. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

/** The first position in `0..length` at which `isBefore` stops holding. */
export function lowerBound(length: number, isBefore: (position: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

const POSITIONS = 2 ** 20;
const single = new Float32Array(1);
const singleBits = new Int32Array(single.buffer);
let keys = new Float64Array(1024);

/**
 * The positions of up to a million values that are not negative, from the highest down, and the earlier of two that are
 * equal to seven digits. A value and its position sort as one number, which needs no comparing function.
 */
export function descendingOrder(values: ArrayLike<number>): number[] {
  if (keys.length < values.length) keys = new Float64Array(2 * values.length);
  for (let at = 0; at < values.length; at++) {
    single[0] = values[at]!;
    keys[at] = (0x7fffffff - singleBits[0]!) * POSITIONS + at;
  }
  if (values.length > FEW) keys.subarray(0, values.length).sort();
  else insertionSort(keys, values.length);
  const order: number[] = [];
  for (let at = 0; at < values.length; at++) order.push(keys[at]! & (POSITIONS - 1));
  return order;
}

/** Up to this many sort faster here than in the engine, which takes long to call. */
const FEW = 48;

function insertionSort(numbers: Float64Array, length: number): void {
  for (let next = 1; next < length; next++) {
    const number = numbers[next]!;
    let at = next;
    for (; at > 0 && numbers[at - 1]! > number; at--) numbers[at] = numbers[at - 1]!;
    numbers[at] = number;
  }
}
