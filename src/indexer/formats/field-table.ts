// A Markdown table that stands in for front matter.

export const DELIMITER_ROW = /^[|: -]+$/;
const FIELD =
  /^(?:id|title|status|date|created|updated|due|priority|type|size|estimate|labels|tags|owners?|assignees?|authors?|deciders|version|supersedes|superseded by)$/i;
const STATUS =
  /^[^\p{L}]{0,9}(?:accepted|approved|proposed|draft|rejected|deprecated|super[sc]eded|done|completed?|to do|in progress)(?![a-z])/iu;

export interface TableField {
  name: string;
  value: string;
  /** Which of the lines holds the value. */
  at: number;
}

/** A name and a value in each row, or names in the header above one row. Any other table gives nothing. */
export function tableFields(lines: string[]): TableField[] {
  if (!lines[0]?.includes('|') || !DELIMITER_ROW.test(lines[1] ?? '')) return [];
  const rows = lines.map((line) =>
    line
      .trim()
      .replace(/^\||\|$/g, '')
      .split('|')
      .map((cell) => cell.trim()),
  );
  const nameIn = (cell: string) => cell.replace(/[*_:]/g, '').trim();
  const names = rows[0]!.map(nameIn);
  // A table of steps has a column "Status" too, and so has a list of other records.
  if (names.every((name) => FIELD.test(name)))
    return rows.length === 3 ? names.map((name, column) => ({ name, value: rows[2]![column] ?? '', at: 2 })) : [];
  if (names.length !== 2) return [];
  // Markdown has no table without a header, so some put their first field there.
  return rows.flatMap(([name = '', value = ''], at) =>
    at > 1 || (at === 0 && STATUS.test(value)) ? { name: nameIn(name), value, at } : [],
  );
}
