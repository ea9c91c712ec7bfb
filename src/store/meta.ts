import type { FileDiagnostic } from '../model/answer.js';
import type { GitState, Settings } from '../model/settings.js';
import type { ExportFacts, Trackers } from '../model/trackers.js';
import { type Connection, corruption } from './sqlite.js';

/** A file that steers indexing, remembered so that it is neither read nor parsed while it is unchanged. */
export interface ControlRecord {
  stamp: number;
  hash: string;
  value: unknown;
}

export interface Meta {
  /** The build that wrote the rows. */
  build: string;
  /** A digest of all that decides how a file is parsed. */
  layout: string;
  /** The XOR of a hash per file, which an edit updates without visiting the others. */
  tree: string;
  fingerprint: string;
  settings: Settings;
  git: GitState;
  /** `source` is the head and the checkout prefix at which the commits were read. `digest` is their hash. */
  history: { source: string; digest: string; note: string | null; wasShallow?: boolean };
  controls: Record<string, ControlRecord>;
  /** The last `--issues` input: its hash, and its path when it lies in the tree. Earlier releases stored no facts. */
  exported: { hash: string | null; path: string | null } & Partial<ExportFacts>;
  /** Diagnostics about the layout as a whole. */
  diagnostics: FileDiagnostic[];
  /** Whether a tracker is there, though it may be empty. */
  hasTracker: boolean;
  /** Absent in an index of the first release. */
  trackers?: Trackers;
}

export function readMeta(connection: Connection): Meta {
  return readValue(connection, 'state') as Meta;
}

export function writeMeta(connection: Connection, meta: Meta): void {
  writeValue(connection, 'state', meta);
}

export function readValue(connection: Connection, key: string): unknown {
  const json = connection.prepare('SELECT value FROM meta WHERE key = ?').pluck().get(key) as string | undefined;
  try {
    return JSON.parse(json ?? '');
  } catch {
    throw corruption(`its record "${key}" cannot be read`);
  }
}

export function writeValue(connection: Connection, key: string, value: unknown): void {
  connection.prepare('INSERT OR REPLACE INTO meta VALUES (?, ?)').run(key, JSON.stringify(value));
}
