// The runs whose manifests share an output folder, as they do after a change of sharding.
import { readFileSync, statSync } from 'node:fs';
import { groupBy } from '../model/collections.js';
import type { Failure, Manifest, ManifestEntry } from '../model/manifest.js';
import { entryDigest, manifestName, readManifest, readOwnLedger, suffixesIn } from '../system/ledger.js';
import { hashBytes } from '../text/hash.js';
import { type Shard, shardOfSuffix } from './shard.js';

export interface Run {
  shard: Shard;
  manifest: Manifest;
}

/** Newest first. Runs with the same shard count may come in any order, since they hold different ids. */
export function runsIn(folder: string): Run[] {
  const runs = suffixesIn(folder).flatMap((suffix) => {
    const manifest = readManifest(folder, suffix);
    return manifest ? { shard: shardOfSuffix(suffix), manifest } : [];
  });
  const shardings = [...groupBy(runs, ({ shard }) => shard.count).values()];
  if (shardings.length < 2) return runs;

  const times = new Map(runs.map((run) => [run, finishedAt(folder, run.shard.suffix)]));
  if (![...times.values()].includes(0)) return runs.sort((left, right) => times.get(right)! - times.get(left)!);

  // With no ledgers, take the run whose digests match the files best. File times only break ties: copying resets them.
  const ranked = shardings.map((ofOne) => {
    const entries = ofOne.flatMap(({ manifest }) => manifest.entries);
    const fitting = entries.filter((entry) => isAsListed(folder, entry)).length;
    const { mtimeMs } = statSync(`${folder}/${manifestName(ofOne[0]!.shard.suffix)}`);
    return { ofOne, fitting, unfitting: entries.length - fitting, mtimeMs };
  });
  return ranked
    .sort(
      (left, right) => left.unfitting - right.unfitting || right.fitting - left.fitting || right.mtimeMs - left.mtimeMs,
    )
    .flatMap(({ ofOne }) => ofOne);
}

export function entriesOf(runs: Run[]): ManifestEntry[] {
  return current(runs, ({ entries }) => entries);
}

/** Each once, though every shard lists a file that could not be read. */
export function failuresOf(runs: Run[]): Failure[] {
  const all = current(runs, ({ failed = [] }) => failed);
  return [...new Map(all.map((failure) => [JSON.stringify([failure.id, failure.error]), failure])).values()];
}

/** For each id, the newest run that covers it decides, since that run has replaced or removed its files. */
function current<Row extends { id: string }>(runs: Run[], rowsOf: (manifest: Manifest) => Row[]): Row[] {
  return runs.flatMap(({ shard, manifest }, at) => {
    const newer = runs.slice(0, at).filter((run) => run.shard.count !== shard.count);
    return rowsOf(manifest).filter(({ id }) => !newer.some((run) => run.shard.holds(id)));
  });
}

/** When the manifest's run finished, or 0 if no ledger records this manifest's hash. */
export function finishedAt(folder: string, suffix: string): number {
  const ledger = readOwnLedger(folder, suffix);
  return ledger?.finished && ledger.manifest?.hash === hashOf(`${folder}/${manifestName(suffix)}`)
    ? ledger.finished
    : 0;
}

function isAsListed(folder: string, { answer, pack, digest }: ManifestEntry): boolean {
  return entryDigest((pack ? [answer, pack] : [answer]).map((path) => hashOf(`${folder}/${path}`))) === digest;
}

function hashOf(file: string): string | null {
  try {
    return hashBytes(readFileSync(file));
  } catch {
    return null;
  }
}
