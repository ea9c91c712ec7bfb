// An object's rows, fetched when they are first asked for. A plain source file needs none until its text is printed.
import type { Facts } from '../model/answer.js';
import { type Lines, uriOfPart, uriOfPath } from '../model/identifier.js';
import { lowerBound } from '../model/order.js';
import { PartIndex } from '../model/part-index.js';
import { baseName } from '../model/paths.js';
import type { Definition } from '../model/records.js';
import { FLAG, type IndexedObject, type Piece, type Snapshot } from '../model/snapshot.js';
import { hashBytes, hashOfHalves } from '../text/hash.js';
import { byteRange } from '../text/lines.js';
import { decodeDefinitions } from './definitions.js';
import { type Connection, corruption, numbersOf, type Statement } from './sqlite.js';

class Cached {
  whole: Piece | undefined = undefined;
  partIndex: PartIndex | undefined = undefined;
  text: Buffer | undefined = undefined;
  /** It comes with the text, and is JSON until it is first used. */
  definitions: Definition[] | string | null = null;
  /** About what it takes of memory. */
  bytes = BYTES_PER_ENTRY;
}

/**
 * The bytes of one generation. When the young one is full it becomes the old one, and what was not used since the last
 * such turn is dropped. That keeps what is in use, as LRU would, with no bookkeeping for each hit.
 */
const GENERATION_BYTES = 16 << 20;
const BYTES_PER_ENTRY = 600;
const BYTES_PER_JSON_CHARACTER = 4;

/** What a heading may say of some lines that are no part: a name or two. */
const SYMBOL_BYTES_OF_RANGE = 20;

const NO_FACTS: Facts = Object.freeze({});

type ObjectRow = [uri: string, kind: string, title: string, path: string, status: string | null, facts: string | null];

export class ObjectCache {
  private young = new Map<number, Cached>();
  private old = new Map<number, Cached>();
  private youngBytes = 0;
  private readonly sql;

  constructor(
    connection: Connection,
    private readonly snapshot: Pick<Snapshot, 'catalog' | 'paths' | 'work'>,
  ) {
    const select = <Row>(sql: string) => connection.prepare<unknown[], Row>(`SELECT ${sql}`);
    this.sql = {
      object: select<ObjectRow>('uri, kind, title, path, status, facts FROM objects WHERE id = ?').raw(),
      text: select<[string | null, Buffer]>('definitions, data FROM texts WHERE object = ?').raw(),
      partIndex: select<Buffer>('data FROM part_indexes WHERE object = ?').pluck(),
    };
  }

  whole(id: number): Piece {
    const cached = this.entry(id);
    if (!cached.whole) {
      const object = this.objectOf(id);
      const { uri, hash, bytes } = object;
      const symbolBytes = this.snapshot.catalog.symbolBytes[id]!;
      cached.whole = { uri, hash, bytes, object, offset: 0, lines: undefined, symbolBytes, withinBytes: 0 };
    }
    return cached.whole;
  }

  part(id: number, position: number): Piece {
    const parts = this.partIndex(id);
    const { object } = this.whole(id);
    const lines: Lines = [parts.firstLine(position), parts.lastLine(position)];
    return {
      uri: uriOfPart(object.uri, lines),
      hash: hashOfHalves(parts.hashHigh(position), parts.hashLow(position)),
      bytes: parts.bytes(position),
      object,
      offset: parts.offset(position),
      lines,
      symbolBytes: parts.symbolBytes(position),
      withinBytes: parts.withinBytes(position),
    };
  }

  range(id: number, lines: Lines): Piece | undefined {
    if (this.snapshot.catalog.flags[id]! & FLAG.cut) {
      const parts = this.partIndex(id);
      const at = lowerBound(parts.count, (one) => parts.lastLine(one) < lines[1]);
      if (at < parts.count && parts.firstLine(at) === lines[0] && parts.lastLine(at) === lines[1])
        return this.part(id, at);
    }
    const text = this.text(id);
    const range = byteRange(text, lines);
    if (!range) return undefined;
    const { object, symbolBytes } = this.whole(id);
    const [offset, end] = range;
    return {
      uri: uriOfPart(object.uri, lines),
      hash: hashBytes(text.subarray(offset, end)),
      bytes: end - offset,
      object,
      offset,
      lines,
      symbolBytes: Math.min(symbolBytes, SYMBOL_BYTES_OF_RANGE),
      withinBytes: 0,
    };
  }

  partIndex(id: number): PartIndex {
    const cached = this.entry(id);
    if (!cached.partIndex) {
      const blob = this.fetch(this.sql.partIndex, id, 'part index');
      cached.partIndex = new PartIndex(numbersOf(blob));
      this.weigh(cached, blob.length);
    }
    return cached.partIndex;
  }

  text(id: number): Buffer {
    return this.withText(id).text!;
  }

  definitions(id: number): Definition[] {
    const cached = this.withText(id);
    if (!Array.isArray(cached.definitions)) cached.definitions = decodeDefinitions(cached.definitions);
    return cached.definitions;
  }

  private withText(id: number): Cached {
    const cached = this.entry(id);
    if (!cached.text) {
      const row = this.fetch(this.sql.text, id, 'text');
      cached.definitions = row[0];
      cached.text = row[1];
      this.weigh(cached, row[1].length + BYTES_PER_JSON_CHARACTER * (row[0]?.length ?? 0));
    }
    return cached;
  }

  private objectOf(id: number): IndexedObject {
    const { catalog, paths } = this.snapshot;
    const flags = catalog.flags[id]!;
    const hash = hashOfHalves(catalog.hashHigh[id]!, catalog.hashLow[id]!);
    const bytes = catalog.bytes[id]!;
    if ((flags & (FLAG.plain | FLAG.renamed)) === FLAG.plain) {
      const path = paths.of(id);
      const kind = flags & FLAG.implementation ? 'implementation' : flags & FLAG.test ? 'test' : 'file';
      const uri = uriOfPath(kind, path);
      return { id, uri, kind, title: baseName(path), path, status: null, hash, bytes, facts: NO_FACTS };
    }
    const [uri, kind, title, path, status, json] = this.fetch(this.sql.object, id, 'row');
    const facts = json === null ? NO_FACTS : (Object.freeze(JSON.parse(json)) as Facts);
    return { id, uri, kind, title, path, status, hash, bytes, facts };
  }

  private fetch<Row>(statement: Statement<Row>, id: number, what: string): Row {
    this.snapshot.work.rowsFetched++;
    const row = statement.get(id);
    if (!row) throw corruption(`the ${what} of object ${id} is missing`);
    return row;
  }

  private weigh(cached: Cached, bytes: number): void {
    cached.bytes += bytes;
    this.youngBytes += bytes;
  }

  private entry(id: number): Cached {
    let cached = this.young.get(id);
    if (cached) return cached;
    cached = this.old.get(id) ?? new Cached();
    if (this.youngBytes > GENERATION_BYTES) [this.old, this.young, this.youngBytes] = [this.young, new Map(), 0];
    this.youngBytes += cached.bytes;
    this.young.set(id, cached);
    return cached;
  }
}
