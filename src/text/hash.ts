import { loaded } from './xxhash.js';

/** A failure to load is thrown on first use. While modules load, no command could catch it and name its cause. */
function hasher() {
  if (loaded.status === 'rejected') throw loaded.reason;
  return loaded.value;
}

/** WebAssembly memory never shrinks, so larger inputs pass through it in slices of this size. */
const SLICE_BYTES = 1 << 20;

/** XXH64, as 16 hex digits. */
export function hashBytes(bytes: Uint8Array): string {
  if (bytes.length <= SLICE_BYTES) return hex(hasher().h64Raw(bytes));
  const stream = hasher().create64();
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) stream.update(bytes.subarray(at, at + SLICE_BYTES));
  return hex(stream.digest());
}

export function hashText(text: string): string {
  return hashBytes(Buffer.from(text));
}

export function hashJson(value: unknown): string {
  return hashText(JSON.stringify(value));
}

/** The hash of a short text as a number, for digests that combine by XOR. */
export function hashNumber(text: string): bigint {
  return hasher().h64(text);
}

/** As much of a hash as a number holds exactly. */
export function shortHash(input: string | Uint8Array): number {
  return Number((typeof input === 'string' ? hasher().h64(input) : hasher().h64Raw(input)) >> 11n);
}

export function hex(value: bigint): string {
  return value.toString(16).padStart(16, '0');
}

/** A hash as two 32-bit numbers, which is how columns hold it. */
export function halvesOf(hash: string): [high: number, low: number] {
  return [Number.parseInt(hash.slice(0, 8), 16), Number.parseInt(hash.slice(8), 16)];
}

const DIGITS = Buffer.from('0123456789abcdef');
const spelled = new Array<number>(16).fill(0);

/** The other way round. A request does this for every candidate, and `toString(16)` is several times slower. */
export function hashOfHalves(high: number, low: number): string {
  for (let at = 0; at < 8; at++) {
    spelled[at] = DIGITS[(high >>> (28 - 4 * at)) & 15]!;
    spelled[at + 8] = DIGITS[(low >>> (28 - 4 * at)) & 15]!;
  }
  return String.fromCharCode.apply(null, spelled);
}
