// Reads an index of format 1 or 2: what its files said, without anything that was worked out from their text.
import type { Facts, FileDiagnostic } from '../model/answer.js';
import type { Lookup } from '../model/names.js';
import type { CommitRecord, Declarations, FileRecord, Reference } from '../model/records.js';
import { readArrayBytes } from './arrays.js';
import { type CommitRow, commitOf, readCommits } from './commits.js';
import { type Connection, pragmaNumber } from './sqlite.js';

export interface OldObject {
  uri: string;
  kind: string;
  title: string;
  line: number;
  status: string | null;
  open: boolean;
  facts: Facts | undefined;
  text: string;
  /** Whether the words of an intent could find it. */
  isRanked: boolean;
  /** Null where the format did not say. */
  isGenerated: boolean | null;
  declarations: Declarations;
}

export type OldFile = Omit<FileRecord, 'objects'> & { objects: OldObject[] };

interface ObjectRow extends Pick<OldObject, 'uri' | 'kind' | 'title' | 'line' | 'status'> {
  id: number;
  open: number;
  words: number;
  facts: string | null;
}

/** Format 1 kept a row for each part of a text, under `object id * TEXT_SLOTS + part number`. */
const TEXT_SLOTS = 65536;

/** Its bit in the `flags` of format 2, which had a byte for each object. */
const GENERATED = 32;

const isFirstFormat = (connection: Connection) => pragmaNumber(connection, 'user_version') === 1;

/** Format 1 read no syntax, and format 2 did unless it was told not to. */
export function wantsSyntax(connection: Connection): boolean {
  const sql = 'SELECT 1 FROM objects WHERE definitions IS NOT NULL LIMIT 1';
  return isFirstFormat(connection) || connection.prepare(sql).get() !== undefined;
}

export function* oldFiles(connection: Connection): Generator<OldFile> {
  const flags = isFirstFormat(connection) ? null : readArrayBytes(connection, 'flags');
  const rows = <Row>(sql: string) => {
    const statement = connection.prepare<unknown[], Row>(sql);
    return (...keys: unknown[]) => statement.all(...keys);
  };
  const objectsAt = rows<ObjectRow>('SELECT * FROM objects WHERE path = ?');
  const diagnosticsAt = rows<FileDiagnostic>('SELECT * FROM file_diagnostics WHERE path = ?');
  const texts = rows<{ data: Buffer }>(
    flags
      ? 'SELECT data FROM texts WHERE object = @id'
      : `SELECT data FROM texts WHERE key >= @id * ${TEXT_SLOTS} AND key < (@id + 1) * ${TEXT_SLOTS} ORDER BY key`,
  );
  const prose = rows<{ body: string }>('SELECT body FROM prose WHERE object = ?');
  const names = rows<{ name: string; by_number: number }>('SELECT name, by_number FROM names WHERE object = ?');
  const areas = rows<{ role: Declarations['areas'][0][0]; pattern: string }>('SELECT * FROM areas WHERE object = ?');
  const references = rows<Omit<Reference, 'lookup'> & { lookup: string }>(
    'SELECT edge, reversed, field, line, text, lookup, severity FROM refs WHERE source = ? ORDER BY id',
  );

  const objectOf = ({ id, uri, kind, title, line, status, open, words, facts }: ObjectRow): OldObject => ({
    ...{ uri, kind, title, line, status },
    open: open === 1,
    facts: facts === null ? undefined : (JSON.parse(facts) as Facts),
    text: Buffer.concat(texts({ id }).map(({ data }) => data)).toString(),
    isRanked: words > 0,
    isGenerated: flags && (flags[id]! & GENERATED) !== 0,
    declarations: {
      names: names(id).map(({ name, by_number }) => ({ name, byNumber: by_number === 1 })),
      references: references(id).map((one) => {
        const { wait, ...lookup } = JSON.parse(one.lookup) as Lookup & Pick<Reference, 'wait'>;
        return { ...one, lookup, wait };
      }),
      areas: areas(id).map(({ role, pattern }) => [role, pattern]),
      prose: prose(id)[0]?.body ?? null,
    },
  });
  for (const file of rows<OldFile>('SELECT path, stamp, hash, left_out AS leftOut FROM files')())
    yield { ...file, diagnostics: diagnosticsAt(file.path), objects: objectsAt(file.path).map(objectOf) };
}

export function oldCommits(connection: Connection): CommitRecord[] {
  if (!isFirstFormat(connection)) return readCommits(connection);
  return connection
    .prepare<[], CommitRow>("SELECT '' AS hash, subject AS message, paths FROM commits ORDER BY position")
    .all()
    .map(commitOf);
}
