// Reads a finished batch back.
import { existsSync } from 'node:fs';
import type { Answer } from '../model/answer.js';
import { UsageError } from '../model/errors.js';
import type { Manifest, ManifestEntry } from '../model/manifest.js';
import { compareText } from '../model/order.js';
import { readJson, readManifest, suffixesIn } from './ledger.js';

/** The folder's manifest, or its shards' manifests as one. */
export function readOutput(folder: string): Manifest {
  const suffixes = existsSync(`${folder}/.`) ? suffixesIn(folder) : [];
  const whole = readManifest(folder, '');
  const manifests = whole ? [whole] : suffixes.flatMap((suffix) => readManifest(folder, suffix) ?? []);
  if (manifests.length === 0)
    throw new UsageError(`${folder} holds no manifest. Run "devcontext batch" first, or pass the folder with --out.`);
  const entries = new Map(manifests.flatMap(({ entries }) => entries).map((entry) => [entry.id, entry]));
  return { ...manifests[0]!, entries: [...entries.values()].sort((left, right) => compareText(left.id, right.id)) };
}

export function readAnswer(folder: string, entry: ManifestEntry): Answer {
  const answer = readJson(`${folder}/${entry.answer}`) as Answer | null;
  if (answer?.schema === 1 && Array.isArray(answer.selected) && Array.isArray(answer.excluded)) return answer;
  throw new UsageError(`${folder}/${entry.answer} is missing or damaged. Run "devcontext batch" to restore it.`);
}
