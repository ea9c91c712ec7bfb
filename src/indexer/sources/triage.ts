// Who has an issue, of what type it is, and the day on which it was filed.
import type { Facts } from '../../model/answer.js';
import type { Fields } from '../formats/fields.js';

const NOBODY = /^(?:none|nobody|unassigned|tbd)$/i;

export function triageFacts(names: string[] = [], type?: string, created?: string): Facts {
  const assignees = names.filter((name) => name.trim() !== '' && !NOBODY.test(name));
  const date = dayOf(created);
  return { ...(assignees.length > 0 && { assignees }), ...(type && { type }), ...(date && { date }) };
}

/** By the names that the trackers in a tree have for them. */
export function triageOf(fields: Fields): Facts {
  const first = (...keys: string[]) => keys.map((key) => fields.text(key)).find(Boolean);
  const assignees = ['assignee', 'assignees', 'assigned_to'].flatMap((key) => fields.list(key));
  return triageFacts(assignees, first('type', 'issue_type'), first('created_date', 'created_at', 'created'));
}

/** The day with which an ISO time starts. */
export function dayOf(time = ''): string | undefined {
  return /^\d{4}-\d\d-\d\d/.exec(time)?.[0];
}
