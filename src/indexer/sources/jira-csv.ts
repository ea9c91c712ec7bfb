// Jira issues as its CSV export gives them. A field with several values repeats its column.
import type { Fields } from '../formats/fields.js';
import { wikiMarkdown } from '../formats/jira-wiki.js';
import { draftsOf, type Link, type Relation, type RowReader } from './exported-issue.js';
import { type JiraIssue, jiraIssue, relationOfType } from './jira.js';
import { bodyOfColumns } from './jira-text.js';
import type { Posted, Thread } from './thread.js';

export const JIRA_KEY_COLUMNS = ['Issue key', 'Work item key', 'Key'];
export const ID_COLUMNS = ['Issue id', 'Work item id'];
export const PARENT_COLUMNS = ['Parent key', 'Parent', 'Parent id', 'Custom field (Epic Link)'];
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

export const readJiraCsv: RowReader = (rows) => {
  // A spreadsheet may have put thousands separators into an id.
  const plain = (id = '') => id.normalize('NFKC').replace(/[\s.,'](?=\d{3})/g, '');
  const keys = new Map(rows.map((row) => [plain(firstOf(row, ID_COLUMNS)), firstOf(row, JIRA_KEY_COLUMNS)]));
  const keyOf = (written: string) => keys.get(plain(written)) ?? written;
  return draftsOf(rows.map((row) => jiraIssue(issueOf(row, keyOf))));
};

function issueOf(row: Fields, keyOf: (idOrKey: string) => string): JiraIssue {
  const link = (relation: Relation, field: string, written: string): Link => {
    const id = keyOf(written);
    return { relation, field, id, text: id };
  };
  const parent = firstOf(row, PARENT_COLUMNS);
  const linked = Object.keys(row.values).flatMap((column) => {
    const [, side, type] = /^(inward|outward)[ _](?:issue|work item)[ _]link[ _]?\((.+)\)$/i.exec(column) ?? [];
    if (type === undefined) return [];
    const relation = relationOfType(type, /^in/i.test(side!) ? 'inward' : 'outward');
    return row.list(column).map((written) => link(relation, 'issue links', written));
  });
  return {
    id: firstOf(row, JIRA_KEY_COLUMNS) ?? '',
    line: row.line,
    title: row.text('Summary'),
    status: row.text('Status'),
    category: row.text('Status Category'),
    resolution: row.text('Resolution'),
    type: firstOf(row, ['Issue Type', 'Work type']),
    priority: row.text('Priority'),
    created: isoDate(row.text('Created') ?? ''),
    // A label has no spaces, so a cell that has some holds several.
    labels: cellsOf(row, 'Labels').flatMap((cell) => cell.split(/,?\s+/)),
    components: [...cellsOf(row, 'Components'), ...cellsOf(row, 'Component/s')],
    versions: [...cellsOf(row, 'Fix versions'), ...cellsOf(row, 'Fix Version/s')],
    body: bodyOfColumns(row),
    links: [...(parent ? [link('Parent', 'Parent', parent)] : []), ...linked],
    thread: threadOf(row),
  };
}

function threadOf(row: Fields): Thread {
  // A comment has its author's account id, and the row has the names of a few accounts.
  const names = new Map(['Reporter', 'Assignee', 'Creator'].map((role) => [row.text(`${role} Id`), row.text(role)]));
  const postedOf = (cell: string): Posted => {
    const [head = '', date, author] = /^(\d[^;\n]{4,40});([^;\n]{0,200});/.exec(cell) ?? [];
    return {
      text: wikiMarkdown(cell.slice(head.length)) || undefined,
      author: author ? (names.get(author) ?? author) : undefined,
      time: date && isoDate(date),
    };
  };
  return {
    reporter: row.text('Reporter'),
    assignees: cellsOf(row, 'Assignee'),
    posted: cellsOf(row, 'Comment').map(postedOf),
  };
}

/** `04/Mar/26`. A date all in digits could be read in two ways, and stays as it is. */
export function isoDate(date: string): string {
  const [, day, name = '', year] = /^(\d\d?)[/ -]([a-z]{3})[/ -](\d{4}|\d\d)\b/i.exec(date) ?? [];
  const month = MONTHS.indexOf(name.toLowerCase()) + 1;
  return month === 0 ? date : `${year!.padStart(4, '20')}-${String(month).padStart(2, '0')}-${day!.padStart(2, '0')}`;
}

function cellsOf(row: Fields, column: string): string[] {
  return [row.raw(column)].flat().filter((cell) => typeof cell === 'string');
}

function firstOf(row: Fields, columns: string[]): string | undefined {
  return columns.flatMap((column) => cellsOf(row, column))[0];
}
