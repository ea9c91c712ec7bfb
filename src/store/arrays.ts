import type { ObjectColumns } from '../model/records.js';
import { type Catalog, COLLECTIONS, type Graph, type History, type Snapshot } from '../model/snapshot.js';
import { type Connection, checked, corruption } from './sqlite.js';

/** The paths of all objects in order, end to end. Path `n` is at `pathStarts[n]..pathStarts[n + 1]`. */
export interface PathList {
  pathBytes: Uint8Array;
  pathStarts: Uint32Array;
}

/** What every request needs. `pathBytes` is larger than all of these together, and is read apart. */
export type DerivedArrays = Columns &
  Omit<Catalog, keyof Columns> &
  Graph &
  History &
  Omit<PathList, 'pathBytes'> & { totals: Float64Array };

export const COLUMN_TYPES = {
  tier: Uint8Array,
  flags: Uint16Array,
  bytes: Uint32Array,
  words: Uint32Array,
  fieldnorm: Uint8Array,
  lines: Uint32Array,
  hashHigh: Uint32Array,
  hashLow: Uint32Array,
  digest: Float64Array,
  symbolBytes: Uint8Array,
  pathLength: Uint16Array,
  depth: Uint8Array,
  directory: Uint32Array,
  nameWords: Uint8Array,
} satisfies ObjectColumns<unknown>;

export type Columns = ObjectColumns<Uint8Array | Uint16Array | Uint32Array | Float64Array>;

const TYPES = {
  ...COLUMN_TYPES,
  uriRank: Uint32Array,
  pathRank: Uint32Array,
  byPath: Uint32Array,
  totals: Float64Array,
  starts: Uint32Array,
  neighbours: Uint32Array,
  links: Uint8Array,
  changeStarts: Uint32Array,
  changed: Uint32Array,
  commitStarts: Uint32Array,
  commits: Uint32Array,
  messageTerms: Float64Array,
  messageStarts: Uint32Array,
  messagePostings: Uint32Array,
  messageWords: Uint32Array,
  commitKeys: Float64Array,
  pathStarts: Uint32Array,
} satisfies Record<keyof DerivedArrays, unknown>;

type Numbers = new (buffer: ArrayBufferLike, offset: number, length: number) => ArrayBufferView;

export function writeArrays(connection: Connection, arrays: Partial<DerivedArrays & PathList>): void {
  const write = connection.prepare('INSERT OR REPLACE INTO arrays VALUES (?, ?, ?)');
  for (const [name, numbers] of Object.entries(arrays)) write.run(name, ...checked(numbers));
}

/** `place` may move each array's bytes, for instance into shared memory. */
export function readArrays(connection: Connection, place = (bytes: Uint8Array) => bytes): DerivedArrays {
  const entries = Object.entries(TYPES).map(([name, type]) => {
    const { buffer, byteOffset, length } = place(readArrayBytes(connection, name));
    return [name, new (type as Numbers)(buffer, byteOffset, length / type.BYTES_PER_ELEMENT)];
  });
  return Object.fromEntries(entries) as DerivedArrays;
}

export function readArrayBytes(connection: Connection, name: string): Buffer {
  const blob = connection.prepare<[string], Buffer>('SELECT data FROM arrays WHERE name = ?').pluck().get(name);
  if (!blob) throw corruption(`its array "${name}" is missing`);
  return blob;
}

/** `totals` holds the number of objects and of words of each collection in turn. */
export function collectionsOf(totals: Float64Array): Snapshot['collections'] {
  const sizes = COLLECTIONS.map((name, at) => [name, { objects: totals[2 * at], words: totals[2 * at + 1] }]);
  return Object.fromEntries(sizes);
}
