import { withoutDuplicateMark } from '../model/identifier.js';
import { nameKey } from '../model/names.js';
import { PartIndex } from '../model/part-index.js';
import { baseName, composed } from '../model/paths.js';
import type { Declarations, FileRecord, ObjectRecord, RecordChunk } from '../model/records.js';
import { hashOfHalves } from '../text/hash.js';
import { CatalogEditor } from './catalog.js';
import { deriveArrays, deriveOrders } from './derive.js';
import { NewPostings } from './new-postings.js';
import { updatePostings } from './postings.js';
import { type Connection, checked, numbersOf } from './sqlite.js';

/** What must be resolved again after some files came and went. */
interface Touched {
  /** The keys of references whose target may have changed. */
  keys: Set<string>;
  /** The identifiers that may have gained or lost a duplicate. */
  uris: Set<string>;
}

/** Adds and removes files inside the caller's transaction. */
export class IndexWriter {
  readonly touched: Touched = { keys: new Set(), uris: new Set() };
  private readonly catalog: CatalogEditor;
  private readonly postings = new NewPostings();
  private readonly removedIds: number[] = [];
  private readonly removedHashes = new Set<string>();
  /** The order keys of the removed objects that have not come back with the same key. */
  private readonly lostOrderKeys = new Set<string>();
  /** Whether the stored orders are known to be missing or out of date. */
  private needsOrders: boolean;
  private readonly sql: ReturnType<typeof statementsOf>;

  constructor(
    private readonly connection: Connection,
    private readonly isNew: boolean,
  ) {
    this.catalog = new CatalogEditor(connection, isNew);
    this.sql = statementsOf(connection);
    this.needsOrders = isNew;
  }

  restamp(path: string, stamp: number): void {
    this.sql.restamp.run(stamp, path);
  }

  rename(id: number, uri: string): void {
    this.sql.rename.run(uri, id);
    this.needsOrders = true;
  }

  removeFile(path: string): void {
    for (const { id, uri, hash, parts } of this.sql.objectsAt.all(path)) {
      for (const key of this.sql.keysOf.all(id)) this.touched.keys.add(key as string);
      this.touched.uris.add(withoutDuplicateMark(uri));
      for (const one of hashesOf(hash, parts && numbersOf(parts))) this.removedHashes.add(one);
      for (const statement of this.sql.removeObject) statement.run({ id });
      this.catalog.remove(id, withoutDuplicateMark(uri));
      this.removedIds.push(id);
      this.lostOrderKeys.add(orderKeyOf(id, uri, path));
    }
    for (const statement of this.sql.removeFile) statement.run(path);
  }

  /** A file that was there before must be removed first. */
  addChunk(chunk: RecordChunk): void {
    const added: { id: number; termCount: number }[] = [];
    const ids = this.catalog.idsFor(chunk.files.flatMap(({ objects }) => objects.map(({ uri }) => uri)));
    let textAt = 0;
    let partIndexAt = 0;
    for (const file of chunk.files) {
      this.addFile(file);
      for (const object of file.objects) {
        const id = ids[added.length]!;
        const text = chunk.texts.subarray(textAt, textAt + object.columns.bytes);
        const partIndex = chunk.partIndexes.subarray(partIndexAt, partIndexAt + object.partIndexLength);
        this.catalog.add(id, object.columns);
        this.addObject(id, file.path, object);
        this.needsOrders ||= !this.lostOrderKeys.delete(orderKeyOf(id, object.uri, file.path));
        this.sql.addText.run(id, object.definitions, ...checked(text));
        if (partIndex.length > 0) this.sql.addPartIndex.run(id, ...checked(partIndex));
        if (!this.isNew) for (const one of hashesOf(object.hash, partIndex)) this.removedHashes.delete(one);
        textAt += text.length;
        partIndexAt += partIndex.length;
        added.push({ id, termCount: object.termCount });
      }
    }
    this.postings.add(added, chunk.terms, chunk.counts);
  }

  /** Brings the word index and the derived arrays in line with the rows. References must be resolved by now. */
  finish(): void {
    const removed = this.removedIds.length > 0 ? new Uint8Array(this.catalog.size) : null;
    for (const id of this.removedIds) removed![id] = 1;
    updatePostings(this.connection, removed, this.postings);
    for (const hash of this.removedHashes) this.sql.forgetTokens.run(hash);
    if (this.needsOrders || this.lostOrderKeys.size > 0) deriveOrders(this.connection, this.catalog.size);
    deriveArrays(this.connection, this.catalog.finish());
  }

  private addFile({ path, stamp, hash, leftOut, diagnostics }: FileRecord): void {
    this.sql.addFile.run(path, stamp, hash, leftOut);
    // A new file may be the first in its directories, and a reference can name any of them.
    if (!this.isNew) for (const segment of composed(path).split('/')) this.touched.keys.add(segment);
    for (const { line, severity, code, message } of diagnostics) {
      this.sql.addDiagnostic.run(path, line, severity, code, message);
    }
  }

  private addObject(id: number, path: string, object: ObjectRecord): void {
    const { uri, kind, title, line, status, open, hash, facts } = object;
    this.sql.addObject.run(id, uri, kind, title, path, line, status, +open, hash, facts);
    if (object.declarations) {
      this.touched.uris.add(uri);
      this.addDeclarations(id, object.declarations);
    }
  }

  private addDeclarations(id: number, { names, references, areas, prose }: Declarations): void {
    for (const { name, byNumber } of names) {
      const key = nameKey(name);
      this.sql.addName.run(key, id, name, byNumber ? 1 : 0);
      if (!this.isNew) this.touched.keys.add(key);
    }
    for (const { edge, reversed, field, line, text, lookup, severity = 'error', wait } of references) {
      const key = lookup.name === undefined ? composed(baseName(lookup.paths?.[0] ?? '')) : nameKey(lookup.name);
      // The rule has no column of its own, so that an index without rules is of the same format.
      const json = JSON.stringify({ ...lookup, wait });
      this.sql.addReference.run(id, edge, reversed ? 1 : 0, field, line, text, json, key, severity);
    }
    for (const [role, pattern] of areas) this.sql.addArea.run(id, role, pattern);
    if (prose !== null) this.sql.addProse.run(id, prose);
  }
}

/** All that decides where an object comes in the catalog's orders. */
const orderKeyOf = (id: number, uri: string, path: string) => `${id}\0${uri}\0${path}`;

/** Those of a text and of its parts, under which token counts are kept. */
function hashesOf(whole: string, numbers: Uint32Array | null): string[] {
  if (!numbers?.length) return [whole];
  const parts = new PartIndex(numbers);
  return [
    whole,
    ...Array.from({ length: parts.count }, (_, at) => hashOfHalves(parts.hashHigh(at), parts.hashLow(at))),
  ];
}

function statementsOf(connection: Connection) {
  const prepare = (sql: string) => connection.prepare(sql);
  return {
    restamp: prepare('UPDATE files SET stamp = ? WHERE path = ?'),
    rename: prepare('UPDATE objects SET uri = ? WHERE id = ?'),
    objectsAt: connection.prepare<[string], { id: number; uri: string; hash: string; parts: Buffer | null }>(
      'SELECT id, uri, hash, data AS parts FROM objects LEFT JOIN part_indexes ON object = id WHERE path = ? ORDER BY line DESC',
    ),
    keysOf: prepare('SELECT key FROM names WHERE object = ?').pluck(),
    removeObject: [
      'DELETE FROM objects WHERE id = @id',
      'DELETE FROM texts WHERE object = @id',
      'DELETE FROM part_indexes WHERE object = @id',
      'DELETE FROM prose WHERE object = @id',
      'DELETE FROM names WHERE object = @id',
      'DELETE FROM areas WHERE object = @id',
      'DELETE FROM refs WHERE source = @id',
      'UPDATE refs SET target = NULL WHERE target = @id',
    ].map(prepare),
    removeFile: ['DELETE FROM files WHERE path = ?', 'DELETE FROM file_diagnostics WHERE path = ?'].map(prepare),
    forgetTokens: prepare('DELETE FROM token_counts WHERE hash = ?'),
    addFile: prepare('INSERT INTO files VALUES (?, ?, ?, ?)'),
    addDiagnostic: prepare('INSERT INTO file_diagnostics VALUES (?, ?, ?, ?, ?)'),
    addObject: prepare('INSERT INTO objects VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)'),
    addPartIndex: prepare('INSERT INTO part_indexes VALUES (?, ?, ?)'),
    addText: prepare('INSERT INTO texts (object, definitions, checksum, data) VALUES (?, ?, ?, ?)'),
    addProse: prepare('INSERT INTO prose VALUES (?, ?)'),
    addName: prepare('INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)'),
    addArea: prepare('INSERT OR IGNORE INTO areas VALUES (?, ?, ?)'),
    addReference: prepare('INSERT INTO refs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)'),
  };
}
