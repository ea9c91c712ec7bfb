// The text of a Jira issue: its description, and the other fields in which people write.
import { compareText } from '../../model/order.js';
import { oneLine } from '../../text/printable.js';
import { adfMarkdown, isAdf } from '../formats/adf.js';
import { type Fields, isMapping } from '../formats/fields.js';
import { wikiMarkdown } from '../formats/jira-wiki.js';

type Field = [name: string, value: unknown];

/** What Jira and its apps keep in fields for themselves: JSON, Java objects and the times spent in each status. */
const MACHINE_MADE = /^(?:\[?\{\s*(?:\w+=|")|com\.atlassian\.)|_\*:\*_/;
const SENTENCE = /\p{L}[.!?]$|[\u0e00-\u0eff\u3040-\u9fff]{4}/u;
const WORD = /^\P{L}{0,3}\p{L}/u;

/** From the API. `names` maps the id of a field to its name. */
export function bodyOfFields(fields: Fields, names: unknown): string {
  const nameOf = (id: string) => (isMapping(names) && typeof names[id] === 'string' && names[id]) || id;
  const custom = Object.entries(fields.values)
    .filter(([id]) => id.startsWith('customfield_'))
    .map(([id, value]): Field => [nameOf(id), value]);
  return bodyOf(markdownOf(fields, 'description'), markdownOf(fields, 'environment'), custom);
}

/** From CSV, in which a field with several values repeats its column. */
export function bodyOfColumns(row: Fields): string {
  const textOf = (column: string) => wikiMarkdown([row.raw(column) ?? []].flat().join('\n\n'));
  const custom = Object.entries(row.values).flatMap(([column, cells]) => {
    const name = /^custom[ _]field[ _]?\((.+)\)$/is.exec(column)?.[1];
    return name === undefined ? [] : [cells].flat().map((cell): Field => [name, cell]);
  });
  return bodyOf(textOf('Description'), textOf('Environment'), custom);
}

/** A document in version 3 of the API, and wiki markup in version 2. */
export function markdownOf(fields: Fields, field: string): string | undefined {
  const value = fields.raw(field);
  return (isAdf(value) ? adfMarkdown(value).trim() : wikiMarkdown(fields.text(field) ?? '')) || undefined;
}

/** Jira gives its fields in no fixed order, so they are sorted, or each export would change every pack. */
function bodyOf(description: string | undefined, environment: string | undefined, custom: Field[]): string {
  const section = (name: string, text: string | undefined) => (text ? [`## ${oneLine(name)}\n\n${text}`] : []);
  const sections = custom.flatMap(([name, value]) => section(name, proseIn(value))).sort(compareText);
  return [description, ...section('Environment', environment), ...sections].filter(Boolean).join('\n\n');
}

/** An export does not give a field's type, so a string counts only if it reads as prose, and not as a rank or a date. */
function proseIn(value: unknown): string | undefined {
  if (isAdf(value)) return adfMarkdown(value).trim();
  if (typeof value !== 'string') return undefined;
  const text = value.trim();
  return !MACHINE_MADE.test(text) && isWritten(text) ? wikiMarkdown(text) : undefined;
}

/** A sentence, a run of a script that has no spaces, several lines, or three words. */
function isWritten(text: string): boolean {
  const words = text.split(/\s+/).filter((word) => WORD.test(word)).length;
  return SENTENCE.test(text) || words >= (text.includes('\n') ? 1 : 3);
}
