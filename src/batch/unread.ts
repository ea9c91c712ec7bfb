// The files and folders that may hold issues, and could not be read.
import type { Layout } from '../indexer/config/layout.js';
import { BACKLOG_CONFIG, BEADS_FILE } from '../indexer/config/tracker-settings.js';
import type { Claim } from '../indexer/sources/adapter.js';
import { TRACKER_PLACES } from '../indexer/sources/trackers.js';
import type { FileDiagnostic } from '../model/answer.js';
import { groupBy } from '../model/collections.js';
import type { Failure } from '../model/manifest.js';
import { compareText } from '../model/order.js';
import { baseName, directoryOf, isWithin } from '../model/paths.js';
import { DELETED } from '../model/records.js';
import type { Trackers } from '../model/trackers.js';
import type { IndexView } from '../store/reader.js';

const PLAIN_LAYOUT: Layout = {
  syntax: false,
  maxFileBytes: 0,
  exclude: [],
  include: [],
  sources: [],
  classes: [],
  scope: { in: [], out: [] },
  backlog: {},
  adrDirectory: null,
  confidentialIssues: false,
};

/** Tells what a path would be read as, with no checkout at hand. */
export async function claimsUnder(trackers: Trackers | undefined): Promise<(path: string) => Claim | undefined> {
  const { claimOf } = await import('../indexer/sources/registry.js');
  const layout = { ...PLAIN_LAYOUT, ...trackers };
  return (path) => claimOf(path, layout);
}

/** One failure for each, with the path as its id. */
export async function unreadIssues({ inventory, meta, snapshot }: IndexView, closedToo: boolean): Promise<Failure[]> {
  const problems = inventory
    .fileDiagnostics()
    .filter(({ severity, code, path }) =>
      code === 'not_indexed' ? snapshot.leftOut(path) !== DELETED : severity === 'error',
    );
  // Without the file that says where a tracker is, its issues would seem to be gone.
  const hasBeads = meta.trackers?.places.includes(meta.trackers.beadsFile ?? BEADS_FILE);
  const mayHideIssues = (path: string) => path === BACKLOG_CONFIG || (path.startsWith('.beads/') && !hasBeads);
  const settings = meta.diagnostics.filter(({ path, code }) => code === 'parse_error' && mayHideIssues(path));
  if (problems.length + settings.length === 0) return [];

  const claimOf = await claimsUnder(meta.trackers);
  const places = meta.trackers?.places ?? TRACKER_PLACES;
  const isWanted = (path: string) => {
    const issues = claimOf(path)?.issues;
    return issues === 'any' || (closedToo && issues === 'closed');
  };
  // A submodule or a link matters in a tracker's place. A folder that cannot be listed matters inside one too.
  const isTrackerFolder = ({ path, code, severity }: FileDiagnostic) =>
    code === 'not_indexed' &&
    (places.some((place) => isWithin(place, path)) ||
      (severity === 'error' &&
        ['md', 'yaml', 'json', 'jsonl'].some((type) => isWanted(`${path}/issue.${type}`)) &&
        !/.\.\w+$/.test(baseName(path))));

  const byPath = groupBy(
    [...settings, ...problems.filter((problem) => isWanted(problem.path) || isTrackerFolder(problem))],
    ({ path }) => path,
  );
  const isInsideAnother = (path: string): boolean =>
    path !== '' && (byPath.has(directoryOf(path)) || isInsideAnother(directoryOf(path)));
  return [...byPath]
    .filter(([path]) => !isInsideAnother(path))
    .map(([id, found]) => ({ id, error: errorOf(found) }))
    .sort((left, right) => compareText(left.id, right.id));
}

function errorOf(problems: FileDiagnostic[]): string {
  const { line, message } = problems.reduce((first, one) => (one.line < first.line ? one : first));
  const more = problems.length > 1 ? ` "devcontext check" lists ${problems.length - 1} more.` : '';
  return `${line > 1 ? `Line ${line}: ` : ''}${message}${more}`;
}
