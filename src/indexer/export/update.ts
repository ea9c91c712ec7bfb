// The `--issues` export. The last one is kept beside the index, so that it outlives a rebuild and a pipe.

import { readFileSync, rmSync, statSync } from 'node:fs';
import { UsageError } from '../../model/errors.js';
import { EXPORT_PATH } from '../../model/paths.js';
import type { Meta } from '../../store/meta.js';
import type { StoredFile } from '../../store/stored-files.js';
import { readBounded } from '../../system/bounded-read.js';
import { causeOf, pathInside, stampOf, statIfPresent, writeByRename } from '../../system/files.js';
import { type Place, realPath } from '../../system/place.js';
import { hashBytes } from '../../text/hash.js';
import type { ExportInput, RefreshOptions } from '../options.js';
import type { Entry } from '../scan/changes.js';
import type { FileReader } from '../scan/file-reader.js';
import { MAX_TRACKER_BYTES } from '../scan/left-out.js';

export interface ExportUpdate {
  state: Meta['exported'];
  exists: boolean;
  /** Null when the stored rows still hold. */
  changed: { entry: Entry; bytes: Buffer; hash: string } | null;
}

export function keptExportPath(indexFile: string): string {
  return `${indexFile}.issues.jsonl`;
}

function tooLargeExport(): UsageError {
  return new UsageError(
    'The issue export is larger than the limit of 256 MiB. Export fewer fields, or open issues only.',
  );
}

export async function updateExport(
  { root, indexFile }: Place,
  { issues: input, allowEmpty, keepsRestricted }: RefreshOptions & { keepsRestricted: boolean },
  before: { state: Meta['exported']; stored: StoredFile | undefined },
  reader: FileReader,
): Promise<ExportUpdate> {
  const kept = keptExportPath(indexFile);
  const keptStats = statIfPresent(kept);
  const isKeptIndexed = keptStats !== undefined && stampOf(keptStats) === before.stored?.stamp;
  const changed = (bytes: Buffer, hash = hashBytes(bytes)) => {
    const entry = { path: EXPORT_PATH, stamp: stampOf(statSync(kept)), knownHash: before.stored?.hash ?? null };
    return { entry, bytes, hash };
  };
  const keep = (text: string) => {
    const bytes = Buffer.from(text);
    writeByRename(kept, `${kept}.new`, bytes);
    return changed(bytes);
  };
  rmSync(`${kept}.new`, { force: true });

  if (input === undefined) {
    if (!keptStats) return { state: { hash: null, path: null }, exists: false, changed: null };
    const { gap } = before.state;
    // Only the run that was given an incomplete export fails for it. Later ones warn.
    if (isKeptIndexed && gap?.carried)
      return { state: { ...before.state, hash: null, gap: { ...gap, carried: 0 } }, exists: true, changed: null };
    if (isKeptIndexed) return { state: before.state, exists: true, changed: null };
    const { cleanedExport, factsOf } = await import('./kept.js');
    const { bytes, hash } = reader.read(kept);
    const text = cleanedExport(bytes.toString(), keepsRestricted);
    const state = { hash: null, path: before.state.path, ...factsOf(text) };
    return { state, exists: true, changed: text === bytes.toString() ? changed(bytes, hash) : keep(text) };
  }

  const given = readInput(input, reader);
  const source = { hash: given.hash, path: typeof input === 'string' ? pathInside(root, realPath(input)) : null };
  if (isKeptIndexed && given.hash === before.state.hash && !(allowEmpty && before.state.gap))
    return { state: { ...before.state, ...source }, exists: true, changed: null };
  const [{ normaliseExport }, { amendedExport, cleanedExport, factsOf }] = await Promise.all([
    import('./normalise.js'),
    import('./kept.js'),
  ]);
  const name = typeof input === 'string' ? input : '--issues';
  const readKept = keptStats && (() => readFileSync(kept, 'utf8'));
  const text = normaliseExport(name, given.bytes, { keepsRestricted, isWhole: allowEmpty, readKept });
  const facts = factsOf(text);
  if (facts.gap && readKept) {
    // An export that may lack issues replaces none: it only renews those that it has.
    const amended = amendedExport(readKept(), text);
    if (amended.carried > 0) {
      const whole = cleanedExport(amended.text, keepsRestricted);
      const state = { ...source, ...factsOf(whole), gap: { ...facts.gap, carried: amended.carried } };
      return { state, exists: true, changed: keep(whole) };
    }
  }
  return { state: { ...source, ...facts }, exists: true, changed: keep(text) };
}

function readInput(input: ExportInput, reader: FileReader): { bytes: Buffer; hash: string } {
  let bytes: Buffer | null;
  if (typeof input === 'string') {
    try {
      const stats = statSync(input);
      if (stats.size > MAX_TRACKER_BYTES) throw tooLargeExport();
      if (stats.isFile()) return reader.read(realPath(input));
      bytes = readBounded(input, MAX_TRACKER_BYTES);
    } catch (error) {
      throw error instanceof UsageError
        ? error
        : new UsageError(`The issue export ${input} cannot be read: ${causeOf(error)}.`);
    }
  } else bytes = Buffer.from(input.buffer, input.byteOffset, input.length);
  if (bytes === null || bytes.length > MAX_TRACKER_BYTES) throw tooLargeExport();
  return { bytes, hash: reader.hash(bytes) };
}
