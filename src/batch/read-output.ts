// Reads a finished batch back.
import { existsSync } from 'node:fs';
import type { Answer } from '../model/answer.js';
import { UsageError } from '../model/errors.js';
import type { Manifest, ManifestEntry } from '../model/manifest.js';
import { compareText } from '../model/order.js';
import { readJson } from '../system/ledger.js';
import { entriesOf, failuresOf, runsIn } from './runs.js';

/** Merges the newest complete run and any later shards into one manifest. Warns if the set of shards is incomplete. */
export function readOutput(folder: string): Manifest & Required<Pick<Manifest, 'failed' | 'warnings'>> {
  const runs = existsSync(`${folder}/.`) ? runsIn(folder) : [];
  const [newest] = runs;
  if (!newest)
    throw new UsageError(`${folder} holds no manifest. Run "devcontext batch" first, or pass the folder with --out.`);
  const { count } = newest.shard;
  const together = runs.filter(
    ({ shard, manifest }) => shard.count === count && manifest.fingerprint === newest.manifest.fingerprint,
  ).length;
  const rest = runs.length > together ? 'from another run' : 'missing';
  const entries = new Map(entriesOf(runs).map((entry) => [entry.id, entry]));
  return {
    ...newest.manifest,
    entries: [...entries.values()].sort((left, right) => compareText(left.id, right.id)),
    failed: failuresOf(runs).sort((left, right) => compareText(left.id, right.id)),
    warnings: [
      ...(together < count ? [`${folder} holds ${together} of ${count} shards of one run. The rest is ${rest}.`] : []),
      ...(newest.manifest.warnings ?? []),
    ],
  };
}

export function readAnswer(folder: string, entry: ManifestEntry): Answer {
  const answer = readJson(`${folder}/${entry.answer}`) as Answer | null;
  if (answer?.schema === 1 && Array.isArray(answer.selected) && Array.isArray(answer.excluded)) return upgraded(answer);
  throw new UsageError(`${folder}/${entry.answer} is missing or damaged. Run "devcontext batch" to restore it.`);
}

/** The first release had no `declared_by`, and named the declaring object only inside `detail`. */
function upgraded(answer: Answer): Answer {
  for (const entry of answer.excluded.filter(({ reason }) => reason === 'unresolved'))
    entry.declared_by ??= answer.seeds.find(({ uri }) => entry.detail.includes(`${uri} declares`))?.uri;
  return answer;
}
