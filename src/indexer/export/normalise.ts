// Checks what was passed to `--issues`, before anything is changed.
import { UsageError } from '../../model/errors.js';
import { adfMarkdown, isAdf } from '../formats/adf.js';
import { decode, noteOfGuess } from '../formats/decode.js';
import { Fields, isMapping } from '../formats/fields.js';
import { errorAt, GAP, type Note, ParseProblem, truncation, warningAt } from '../formats/problem.js';
import { redact, redactedJson } from '../formats/redact.js';
import { type Shape, shapeOf } from '../sources/issue-export.js';
import { csvRows } from './csv-rows.js';
import { identityOfRow } from './identity.js';
import { jsonRows, survivingRows, TOO_DEEP } from './json-rows.js';
import { isCutShort } from './kept.js';
import { publicValues, type ShapedRow } from './restricted.js';
import { type ExportRows, KNOWN_SHAPES, pageSized } from './rows.js';

export interface Intake {
  /** The setting `confidential_issues`. */
  keepsRestricted?: boolean;
  /** Set when the user vouches that no issue is missing. */
  isWhole?: boolean;
  /** Reads the export that is kept so far, if there is one. */
  readKept?: () => string;
}

/** How many rows a tracker's command gives when it is not asked for more, and what to do about it. */
const PAGE_SIZES: [Shape, number[], string][] = [
  ['github', [30], 'where gh stops unless it is given --limit'],
  ['github', [100], 'one page of GitHub\'s. Use "gh api --paginate", or raise --limit'],
  ['github', [1000, 10_000], "as many as gh's --limit often is. If so, raise it"],
  ['gitlab', [20, 30, 100], 'one page of GitLab\'s. Use "glab api --paginate"'],
  ['jira_csv', [1000], "where Jira's CSV export often stops. Export it in parts, and join them"],
];

/** The export as JSON Lines without credentials: the form in which it is kept and indexed. */
export function normaliseExport(
  name: string,
  bytes: Buffer,
  { keepsRestricted, isWhole, readKept }: Intake = {},
): string {
  const refuse = (why: string, line?: number) =>
    new UsageError(`${name}${line ? `:${line}` : ''}: ${redact(why)} Nothing was changed.`);
  const { text, guess } = decode(bytes) ?? {};
  if (text === undefined) throw refuse('The issue export is not text. Save it as JSON or CSV, in UTF-8.');
  if (text.trim() === '')
    throw refuse('The issue export is empty. Did the command before it fail? "[]" means no issues.');

  let taken: ExportRows;
  try {
    taken = rowsOf(text);
  } catch (problem) {
    if (!(problem instanceof ParseProblem)) throw problem;
    throw refuse(`The issue export cannot be read. ${problem.message}`, problem.line);
  }
  const { rows, notes, unendedField } = taken;
  if (guess) notes.push(noteOfGuess(guess));

  const shaped: (ShapedRow & { ownsLine?: boolean })[] = [];
  let known: Set<string> | undefined;
  for (const [at, { value, line = 1, ownsLine }] of rows.entries()) {
    if (!isMapping(value)) throw refuse(`The issue export holds something that is not an issue. ${KNOWN_SHAPES}`, line);
    const row = new Fields(value, line);
    const shape = shapeOf(row);
    if (!shape) {
      known ??= fieldsOfKnownRows(rows);
      if (!isBrokenRow(value, known)) throw refuse(whyUnknown(row), line);
      const message = `Row ${at + 1} of the export has the fields of the others, but no usable id or state, and was left out.`;
      notes.push(errorAt(line, 'parse_error', message));
      continue;
    }
    // Whoever made the export may vouch for it too, as the action does.
    if (shape === 'export_note' && row.flag('complete')) isWhole = true;
    else shaped.push({ row, shape, ownsLine });
  }

  const last = shaped.at(-1);
  if (last && unendedField && readKept && isCutShort(last, unendedField, readKept()))
    notes.push(truncation(`The file ends within "${unendedField}" of its last row, so it may be cut off.`));

  const lines: string[] = [];
  const values = keepsRestricted ? shaped.map(({ row }) => row.values) : publicValues(shaped);
  for (const [at, { row, shape, ownsLine }] of shaped.entries()) {
    // A row of JSON Lines keeps its line, so that diagnostics point at it.
    while (ownsLine && lines.length < row.line - 1) lines.push('');
    const kept = redactedJson(shape === 'jira' ? withFlatDocuments(values[at]) : values[at]);
    lines.push(kept);
    if (kept.includes(TOO_DEEP)) {
      const message = 'A part of this row is nested too deeply, and was left out.';
      notes.push(warningAt(lines.length, 'limit_exceeded', message));
    }
  }
  for (const note of [...notes, ...gapsIn(shaped)])
    if (!isWhole || note.code !== GAP) lines.push(redactedJson({ _type: 'export_note', ...note }));
  return `${lines.join('\n')}\n`;
}

/** The signs of missing issues that the rows give, whatever their format. */
function gapsIn(rows: ShapedRow[]): Note[] {
  const work = rows.filter(({ shape }) => shape !== 'export_note');
  if (work.length > 0 && !work.some(({ row, shape }) => identityOfRow(row, shape)))
    return [truncation('The export has rows, but none of them is an issue.')];
  return PAGE_SIZES.flatMap(([wanted, sizes, advice]) => {
    const count = rows.filter(({ shape }) => shape === wanted).length;
    return sizes.includes(count) ? pageSized(count, advice) : [];
  });
}

function rowsOf(text: string): ExportRows {
  try {
    return jsonRows(text);
  } catch (problem) {
    if (!(problem instanceof ParseProblem)) throw problem;
    const rows = csvRows(text) ?? survivingRows(text);
    if (rows) return rows;
    if (/^\s*[[{]/.test(text)) throw problem;
    throw new ParseProblem(1, `This is not a JSON array or object, nor CSV with a known header. ${KNOWN_SHAPES}`);
  }
}

function fieldsOfKnownRows(rows: ExportRows['rows']): Set<string> {
  return new Set(
    rows.flatMap(({ value }) => (isMapping(value) && shapeOf(new Fields(value)) ? Object.keys(value) : [])),
  );
}

/** A row with no field but those of the sound rows is one of their kind. A single field tells nothing. */
function isBrokenRow(value: object, known: Set<string>): boolean {
  const fields = Object.keys(value);
  return fields.length > 1 && fields.every((field) => known.has(field));
}

function whyUnknown(row: Fields): string {
  const error = row.text('message') ?? row.text('error') ?? row.list('errorMessages')[0];
  if (error && row.raw('id') === undefined) return `The issue export is an error: "${error}".`;
  const isFromGh = row.raw('number') === undefined && /^(?:I_|$)/.test(row.text('id') ?? '');
  const advice = isFromGh ? ' It has no "number": if it is from gh, ask for --json number,title,body,state.' : '';
  return `A row is of no known shape.${advice} ${KNOWN_SHAPES}`;
}

/** Each document as one text node. A private key is spread over many nodes, and can be found only when it is whole. */
function withFlatDocuments(value: unknown): unknown {
  if (isAdf(value)) return { ...value, content: [{ type: 'text', text: adfMarkdown(value) }] };
  if (Array.isArray(value)) return value.map(withFlatDocuments);
  if (!isMapping(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withFlatDocuments(inner)]));
}
