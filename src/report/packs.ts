// A page that is opened from a disk may not read the files beside it. So it holds the packs itself, as far as they fit.
import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import type { ManifestEntry } from '../model/manifest.js';
import { statIfPresent } from '../system/files.js';
import type { ReportData } from './shape.js';

/** About 500 packs, or 4,000 briefs. More makes the page slow to open. */
const MOST_BYTES = 16 << 20;

/** By the entry's position, its pack, deflated and in base64. Those that the plan starts with come first. */
export function packsOf(folder: string, entries: ManifestEntry[], plan: ReportData['plan']): Map<number, string> {
  const planned = typeof plan === 'string' ? [] : [...plan.next.map(({ id }) => id), ...plan.waves.flat()];
  const turns = new Map(planned.map((id, turn) => [id, turn]));
  const turnOf = (at: number) => turns.get(entries[at]!.id) ?? turns.size;
  const packs = new Map<number, string>();
  let bytes = 0;
  for (const at of [...entries.keys()].sort((left, right) => turnOf(left) - turnOf(right))) {
    const file = `${folder}/${entries[at]!.pack}`;
    if (!entries[at]!.pack || !statIfPresent(file)?.isFile()) continue;
    const pack = deflateRawSync(readFileSync(file)).toString('base64');
    bytes += pack.length;
    if (bytes > MOST_BYTES) break;
    packs.set(at, pack);
  }
  return packs;
}
