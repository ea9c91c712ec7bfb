// The ledger says which files of an output folder devcontext wrote, and as what. It names a file before that file is
// first written and until it has been removed, so that a run that is killed leaves nothing unaccounted for.
// It is a cache: without it, outputs are compared by their bytes.
import { readdirSync, readFileSync } from 'node:fs';
import { LEDGER_PREFIX, type Manifest, type ManifestEntry } from '../model/manifest.js';
import type { FileState } from '../workers/output-file.js';
import { isOutputPath } from './file-name.js';

export interface Ledger {
  build: string;
  /** A digest of all that `entries` depend on. */
  key: string;
  entries: ManifestEntry[];
  /** Path, id, and the state in which the last completed run left the file. */
  files: [string, string, FileState | null][];
  manifest: FileState | null;
}

export function ledgerName(suffix: string): string {
  return `${LEDGER_PREFIX}${suffix}.json`;
}

export function manifestName(suffix: string): string {
  return `manifest${suffix}.json`;
}

/** The suffixes of the manifests and ledgers in a folder. */
export function suffixesIn(folder: string): string[] {
  const names = readdirSync(folder).map(
    (name) => /^(?:manifest|\.devcontext-ledger)(\.\d+-of-\d+|)\.json$/.exec(name)?.[1],
  );
  return [...new Set(names.filter((suffix) => suffix !== undefined))].sort();
}

/** Failing a ledger, as when an upload skipped hidden files, the manifest still says which files are ours. */
export function readLedger(folder: string, suffix: string): Ledger | null {
  const ledger = readJson(`${folder}/${ledgerName(suffix)}`) as Ledger | null;
  if (Array.isArray(ledger?.files) && Array.isArray(ledger.entries) && ledger.files.every(Array.isArray)) {
    return { ...ledger, files: ledger.files.filter(([path]) => isOutputPath(path)) };
  }
  const entries = readManifest(folder, suffix)?.entries;
  const files = entries?.flatMap(({ id, answer, pack }): Ledger['files'] =>
    (pack ? [answer, pack] : [answer]).map((path) => [path, id, null]),
  );
  return files ? { build: '', key: '', entries: [], files, manifest: null } : null;
}

export function readManifest(folder: string, suffix: string): Manifest | null {
  const manifest = readJson(`${folder}/${manifestName(suffix)}`) as Manifest | null;
  if (manifest?.schema !== 1 || !Array.isArray(manifest.entries)) return null;
  const isSound = (entry: ManifestEntry | null) =>
    typeof entry?.id === 'string' && isOutputPath(entry.answer) && isOutputPath(entry.pack ?? entry.answer);
  return { ...manifest, entries: manifest.entries.filter(isSound) };
}

export function readJson(file: string): unknown {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return null;
  }
}
