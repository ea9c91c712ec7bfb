import { dirname, join } from 'node:path';
import type { Counters } from '../model/counters.js';
import { LEDGER_PREFIX } from '../model/manifest.js';
import { baseName, directoryOf, isWithin } from '../model/paths.js';
import { pathInside, statIfPresent } from '../system/files.js';
import { git } from '../system/git.js';
import { enclosingCheckout, STATE_DIRECTORY } from '../system/place.js';
import type { FileReader } from './file-reader.js';

export interface Listing {
  paths: string[];
  /** Why git was not used, if it was not. */
  withoutGit: string | null;
}

/** The files that git tracks and the untracked ones that it does not ignore; outside git, those that a walk finds. */
export async function listFiles(root: string, reader: FileReader, counters: Counters): Promise<Listing> {
  let withoutGit = 'this is not a git checkout';
  const checkout = enclosingCheckout(root);
  if (checkout !== undefined) {
    const listed = await git(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], counters);
    // A file with a merge conflict is listed once for each side, and a nested checkout with a final slash.
    const paths = listed.output.split('\0').filter((path, at, all) => path !== '' && path !== all[at - 1]);
    if (listed.ok && (paths.length > 0 || checkout === root)) {
      return { paths: paths.map((path) => (path.endsWith('/') ? path.slice(0, -1) : path)), withoutGit: null };
    }
    withoutGit = listed.ok ? 'the enclosing checkout ignores this directory' : listed.error;
  }
  return { paths: (await import('./walk.js')).walk(root, reader), withoutGit };
}

export interface OwnFiles {
  indexFile: string;
  outputFolder: string | undefined;
  /** Relative to the repository. */
  exportPath: string | null;
}

/** What a batch writes into a folder that holds other things too. */
const OUTPUT_NAME = /^(?:answers\/|packs\/|manifest(?:\.\d+-of-\d+)?\.json$|report\.html$|\.devcontext-)/;

/** Drops what devcontext itself keeps in the tree. An output folder is known by its ledger, whatever this run was told. */
export function withoutOwnFiles(root: string, paths: string[], own: OwnFiles): string[] {
  const index = pathInside(root, own.indexFile);
  const ledgers = paths.filter((path) => path.includes(LEDGER_PREFIX) && baseName(path).startsWith(LEDGER_PREFIX));
  const named = own.outputFolder === undefined ? null : pathInside(root, own.outputFolder);
  const folders = [...new Set([...ledgers.map(directoryOf), ...(named === null ? [] : [named])])];
  const isOutput = (path: string) =>
    folders.some((folder) => (folder === '' ? OUTPUT_NAME.test(path) : isWithin(path, folder)));
  const isIndex = (path: string) =>
    index !== null &&
    path.startsWith(index) &&
    /^(?:|-journal|\.(?:lock|building|issues\.jsonl.*))$/.test(path.slice(index.length));
  const isState = (path: string) => path.includes(`${STATE_DIRECTORY}/`) && `/${path}`.includes(`/${STATE_DIRECTORY}/`);
  return paths.filter((path) => path !== own.exportPath && !isState(path) && !isIndex(path) && !isOutput(path));
}

/** The places where a tracker can be found without being named. */
export const TRACKER_PLACES = ['.ai/repo/project/issues', 'backlog/tasks', '.backlog/tasks', '.beads/issues.jsonl'];

/** Git keeps no empty directory, so an empty tracker may be known only by a file beside it. */
export function hasTracker(root: string, configuredPlaces: string[]): boolean {
  const beside = TRACKER_PLACES.filter((place) => place.endsWith('/tasks')).map(
    (place) => `${dirname(place)}/config.yml`,
  );
  return [...TRACKER_PLACES, ...beside, ...configuredPlaces].some((place) => statIfPresent(join(root, place)));
}
