// What becomes of an output that this run has no request for. It is removed only on evidence: its issue is seen to be
// closed, restricted or filtered out, or is absent from a source that was read whole.
import { existsSync } from 'node:fs';
import { CLASSES_PATH } from '../indexer/config/ai-settings.js';
import { BEADS_FILE } from '../indexer/config/tracker-settings.js';
import { isOpen } from '../lookup/find.js';
import type { Answer } from '../model/answer.js';
import { SCHEME, withoutPart } from '../model/identifier.js';
import type { BatchSummary, Failure } from '../model/manifest.js';
import { directoryOf, EXPORT_PATH } from '../model/paths.js';
import { DELETED } from '../model/records.js';
import type { IndexView } from '../store/reader.js';
import { readJson } from '../system/ledger.js';
import { doubtsOf } from './doubts.js';
import { fileNameOf } from './file-name.js';
import { NOT_NAMED } from './filter.js';
import { restrictionIn } from './restricted.js';
import type { Workload } from './workload.js';

export interface Departures {
  removed: BatchSummary['removed'];
  /** The outputs that stay, each with the failure that may hide its request. */
  kept: { id: string; cause: Failure }[];
}

export async function departuresOf(
  ids: string[],
  { workload, view, root, allowEmpty }: { workload: Workload; view: IndexView; root: string; allowEmpty: boolean },
  folder: string,
): Promise<Departures> {
  const { snapshot, meta } = view;
  if (workload.from === 'requests' || ids.length === 0) {
    const [cause] = workload.unread;
    return cause
      ? { removed: [], kept: ids.map((id) => ({ id, cause })) }
      : { removed: ids.map((id) => ({ id, reason: 'no longer requested' })), kept: [] };
  }

  const doubts = allowEmpty ? undefined : await doubtsOf(view, root);
  const replaced = meta.exported.holdsBeads ? (meta.trackers?.beadsFile ?? BEADS_FILE) : undefined;
  const gone = ids.map((id) => {
    const { path, isIssue } = originOf(folder, id);
    return { id, path: path === replaced ? EXPORT_PATH : path, isIssue };
  });
  const unread = new Map(workload.unread.map((failure) => [failure.id, failure]));
  const unreadAt = (path: string): Failure | undefined =>
    path === '' ? undefined : (unread.get(path) ?? unreadAt(directoryOf(path)));
  // A broken file that no output came from may be where an issue has moved to, as when a new title renames it.
  const explained = new Set(
    gone.filter(({ id }) => !workload.filtered?.leftOut.has(id)).map(({ path }) => unreadAt(path)),
  );
  const unexplained = workload.unread.find((failure) => !explained.has(failure));
  const brokenClasses = meta.diagnostics.find(({ path, code }) => path === CLASSES_PATH && code === 'parse_error');
  const isRestricted = restrictionIn(view);

  /** The evidence for a removal, or what stands in its way. */
  const verdictOn = ({ id, path, isIssue }: (typeof gone)[number]): string | Failure => {
    const issue = snapshot.piece(`${SCHEME}issue/${id}`)?.object;
    const filteredOut = workload.filtered?.leftOut.get(id);
    if (filteredOut !== undefined) return filteredOut;
    if (issue && !isOpen(snapshot, issue.id)) return doubts?.ofClosing(issue) ?? 'closed';
    if (!isIssue) return 'it came from --requests, and this run compiles the issues';
    if (isRestricted(id)) return 'its tracker restricts it';
    const cause =
      unreadAt(path) ??
      (path === '' ? workload.unread[0] : unexplained) ??
      (brokenClasses && { id: CLASSES_PATH, error: brokenClasses.message }) ??
      doubts?.ofAbsence(path);
    if (cause) return workload.filtered?.isByName ? NOT_NAMED : cause;
    return whyAbsent(path, view, root);
  };

  const departures: Departures = { removed: [], kept: [] };
  for (const one of gone) {
    const verdict = verdictOn(one);
    if (typeof verdict === 'string') departures.removed.push({ id: one.id, reason: verdict });
    else departures.kept.push({ id: one.id, cause: verdict });
  }
  return departures;
}

function whyAbsent(path: string, { snapshot, inventory }: IndexView, root: string): string {
  if (path === '') return 'no issue has this id any more';
  if (path === EXPORT_PATH) return 'it is no longer in the --issues export';
  const leftOut = snapshot.leftOut(path);
  if (leftOut !== undefined && leftOut !== DELETED) return `${path} is left out: ${leftOut}`;
  if (leftOut === undefined && inventory.hasFile(path)) return `${path} no longer holds this issue`;
  return existsSync(`${root}/${path}`) ? `${path} is ignored by git` : `${path} was deleted`;
}

/** The index has forgotten the issue, but its last answer says where it was. The path is empty if that is lost too. */
function originOf(folder: string, id: string): { path: string; isIssue: boolean } {
  const answer = readJson(`${folder}/answers/${fileNameOf(id)}.json`) as Answer | null;
  if (!Array.isArray(answer?.seeds) || !Array.isArray(answer.selected)) return { path: '', isIssue: true };
  const own = `${SCHEME}issue/${id}`;
  return {
    path: answer.selected.find(({ uri }) => withoutPart(uri) === own)?.path ?? '',
    isIssue: answer.seeds.some(({ uri }) => uri === own),
  };
}
