// Searches and filters the issues, a page at a time.
import { groupBy } from '../model/collections.js';
import { identityOf } from '../model/identifier.js';
import { DEFAULT_PAGE_SIZE, type IssueFilter, type IssuePage, type IssueRow } from '../model/lookups.js';
import { compareText } from '../model/order.js';
import type { IndexedObject, Snapshot } from '../model/snapshot.js';
import { statusKey } from '../model/status.js';
import { isOpen } from './find.js';
import { blockersOf, obstacleOf } from './readiness.js';
import { labelsOf, triageOf } from './triage.js';

const MAX_KNOWN = 40;

/**
 * `rows` are all issues, the closed ones too. Pages are in the order of identifiers, so a cursor outlives an edit. Only
 * the `ready` filter looks at `now`.
 */
export function listIssues(snapshot: Snapshot, rows: IssueRow[], filter: IssueFilter, now: number): IssuePage {
  const { query = '', label = [], status = '', ready, cursor = '', limit = DEFAULT_PAGE_SIZE } = filter;
  const all = rows
    .map(({ uri }) => snapshot.piece(uri)!.object)
    .sort((left, right) => compareText(left.uri, right.uri));
  const labels = [label].flat().map(folded).filter(Boolean);
  const terms = Array.from(folded(query).matchAll(/["“]([^"”]+)["”]|[^\s"“”]+/g), ([word, phrase]) => phrase ?? word);
  const ofStatus = withStatus(snapshot, all, status);
  const matching = ofStatus.filter(
    (issue) =>
      labels.every((one) => hasLabel(issue, one)) &&
      (ready === undefined || (obstacleOf(snapshot, issue.id, now) === undefined) === ready) &&
      holdsAll(snapshot, issue, terms),
  );

  const rest = matching.filter(({ uri }) => compareText(uri, cursor) > 0);
  const page: IssuePage = {
    total: matching.length,
    issues: rest.slice(0, limit).map(({ id, uri, title, status }) => ({
      id: identityOf(uri),
      uri,
      title,
      status,
      blocked_by: blockersOf(snapshot, id),
      ...triageOf(snapshot.object(id)),
    })),
  };
  if (rest.length > limit) page.next_cursor = page.issues.at(-1)!.uri;
  if (labels.some((one) => !all.some((issue) => hasLabel(issue, one))))
    page.known_labels = commonest(all.flatMap(labelsOf));
  if (status.trim() !== '' && ofStatus.length === 0)
    page.known_statuses = commonest(all.flatMap((issue) => issue.status ?? []));
  return page;
}

function withStatus(snapshot: Snapshot, all: IndexedObject[], status: string): IndexedObject[] {
  const wanted = statusKey(status);
  if (wanted === 'all') return all;
  if (wanted === 'closed') return all.filter(({ id }) => !isOpen(snapshot, id));
  const named = all.filter((issue) => issue.status && statusKey(issue.status) === wanted);
  // A tracker that says "To Do" has no status "open", but it is plain what is meant.
  const isAnyOpen = wanted === '' || (wanted === 'open' && named.length === 0);
  return isAnyOpen ? all.filter(({ id }) => isOpen(snapshot, id)) : named;
}

function holdsAll(snapshot: Snapshot, { id, uri, title }: IndexedObject, terms: string[]): boolean {
  if (terms.length === 0) return true;
  const text = folded(`#${identityOf(uri)} ${title} ${snapshot.prose(id)}`);
  return terms.every((term) => text.includes(term));
}

function hasLabel(issue: IndexedObject, label: string): boolean {
  return labelsOf(issue).some((one) => folded(one) === label);
}

export function folded(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

function commonest(values: string[]): string[] {
  return [...groupBy(values, folded).values()]
    .sort((left, right) => right.length - left.length || compareText(left[0]!, right[0]!))
    .slice(0, MAX_KNOWN)
    .map(([first]) => first!);
}
