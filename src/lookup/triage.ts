// What a tracker says of an issue's urgency and of who has it, in one form for all trackers.
import type { Triage } from '../model/lookups.js';
import type { IndexedObject } from '../model/snapshot.js';
import { bareStatus } from '../model/status.js';

export function labelsOf({ facts: { labels = [], tags = [] } }: Pick<IndexedObject, 'facts'>): string[] {
  return [...new Set([labels, tags].flat().map(String))];
}

/** GitHub and GitLab have no field for it: `P1`, `priority: high`, `priority::2` or `high priority`. */
const PRIORITY_LABEL = /^(?:(p[0-5])(?:\W.*)?|(?:priority|prio|p)\W{1,3}(.+)|(\w+)\Wpriority)$/i;

export function triageOf(issue: Pick<IndexedObject, 'facts'>): Triage {
  const { priority, assignees, type, date } = issue.facts;
  const labelled = labelsOf(issue).flatMap((label) => PRIORITY_LABEL.exec(label)?.slice(1).find(Boolean) ?? []);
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

const UNDER_WAY =
  /^(?:status|workflow)?(?:inprogress|doing|started|wip|hooked|(?:in|under|code)?review|indev(?:elopment)?|testing|inqa|qa)$/;

/** Why the tracker shows an open issue as taken, if it does. */
export function takenBecause(issue: Pick<IndexedObject, 'facts' | 'status'>): string | undefined {
  const { facts, status } = issue;
  if (facts.started || UNDER_WAY.test(bareStatus(status ?? ''))) return `Its status is ${status}.`;
  if (facts.assignees) return `It is assigned to ${[facts.assignees].flat().join(', ')}.`;
  // As a label, "testing" or "review" is as often the subject.
  const label = labelsOf(issue).find((one) => /^(?:status|workflow)?(?:inprogress|doing|wip)$/.test(bareStatus(one)));
  return label && `It has the label ${label}.`;
}
