// Takes out of an export what its tracker shows only to some people. It runs before a row is kept, so no reader of
// rows, and no file of ours, ever holds that text.
import { groupBy } from '../../model/collections.js';
import { Fields, isMapping, isTrue } from '../formats/fields.js';
import type { Shape } from '../sources/issue-export.js';
import { ID_COLUMNS, PARENT_COLUMNS } from '../sources/jira-csv.js';
import { identityOfRow, isSameIssue } from './identity.js';

export interface ShapedRow {
  row: Fields;
  shape: Shape;
}

const IS_RESTRICTED: Partial<Record<Shape, (row: Fields) => boolean>> = {
  gitlab: (row) => row.flag('confidential'),
  jira: (row) => isSet(row.child('fields')?.raw('security')),
  jira_csv: (row) => row.list('Security Level').some((level) => !/^none$/i.test(level)),
  restricted: () => true,
};

/**
 * Gives each row's public value, which is the row's own if nothing in it is restricted. Of a restricted issue only the
 * id stays, as the evidence on which its earlier pack is removed.
 */
export function publicValues(rows: ShapedRow[]): unknown[] {
  const marked = rows.flatMap(({ row, shape }) => (IS_RESTRICTED[shape]?.(row) && identityOfRow(row, shape)) || []);
  const hiddenIds = groupBy(marked, ({ id }) => id);
  // Pages that overlap may also hold an issue as it was before its restriction.
  const hidden = rows.map(({ row, shape }) => {
    const issue = marked.length > 0 && shape in IS_RESTRICTED ? identityOfRow(row, shape) : undefined;
    return issue && hiddenIds.get(issue.id)?.some((one) => isSameIssue(issue, one)) ? issue : undefined;
  });
  // A row of Jira's CSV names its parent by a number, and repeats the parent's summary.
  const parentNames = new Set([
    ...hiddenIds.keys(),
    ...rows.flatMap(({ row }, at) => (hidden[at] ? ID_COLUMNS.flatMap((name) => row.text(name) ?? []) : [])),
  ]);
  return rows.map(({ row, shape }, at) => {
    const issue = hidden[at];
    if (issue) return { _type: 'restricted', id: issue.id, project_id: issue.home };
    if (shape === 'gitlab') return publicGitLab(row.values);
    if (shape === 'jira') {
      const value = publicJira(row.values, hiddenIds);
      // The copies in HTML need not say who may read them, and nothing reads them.
      return value === row.values || !isMapping(value) ? value : { ...value, renderedFields: undefined };
    }
    return shape === 'jira_csv' && PARENT_COLUMNS.some((name) => parentNames.has(row.text(name) ?? ''))
      ? Object.fromEntries(Object.entries(row.values).filter(([name]) => !/^(?:parent|epic link) summary$/i.test(name)))
      : row.values;
  });
}

/** An internal note still counts among the hidden comments, and a link to a confidential issue is still a link. */
function publicGitLab(value: unknown): unknown {
  if (!isMapping(value) || !(isTrue(value.internal) || isTrue(value.confidential))) return mapped(value, publicGitLab);
  const { iid, project_id, link_type, web_url, system } = value;
  return { iid, project_id, link_type, web_url, system, confidential: true };
}

/** A row repeats the summaries of its parent, its subtasks and the issues that it links to. */
function publicJira(value: unknown, hiddenIds: ReadonlyMap<string, unknown>): unknown {
  const inner = (one: unknown) => publicJira(one, hiddenIds);
  if (Array.isArray(value))
    return mapped(value.some(isForSome) ? value.filter((one) => !isForSome(one)) : value, inner);
  if (!isMapping(value)) return value;
  if (
    typeof value.key === 'string' &&
    isMapping(value.fields) &&
    (hiddenIds.has(value.key) || isSet(value.fields.security))
  )
    return { key: value.key };
  // Otherwise the comments would seem to be cut off.
  const withheld = Array.isArray(value.comments) ? value.comments.filter(isForSome).length : 0;
  return mapped(withheld > 0 && 'total' in value ? { ...value, total: Number(value.total) - withheld } : value, inner);
}

/** A comment or a work log for one role or group, or an internal note of a service desk. */
function isForSome(value: unknown): boolean {
  if (!isMapping(value)) return false;
  const properties = new Fields(value).children('properties');
  return (
    isSet(value.visibility) ||
    String(value.jsdPublic) === 'false' ||
    properties.some((one) => one.text('key') === 'sd.public.comment' && one.child('value')?.flag('internal'))
  );
}

function isSet(value: unknown): boolean {
  return isMapping(value) ? Object.keys(value).length > 0 : Boolean(value);
}

/** Applies `change` to the items or fields of a value, and gives the value itself if none changed. */
function mapped(value: unknown, change: (inner: unknown) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const before = Object.entries(value);
  const after = before.map(([key, inner]) => [key, change(inner)] as const);
  if (after.every(([, inner], at) => inner === before[at]![1])) return value;
  return Array.isArray(value) ? after.map(([, inner]) => inner) : Object.fromEntries(after);
}
