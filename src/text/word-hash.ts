// A word is known by a 53-bit hash, the most that a number holds exactly. Among a million words, two share a hash about
// once in 18,000 repositories. The hashes are part of the index format.

const LOW_VALUES = 2 ** 32;

const HIGH_BITS = 21;

/** A hash plus a place, which is below 64, never carries into the upper half. So a word's terms lie side by side. */
const HIGHEST_LOW = LOW_VALUES - 65;

export const HASH_VALUES = 2 ** 53;

const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte));

/** Two multiplicative hashes side by side. ASCII letters count in any case. */
export function hashOfBytes(bytes: Uint8Array, start: number, end: number): number {
  let high = 0x2545f491;
  let low = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) {
    const byte = FOLDED[bytes[at]!]!;
    high = Math.imul(((high << 5) | (high >>> 27)) ^ byte, 0x9e3779b1);
    low = Math.imul(low ^ byte, 0x01000193);
  }
  return joined(high, low);
}

const ASCII = Buffer.alloc(128);

/** The hash of a whole name, unsplit and unstemmed, in any letter case. */
export function hashOfName(name: string): number {
  // Nearly every name is short and ASCII, and copying it is several times faster than encoding it.
  let length = 0;
  for (; length < Math.min(name.length, ASCII.length) && name.charCodeAt(length) < 0x80; length++)
    ASCII[length] = name.charCodeAt(length);
  if (length === name.length) return hashOfBytes(ASCII, 0, length);
  const bytes = Buffer.from(name.toLowerCase());
  return hashOfBytes(bytes, 0, bytes.length);
}

/** The hash of two words in a row. */
export function hashOfPair(first: number, second: number): number {
  const high = Math.imul(highOf(first), 0x9e3779b1) + highOf(second);
  return joined(high | 0, (Math.imul(first | 0, 0x01000193) + (second | 0)) | 0);
}

export function highOf(hash: number): number {
  return (hash / LOW_VALUES) | 0;
}

export function hashFrom(high: number, low: number): number {
  return high * LOW_VALUES + low;
}

/** Every bit of the result depends on both halves, so that any range of its bits is a hash too. */
function joined(high: number, low: number): number {
  const top = mixed(high ^ mixed(low));
  return hashFrom(top >>> (32 - HIGH_BITS), Math.min(mixed(low ^ top) >>> 0, HIGHEST_LOW));
}

function mixed(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
