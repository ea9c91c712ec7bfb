// Reads a finished batch back.
import { existsSync } from 'node:fs';
import type { Answer } from '../model/answer.js';
import { UsageError } from '../model/errors.js';
import type { Manifest, ManifestEntry } from '../model/manifest.js';
import { compareText } from '../model/order.js';
import { some } from '../render/reasons.js';
import { readJson } from '../system/ledger.js';
import { entriesOf, failuresOf, runsIn } from './runs.js';

const SHARDS_NAMED = 20;

/** `missing` are the ids that absent shards would hold. */
export type Output = Manifest & Required<Pick<Manifest, 'failed' | 'warnings'>> & { missing: string[] };

/** Merges the newest complete run and any later shards into one manifest. Warns if the set of shards is incomplete. */
export function readOutput(folder: string): Output {
  const runs = existsSync(`${folder}/.`) ? runsIn(folder) : [];
  const [newest] = runs;
  if (!newest)
    throw new UsageError(`${folder} holds no manifest. Run "devcontext batch" first, or pass the folder with --out.`);
  const { count } = newest.shard;
  const together = runs.filter(
    ({ shard, manifest }) => shard.count === count && manifest.fingerprint === newest.manifest.fingerprint,
  );
  const absent = Array.from({ length: count }, (_, at) => at + 1).filter(
    (number) => !together.some(({ shard }) => shard.suffix === `.${number}-of-${count}` || shard.suffix === ''),
  );
  const entries = new Map(entriesOf(runs).map((entry) => [entry.id, entry]));
  const failed = failuresOf(runs).sort((left, right) => compareText(left.id, right.id));
  const known = new Set([...entries.keys(), ...failed.map(({ id }) => id)]);
  const rest = `${absent.length === 1 ? 'Shard' : 'Shards'} ${some(absent.map(String), SHARDS_NAMED)} ${absent.length === 1 ? 'is' : 'are'} ${runs.length > together.length ? 'missing or from another run' : 'missing'}.`;
  return {
    ...newest.manifest,
    entries: [...entries.values()].sort((left, right) => compareText(left.id, right.id)),
    failed,
    missing: (newest.manifest.other_ids ?? []).filter((id) => !known.has(id)),
    warnings: [
      ...(absent.length > 0 ? [`${folder} holds ${together.length} of ${count} shards of one run. ${rest}`] : []),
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
