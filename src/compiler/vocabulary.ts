// An encoding's tokens, in a hash table over their bytes. gpt-tokenizer holds them as 200,000 strings in a `Map`, which
// each thread would take ten times as long to load, and which the garbage collector would then have to walk.
import { readFileSync } from 'node:fs';

/** Higher than every rank. */
export const NO_RANK = 0x7fffffff;

const SLOT_BITS = 19;
const SLOT_MASK = (1 << SLOT_BITS) - 1;

const SPACE = 0x20;
const LINE_FEED = 0x0a;
const PADDING = 0x3d;

const BASE64 = new Uint8Array(128);
for (const [value, code] of Buffer.from('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/').entries())
  BASE64[code] = value;

export class Vocabulary {
  /** The token of rank `n` is at `starts[n]..starts[n + 1]`. */
  private readonly bytes: Uint8Array;
  private readonly starts = new Int32Array(SLOT_MASK >> 1);
  /** One more than a rank, or 0. A token is in the first free slot from its own. */
  private readonly slots = new Int32Array(SLOT_MASK + 1);

  /** A `.tiktoken` file has a line for each rank in turn: the token in base64, a space and the rank. */
  constructor(file: string) {
    // Decoded in place, since a token is shorter than its line.
    this.bytes = readFileSync(file);
    for (let at = 0, rank = 0; at < this.bytes.length; rank++) at = this.addLine(at, rank);
  }

  rankOf(text: Uint8Array, start: number, end: number): number {
    const { bytes, starts, slots } = this;
    for (let slot = slotOf(text, start, end); slots[slot] !== 0; slot = (slot + 1) & SLOT_MASK) {
      const rank = slots[slot]! - 1;
      let own = starts[rank]!;
      if (starts[rank + 1]! - own !== end - start) continue;
      let at = start;
      while (at < end && text[at] === bytes[own++]) at++;
      if (at === end) return rank;
    }
    return NO_RANK;
  }

  /** Returns where the next line starts. Node's own base64 decoder costs more to call than a token takes to decode. */
  private addLine(lineStart: number, rank: number): number {
    const { bytes, starts, slots } = this;
    let at = lineStart;
    let end = starts[rank]!;
    for (let bits = 0, held = 0; bytes[at]! > SPACE && bytes[at] !== PADDING; at++) {
      bits = (bits << 6) | BASE64[bytes[at]!]!;
      held += 6;
      if (held < 8) continue;
      held -= 8;
      bytes[end++] = bits >> held;
    }
    starts[rank + 1] = end;
    let slot = slotOf(bytes, starts[rank]!, end);
    while (slots[slot] !== 0) slot = (slot + 1) & SLOT_MASK;
    slots[slot] = rank + 1;
    while (at < bytes.length && bytes[at] !== LINE_FEED) at++;
    return at + 1;
  }
}

/** FNV-1a, whose high bits are mixed by one more product. */
function slotOf(text: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text[at]!, 0x01000193);
  return Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
}
