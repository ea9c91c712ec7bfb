import { readFileSync } from 'node:fs';
import { readAnswer, readOutput } from '../batch/read-output.js';
import { changedSince } from '../indexer/changed-since.js';
import type { Counters } from '../model/counters.js';
import { UsageError } from '../model/errors.js';
import { SCHEME } from '../model/identifier.js';
import type { Failure, ManifestEntry } from '../model/manifest.js';
import { matchNames } from '../model/names.js';
import { FORMATS } from '../render/formats.js';
import { causeOf } from '../system/files.js';
import { outputFolderOf, type PlaceOptions, placeOf } from '../system/place.js';
import { didYouMean } from '../text/nearest.js';

export interface Shown {
  id: string;
  pack: string;
  /** The selected files that are no longer as the pack quotes them. */
  changed: string[];
  warnings: string[];
}

/** A cached pack. It needs the output folder and the checkout, and no index. */
export async function show(
  id: string,
  options: PlaceOptions & { out?: string; config?: string },
  counters: Counters,
): Promise<Shown> {
  const place = placeOf(options);
  const folder = outputFolderOf(place, options.out);
  const { entries, failed, warnings } = readOutput(folder);
  const entry = entryFor(id, entries, failed, folder, warnings);
  if (entry.stale) warnings.push(`The last batch could not renew this pack. ${entry.stale}`);
  if (!entry.pack) throw new UsageError(`The batch in ${folder} ran with --pack none, so ${entry.id} has no pack.`);
  let pack: string;
  try {
    pack = readFileSync(`${folder}/${entry.pack}`, 'utf8');
  } catch (error) {
    throw new UsageError(
      `${folder}/${entry.pack} cannot be read: ${causeOf(error)}. Run "devcontext batch" to restore it.`,
    );
  }
  const quoted = readAnswer(folder, entry).selected.map(({ path, hash, facts }) => ({
    path,
    hash: String(facts.whole_hash ?? hash),
  }));
  return { id: entry.id, pack, changed: await changedSince(place.root, options.config, quoted, counters), warnings };
}

export function warningsOf({ warnings, changed }: Shown): string[] {
  return [
    ...warnings,
    ...changed.map((path) => `${path} has changed since this pack was made. Read it from the checkout.`),
  ];
}

/** They go below the preamble, so that XML stays well formed and a saved copy is still known as a pack. */
export function withWarnings(shown: Shown): string {
  const { pack } = shown;
  const xmlStart = /^\ufeff?<\?xml[^>]*>\s*<context>\s*/.exec(pack)?.[0];
  const { preamble, note } = FORMATS[xmlStart ? 'xml' : 'markdown'];
  // Another release may have worded the preamble differently.
  const at = pack.startsWith(preamble) ? preamble.length : (xmlStart?.length ?? 0);
  const notes = warningsOf(shown).map((warning) => note(`Warning: ${warning}`));
  return pack.slice(0, at) + notes.join('') + pack.slice(at);
}

function entryFor(
  typed: string,
  entries: ManifestEntry[],
  failed: Failure[],
  folder: string,
  warnings: string[],
): ManifestEntry {
  const exact = entries.find(({ id, uri }) => id === typed || uri === typed || uri === SCHEME + typed);
  if (exact) return exact;
  const failure = failed.find(({ id }) => id === typed);
  if (failure) throw new UsageError(`${folder} has no pack for "${typed}". The batch failed on it: ${failure.error}`);
  const names = entries.map(({ id: name }, id) => ({ id, name, uri: name, kind: 'issue', path: '', byNumber: true }));
  const matches = matchNames({ name: typed, samePrefix: true }, names);
  if (matches.length === 1) return entries[matches[0]!.id]!;
  const hint = didYouMean(
    typed,
    entries.map(({ id }) => id),
  );
  throw new UsageError(
    `${folder} has no pack for "${typed}".${[hint, ...warnings].join(' ')} For an issue that is new, closed or filtered out, use "devcontext compile --issue ${typed} --format markdown".`,
  );
}
