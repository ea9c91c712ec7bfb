// An object's rows, fetched when they are first asked for.
import type { Facts } from '../model/answer.js';
import { type Lines, uriOfPart } from '../model/identifier.js';
import type { Definition } from '../model/records.js';
import type { IndexedObject, Piece } from '../model/snapshot.js';
import { hashBytes } from '../text/hash.js';
import { byteRange } from '../text/lines.js';
import { decodeDefinitions, decodeParts } from './outline.js';
import { type Connection, corruption, numbersOf } from './sqlite.js';

interface Cached {
  whole: Piece;
  /** These two are JSON until they are first used. */
  parts: Piece[] | string | null;
  definitions: Definition[] | string | null;
  text: Buffer | undefined;
  partIndex: Uint32Array | undefined;
  /** About what it takes of memory. */
  bytes: number;
}

/**
 * The bytes of one generation. When the young one is full it becomes the old one, and what was not used since the last
 * such turn is dropped. That keeps what is in use, as LRU would, with no bookkeeping for each hit.
 */
const GENERATION_BYTES = 16 << 20;
const BYTES_PER_ROW = 600;
const BYTES_PER_JSON_CHARACTER = 4;

const NO_FACTS: Facts = Object.freeze({});

type ObjectRow = [
  uri: string,
  kind: string,
  title: string,
  path: string,
  status: string | null,
  hash: string,
  bytes: number,
  facts: string | null,
  cuts: string | null,
  definitions: string | null,
];

export class ObjectCache {
  private young = new Map<number, Cached>();
  private old = new Map<number, Cached>();
  private youngBytes = 0;
  private readonly sql;

  constructor(connection: Connection) {
    const select = <Row>(sql: string) => connection.prepare<[number], Row>(`SELECT ${sql}`);
    this.sql = {
      object: select<ObjectRow>(
        'uri, kind, title, path, status, hash, bytes, facts, cuts, definitions FROM objects WHERE id = ?',
      ).raw(),
      text: select<Buffer>('data FROM texts WHERE object = ?').pluck(),
      partIndex: select<Buffer>('data FROM part_indexes WHERE object = ?').pluck(),
    };
  }

  whole(id: number): Piece {
    return this.entry(id).whole;
  }

  text(id: number): Buffer {
    const cached = this.entry(id);
    cached.text ??= this.blob(cached, this.sql.text.get(id), 'text');
    return cached.text;
  }

  parts(id: number): Piece[] {
    const cached = this.entry(id);
    if (!Array.isArray(cached.parts)) {
      const { object } = cached.whole;
      let end = 0;
      cached.parts = decodeParts(cached.parts).map(({ lines, bytes, hash }) => {
        end += bytes;
        return { uri: uriOfPart(object.uri, lines), hash, bytes, object, offset: end - bytes, lines };
      });
    }
    return cached.parts;
  }

  range(id: number, lines: Lines): Piece | undefined {
    const part = this.parts(id).find((one) => one.lines![0] === lines[0] && one.lines![1] === lines[1]);
    if (part) return part;
    const text = this.text(id);
    const range = byteRange(text, lines);
    if (!range) return undefined;
    const { object } = this.whole(id);
    const [offset, end] = range;
    const hash = hashBytes(text.subarray(offset, end));
    return { uri: uriOfPart(object.uri, lines), hash, bytes: end - offset, object, offset, lines };
  }

  partIndex(id: number): Uint32Array {
    const cached = this.entry(id);
    cached.partIndex ??= numbersOf(this.blob(cached, this.sql.partIndex.get(id), 'part index'));
    return cached.partIndex;
  }

  definitions(id: number): Definition[] {
    const cached = this.entry(id);
    if (!Array.isArray(cached.definitions)) cached.definitions = decodeDefinitions(cached.definitions);
    return cached.definitions;
  }

  private blob(cached: Cached, blob: Buffer | undefined, what: string): Buffer {
    if (!blob) throw corruption(`the ${what} of object ${cached.whole.object.id} is missing`);
    cached.bytes += blob.length;
    this.youngBytes += blob.length;
    return blob;
  }

  private entry(id: number): Cached {
    let cached = this.young.get(id);
    if (cached) return cached;
    cached = this.old.get(id) ?? this.fetch(id);
    if (this.youngBytes > GENERATION_BYTES) [this.old, this.young, this.youngBytes] = [this.young, new Map(), 0];
    this.youngBytes += cached.bytes;
    this.young.set(id, cached);
    return cached;
  }

  private fetch(id: number): Cached {
    const row = this.sql.object.get(id);
    if (!row) throw corruption(`object ${id} is missing`);
    const [uri, kind, title, path, status, hash, bytes, json, parts, definitions] = row;
    const facts = json === null ? NO_FACTS : (Object.freeze(JSON.parse(json)) as Facts);
    const isVersioned = uri.includes('@');
    const object: IndexedObject = { id, uri, kind, title, path, status, hash, bytes, facts, isVersioned };
    return {
      whole: { uri, hash, bytes, object, offset: 0, lines: undefined },
      parts,
      definitions,
      text: undefined,
      partIndex: undefined,
      bytes: BYTES_PER_ROW + BYTES_PER_JSON_CHARACTER * ((parts?.length ?? 0) + (definitions?.length ?? 0)),
    };
  }
}
