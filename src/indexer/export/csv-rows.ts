// The rows of a CSV export, as objects. The header tells the tracker.

import { appendTo } from '../../model/collections.js';
import { type CsvRow, MOST_FAULTS, readTable } from '../formats/csv.js';
import { plainKey } from '../formats/fields.js';
import { errorAt, ParseProblem, truncation } from '../formats/problem.js';
import type { Shape } from '../sources/issue-export.js';
import { JIRA_KEY_COLUMNS } from '../sources/jira-csv.js';
import type { ExportRows } from './rows.js';

/** A header has one column of each group. The first holds the key, and the last the status. */
const HEADERS: [Shape, string[][]][] = [
  ['jira_csv', [JIRA_KEY_COLUMNS, ['Summary'], ['Status', 'Status Category', 'Resolution']]],
  ['linear_csv', [['ID'], ['Title'], ['Completed', 'Canceled', 'Cycle Number', 'Parent issue'], ['Status']]],
];

const ISSUE_KEY = /^[\p{L}\d][\p{L}\d_]*-\d+$/u;

/** Trackers put a quote before what a spreadsheet would take for a formula. Linear does so for more signs. */
const FORMULA_GUARD = /^'(?=[-+=@])/;
const LINEAR_GUARD = /^'(?=[-+=@∑√∏<>＜＞≤≥＝≠±÷×])/;

/** Undefined if no line is a known header. */
export function csvRows(text: string): ExportRows | undefined {
  const table = readTable(text, (cells) => trackerOf(cells) !== undefined);
  if (!table) return undefined;
  const { header } = table;
  const { shape, columns } = trackerOf(header)!;
  const keyAt = columns[0]!;
  const width = header.findLastIndex((name) => name !== '') + 1;
  const names = namesOf(header);
  const faultOf = ({ cells, fault }: CsvRow): string | undefined => {
    if (fault) return `This row has a${fault === 'unclosed quote' ? 'n' : ''} ${fault}`;
    // Some spreadsheets drop the empty cells at the end of a row, so a short row may be whole.
    if (cells.length <= Math.max(keyAt, columns.at(-1)!) || cells.slice(width).some((cell) => cell !== ''))
      return `This row has ${cells.length} cells where the header has ${width}`;
    return ISSUE_KEY.test(cells[keyAt]!.trim())
      ? undefined
      : `This row has no key like ABC-12 under "${header[keyAt]}"`;
  };
  // Exports that were joined repeat their header.
  const rows = table.rows.filter(
    ({ cells }) => cells.length !== header.length || cells.some((cell, at) => cell.normalize('NFKC') !== header[at]),
  );
  const result: ExportRows = { rows: [], notes: [] };
  let cutOff: CsvRow | undefined;
  for (const row of rows) {
    const fault = faultOf(row);
    if (row.fault === 'unclosed quote') cutOff = row;
    if (fault) {
      if (result.notes.length === MOST_FAULTS)
        throw new ParseProblem(row.line, `${fault}. Over ${MOST_FAULTS} rows are broken.`);
      result.notes.push(errorAt(row.line, 'parse_error', `${fault}, and was skipped.`));
    } else {
      cutOff = undefined;
      result.rows.push({ value: { ...objectOf(names, row.cells, shape), _type: shape } });
    }
  }
  const last = rows.at(-1);
  const isUnended = !/[\r\n]$/.test(text);
  const lastKey = last?.cells[keyAt];
  // A short row with something else for its key is a footer, and no issue that was cut off.
  const isShort = last && last.cells.length < width && (lastKey === undefined || ISSUE_KEY.test(lastKey));
  // Where other rows are short too, a spreadsheet has dropped their empty cells, and perhaps this one's.
  const isOnlyShort = isShort && rows.find(({ cells }) => cells.length < width) === last;
  if (isOnlyShort && isUnended) cutOff ??= last;
  else if (isShort && isUnended)
    result.notes.push(truncation('The last row is short and has no line end, so the file may be cut off.'));
  else if (isOnlyShort && rows.length > 1)
    result.notes.push(truncation('Only the last row is short, so the file may be cut off.'));
  else if (last && isUnended && !faultOf(last)) result.unendedField = names[last.cells.length - 1];
  if (!last) result.notes.push(truncation('The export has a header and no rows, so it may be cut off.'));
  if (cutOff) throw new ParseProblem(cutOff.line, 'The row that starts here is cut off, or a quote is not closed.');
  if (last && result.rows.length === 0)
    throw new ParseProblem(rows[0]!.line, `${faultOf(rows[0]!)}, and no row is whole.`);
  return result;
}

function trackerOf(header: string[]): { shape: Shape; columns: number[] } | undefined {
  const keys = header.map(plainKey);
  const columnOf = (names: string[]) => names.map((name) => keys.indexOf(plainKey(name))).find((at) => at >= 0) ?? -1;
  return HEADERS.map(([shape, groups]) => ({ shape, columns: groups.map(columnOf) })).find(
    ({ columns }) => !columns.includes(-1),
  );
}

/** Each column's name, in the spelling of the first column of that name. */
function namesOf(header: string[]): string[] {
  const spellings = new Map(header.toReversed().map((name) => [plainKey(name), name.trim()]));
  return header.map((name) => spellings.get(plainKey(name))!);
}

/** A repeated column gives a list. Empty cells are dropped. */
function objectOf(names: string[], cells: string[], shape: Shape): Record<string, string | string[]> {
  const values = new Map<string, string[]>();
  for (const [at, cell] of cells.entries()) {
    const value = cell.trim().replace(shape === 'linear_csv' ? LINEAR_GUARD : FORMULA_GUARD, '');
    const name = names[at];
    if (name && value !== '') appendTo(values, name, value);
  }
  return Object.fromEntries([...values].map(([name, all]) => [name, all.length === 1 ? all[0]! : all]));
}
