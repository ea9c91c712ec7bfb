// GitHub issues as `gh issue list --json` or the REST API gives them.
import { ROLES } from '../../text/thread.js';
import type { Fields } from '../formats/fields.js';
import { truncation, warningAt } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';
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

const MOST_COMMENTS = 100;

const LINK_FIELDS: [string, Relation][] = [
  ['blockedBy', 'Blocked by'],
  ['blocking', 'Blocks'],
  ['parent', 'Parent'],
  ['subIssues', 'Sub-issues'],
];

/** Other trackers have a `number` too, but tell the state in other words, or under `status`. */
export function isGitHubRow(row: Fields): boolean {
  if (!/^\d+$/.test(row.text('number') ?? '')) return false;
  return row.raw('state') == null
    ? ['status', 'name', 'summary', 'subject', 'identifier'].every((field) => row.raw(field) === undefined)
    : /^(?:open|closed|merged)$/i.test(row.text('state') ?? '');
}

export const readGitHub: RowReader = (all, file) => {
  const rows = all.filter((row) => !row.raw('pull_request'));
  const known = new Set(rows.flatMap((row) => repositoryOf(row) ?? []));
  const [only] = known.size === 1 ? known : [];
  const places = rows.map((row) => ({ number: row.text('number')!, repository: repositoryOf(row) ?? only }));
  const numbers = new IssueNumbers(places);
  const titles = new Map(rows.map((row) => [row.text('number')!, row.text('title')]));
  return draftsOf(
    rows.map((row, at) => {
      const place = places[at]!;
      const id = numbers.idOf(place);
      const links = linksOf(row, place.repository, numbers, titles);
      warnOfGaps(row, place, file);
      return issueOf(row, id, links);
    }),
  );
};

function issueOf(row: Fields, id: string, links: Link[]): ExportedIssue {
  const status = row.text('state')?.toLowerCase() ?? (row.flag('closed') ? 'closed' : 'open');
  const labels = labelsOf(row);
  const reason = row.text('state_reason')?.toLowerCase();
  const type = (row.child('issueType') ?? row.child('type'))?.text('name') ?? row.text('issueType');
  const milestoneTitle = row.child('milestone')?.text('title') ?? row.text('milestone');
  const milestoneId = row.child('milestone')?.text('number') ?? milestoneTitle;
  return {
    id,
    line: row.line,
    title: row.text('title'),
    status,
    open: status !== 'closed' && status !== 'merged',
    labels,
    body: row.text('body'),
    links,
    created: row.text('created_at'),
    facts: { type, state_reason: reason },
    headings: {
      State: reason ? `${status} (${reason.replaceAll('_', ' ')})` : status,
      Type: type,
      Labels: labels.join(', '),
      Milestone: milestoneTitle,
      ...linkHeadings(links.filter((link) => link.id === undefined)),
    },
    thread: threadOf(row),
    milestone: milestoneId === undefined ? undefined : milestoneDraft(milestoneId, milestoneTitle, row),
  };
}

function linksOf(
  row: Fields,
  home: string | undefined,
  numbers: IssueNumbers,
  titles: Map<string, string | undefined>,
): Link[] {
  const link = (relation: Relation, field: string, issue: Numbered, title?: string): Link => {
    // Without the row's own address, only another title shows that a link leads out of the repository.
    const own = titles.get(issue.number);
    const seemsLocal = home === undefined && field !== 'body' && (!title || !own || title === own);
    return { relation, field, ...numbers.target(home, seemsLocal ? { number: issue.number } : issue) };
  };
  const declared = LINK_FIELDS.flatMap(([field, relation]) =>
    nodesOf(row, field).flatMap((node) => {
      const number = node.text('number') ?? numberedAt(node.text('url'))?.number;
      return number ? link(relation, field, { number, repository: repositoryOf(node) }, node.text('title')) : [];
    }),
  );
  const parent = numberedAt(row.text('parent_issue_url'));
  return [
    ...declared,
    ...writtenBlockers(row.text('body') ?? '', home).map((issue) => link('Blocked by', 'body', issue)),
    ...(parent ? [link('Parent', 'parent', parent)] : []),
  ];
}

export function repositoryOf(row: Fields): string | undefined {
  const address = row.text('html_url') ?? row.text('url') ?? nodesOf(row, 'comments')[0]?.text('url');
  return numberedAt(address)?.repository;
}

/** A list, a GraphQL connection, or a single issue. */
export function nodesOf(row: Fields, field: string): Fields[] {
  const one = row.child(field);
  return !one ? row.children(field) : one.raw('nodes') === undefined ? [one] : one.children('nodes');
}

function warnOfGaps(row: Fields, { number, repository }: Numbered, file: SourceFile): void {
  if (row.children('comments').length === MOST_COMMENTS)
    file.note(truncation(`#${number} has exactly ${MOST_COMMENTS} comments, which is where gh stops.`, row.line));
  for (const field of ['comments', 'blockedBy', 'blocking', 'subIssues']) {
    const total = Number(row.child(field)?.text('totalCount'));
    const given = total > 0 ? row.child(field)!.children('nodes').length : 0;
    if (total > given) file.note(truncation(`#${number} has ${given} of its ${total} in ${field}.`, row.line));
  }
  if (repository === undefined && writtenBlockers(row.text('body') ?? '', undefined).some((one) => one.repository)) {
    const message = `#${number} names a blocker with its repository, which may be this one. Add url to gh's --json.`;
    file.note(warningAt(row.line, 'unresolved_reference', message));
  }
}

/** gh drops the `[bot]` from an app's name, so the usual ones are known by name. */
const BOT = /\[bot\]$|-bot$|^app\/|^(?:github-actions|dependabot|renovate|codecov|stale)$/i;

function threadOf(row: Fields): Thread {
  const personOf = (fields: Fields) => fields.child('author') ?? fields.child('user');
  const loginOf = (fields: Fields) => personOf(fields)?.text('login') ?? fields.text('author') ?? fields.text('user');
  return {
    reporter: loginOf(row),
    assignees: row.children('assignees').flatMap((assignee) => assignee.text('login') ?? []),
    posted: nodesOf(row, 'comments').map((comment) => {
      const author = loginOf(comment);
      const isBot = BOT.test(author ?? '') || personOf(comment)?.text('type') === 'Bot';
      const association = comment.text('author_association')?.toLowerCase();
      return {
        text: comment.text('body'),
        author,
        role: isBot ? 'bot' : ROLES.find((role) => role === association),
        time: comment.text('created_at'),
        isHidden: comment.flag('is_minimized'),
      };
    }),
  };
}
