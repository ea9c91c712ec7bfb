import { type Note, truncation } from '../formats/problem.js';

/** An export, taken apart. */
export interface ExportRows {
  /** `line` is where the row stood in a JSON export. `ownsLine` is set if no other row shares that line. */
  rows: { value: unknown; line?: number; ownsLine?: boolean }[];
  /** What only the export as it was given shows, and the kept rows would not. */
  notes: Note[];
  /** The field of the last row in which the text ends, if no line end shows that it is whole. */
  unendedField?: string;
}

export const KNOWN_SHAPES =
  'Known are JSON from GitHub (number, title, state), GitLab (iid, project_id), Jira (key, fields) and beads (id, title, status), and CSV from Jira (Issue key, Summary, Status) and Linear (ID, Title, Status, Completed).';

/** For an export with just as many rows as a tracker gives at once. */
export function pageSized(rows: number, advice: string): Note {
  return truncation(`The export has exactly ${rows} rows, which is ${advice}.`);
}
