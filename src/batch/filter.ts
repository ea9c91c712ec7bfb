// Which issues a batch's filters leave out, and why. The matching is that of `devcontext issues`, so the two agree.

import { findObject, requireObject } from '../lookup/find.js';
import { listIssues } from '../lookup/issues.js';
import { type Obstacle, obstacleOf } from '../lookup/readiness.js';
import { labelsOf } from '../lookup/triage.js';
import { UsageError } from '../model/errors.js';
import { identityOf } from '../model/identifier.js';
import type { IssueFilter, IssueRow } from '../model/lookups.js';
import type { BatchFilter, Failure } from '../model/manifest.js';
import type { Snapshot } from '../model/snapshot.js';
import type { IndexView } from '../store/reader.js';
import { didYouMean } from '../text/nearest.js';
import { counted, oneLine } from '../text/printable.js';

export interface ValidFilter {
  labels: string[];
  withoutLabels: string[];
  only: string[] | undefined;
  ready: boolean;
}

export interface Filtered {
  /** By id, why each issue is left out. */
  leftOut: Map<string, string>;
  /** Whether `only` named the issues, so that no file which cannot be read holds another that is wanted. */
  isByName: boolean;
  warnings: string[];
}

/** One filter, as it was typed. */
interface Test {
  flag: string;
  keeps(uri: string): boolean;
  whyNot(uri: string): string;
}

export const NOT_NAMED = '--only does not name it';

const UNREAD_SHOWN = 3;

/** Undefined when no filter is given. */
export function validateFilter({ label, withoutLabel, only, ready = false }: BatchFilter): ValidFilter | undefined {
  if (typeof ready !== 'boolean') throw new UsageError('"ready" must be true or false.');
  const filter = {
    labels: namesOf(label, 'A label') ?? [],
    withoutLabels: namesOf(withoutLabel, 'A label to leave out') ?? [],
    only: namesOf(only, 'An id to compile'),
    ready,
  };
  return filter.labels.length + filter.withoutLabels.length > 0 || filter.only || ready ? filter : undefined;
}

/** An empty one is refused, since it is most often a variable that was not set. */
export function namesOf(given: unknown, what: string): string[] | undefined {
  if (given === undefined) return undefined;
  const names = [given].flat().map((one) => {
    if (Number.isSafeInteger(one) || (typeof one === 'string' && one.trim() !== '')) return String(one).trim();
    throw new UsageError(`${what} must be a string that is not empty.`);
  });
  return [...new Set(names)];
}

/** Throws a `UsageError` if `only` holds an id that no issue has. */
export function applyFilter(view: IndexView, closedToo: boolean, filter: ValidFilter, unread: Failure[]): Filtered {
  const { snapshot, inventory } = view;
  const all = inventory.issues(true);
  const rows = closedToo ? all : inventory.issues(false);
  const now = Date.now();
  const matching = (wanted: IssueFilter) =>
    new Set(listIssues(snapshot, all, { ...wanted, status: 'all', limit: Infinity }, now).issues.map(({ uri }) => uri));
  const tests: Test[] = [];
  const warnings: string[] = [];
  const labelled = (label: string) => {
    const uris = matching({ label });
    if (uris.size === 0) warnings.push(unknownLabel(snapshot, all, label, now));
    return uris;
  };

  const named = new Set(filter.only?.map((typed) => issueNamed(snapshot, typed, unread)));
  if (filter.only) tests.push({ flag: '--only', keeps: (uri) => named.has(uri), whyNot: () => NOT_NAMED });
  for (const label of filter.labels) {
    const uris = labelled(label);
    if (uris.size > 0 && !rows.some(({ uri }) => uris.has(uri)))
      warnings.push(`Only closed issues have the label "${label}". Add --all to compile them.`);
    tests.push({
      flag: `--label "${label}"`,
      keeps: (uri) => uris.has(uri),
      whyNot: () => `it lacks the label "${label}"`,
    });
  }
  for (const label of filter.withoutLabels) {
    const uris = labelled(label);
    tests.push({
      flag: `--without-label "${label}"`,
      keeps: (uri) => !uris.has(uri),
      whyNot: () => `it has the label "${label}"`,
    });
  }
  if (filter.ready) {
    const obstacle = (uri: string) => obstacleOf(snapshot, snapshot.piece(uri)!.object.id, now);
    tests.push({
      flag: '--ready',
      keeps: (uri) => obstacle(uri) === undefined,
      whyNot: (uri) => `it is not ready: ${worded(obstacle(uri)!)}`,
    });
  }

  const leftOut = new Map<string, string>();
  for (const { uri } of rows) {
    const reason = tests.find(({ keeps }) => !keeps(uri))?.whyNot(uri);
    if (reason !== undefined) leftOut.set(identityOf(uri), reason);
  }
  const offered = new Set(rows.map(({ uri }) => uri));
  for (const uri of named) {
    const id = identityOf(uri);
    const reason = offered.has(uri) ? leftOut.get(id) : 'it is closed. Add --all to compile it';
    if (reason !== undefined) warnings.push(`--only names ${id}, but ${reason}.`);
  }
  if (leftOut.size === rows.length) {
    const each = tests.map(({ flag, keeps }) => `${flag} keeps ${rows.filter(({ uri }) => keeps(uri)).length}`);
    const among =
      counted(rows.length, closedToo ? 'issue' : 'open issue') + (unread.length > 0 ? ' that could be read' : '');
    warnings.push(`No issue passes every filter. Of ${among}, ${each.join(', ')}.`);
  }
  return { leftOut, isByName: filter.only !== undefined, warnings };
}

function issueNamed(snapshot: Snapshot, typed: string, unread: Failure[]): string {
  try {
    // As people say it: "Issue #42", "task BACK-7".
    const bare = typed.replace(/^(?:issue|task|ticket)\s+/i, '');
    return (findObject(snapshot, typed, 'issue') ?? requireObject(snapshot, bare, 'issue')).uri;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const causes = unread.slice(0, UNREAD_SHOWN).map(({ id, error }) => `  ${oneLine(`${id}: ${error}`)}`);
    const lines = [`--only: ${error.message}${listHint(typed)} Nothing was changed.`];
    if (causes.length > 0) lines.push('It may be in what could not be read:', ...causes);
    throw new UsageError(lines.join('\n'));
  }
}

function unknownLabel(snapshot: Snapshot, all: IssueRow[], label: string, now: number): string {
  const known = [...new Set(all.flatMap(({ uri }) => labelsOf(snapshot.piece(uri)!.object)))];
  const commonest = () => listIssues(snapshot, all, { label }, now).known_labels ?? [];
  const hint =
    listHint(label) ||
    didYouMean(label, known) ||
    (known.length > 0 ? ` There are: ${commonest().join(', ')}.` : ' None has any label.');
  return `No issue has the label "${label}".${hint}`;
}

function listHint(typed: string): string {
  return typed.includes(',') ? ' To give several, repeat the flag.' : '';
}

export function worded(obstacle: Obstacle): string {
  switch (obstacle.kind) {
    case 'closed':
      return 'it is closed';
    case 'blocked':
      return `it waits for ${obstacle.by.join(', ')}`;
    case 'held':
      return obstacle.why;
    case 'deferred':
      return `${obstacle.parent === undefined ? 'it' : `its parent ${obstacle.parent}`} is deferred until ${obstacle.until}`;
  }
}
