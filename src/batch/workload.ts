// Which requests a batch or a plan takes: one for each issue, or those that were given.

import { namesObject } from '../lookup/find.js';
import { messageOf, UsageError } from '../model/errors.js';
import { identityOf } from '../model/identifier.js';
import type { Failure } from '../model/manifest.js';
import type { NamedRequest } from '../model/request.js';
import { leftOutAsRestricted } from '../model/trackers.js';
import { policyOf } from '../query/policy.js';
import { type ValidRequest, validateRequest } from '../query/validate.js';
import type { IndexView } from '../store/reader.js';
import { oneLine } from '../text/printable.js';
import { carriedOver } from './doubts.js';
import { applyFilter, type Filtered, type ValidFilter } from './filter.js';
import { noIssueSource } from './no-issue-source.js';
import { accepted, type WorkItem } from './requests.js';
import { unreadIssues } from './unread.js';

export interface Workload {
  from: 'issues' | 'requests';
  requests: WorkItem[];
  /** What cannot be run, in the order of the input. */
  failed: Failure[];
  /** Those of them that are paths or lines which could not be read. Any id may be in them, so every shard has them. */
  unread: Failure[];
  filtered?: Filtered;
  /** What is doubtful in the issues' sources. */
  warnings: string[];
}

export async function issueWorkload(
  view: IndexView,
  closedToo: boolean,
  defaults: ValidRequest,
  filter?: ValidFilter,
): Promise<Workload> {
  const { inventory, meta } = view;
  const unread = await unreadIssues(view, closedToo);
  const advice = unread.length === 0 && noIssueSource(view);
  if (advice) throw new UsageError(advice);
  const filtered = filter && applyFilter(view, closedToo, filter, unread);
  const requests = inventory
    .issues(closedToo)
    .map(({ uri }) => ({ id: identityOf(uri), request: { ...defaults, issue: uri } }))
    .filter(({ id }) => !filtered?.leftOut.has(id));
  const { gap, restricted = [] } = meta.exported;
  const warnings = [
    ...(gap?.carried === 0 ? [gap.cause] : []),
    ...(restricted.length > 0 ? [leftOutAsRestricted(restricted.length)] : []),
  ];
  const carried = gap?.carried ? [carriedOver(gap)] : [];
  return { from: 'issues', requests, unread, failed: [...unread, ...carried], filtered, warnings };
}

/** `given` is JSON Lines, a JSON array, or the requests themselves. A bad one fails alone, unless all are bad. */
export function requestWorkload(
  given: string | readonly NamedRequest<string | number>[],
  defaults: ValidRequest,
): Workload {
  const workload: Workload = { from: 'requests', requests: [], unread: [], failed: [], warnings: [] };
  const seen = new Set<string>();
  const addUnread = (failure: Failure) => {
    workload.failed.push(failure);
    workload.unread.push(failure);
  };
  for (const [place, item] of itemsOf(given)) {
    if (typeof item !== 'object' || item === null || Array.isArray(item)) {
      const error = 'It is not a whole JSON object. Requests are one object a line, or one array of them.';
      addUnread({ id: place, error });
      continue;
    }
    const { id: typed, ...request } = item as NamedRequest;
    const id = Number.isSafeInteger(typed) ? String(typed) : typed;
    if (typeof id !== 'string' || id === '') addUnread({ id: place, error: 'It needs an "id" that is a string.' });
    else if (seen.has(id)) workload.failed.push({ id: place, error: `Its id "${id}" was already used.` });
    else {
      seen.add(id);
      workload.requests.push({ id, request: checked(request, defaults) });
    }
  }
  if (workload.requests.length === 0) throw nothingUsable(workload.unread);
  return workload;
}

/** A refused request keeps its place in the workload, so that it fails in its turn and its last output is kept. */
function checked(request: unknown, defaults: ValidRequest): WorkItem['request'] {
  try {
    return { ...defaults, ...validateRequest(request) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { refused: error.message };
  }
}

/** Throws a `UsageError` unless the index accepts at least one of the requests. */
export async function requireUsable(view: IndexView, { requests, unread }: Workload): Promise<void> {
  const refused: Failure[] = [];
  for (const { id, request } of requests) {
    try {
      policyOf(view.snapshot, accepted(request));
      return;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      refused.push({ id, error: messageOf(error) });
    }
  }
  throw nothingUsable([...unread, ...refused], await unreadIssues(view, false));
}

/** Whether one of the requests that failed names an issue which the index does not hold. */
export function missesIssue({ snapshot }: IndexView, { requests }: Workload, failed: Failure[]): boolean {
  const ids = new Set(failed.map(({ id }) => id));
  return requests.some(
    ({ id, request }) =>
      ids.has(id) &&
      'issue' in request &&
      request.issue !== undefined &&
      !namesObject(snapshot, request.issue, 'issue'),
  );
}

const FAILURES_SHOWN = 3;

function nothingUsable(failures: Failure[], causes: Failure[] = []): UsageError {
  if (failures.length === 0) return new UsageError('There are no requests. Nothing was changed.');
  const shown = [failures, causes].flatMap((list) => list.slice(0, FAILURES_SHOWN));
  const lines = shown.map(({ id, error }) => `  ${oneLine(`${id}: ${error}`)}`);
  return new UsageError(['None of the requests can be used. Nothing was changed.', ...lines].join('\n'));
}

/** Each with its place, and undefined for a line that is not JSON. */
function itemsOf(given: string | readonly unknown[]): [string, unknown][] {
  if (Array.isArray(given)) return Array.from(given, (item, at) => [`request ${at + 1}`, item]);
  if (typeof given !== 'string') throw new UsageError('"requests" must be a list of requests, or the text of one.');
  const text = given.replace(/^\ufeff/, '');
  const whole = parsed(text);
  if (Array.isArray(whole)) return itemsOf(whole);
  if (whole !== undefined) return [['line 1', whole]];
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, at): [string, unknown][] => (line.trim() === '' ? [] : [[`line ${at + 1}`, parsed(line)]]));
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
