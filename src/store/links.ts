// The rows that resolving reads and writes.
import type { Lookup, Name } from '../model/names.js';
import { DELETED } from '../model/records.js';
import type { Connection } from './sqlite.js';

export interface PendingReference {
  id: number;
  lookup: Lookup;
  target: number | null;
  problem: string | null;
}

export interface Claimant {
  id: number;
  uri: string;
  open: number;
  archived: number;
  path: string;
  line: number;
  hash: string;
}

/** Whether an object is in its tracker's archive, and so has no claim to its id. */
export const isArchived = (table: string) => `(${table}.facts ->> 'archived' IS 'true')`;

const NAMES = `SELECT id, uri, kind, path, name, by_number, ${isArchived('objects')} FROM names JOIN objects ON id = object`;

export function nameQueries(connection: Connection) {
  type Row = [number, string, string, string, string, number, number];
  const toName = ([id, uri, kind, path, name, byNumber, archived]: Row): Name => ({
    id,
    uri,
    kind,
    path,
    name,
    byNumber: byNumber === 1,
    isArchived: archived === 1,
  });
  const underKey = connection.prepare<[string], Row>(`${NAMES} WHERE key = ?`).raw();
  return {
    named: (key: string) => underKey.all(key).map(toName),
    allNames: () => connection.prepare<[], Row>(`${NAMES} ORDER BY uri, name`).raw().all().map(toName),
  };
}

export type LinkRows = ReturnType<typeof linkRows>;

export function linkRows(connection: Connection) {
  const claimants = connection.prepare<{ uri: string }, Claimant>(
    `SELECT id, uri, open, ${isArchived('objects')} AS archived, path, line, hash FROM objects
     WHERE uri = @uri OR (uri > @uri || '~' AND uri < @uri || '~:')`,
  );
  const objectsAt = connection.prepare<[string], number>('SELECT id FROM objects WHERE path = ? LIMIT 2').pluck();
  const listed = connection.prepare(
    `SELECT 1 FROM files WHERE (path = @path OR (path > @path || '/' AND path < @path || '0'))
     AND left_out IS NOT '${DELETED}' LIMIT 1`,
  );
  const settle = connection.prepare('UPDATE refs SET target = ?, problem = ? WHERE id = ?');
  return {
    ...nameQueries(connection),
    claimants: (uri: string) => claimants.all({ uri }),
    objectsAt: (path: string) => objectsAt.all(path),
    /** Whether the path is a listed file or a directory that holds one. */
    isListed: (path: string) => path === '' || listed.get({ path }) !== undefined,
    settle: (id: number, target: number | null, problem: string | null) => settle.run(target, problem, id),
    /** The references without a target, and those under the given keys. */
    pending: (keys: Set<string>): PendingReference[] =>
      connection
        .prepare<[string], [number, string, number | null, string | null]>(
          'SELECT id, lookup, target, problem FROM refs WHERE target IS NULL OR key IN (SELECT value FROM json_each(?))',
        )
        .raw()
        .all(JSON.stringify([...keys]))
        .map(([id, lookup, target, problem]) => ({ id, lookup: JSON.parse(lookup) as Lookup, target, problem })),
  };
}
