// What a tracker says of an issue's urgency and of who has it, in one form for all trackers.
import type { Triage } from '../model/lookups.js';
import type { IndexedObject, Snapshot } from '../model/snapshot.js';
import { bareStatus } from '../model/status.js';
import { obstacleOf } from './readiness.js';

export function labelsOf({ facts: { labels = [], tags = [] } }: Pick<IndexedObject, 'facts'>): string[] {
  return [...new Set([labels, tags].flat().map(String))];
}

/** GitHub and GitLab have no field for it: `P1`, `priority: high`, `priority::2` or `high priority`. */
const PRIORITY_LABEL =
  /^(?:(p[0-5])(?:[ :-].*)?|(?:priority|prio|p)\W{1,3}(.+)|(critical|urgent|high|medium|normal|low)\Wpriority)$/i;

export function triageOf(issue: Pick<IndexedObject, 'facts'>): Triage {
  const { priority, assignees, type, date } = issue.facts;
  const labelled = labelsOf(issue).flatMap((label) => PRIORITY_LABEL.exec(label)?.slice(1).find(Boolean) ?? []);
  labelled.sort((left, right) => urgencyOf(left) - urgencyOf(right));
  const known = Object.entries({ priority: priority ?? labelled[0], assignee: assignees, type, date });
  return Object.fromEntries(
    known.flatMap(([name, value]) => (value === undefined ? [] : [[name, [value].flat().join(', ')]])),
  );
}

const URGENCIES = [
  /^(?:highest|urgent|critical|blocker|immediate)/,
  /^(?:high|major|important)/,
  /^(?:medium|normal|moderate)/,
  /^(?:low$|lowpri|minor)/,
  /^(?:lowest|trivial|backlog)/,
];

/** From 0, the most urgent. An issue that has none comes between a medium and a low one. */
export function urgencyOf(priority = ''): number {
  const word = bareStatus(priority);
  const named = URGENCIES.findIndex((words) => words.test(word));
  return Number(/^p?(\d+)/.exec(word)?.[1] ?? (named < 0 ? 2.5 : named));
}

const IN_PROGRESS = /^(?:status|workflow)?(?:inprogress|doing|wip)$/;

/** As labels, these are as often the subject. */
const LATER_STATUSES = /^(?:started|hooked|(?:in|under|code)?review|indev(?:elopment)?|testing|(?:in)?qa)$/;

/** Why the tracker shows an open issue as under way, if it does. One that is only assigned must also be ready at `now`. */
export function underWayBecause(
  snapshot: Snapshot,
  issue: Pick<IndexedObject, 'id' | 'facts' | 'status'>,
  now: number,
): string | undefined {
  const { id, facts, status } = issue;
  const word = bareStatus(status ?? '');
  if (facts.started || IN_PROGRESS.test(word) || LATER_STATUSES.test(word)) return `Its status is ${status}.`;
  const label = labelsOf(issue).find((one) => IN_PROGRESS.test(bareStatus(one)));
  if (label) return `It has the label ${label}.`;
  return facts.assignees && !obstacleOf(snapshot, id, now)
    ? `It is assigned to ${triageOf(issue).assignee}.`
    : undefined;
}
