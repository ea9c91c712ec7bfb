// GitLab issues as its REST API or `glab` gives them.
import type { Fields } from '../formats/fields.js';
import {
  draftsOf,
  type ExportedIssue,
  type Link,
  labelsOf,
  linkHeadings,
  milestoneDraft,
  type Relation,
  type RowReader,
} from './exported-issue.js';
import { IssueNumbers, type Numbered, numberedAt } from './issue-numbers.js';
import type { Thread } from './thread.js';
import { writtenBlockers } from './written-blockers.js';

const LINK_TYPES = new Map<string | undefined, Relation>([
  ['is_blocked_by', 'Blocked by'],
  ['blocks', 'Blocks'],
]);

export function isGitLabRow(row: Fields): boolean {
  return row.text('iid') !== undefined && row.text('project_id') !== undefined;
}

/** It has an `iid` too, from a count of its own. */
export function isMergeRequest(row: Fields): boolean {
  return row.raw('source_branch') !== undefined;
}

export function notesOf(row: Fields): Fields[] {
  return [...row.children('notes'), ...row.children('discussions').flatMap((one) => one.children('notes'))];
}

export const readGitLab: RowReader = (all) => {
  const rows = all.filter((row) => !isMergeRequest(row));
  const projects = new Map<string | undefined, string | undefined>();
  const placeOf = (row: Fields): Numbered => {
    const project = row.text('project_id');
    if (!projects.has(project)) projects.set(project, projectOf(row));
    return { number: row.text('iid')!, repository: project ? projects.get(project) : projectOf(row) };
  };
  const numbers = new IssueNumbers(rows.map(placeOf));
  return draftsOf(
    rows.map((row) => {
      const place = placeOf(row);
      const link = (relation: Relation, field: string, issue: Numbered): Link => ({
        relation,
        field,
        ...numbers.target(place.repository, issue),
      });
      const links = [
        ...row
          .children('links')
          .filter((other) => other.text('iid') !== undefined)
          .map((other) => link(LINK_TYPES.get(other.text('link_type')) ?? 'Related', 'links', placeOf(other))),
        ...writtenBlockers(row.text('description') ?? '', place.repository).map((issue) =>
          link('Blocked by', 'description', issue),
        ),
      ];
      return issueOf(row, numbers.idOf(place), links);
    }),
  );
};

function projectOf(row: Fields): string | undefined {
  const name = row.child('references')?.text('full')?.split('#')[0] ?? row.text('project_id');
  return numberedAt(row.text('web_url'))?.repository ?? (name && `/${name.toLowerCase()}`);
}

function issueOf(row: Fields, id: string, links: Link[]): ExportedIssue {
  const status = row.text('state')?.toLowerCase() ?? (row.text('closed_at') ? 'closed' : 'opened');
  const labels = labelsOf(row);
  const type = row.text('issue_type')?.replace(/^issue$/, '') || undefined;
  const milestone = row.child('milestone');
  const title = milestone?.text('title');
  // A group counts its milestones apart from its projects, so its numbers would clash with theirs.
  const milestoneId = Number(milestone?.text('group_id')) ? title : (milestone?.text('iid') ?? title);
  return {
    id,
    line: row.line,
    title: row.text('title'),
    status,
    open: status !== 'closed',
    labels,
    body: row.text('description'),
    links,
    created: row.text('created_at'),
    facts: { type },
    headings: {
      State: status,
      Type: type,
      Labels: labels.join(', '),
      Milestone: title,
      Epic: row.child('epic')?.text('title'),
      ...linkHeadings(links),
    },
    thread: threadOf(row),
    milestone: milestoneId === undefined ? undefined : milestoneDraft(milestoneId, title, row),
  };
}

function threadOf(row: Fields): Thread {
  return {
    reporter: row.child('author')?.text('username'),
    assignees: row.children('assignees').flatMap((assignee) => assignee.text('username') ?? []),
    posted: notesOf(row)
      .filter((note) => !note.flag('system'))
      .map((note) => ({
        text: note.text('body'),
        author: note.child('author')?.text('username'),
        role: note.child('author')?.flag('bot') ? 'bot' : undefined,
        time: note.text('created_at'),
        // Unless the settings let it in, an internal note was emptied when the export was taken in.
        isHidden: note.flag('confidential') && note.text('body') === undefined,
      })),
  };
}
