// The rows of a JSON export, out of their arrays and pages.
import { Fields, isMapping } from '../formats/fields.js';
import { type JsonValue, readJsonLines, readJsonValues } from '../formats/json.js';
import { type Note, ParseProblem } from '../formats/problem.js';
import { shapeOf } from '../sources/issue-export.js';
import { type ExportRows, truncation } from './rows.js';

/** Takes the place of what is nested too deeply, so that the rest of the row and all other rows are read. */
export const TOO_DEEP = '[left out: nested too deeply]';

/** What `bd list` gives without `--limit`. */
const BEADS_PAGE = 50;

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
  const pages: Fields[] = [];
  const unpacked = (value: unknown, line: number): unknown[] => {
    if (Array.isArray(value)) return value.flatMap((item) => unpacked(item, line));
    if (!isMapping(value)) return [value];
    const page = new Fields(value, { text: '', line });
    const rows = rowsOfPage(page);
    if (rows) pages.push(page);
    return rows?.map((row) => withFieldNames(row, page)) ?? [value];
  };
  const rows = values.flatMap(({ value, line }) =>
    unpacked(value, line).map((row) => ({ value: row, line, ownsLine: row === value })),
  );
  const notes = missingPages(pages, rows);
  const isBead = (row: unknown) => isMapping(row) && shapeOf(new Fields(row, { text: '', line: 1 })) === 'beads';
  // `bd export` writes one row a line, and has no limit.
  if (values.length === 1 && rows.length === BEADS_PAGE && rows.every(({ value }) => isBead(value)))
    notes.push(
      truncation(`The export has exactly ${BEADS_PAGE} rows, which is where "bd list" stops. Use "bd export".`),
    );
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

function missingPages(pages: Fields[], rows: ExportRows['rows']): Note[] {
  if (pages.length === 0) return [];
  // Pages may be joined in any order, so the last one is looked for everywhere.
  const hasNext = (page: Fields) => page.text('nextPageToken') !== undefined || page.raw('isLast') === false;
  if (pages.every(hasNext))
    return [truncation('Jira has more pages than the export holds. Fetch each nextPageToken, and join the pages.')];
  if (pages.some((page) => page.flag('incomplete_results')))
    return [truncation("GitHub's search says that its results are incomplete. Run it again.")];
  const total = Number(pages.at(-1)!.text('total') ?? pages.at(-1)!.text('total_count'));
  // Pages may overlap, or be there twice.
  const held = new Set(rows.map(({ value }) => (isMapping(value) && (value.key ?? value.id)) || value)).size;
  if (total > held) return [truncation(`The export holds ${held} of ${total} issues. Fetch the other pages.`)];
  const isEmptySearch = (page: Fields) => Array.isArray(page.raw('issues')) && page.children('issues').length === 0;
  return pages.some(isEmptySearch)
    ? [
        truncation(
          "A page of the export has no issues, which is also Jira's answer to an expired token or a wrong key.",
        ),
      ]
    : [];
}
