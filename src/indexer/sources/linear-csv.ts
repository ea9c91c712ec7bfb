// Linear issues as its CSV export gives them. It holds no comments.
import type { Fields } from '../formats/fields.js';
import {
  draftsOf,
  type ExportedIssue,
  type Link,
  linkHeadings,
  type Relation,
  type RowReader,
} from './exported-issue.js';
import { dayOf } from './triage.js';

const LINK_COLUMNS: [string, Relation][] = [
  ['Parent issue', 'Parent'],
  ['Blocked by', 'Blocked by'],
  ['Related to', 'Related'],
  ['Duplicate of', 'Related'],
];

export const readLinearCsv: RowReader = (rows) => draftsOf(rows.map(issueOf));

function issueOf(row: Fields): ExportedIssue {
  const status = row.text('Status');
  const labels = (row.text('Labels')?.split(/,\s/) ?? []).map((label) => label.trim()).filter(Boolean);
  const priority = row.text('Priority')?.replace(/^no priority$/i, '') || undefined;
  const links = LINK_COLUMNS.flatMap(([field, relation]) =>
    (row.text(field)?.match(/[^\s,;]+/g) ?? []).map((id): Link => ({ relation, field, id, text: id })),
  );
  // Teams name their own statuses, so beside the dates only the names that Linear starts with count.
  const isClosed =
    ['Completed', 'Canceled', 'Archived'].some((column) => /\d|^(?:true|yes)$/i.test(row.text(column) ?? '')) ||
    /^(?:done|cancell?ed|duplicate)$/i.test(status ?? '');
  return {
    id: row.text('ID') ?? '',
    line: row.line,
    title: row.text('Title'),
    status,
    open: !isClosed,
    labels,
    body: row.text('Description'),
    links,
    created: row.text('Created'),
    thread: { posted: [], assignees: [row.text('Assignee') ?? []].flat() },
    facts: { priority, started: dayOf(row.text('Started')) },
    headings: {
      Status: status,
      Priority: priority,
      Labels: labels.join(', '),
      Project: row.text('Project'),
      Milestone: row.text('Project Milestone'),
      ...linkHeadings(links),
    },
  };
}
