// Why an issue that is no longer among the open ones may still be open. A doubt keeps its output, until the source is
// mended or `--allow-empty` says that it is meant.
import { existsSync, readFileSync } from 'node:fs';
import { groupBy } from '../model/collections.js';
import { uriOfPath } from '../model/identifier.js';
import type { Failure } from '../model/manifest.js';
import { baseName, directoryOf, EXPORT_PATH } from '../model/paths.js';
import { DELETED } from '../model/records.js';
import type { IndexedObject } from '../model/snapshot.js';
import { bareStatus } from '../model/status.js';
import type { ExportFacts } from '../model/trackers.js';
import type { IndexView } from '../store/reader.js';
import { causeOf, statIfPresent } from '../system/files.js';
import { compileGlob } from '../text/glob.js';
import { isSlip } from '../text/nearest.js';
import { counted } from '../text/printable.js';
import { claimsUnder } from './unread.js';

const IF_MEANT = 'If that is meant, pass --allow-empty.';

/** Room for a byte order mark and some line ends. */
const MOST_BLANK_BYTES = 64;

/** An empty list says that there are no issues. An empty object says nothing. */
const BLANK = /^(?:\{\s*\})?$/;

export interface Doubts {
  /** For an issue that the index lacks, and that was last seen at `path`. */
  ofAbsence(path: string): Failure | undefined;
  ofClosing(issue: IndexedObject): Failure | undefined;
}

/** The failure of a run whose export was amended, and not replaced. */
export function carriedOver({ cause, carried }: NonNullable<ExportFacts['gap']>): Failure {
  const error = `${cause} It lacks ${counted(carried, 'issue')} of the last export, which were kept. If it is whole, pass it with --allow-empty.`;
  return { id: EXPORT_PATH, error };
}

export async function doubtsOf({ snapshot, inventory, meta }: IndexView, root: string): Promise<Doubts> {
  const claimOf = await claimsUnder(meta.trackers);
  const pathsOf = (closedToo: boolean) =>
    inventory.issues(closedToo).map(({ uri }) => snapshot.piece(uri)!.object.path);
  const foldersWithIssues = new Set(pathsOf(true).map(directoryOf));
  const openPaths = pathsOf(false);
  let pathsByName: Map<string, string[]> | undefined;

  const ofExport = (): string | undefined => {
    if (!inventory.hasFile(EXPORT_PATH)) return 'Earlier outputs came from an export, and none is kept. Pass --issues.';
    return meta.exported.gap?.cause;
  };

  /** The file is there, and was read. */
  const ofPresent = (path: string): Failure | undefined => {
    const claim = claimOf(path);
    const id = directoryOf(path) || path;
    if (!claim?.issues)
      return { id, error: 'Its files held issues, and the settings no longer name them as a tracker.' };
    const hasId = ({ kind, uri }: IndexedObject) =>
      claim.isTracker || (uri !== uriOfPath(kind, path) && kind !== 'document');
    const objects = Array.from(snapshot.paths.at(path), (one) => snapshot.object(one));
    return objects.every(hasId) ? undefined : { id: path, error: 'It held an issue, and now has no id.' };
  };

  /** One deleted file among others is an issue that is gone. A whole source that is gone may only be misplaced. */
  const ofMissing = (path: string): Failure | undefined => {
    const folder = directoryOf(path);
    const id = claimOf(path)?.isTracker ? path : folder || path;
    if (id !== path && foldersWithIssues.has(folder)) return undefined;
    if (existsSync(`${root}/${path}`)) return { id, error: 'It held issues, and git now ignores them.' };
    pathsByName ??= groupBy(snapshot.paths.all(), baseName);
    const moved = pathsByName.get(baseName(path))?.find((other) => !claimOf(other)?.issues);
    if (moved)
      return { id, error: `It held issues, which seem to have moved to where no tracker is, such as ${moved}.` };
    // Git keeps no empty folder, so a finished backlog may have none. Its tracker's other files are still there.
    const [top] = path.split('/');
    const isGone =
      id === path || (!existsSync(`${root}/${top}`) && snapshot.paths.under([top!]).get(top!)!.length === 0);
    return isGone ? { id, error: 'It held issues, and is gone.' } : undefined;
  };

  const withRemedy = (doubt: Failure | undefined) => doubt && { id: doubt.id, error: `${doubt.error} ${IF_MEANT}` };
  return {
    ofAbsence(path) {
      if (path === EXPORT_PATH || path === '') {
        const error = path === '' ? meta.exported.gap?.cause : ofExport();
        return withRemedy(error === undefined ? undefined : { id: EXPORT_PATH, error });
      }
      const leftOut = snapshot.leftOut(path);
      // The settings or an ignore file leave it out by name, which is a filter.
      if (leftOut !== undefined && leftOut !== DELETED) return undefined;
      const isThere = leftOut === undefined && inventory.hasFile(path);
      return withRemedy(accidentAt(root, path) ?? (isThere ? ofPresent(path) : ofMissing(path)));
    },

    /** Under `open` in a configured source every other status is closed, and so is a mistyped one. */
    ofClosing({ path, status }) {
      const source = meta.trackers?.sources.find(({ files }) => files.some((glob) => compileGlob(glob)(path)));
      if (!source?.open) return undefined;
      const meant = status && source.open.find((open) => isSlip(bareStatus(open), bareStatus(status)));
      if (meant) return withRemedy({ id: 'sources', error: `"open" lists "${meant}", and issues have "${status}".` });
      const isSomeOpen = status !== null || source.files.some((glob) => openPaths.some(compileGlob(glob)));
      const error = `No issue of ${source.files.join(', ')} is open, and some have no field "${source.status}".`;
      return isSomeOpen ? undefined : withRemedy({ id: 'sources', error });
    },
  };
}

/** An empty file, or a file with a folder's name, is no fault in itself. Where an issue used to be, it is. */
function accidentAt(root: string, path: string): Failure | undefined {
  try {
    let closest = path;
    while (closest !== '' && !statIfPresent(`${root}/${closest}`)) closest = directoryOf(closest);
    const stats = statIfPresent(`${root}/${closest}`);
    if (!stats?.isFile()) return undefined;
    if (closest !== path) return { id: closest, error: 'It was a folder of issues, and is now a file.' };
    const isBlank = stats.size <= MOST_BLANK_BYTES && BLANK.test(readFileSync(`${root}/${path}`, 'utf8').trim());
    return isBlank ? { id: path, error: 'It held issues, and is now empty.' } : undefined;
  } catch (error) {
    return { id: path, error: `It cannot be read: ${causeOf(error)}.` };
  }
}
