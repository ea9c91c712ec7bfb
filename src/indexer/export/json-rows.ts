// The rows of a JSON export, out of their arrays and pages.
import { Fields, isMapping } from '../formats/fields.js';
import { type JsonValue, readJsonLines, readJsonValues } from '../formats/json.js';
import { type Note, ParseProblem } from '../formats/problem.js';
import { type Shape, shapeOf } from '../sources/issue-export.js';
import { missingPages, type Page } from './pages.js';
import { type ExportRows, pageSized } from './rows.js';

/** Takes the place of what is nested too deeply, so that the rest of the row and all other rows are read. */
export const TOO_DEEP = '[left out: nested too deeply]';

/** What `bd list` gives without `--limit`. */
const BEADS_PAGE = 50;

/** Jira's page by default, and at most. */
const JIRA_PAGES = [50, 100];

/** Throws a `ParseProblem` unless the whole text is JSON. */
export function jsonRows(text: string): ExportRows {
  return rowsIn(readJsonValues(text, TOO_DEEP));
}

/** JSON Lines with broken lines inside. If the last is broken, the input was cut off, and nothing survives. */
export function survivingRows(text: string): ExportRows | undefined {
  if (/^\s*\[/.test(text)) return undefined;
  const broken: Note[] = [];
  const whole = readJsonLines(text, broken).map(({ line }) => line);
  if (broken.some(({ code, line }) => code === 'parse_error' && line > (whole.at(-1) ?? 0))) return undefined;
  if (whole.length === 0) return undefined;
  const lines = text.split('\n');
  const { rows, notes } = rowsIn(whole.map((line) => ({ ...readJsonValues(lines[line - 1]!, TOO_DEEP)[0]!, line })));
  return { rows, notes: [...broken, ...notes] };
}

function rowsIn(values: JsonValue[]): ExportRows {
  const pages: Page[] = [];
  const unpacked = (value: unknown, line: number): unknown[] => {
    if (Array.isArray(value)) return value.flatMap((item) => unpacked(item, line));
    if (!isMapping(value)) return [value];
    const page = new Fields(value, line);
    const rows = rowsOfPage(page);
    if (rows) pages.push({ about: page, rows });
    return rows?.map((row) => withFieldNames(row, page)) ?? [value];
  };
  const rows = values.flatMap(({ value, line }) =>
    unpacked(value, line).map((row) => ({ value: row, line, ownsLine: row === value })),
  );
  const notes = missingPages(pages);
  const areAll = (shape: Shape) => rows.every(({ value }) => isMapping(value) && shapeOf(new Fields(value)) === shape);
  if (pages.length === 0 && JIRA_PAGES.includes(rows.length) && areAll('jira'))
    notes.push(pageSized(rows.length, "one page of Jira's. Pass its pages as they come"));
  // `bd export` writes one row a line, and has no limit.
  if (values.length === 1 && rows.length === BEADS_PAGE && areAll('beads'))
    notes.push(pageSized(BEADS_PAGE, 'where "bd list" stops. Use "bd export"'));
  return { rows, notes };
}

/** A page of GitHub's search, of Jira's, or the envelope of beads. */
function rowsOfPage(page: Fields): unknown[] | undefined {
  const has = (field: string) => page.raw(field) !== undefined;
  if (has('schema_version') && isMapping(page.raw('data'))) return [page.raw('data')];
  const rows = has('total_count') ? page.raw('items') : has('schema_version') ? page.raw('data') : undefined;
  if (Array.isArray(rows)) return rows;
  const issues = page.raw('issues');
  if (!Array.isArray(issues) || shapeOf(page)) return undefined;
  if (
    issues.some((issue) => isMapping(issue) && Object.keys(issue).every((key) => /^(?:id|key|self|expand)$/.test(key)))
  )
    throw new ParseProblem(page.line, 'Its rows have no "fields". Ask Jira for them by name: fields=summary,status,…');
  return issues;
}

/** Jira names its custom fields once for a page, and each row is kept on its own. */
function withFieldNames(row: unknown, page: Fields): unknown {
  const names = page.raw('names');
  if (!isMapping(names) || !isMapping(row) || !isMapping(row.fields)) return row;
  const used = Object.entries(row.fields).filter(([id, value]) => value !== null && id.startsWith('customfield_'));
  return { names: Object.fromEntries(used.map(([id]) => [id, names[id]])), ...row };
}
