// Which issue a row of an export is, whatever its tracker.
import type { Fields } from '../formats/fields.js';
import { repositoryOf } from '../sources/github.js';
import { isMergeRequest } from '../sources/gitlab.js';
import type { Shape } from '../sources/issue-export.js';
import { JIRA_KEY_COLUMNS } from '../sources/jira-csv.js';

export interface RowIdentity {
  id: string;
  /** The repository or project within which a number counts, if the row tells. */
  home?: string;
}

const ID_FIELDS: Record<Shape, string[]> = {
  github: ['number'],
  gitlab: ['iid'],
  jira: ['key'],
  jira_csv: JIRA_KEY_COLUMNS,
  linear_csv: ['ID'],
  beads: ['id'],
  restricted: ['id'],
  export_note: [],
};

/** Undefined for a row that is no issue, such as a pull request. */
export function identityOfRow(row: Fields, shape: Shape): RowIdentity | undefined {
  const id = ID_FIELDS[shape].map((field) => row.text(field)).find(Boolean);
  if (id === undefined || row.raw('pull_request') || isMergeRequest(row)) return undefined;
  if (shape === 'github') return { id, home: repositoryOf(row) };
  return { id, home: shape === 'gitlab' || shape === 'restricted' ? row.text('project_id') : undefined };
}

export function isSameIssue(left: RowIdentity, right: RowIdentity): boolean {
  return left.id === right.id && (left.home === undefined || right.home === undefined || left.home === right.home);
}
