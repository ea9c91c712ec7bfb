// Jira issues as its REST API gives them: version 3 with documents, version 2 with wiki markup.
import { bareStatus, isClosed } from '../../model/status.js';
import type { Fields } from '../formats/fields.js';
import { errorAt, truncation } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';
import {
  draftsOf,
  type ExportedIssue,
  type Link,
  labelsOf,
  linkHeadings,
  type Relation,
  type RowReader,
} from './exported-issue.js';
import { bodyOfFields, markdownOf } from './jira-text.js';
import type { Thread } from './thread.js';

/** What both of Jira's exports tell. */
export interface JiraIssue extends Omit<ExportedIssue, 'open' | 'facts' | 'headings'> {
  category: string | undefined;
  resolution: string | undefined;
  type: string | undefined;
  priority: string | undefined;
  components: string[];
  versions: string[];
}

export function isJiraRow(row: Fields): boolean {
  return row.text('key') !== undefined && row.raw('fields') !== undefined;
}

export const readJira: RowReader = (rows, file) =>
  draftsOf(
    rows.flatMap((row) => {
      const id = row.text('key')!;
      const fields = row.child('fields');
      if (fields) return jiraIssue(issueOf(id, fields, row.raw('names'), file));
      const message = `The "fields" of ${id} are not an object, so it was skipped.`;
      file.note(errorAt(row.line, 'parse_error', message));
      return [];
    }),
  );

export function jiraIssue(issue: JiraIssue): ExportedIssue {
  const { status, type, priority } = issue;
  const resolution = /^unresolved$/i.test(issue.resolution ?? '') ? undefined : issue.resolution;
  const category = bareStatus(issue.category ?? '');
  // Statuses are a site's own, and a reopened issue may keep its resolution, so the category comes first.
  const isUnfinished = /^(?:new|todo|indeterminate|inprogress)$/.test(category);
  return {
    ...issue,
    open: isUnfinished || !(isClosed(category) || resolution !== undefined || isClosed(status)),
    facts: { type, priority, started: /^(?:indeterminate|inprogress)$/.test(category) ? 'true' : undefined },
    headings: {
      Status: status,
      Resolution: resolution,
      Type: type,
      Priority: priority,
      Labels: issue.labels.join(', '),
      Components: issue.components.join(', '),
      'Fix versions': issue.versions.join(', '),
      ...linkHeadings(issue.links),
    },
  };
}

function issueOf(id: string, fields: Fields, names: unknown, file: SourceFile): JiraIssue {
  const nameOf = (field: string) => fields.child(field)?.text('name') ?? fields.text(field);
  const namesOf = (field: string) => fields.children(field).flatMap((one) => one.text('name') ?? []);
  const category = fields.child('status')?.child('statusCategory') ?? fields.child('statusCategory');
  const thread = threadOf(fields);
  const total = Number(fields.child('comment')?.text('total'));
  if (total > thread.posted.length)
    file.note(truncation(`${id} has ${thread.posted.length} of its ${total} comments.`, fields.line));
  return {
    id,
    line: fields.line,
    title: fields.text('summary'),
    status: nameOf('status'),
    category: category?.text('key') ?? category?.text('name'),
    resolution: nameOf('resolution'),
    type: nameOf('issuetype'),
    priority: nameOf('priority'),
    created: fields.text('created'),
    labels: labelsOf(fields),
    components: namesOf('components'),
    versions: namesOf('fixVersions'),
    body: bodyOfFields(fields, names),
    links: linksOf(fields),
    thread,
  };
}

function linksOf(fields: Fields): Link[] {
  const link = (relation: Relation, field: string, other: Fields | undefined): Link[] => {
    const id = other?.text('key');
    return id === undefined ? [] : [{ relation, field, id, text: id }];
  };
  return [
    ...link('Parent', 'parent', fields.child('parent')),
    ...fields.children('subtasks').flatMap((subtask) => link('Sub-issues', 'subtasks', subtask)),
    ...fields.children('issuelinks').flatMap((one) =>
      (['inward', 'outward'] as const).flatMap((side) => {
        const phrase = one.child('type')?.text(side) ?? '';
        const relation = relationSaid(phrase) ?? relationOfType(one.child('type')?.text('name') ?? '', side);
        return link(relation, 'issuelinks', one.child(`${side}Issue`));
      }),
    ),
  ];
}

/** Undefined for a phrase that is not known, such as a translated one. */
function relationSaid(phrase: string): Relation | undefined {
  if (/blocked by|depend(?:s|ent) (?:up)?on|^requires|done after|waits (?:for|on)/i.test(phrase)) return 'Blocked by';
  const blocks = /^blocks|depended (?:up)?on by|required by|done before|(?:dependency|prerequisite) (?:of|for)/i;
  if (blocks.test(phrase)) return 'Blocks';
  return /relate|duplicate|clone|cause/i.test(phrase) ? 'Related' : undefined;
}

/** For a link that comes without a known phrase. A type is named for its outward phrase. */
export function relationOfType(name: string, side: 'inward' | 'outward'): Relation {
  if (/^block(?:s|er|ing)?$/i.test(name)) return side === 'inward' ? 'Blocked by' : 'Blocks';
  if (/^depends(?: on)?$/i.test(name)) return side === 'outward' ? 'Blocked by' : 'Blocks';
  return 'Related';
}

function threadOf(fields: Fields): Thread {
  const nameOf = (person: Fields | undefined) => person?.text('displayName') ?? person?.text('name');
  const assignee = nameOf(fields.child('assignee'));
  return {
    reporter: nameOf(fields.child('reporter')),
    assignees: assignee ? [assignee] : [],
    posted: (fields.child('comment')?.children('comments') ?? []).map((comment) => ({
      text: markdownOf(comment, 'body'),
      author: nameOf(comment.child('author')),
      role: comment.child('author')?.text('accountType') === 'app' ? 'bot' : undefined,
      time: comment.text('created'),
    })),
  };
}
