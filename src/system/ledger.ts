// The ledger says which files of an output folder devcontext wrote, and as what. It names a file before that file is
// first written and until it has been removed, so that a run that is killed leaves nothing unaccounted for.
// It is a cache: without it, outputs are compared by their bytes.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import type { Failure, FileState, Manifest, ManifestEntry } from '../model/manifest.js';
import { hashText } from '../text/hash.js';
import { ledgerIn } from './own-names.js';

export interface Ledger {
  build: string;
  /** A digest of all that `entries` depend on. */
  key: string;
  entries: ManifestEntry[];
  /** For each entry, what its request's later stages read (see `compiler/trace.ts`). */
  traces?: (string | null)[];
  /** Path, id, and the state in which the last completed run left the file. */
  files: [string, string, FileState | null][];
  manifest: FileState | null;
  /** When the run ended, in milliseconds. A manifest cannot say so, since its bytes depend on the input alone. */
  finished?: number;
}

/** Paths from a ledger or a manifest are checked against this, so that neither can point outside its folder. */
export function isOutputPath(path: unknown): path is string {
  return typeof path === 'string' && /^(?:answers\/\w[\w.~-]*\.json|packs\/\w[\w.~-]*\.(?:md|xml))$/.test(path);
}

/** A manifest entry's `digest`, from the hashes of its answer and its pack. */
export function entryDigest(hashes: (string | null)[]): string {
  return hashText(hashes.join());
}

export function manifestName(suffix: string): string {
  return `manifest${suffix}.json`;
}

/** The suffixes of the manifests and ledgers in a folder. */
export function suffixesIn(folder: string): string[] {
  const names = readdirSync(folder).map(
    (name) => /^(?:manifest|\.devcontext-ledger)(\.\d{1,6}-of-\d{1,6}|)\.json~*$/.exec(name)?.[1],
  );
  return [...new Set(names.filter((suffix) => suffix !== undefined))].sort();
}

/** Falls back to the manifest's list of files if the ledger is missing, as when an upload skipped hidden files. */
export function readLedger(folder: string, suffix: string): Ledger | null {
  const ledger = readOwnLedger(folder, suffix);
  if (ledger) return ledger;
  const entries = readManifest(folder, suffix)?.entries;
  const files = entries?.flatMap(({ id, answer, pack }): Ledger['files'] =>
    (pack ? [answer, pack] : [answer]).map((path) => [path, id, null]),
  );
  return files ? { build: '', key: '', entries: [], files, manifest: null } : null;
}

export function readOwnLedger(folder: string, suffix: string): Ledger | null {
  const ledger = readJson(`${folder}/${ledgerIn(folder, suffix)}`) as Ledger | null;
  if (!Array.isArray(ledger?.files) || !Array.isArray(ledger.entries) || !ledger.files.every(Array.isArray))
    return null;
  return { ...ledger, files: ledger.files.filter(([path]) => isOutputPath(path)) };
}

export function readManifest(folder: string, suffix: string): Manifest | null {
  return manifestOf(readJson(`${folder}/${manifestName(suffix)}`));
}

export function manifestOf(json: unknown): Manifest | null {
  const manifest = json as Manifest | null;
  if (manifest?.schema !== 1 || typeof manifest.fingerprint !== 'string' || !Array.isArray(manifest.entries))
    return null;
  const isSound = (entry: ManifestEntry | null) =>
    typeof entry?.id === 'string' && isOutputPath(entry.answer) && isOutputPath(entry.pack ?? entry.answer);
  const isFailure = (one: Failure | null) => typeof one?.id === 'string' && typeof one.error === 'string';
  const failed = Array.isArray(manifest.failed) ? manifest.failed.filter(isFailure) : [];
  const texts = (list: unknown) => (Array.isArray(list) ? list.filter((one) => typeof one === 'string') : undefined);
  const { filter: given } = manifest;
  const filter = given && {
    ...given,
    label: texts(given.label) ?? [],
    without_label: texts(given.without_label),
    only: texts(given.only),
  };
  const [warnings, other_ids] = [manifest.warnings, manifest.other_ids].map(texts);
  return { ...manifest, entries: manifest.entries.filter(isSound), failed, warnings, filter, other_ids };
}

export function readJson(file: string): unknown {
  try {
    // A named pipe would never end.
    return statSync(file).isFile() ? JSON.parse(readFileSync(file, 'utf8')) : null;
  } catch {
    return null;
  }
}
