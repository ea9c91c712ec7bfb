// A Jupyter notebook as its cells, in the "percent" form that editors and Jupytext use.
import { isMapping } from './fields.js';
import { parsedOrUndefined } from './json.js';

const HEADER = '# The cells of a notebook, without their outputs. Line numbers are those of this text.\n';

/** Null for what is no notebook. */
export function cellsOf(json: string): string | null {
  const notebook = parsedOrUndefined(json) ?? parsedOrUndefined(withoutNonFinite(json));
  if (!isMapping(notebook)) return null;
  // Format 3 keeps cells in worksheets, and calls the source of a code cell `input`.
  const sheets: unknown[] = Array.isArray(notebook.worksheets) ? notebook.worksheets : [notebook];
  const lists = sheets.map((sheet) => (isMapping(sheet) ? sheet.cells : null));
  if (!lists.every(Array.isArray)) return null;
  const cells = lists.flat().flatMap((cell: unknown, at) => {
    if (!isMapping(cell)) return [];
    const lines = [cell.source ?? cell.input].flat().filter((line) => typeof line === 'string');
    const source = lines.join('').trimEnd();
    const type = cell.cell_type === 'code' ? '' : cell.cell_type === 'raw' ? ' [raw]' : ' [markdown]';
    return source === '' ? [] : `\n# %% Cell ${at + 1}${type}\n${source}\n`;
  });
  return HEADER + cells.join('');
}

/** Python writes `NaN` and `Infinity` into JSON and reads them back, so Jupyter opens a notebook that has them. */
function withoutNonFinite(json: string): string {
  let isInString = false;
  return json.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString || token === '"' ? token : 'null';
  });
}
