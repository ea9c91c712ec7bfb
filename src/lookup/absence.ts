import { directoryOf } from '../model/paths.js';
import { DELETED } from '../model/records.js';
import type { Snapshot } from '../model/snapshot.js';

/** The index records nothing of an output folder, or writing one would change the next run's answers. */
const OUTPUT = /(?:^|\/)(?:answers\/[^/]+\.json|packs\/[^/]+\.(?:md|xml))$/;

/** Why a path is not indexed. The index knows a submodule, or a link to a folder, but not the files in it. */
export function whyLeftOut(snapshot: Snapshot, path: string): string | undefined {
  const own = snapshot.leftOut(path);
  if (own !== undefined) return own;
  if (/(?:^|\/)\.devcontext(?:\/|$)/.test(path)) return "it lies in devcontext's folder for its index and output";
  for (let folder = directoryOf(path); folder !== ''; folder = directoryOf(folder)) {
    const why = snapshot.leftOut(folder);
    if (why !== undefined && why !== DELETED) return `it lies in ${folder}, which is left out: ${why}`;
  }
  const folder = directoryOf(path);
  if (OUTPUT.test(path) && snapshot.paths.under([folder]).get(folder)!.length === 0)
    return 'it is named like a file of an output folder, and those are never indexed';
  return undefined;
}
