// What the readers of `--issues` rows share: each tells what a row says, and here it becomes objects.
import type { Facts } from '../../model/answer.js';
import { groupBy } from '../../model/collections.js';
import type { Reference } from '../../model/records.js';
import type { Edge } from '../../model/vocabulary.js';
import { withoutComments } from '../../text/markdown.js';
import type { Layout } from '../config/layout.js';
import type { Fields } from '../formats/fields.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Draft } from './adapter.js';
import { describe } from './declarations.js';
import { describeWithThread, type Thread, threadProse } from './thread.js';
import { triageFacts } from './triage.js';

/** Reads all the rows of one shape. */
export type RowReader = (rows: Fields[], file: SourceFile, layout: Layout) => Draft[];

const RELATIONS = {
  Parent: { edge: 'belongs_to', reversed: false },
  'Sub-issues': { edge: 'belongs_to', reversed: true },
  'Blocked by': { edge: 'depends_on', reversed: false },
  Blocks: { edge: 'depends_on', reversed: true },
  Related: { edge: 'related_to', reversed: false },
} satisfies Record<string, { edge: Edge; reversed: boolean }>;

export type Relation = keyof typeof RELATIONS;

export interface Link {
  relation: Relation;
  field: string;
  /** As people say it. */
  text: string;
  /** Absent for an issue of another repository, which is only mentioned. */
  id?: string;
}

export interface ExportedIssue {
  id: string;
  line: number;
  title: string | undefined;
  status: string | undefined;
  open: boolean;
  labels: string[];
  /** Markdown. */
  body: string | undefined;
  links: Link[];
  facts?: Record<string, string | undefined>;
  /** When it was filed. */
  created: string | undefined;
  /** The lines under the title. */
  headings: Record<string, string | undefined>;
  thread?: Thread;
  milestone?: Draft;
}

/** The issues, then their milestones. */
export function draftsOf(issues: ExportedIssue[]): Draft[] {
  const milestones = groupBy(
    issues.flatMap(({ milestone }) => milestone ?? []),
    ({ id }) => id,
  );
  // Pages overlap when an issue is opened while they are being fetched.
  const copies = groupBy(issues.map(draftOf), ({ text }) => text);
  const drafts = [...copies.values(), ...milestones.values()].map(([first]) => first!);
  return withEachEdgeOnce(drafts);
}

export function milestoneDraft(id: string, title: string | undefined, row: Fields): Draft {
  const fields = row.child('milestone');
  return {
    kind: 'milestone',
    id,
    title,
    line: row.line,
    status: fields?.text('state')?.toLowerCase(),
    aliases: title ? [title] : [],
    text: describe(`Milestone: ${title ?? id}`, {}, { Description: fields?.text('description') }),
  };
}

export function linkHeadings(links: Link[]): Record<string, string> {
  const textsOf = (wanted: string) => links.filter(({ relation }) => relation === wanted).map(({ text }) => text);
  return Object.fromEntries(Object.keys(RELATIONS).map((name) => [name, [...new Set(textsOf(name))].join(', ')]));
}

/** Labels as strings, or as objects with a name. Such an object has a numeric `id` too, which is not its name. */
export function labelsOf(row: Fields): string[] {
  const raw = row.raw('labels');
  const plain = Array.isArray(raw) ? raw.filter((label) => typeof label === 'string') : row.list('labels');
  return [...plain, ...row.children('labels').flatMap((label) => label.text('name') ?? [])];
}

function draftOf(issue: ExportedIssue): Draft {
  const { id, line, status, open, labels, body = '', links, milestone, thread = { posted: [] } } = issue;
  const said = /^\d+$/.test(id) ? `#${id}` : id;
  const title = issue.title ?? said;
  const facts: Facts = {
    ...(labels.length > 0 && { labels }),
    ...triageFacts(thread.assignees, undefined, issue.created),
  };
  for (const [name, value] of Object.entries(issue.facts ?? {})) if (value !== undefined) facts[name] = value;
  // The export may hold open issues only, so a missing target is no error.
  const to = (name: string, kind: string) =>
    ({ line, lookup: { name, kinds: [kind] as string[], strict: true, literal: true }, severity: 'warning' }) as const;
  const references = links.flatMap(({ relation, field, text, id: target }): Reference[] =>
    target === undefined || target === id ? [] : [{ ...RELATIONS[relation], field, text, ...to(target, 'issue') }],
  );
  if (milestone)
    references.push({ edge: 'belongs_to', field: 'milestone', text: milestone.id!, ...to(milestone.id!, 'milestone') });
  return {
    kind: 'issue',
    id,
    title,
    status,
    open,
    line,
    facts,
    text: describeWithThread(`${said}: ${title}`, issue.headings, { Description: body }, thread),
    prose: [title, ...labels, withoutComments(body), threadProse(thread)].join('\n'),
    references,
  };
}

/** Trackers list a link at both of its ends. The end that waits, or that belongs, keeps it. */
function withEachEdgeOnce(drafts: Draft[]): Draft[] {
  const keyOf = ({ id }: Draft, { edge, reversed, lookup: { name, kinds } }: Reference) =>
    JSON.stringify([edge, kinds, reversed ? [name, id] : [id, name]]);
  const forward = new Set(
    drafts.flatMap((draft) => (draft.references ?? []).filter((one) => !one.reversed).map((one) => keyOf(draft, one))),
  );
  return drafts.map((draft) => {
    const own = groupBy(draft.references ?? [], (one) => keyOf(draft, one));
    return {
      ...draft,
      references: [...own].flatMap(([key, [one]]) => (one!.reversed && forward.has(key) ? [] : one!)),
    };
  });
}
