// An export has no history, so an exported issue is taken back to what it must have said before the work.
import type { Fields } from '../indexer/formats/fields.js';
import { readJsonLines } from '../indexer/formats/json.js';
import { nodesOf } from '../indexer/sources/github.js';
import { isGitLabRow, isMergeRequest, notesOf } from '../indexer/sources/gitlab.js';
import { isoDate, JIRA_KEY_COLUMNS } from '../indexer/sources/jira-csv.js';
import { dayOf } from '../indexer/sources/triage.js';

/** Written when an issue is filed, in any tracker. Labels, notes, states and other issues may all be later than the work. */
const FILED = [
  ...['number', 'id', 'title', 'body', 'description', 'design', 'acceptance_criteria', 'issue_type'],
  ...['iid', 'project_id', 'key', 'summary'],
  ...['_type', ...JIRA_KEY_COLUMNS],
];

/** GitLab and Jira have an `id` too, which is not the one that people use. */
const NAMES = ['iid', 'key', ...JIRA_KEY_COLUMNS, 'number', 'id'];

const ZONE = /:\d\d(?:\.\d+)? ?(?:Z|GMT|UTC|[+-]\d\d)/;

/** Gives, for an issue's name and the time of its work, an export that holds that issue alone, open. */
export function exportedIssues(kept: string): (name: string, seconds: number) => Uint8Array {
  const nameOf = (row: Fields) => NAMES.map((field) => row.text(field)).find(Boolean);
  const issues = readJsonLines(kept, []).filter((row) => !isMergeRequest(row));
  const rows = new Map(issues.map((row) => [nameOf(row)?.toLowerCase(), row]));
  return (name, seconds) => {
    const row = rows.get(name.replace(/^#/, '').toLowerCase());
    const jiraFields = row?.child('fields');
    if (!row || timeOf(jiraFields ?? row) > seconds) return Buffer.from('[]');
    const earlier = (all: Fields[]) => all.flatMap((comment) => (timeOf(comment) < seconds ? [comment.values] : []));
    const comments = isGitLabRow(row)
      ? { notes: earlier(notesOf(row)) }
      : { comments: earlier(nodesOf(row, 'comments')) };
    return Buffer.from(JSON.stringify({ ...filedOf(row), fields: jiraFields && filedOf(jiraFields), ...comments }));
  };
}

function filedOf(row: Fields): Record<string, unknown> {
  return Object.fromEntries(FILED.map((field) => [field, row.raw(field)]));
}

/** NaN if the date is absent or ambiguous. A time with no zone counts from the start of its day in UTC, on any machine. */
function timeOf(fields: Fields): number {
  const written = fields.text('created_at') ?? fields.text('created') ?? '';
  const day = dayOf(isoDate(written)) ?? '';
  return Date.parse(ZONE.test(written) ? written : day) / 1000;
}
