import type { FileDiagnostic, UnresolvedReference } from '../model/answer.js';
import { appendTo, lazy } from '../model/collections.js';
import { type Lines, linesOfPart, withoutPart } from '../model/identifier.js';
import { type Lookup, type Name, type NameMatcher, nameKey, nameMatcher } from '../model/names.js';
import { compareText, lowerBound } from '../model/order.js';
import type { PartIndex } from '../model/part-index.js';
import { spellingsOf, splitLine } from '../model/paths.js';
import type { AreaRole, CommitRecord, Definition } from '../model/records.js';
import type { GitState, Settings } from '../model/settings.js';
import type {
  Area,
  Catalog,
  Companions,
  History,
  IndexedObject,
  Links,
  PathIndex,
  Piece,
  Snapshot,
  WholeIndex,
  WordPostings,
} from '../model/snapshot.js';
import { FLAG } from '../model/snapshot.js';
import type { Wait } from '../model/waits.js';
import { COUNT_BITS } from '../text/terms.js';
import { collectionsOf, type DerivedArrays, readArrayBytes, readArrays } from './arrays.js';
import { COMMIT_COLUMNS, type CommitRow, commitOf } from './commits.js';
import { companionsOf } from './companions.js';
import { nameQueries } from './links.js';
import type { Meta } from './meta.js';
import { ObjectCache } from './object-cache.js';
import { SortedPaths } from './path-index.js';
import type { SharedIndex } from './shared.js';
import { type Connection, numbersOf, type Statement } from './sqlite.js';
import { WordIndex } from './word-index.js';

/** Up to this many paths are fetched as rows, which covers one request and is cheaper than loading the whole list. */
const MOST_PATHS_FROM_ROWS = 500;

/** The names under a key are cached when there are more than this. Fewer are not worth their memory. */
const CROWDED = 8;

/** A `Snapshot` that fetches rows on demand. The connection's owner keeps it on one state of the index. */
export class SqliteSnapshot implements WholeIndex {
  readonly asked = [];
  readonly work = { postingsVisited: 0, rowsFetched: 0, candidatesBuilt: 0, textsRendered: 0 };
  readonly fingerprint: string;
  readonly settings: Settings;
  readonly git: GitState;
  readonly catalog: Catalog;
  readonly history: History;
  readonly collections: Snapshot['collections'];
  readonly paths: PathIndex;
  readonly allNames: () => Name[];

  readonly unreadable = lazy(() =>
    this.rows<FileDiagnostic>("SELECT * FROM file_diagnostics WHERE severity = 'error' ORDER BY path, line, message"),
  );
  readonly allDefinedNames = lazy(
    () => this.statement('SELECT DISTINCT name FROM symbols ORDER BY name', 'pluck').all() as string[],
  );

  private readonly arrays: DerivedArrays;
  private readonly named: (key: string) => Name[];
  private readonly crowdedKeys = new Map<string, NameMatcher>();
  private readonly areasByRole = new Map<AreaRole, Area[]>();
  private readonly statements = new Map<string, Statement>();
  private readonly wordIndex: WordIndex;
  private readonly objects: ObjectCache;
  private pathBytes: Buffer | undefined;
  private pathLookups = 0;

  constructor(
    private readonly connection: Connection,
    meta: Meta,
    private readonly shared?: SharedIndex,
  ) {
    this.fingerprint = meta.fingerprint;
    this.settings = meta.settings;
    this.git = meta.git;
    this.catalog = this.history = this.arrays = shared?.arrays ?? readArrays(connection);
    this.collections = collectionsOf(this.arrays.totals);
    this.paths = new SortedPaths(
      this.catalog,
      (rank) => this.pathAt(rank),
      (path) => this.rankOf(path),
    );
    this.objects = new ObjectCache(connection, this);
    this.wordIndex = new WordIndex((bucket) => this.loadBucket(bucket));
    this.pathBytes = shared && Buffer.from(shared.pathBytes.buffer);
    ({ named: this.named, allNames: this.allNames } = nameQueries(connection));
  }

  object(id: number): IndexedObject {
    return this.whole(id).object;
  }

  whole(id: number): Piece {
    return this.objects.whole(id);
  }

  range(id: number, lines: Lines): Piece | undefined {
    return this.objects.range(id, lines);
  }

  piece(uri: string): Piece | undefined {
    const id = this.value<number>('SELECT id FROM objects WHERE uri = ?', withoutPart(uri));
    if (id === undefined) return undefined;
    const lines = linesOfPart(uri);
    return lines ? this.range(id, lines) : this.whole(id);
  }

  partIndex(id: number): PartIndex | null {
    return this.catalog.flags[id]! & FLAG.cut ? this.objects.partIndex(id) : null;
  }

  part(id: number, position: number): Piece {
    return this.objects.part(id, position);
  }

  definitions(id: number): readonly Definition[] {
    return this.objects.definitions(id);
  }

  text({ object, offset, bytes }: Piece): Buffer {
    return this.objects.text(object.id).subarray(offset, offset + bytes);
  }

  commit(number: number): CommitRecord {
    return commitOf(this.rows<CommitRow>(`SELECT ${COMMIT_COLUMNS} FROM commits WHERE number = ?`, number)[0]!);
  }

  prose(id: number): string {
    return this.value<string>('SELECT body FROM prose WHERE object = ?', id) ?? '';
  }

  postings(term: number): Uint32Array {
    return this.wordIndex.postings(term);
  }

  objectsWith(term: number, most?: number): number[] {
    const postings = this.postings(term);
    const ids: number[] = [];
    if (postings.length <= (most ?? Infinity))
      for (let at = 0; at < postings.length; at++) ids.push(postings[at]! >>> COUNT_BITS);
    this.work.postingsVisited += ids.length;
    return ids;
  }

  linksOf(id: number): Links {
    const { starts, neighbours, links } = this.arrays;
    return {
      neighbours: neighbours.subarray(starts[id], starts[id + 1]),
      links: links.subarray(starts[id], starts[id + 1]),
    };
  }

  companionsOf(id: number): Companions {
    return companionsOf(this, id);
  }

  postingsOf(hash: number): WordPostings | undefined {
    return this.wordIndex.postingsOf(hash);
  }

  namesMatching(lookup: Lookup & { name: string }): readonly Name[] {
    const key = nameKey(lookup.name);
    let matcher = this.crowdedKeys.get(key);
    if (!matcher) {
      const names = this.named(key);
      matcher = nameMatcher(names);
      if (names.length > CROWDED) this.crowdedKeys.set(key, matcher);
    }
    return matcher(lookup);
  }

  private pathAt(rank: number): string {
    const { pathStarts, byPath } = this.arrays;
    return (
      this.pathList()?.toString('utf8', pathStarts[rank], pathStarts[rank + 1]! - 1) ??
      this.value<string>('SELECT path FROM objects WHERE id = ?', byPath[rank]!)!
    );
  }

  /** The rank of the first path that is not before this one. */
  private rankOf(path: string): number {
    const { byPath, pathRank } = this.arrays;
    if (this.pathList()) return lowerBound(byPath.length, (rank) => compareText(this.pathAt(rank), path) < 0);
    const id = this.value<number>('SELECT id FROM objects WHERE path >= ? ORDER BY path, uri LIMIT 1', path);
    return id === undefined ? byPath.length : pathRank[id]!;
  }

  /** Undefined as long as rows are the cheaper way. */
  private pathList(): Buffer | undefined {
    if (!this.pathBytes && ++this.pathLookups > MOST_PATHS_FROM_ROWS)
      this.pathBytes = readArrayBytes(this.connection, 'pathBytes');
    return this.pathBytes;
  }

  leftOut(path: string): string | undefined {
    const reasons = spellingsOf(path).map((one) =>
      this.value<string | null>('SELECT left_out FROM files WHERE path = ?', one),
    );
    return reasons.find((reason) => reason !== undefined) ?? undefined;
  }

  areas(role: AreaRole): readonly Area[] {
    const sql = 'SELECT id, pattern FROM areas JOIN objects ON id = object WHERE role = ? ORDER BY uri, pattern';
    if (!this.areasByRole.has(role)) this.areasByRole.set(role, this.rows(sql, role));
    return this.areasByRole.get(role)!;
  }

  scopeOf(id: number): string[] {
    const sql = "SELECT pattern FROM areas WHERE object = ? AND role = 'scope' ORDER BY pattern";
    return this.statement(sql, 'pluck').all(id) as string[];
  }

  pointedLines(source: number): Map<number, number[]> {
    const byTarget = new Map<number, number[]>();
    const sql = 'SELECT target, text FROM refs WHERE source = ? AND +target IS NOT NULL';
    for (const { target, text } of this.rows<{ target: number; text: string }>(sql, source)) {
      const { line } = splitLine(text);
      if (line !== null) appendTo(byTarget, target, line);
    }
    return byTarget;
  }

  waits(id: number): Wait[] {
    const sql = `SELECT lookup ->> 'wait' AS rule, iif(reversed, source, target) AS target, text FROM refs
      WHERE ((source = @id AND NOT reversed) OR (target = @id AND reversed)) AND (edge = 'depends_on' OR rule IS NOT NULL)`;
    return this.rows<Wait>(sql, { id });
  }

  unresolved(id: number): UnresolvedReference[] {
    const sql = `SELECT text AS reference, field, path AS declared_in, uri AS declared_by
      FROM refs JOIN objects ON objects.id = source
      WHERE source = ? AND +target IS NULL AND problem IS NOT NULL`;
    const rows = this.rows<UnresolvedReference>(sql, id);
    return [...new Map(rows.map((row) => [`${row.field} ${row.reference}`, row])).values()];
  }

  private loadBucket(number: number): Uint32Array | undefined {
    if (this.shared) {
      const { buckets, bucketStarts } = this.shared;
      const [start, end] = [bucketStarts[number]!, bucketStarts[number + 1]!];
      return start < end ? buckets.subarray(start, end) : undefined;
    }
    const blob = this.value<Buffer>('SELECT data FROM postings WHERE bucket = ?', number);
    return blob && numbersOf(blob);
  }

  private value<Value>(sql: string, key: string | number): Value | undefined {
    return this.statement(sql, 'pluck').get(key) as Value | undefined;
  }

  private rows<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.statement(sql).all(...values) as Row[];
  }

  private statement(sql: string, mode?: 'pluck'): Statement {
    this.work.rowsFetched++;
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.connection.prepare(sql);
      if (mode) statement.pluck();
      this.statements.set(sql, statement);
    }
    return statement;
  }
}
