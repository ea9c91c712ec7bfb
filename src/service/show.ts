import { existsSync, readFileSync } from 'node:fs';
import { readAnswer, readOutput } from '../batch/read-output.js';
import { finishedAt, runsIn } from '../batch/runs.js';
import { changedSince } from '../indexer/changed-since.js';
import { keptExportPath } from '../indexer/export/update.js';
import type { Counters } from '../model/counters.js';
import { UsageError } from '../model/errors.js';
import { identityOf, SCHEME, withoutPart } from '../model/identifier.js';
import type { Failure, ManifestEntry } from '../model/manifest.js';
import { matchNames } from '../model/names.js';
import { BRIEF_PREAMBLE, FORMATS } from '../render/formats.js';
import { some } from '../render/reasons.js';
import { causeOf, statIfPresent } from '../system/files.js';
import { outputFolderOf, type PlaceOptions, placeOf } from '../system/place.js';
import { mainPlaceOf } from '../system/worktree.js';
import { didYouMean } from '../text/nearest.js';
import { shellWord } from '../text/printable.js';

export interface Shown {
  id: string;
  pack: string;
  /** The selected files that are no longer as the pack quotes them. */
  changed: string[];
  warnings: string[];
  /** The command that gives a pack of the checkout as it is. */
  renew: string;
}

/** A cached pack. It needs the output folder and the checkout, and no index. */
export async function show(
  id: string,
  options: PlaceOptions & { out?: string; config?: string },
  counters: Counters,
): Promise<Shown> {
  const place = placeOf(options);
  const own = outputFolderOf(place, options.out);
  const main = options.out === undefined && !existsSync(own) ? mainPlaceOf(place.root) : undefined;
  const maker = main && existsSync(outputFolderOf(main, undefined)) ? main : place;
  const folder = outputFolderOf(maker, options.out);
  const { entries, failed, warnings } = readOutput(folder);
  const entry = entryFor(id, entries, failed, folder, warnings);
  if (entry.stale) warnings.push(`The last batch could not renew this pack. ${entry.stale}`);
  if (!entry.pack) throw new UsageError(`The batch in ${folder} ran with --pack none, so ${entry.id} has no pack.`);
  const pack = readPack(`${folder}/${entry.pack}`);
  const quoted = readAnswer(folder, entry).selected.map(({ uri, path, hash, facts }) => ({
    uri: withoutPart(uri),
    path,
    hash: String(facts.whole_hash ?? hash),
  }));
  // A large export takes long to parse, and cannot have changed unless it was written after the manifest.
  const madeAt = Math.max(...runsIn(folder).map(({ shard }) => finishedAt(folder, shard.suffix)));
  const exportFile = [place, maker]
    .map(({ indexFile }) => keptExportPath(indexFile))
    .find((file) => madeAt > 0 && (statIfPresent(file)?.mtimeMs ?? 0) > madeAt);
  const { changed, now } = await changedSince(
    { root: place.root, config: options.config, exportFile },
    quoted,
    counters,
  );
  const issue = entry.uri?.startsWith(`${SCHEME}issue/`) ? entry.uri : undefined;
  const current = issue && now.get(issue);
  if (current === null) warnings.push(`${entry.id} is no longer where it was, so it may have been closed or archived.`);
  else if (current && !current.open)
    warnings.push(`${entry.id} is closed${current.status ? ` (${current.status})` : ''}.`);
  const format = entry.pack.endsWith('.xml') ? 'xml' : pack.startsWith(BRIEF_PREAMBLE) ? 'brief' : 'markdown';
  const renew =
    issue && identityOf(issue) === entry.id
      ? `devcontext compile --issue ${shellWord(entry.id)} --format ${format}`
      : `devcontext batch --requests FILE --pack ${format}`;
  return { id: entry.id, pack, changed, warnings, renew };
}

function readPack(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new UsageError(`${file} cannot be read: ${causeOf(error)}. Run "devcontext batch" to restore it.`);
  }
}

const CHANGED_NAMED = 5;

export function warningsOf({ warnings, changed, renew }: Shown): string[] {
  if (changed.length === 0) return warnings;
  const have = changed.length === 1 ? 'has' : 'have';
  return [
    ...warnings,
    `${some(changed, CHANGED_NAMED)} ${have} changed since this pack was made. For a new one: ${renew}`,
  ];
}

/** They go below the preamble, so that XML stays well formed and a saved copy is still known as a pack. */
export function withWarnings(shown: Shown): string {
  const { pack } = shown;
  const xmlStart = /^\ufeff?<\?xml[^>]*>\s*<context>\s*/.exec(pack)?.[0];
  const format = FORMATS[xmlStart ? 'xml' : 'markdown'];
  const preamble = pack.startsWith(BRIEF_PREAMBLE) ? BRIEF_PREAMBLE : format.preamble;
  // Another release may have worded the preamble differently.
  const at = pack.startsWith(preamble) ? preamble.length : (xmlStart?.length ?? 0);
  const notes = warningsOf(shown).map((warning) => format.note(`Warning: ${warning}`));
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
