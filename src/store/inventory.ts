// Questions about the index as a whole, which no request asks.
import type { Facts, FileDiagnostic, Severity } from '../model/answer.js';
import { SCHEME } from '../model/identifier.js';
import type { IssueRow } from '../model/lookups.js';
import type { Lookup } from '../model/names.js';
import { isArchived } from './links.js';
import type { Connection } from './sqlite.js';

export interface Located {
  uri: string;
  path: string;
  line: number;
}

export interface DanglingReference extends Located {
  field: string;
  text: string;
  lookup: Lookup;
  severity: Severity;
  problem: string;
}

export interface DeclaredEdge extends Located {
  edge: string;
  target: string;
}

export type Inventory = ReturnType<typeof inventoryOf>;

export function inventoryOf(connection: Connection) {
  const all = <Row>(sql: string, ...values: unknown[]) => connection.prepare<unknown[], Row>(sql).all(...values);
  const isIssue = `uri > '${SCHEME}issue/' AND uri < '${SCHEME}issue0'`;
  return {
    issues: (closedToo: boolean) =>
      all<IssueRow>(
        `SELECT uri, title, status FROM objects WHERE ${isIssue} AND open >= ? ORDER BY uri`,
        closedToo ? 0 : 1,
      ),
    openIssueFacts: () =>
      all<{ id: number; status: string | null; facts: string | null }>(
        `SELECT id, status, facts FROM objects WHERE ${isIssue} AND open ORDER BY uri`,
      ).map((row) => ({ ...row, facts: JSON.parse(row.facts ?? '{}') as Facts })),
    hasFile: (path: string) => all('SELECT 1 FROM files WHERE path = ?', path).length > 0,
    hasIssues: () => all(`SELECT 1 FROM objects WHERE ${isIssue} LIMIT 1`).length > 0,
    /** Steps through the identifier index from kind to kind, and so never reads the rows. */
    objectCounts: () => {
      const counts: Record<string, number> = Object.create(null);
      const nextUri = connection.prepare<[string], string | null>('SELECT min(uri) FROM objects WHERE uri > ?').pluck();
      const count = connection
        .prepare<[string, string], number>('SELECT count(*) FROM objects WHERE uri > ? AND uri < ?')
        .pluck();
      for (let uri = nextUri.get(''); uri; ) {
        const prefix = uri.slice(0, uri.indexOf('/', SCHEME.length));
        counts[prefix.slice(SCHEME.length)] = count.get(`${prefix}/`, `${prefix}0`)!;
        uri = nextUri.get(`${prefix}0`);
      }
      return { ...counts };
    },
    edgeCount: () =>
      all<{ count: number }>(
        `SELECT count(*) AS count FROM
         (SELECT DISTINCT iif(reversed, target, source), iif(reversed, source, target), edge FROM refs WHERE +target IS NOT NULL)`,
      )[0]!.count,
    fileDiagnostics: () => all<FileDiagnostic>('SELECT severity, code, message, path, line FROM file_diagnostics'),
    dangling: (): DanglingReference[] =>
      all<Omit<DanglingReference, 'lookup'> & { lookup: string }>(
        `SELECT uri, path, refs.line, field, text, lookup, severity, problem FROM refs JOIN objects ON objects.id = source
         WHERE target IS NULL AND problem IS NOT NULL`,
      ).map((row) => ({ ...row, lookup: JSON.parse(row.lookup) as Lookup })),
    duplicates: () =>
      all<Located & { first: string }>(
        `SELECT later.uri, later.path, later.line, first.path || ':' || first.line AS first
         FROM objects later JOIN objects first ON first.uri = substr(later.uri, 1, instr(later.uri, '~') - 1)
         WHERE later.id IN (SELECT id FROM objects INDEXED BY objects_by_uri WHERE instr(uri, '~') > 0)
         AND NOT ${isArchived('later')}`,
      ),
    /** The edges that must not form a cycle. */
    orderingEdges: () =>
      all<DeclaredEdge>(
        `SELECT iif(reversed, far.uri, near.uri) AS uri, iif(reversed, near.uri, far.uri) AS target, edge, near.path, refs.line
         FROM refs JOIN objects near ON near.id = source JOIN objects far ON far.id = target
         WHERE edge IN ('depends_on', 'belongs_to', 'supersedes') ORDER BY 1, 2, 4, 5`,
      ),
  };
}
