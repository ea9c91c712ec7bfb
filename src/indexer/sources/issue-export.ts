// The kept `--issues` export: one row a line, each read by the tracker whose shape it has.
import { groupBy } from '../../model/collections.js';
import { EXPORT_PATH } from '../../model/paths.js';
import { leftOutAsRestricted } from '../../model/trackers.js';
import type { Fields } from '../formats/fields.js';
import { GAP } from '../formats/problem.js';
import type { Adapter } from './adapter.js';
import { readBead } from './beads.js';
import type { RowReader } from './exported-issue.js';
import { isGitHubRow, readGitHub } from './github.js';
import { isGitLabRow, readGitLab } from './gitlab.js';
import { isJiraRow, readJira } from './jira.js';
import { readJiraCsv } from './jira-csv.js';
import { readLinearCsv } from './linear-csv.js';

const READERS = {
  github: readGitHub,
  gitlab: readGitLab,
  jira: readJira,
  beads: (rows, file, layout) => rows.flatMap((row) => readBead(EXPORT_PATH, row, file, layout)),
  jira_csv: readJiraCsv,
  linear_csv: readLinearCsv,
  restricted: (rows, file) => {
    file.note({ severity: 'info', code: 'confidential_issues', line: 1, message: leftOutAsRestricted(rows.length) });
    return [];
  },
  export_note: (rows, file) => {
    // A gap may be that of a later export than the kept one, so the index's state reports it.
    for (const row of rows.filter((one) => one.text('code') !== GAP)) {
      file.note({
        severity: row.text('severity') === 'error' ? 'error' : 'warning',
        code: row.text('code') ?? 'parse_error',
        line: Number(row.text('line')) || 1,
        message: row.text('message') ?? '',
      });
    }
    return [];
  },
} satisfies Record<string, RowReader>;

export type Shape = keyof typeof READERS;

/** The rows that are made when an export is taken in. They give their shape as `_type`. */
const MADE: Shape[] = ['jira_csv', 'linear_csv', 'restricted', 'export_note'];

const BEAD_FIELDS =
  /^(?:id|title|status|priority|description|body|design|notes|acceptance_criteria|labels|assignee|owner|parent|comments|dependencies|depends_on|blocked_?by|\w+_(?:at|by|count))$/i;

export const issueExport: Adapter = (path, layout) =>
  path === EXPORT_PATH
    ? {
        isTracker: true,
        issues: 'any',
        read: (file) =>
          [...groupBy(file.jsonRecords(), keptShapeOf)].flatMap(([shape, rows]) => READERS[shape](rows, file, layout)),
      }
    : undefined;

export function shapeOf(row: Fields): Shape | undefined {
  const made = MADE.find((shape) => shape === row.values._type);
  if (made) return made;
  if (isGitLabRow(row)) return 'gitlab';
  if (isJiraRow(row)) return 'jira';
  if (isGitHubRow(row)) return 'github';
  return isBead(row) ? 'beads' : undefined;
}

/** Earlier releases kept any row that had a `number` or an `id`, and those must still open. */
export function keptShapeOf(row: Fields): Shape {
  return shapeOf(row) ?? (row.text('number') === undefined ? 'beads' : 'github');
}

/** Nearly every tracker has an `id`, so it takes more: a field that only beads has, its kind of id, or no foreign field. */
function isBead(row: Fields): boolean {
  const id = row.raw('id');
  const type = row.text('_type');
  if (type === 'issue' || (id === undefined && /^[a-z_]+$/.test(type ?? ''))) return true;
  if (typeof id !== 'string' || /^I_\w|^[\da-f]{8}(?:-[\da-f]{4}){3}-/i.test(id)) return false;
  if (row.child('status')) return false;
  const isMarked = row.text('issue_type') !== undefined || /^[\w.]+-[\w.-]+$/.test(id);
  return (
    (isMarked && row.text('title') !== undefined && row.text('status') !== undefined) ||
    Object.keys(row.values).every((field) => field === 'issue_type' || BEAD_FIELDS.test(field))
  );
}
