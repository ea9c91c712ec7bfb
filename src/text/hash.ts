import xxhash from 'xxhash-wasm';

const [loaded] = await Promise.allSettled([xxhash()]);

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
