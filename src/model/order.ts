const HIGH_UNIT = /[\ud800-\uffff]/;

/** Compares by code point, as SQLite compares UTF-8. `<` alone would put astral characters before U+E000 to U+FFFF. */
export function compareText(left: string, right: string): number {
  if (!HIGH_UNIT.test(left)) return left < right ? -1 : left === right ? 0 : 1;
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
