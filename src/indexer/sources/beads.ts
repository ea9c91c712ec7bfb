// beads: one issue a line in `.beads/issues.jsonl`, or the same lines through `--issues`.
import type { Reference } from '../../model/records.js';
import { isClosed, statusKey } from '../../model/status.js';
import { type Edge, isWorkKind } from '../../model/vocabulary.js';
import { BEADS_FILE, type TrackerSettings } from '../config/tracker-settings.js';
import type { Fields } from '../formats/fields.js';
import { errorAt } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Adapter, Draft } from './adapter.js';
import { deferralOf, marksOf, waitRuleOf } from './beads-waits.js';
import { declared, namedReferences } from './declarations.js';
import { describeWithThread, type Thread, threadProse } from './thread.js';

/** Rows of these types are machinery and not work. They keep their type as their kind. */
const NOT_WORK = new Set(['agent', 'role', 'rig', 'message', 'event', 'gate', 'molecule', 'convoy']);

export const beads: Adapter = (path, layout) => {
  if (path !== (layout.beadsFile ?? BEADS_FILE)) return undefined;
  const read = (file: SourceFile) =>
    file
      .jsonRecords()
      .flatMap(unwrapped)
      .flatMap((row) => readBead(path, row, file, layout));
  return { isTracker: true, issues: 'any', read };
};

/** `--json` may wrap its rows as `{schema_version, data}`. */
function unwrapped(record: Fields): Fields[] {
  const isEnvelope = record.raw('schema_version') !== undefined && Array.isArray(record.raw('data'));
  return isEnvelope ? record.children('data') : [record];
}

export function readBead(
  path: string,
  row: Fields,
  file: SourceFile,
  { beadsDone = [], beadsHeld = [] }: TrackerSettings,
): Draft[] {
  const id = row.text('id');
  if (id === undefined) {
    // Newer exports mix in records of other types, such as memories, which have no id.
    if (row.raw('_type') === undefined || row.text('_type') === 'issue') {
      file.note(errorAt(row.line, 'missing_id', 'This row has no "id", and was skipped.'));
    }
    return [];
  }
  const type = row.text('issue_type');
  const kind = kindOf(row);
  const draft = declared(kind, path, row);
  const title = draft.title ?? id;
  const labels = row.list('labels').join(', ');
  // `bd list` also gives the parent as a field.
  const stated = draft.references.map(
    (one): Reference => (one.field === 'parent' ? { ...one, wait: 'with_parent' } : one),
  );
  const references = [...stated, ...dependenciesOf(id, row), ...specOf(row)];
  const sections = {
    Description: row.text('description') ?? row.text('body'),
    Design: row.text('design'),
    'Acceptance criteria': row.text('acceptance_criteria') ?? row.list('acceptance_criteria').join('\n'),
    Notes: row.text('notes'),
    'Close reason': row.text('close_reason'),
  };
  const thread = threadOf(row);
  const status = statusKey(draft.status ?? '');
  const open = !isClosed(draft.status) && !beadsDone.includes(status);
  const dependencies = references.filter(({ edge }) => edge === 'depends_on').map(({ text }) => text);
  const headings = {
    Status: draft.status,
    Type: type,
    Priority: row.text('priority'),
    Labels: labels,
    Spec: row.text('spec_id'),
    'Depends on': dependencies.join(', '),
  };
  return [
    {
      ...draft,
      line: row.line,
      open,
      unranked: !isWorkKind(kind),
      facts: type ? { ...draft.facts, type } : draft.facts,
      text: describeWithThread(`${id}: ${title}`, headings, sections, thread),
      prose: [title, labels, ...Object.values(sections), threadProse(thread)].filter(Boolean).join('\n'),
      references,
      areas: [...draft.areas, ...deferralOf(row, file), ...(open ? marksOf(row, kind, beadsHeld) : [])],
    },
  ];
}

function kindOf(row: Fields): string {
  const type = row.text('issue_type')?.toLowerCase() ?? '';
  if (row.flag('is_template')) return 'template';
  if (NOT_WORK.has(type) || type === 'milestone') return type;
  return row.flag('pinned') || statusKey(row.text('status') ?? '') === 'pinned' ? 'pinned' : 'issue';
}

/** Free text, which is mostly a path. One that is no path may name a document kept elsewhere, so missing it is no fault. */
function specOf(row: Fields): Reference[] {
  const spec = row.text('spec_id')?.replace(/(?<=.)#.*/, '');
  return namedReferences(row, 'spec_id', 'references', { literal: true }, spec ? [spec] : []).map((reference) => ({
    ...reference,
    severity: reference.lookup.paths ? 'warning' : 'info',
  }));
}

function threadOf(row: Fields): Thread {
  return {
    reporter: row.text('created_by'),
    assignees: row.list('assignee'),
    posted: row.children('comments').map((comment) => ({
      text: comment.text('text') ?? comment.text('body'),
      author: comment.text('author'),
      time: comment.text('created_at'),
    })),
  };
}

function dependenciesOf(id: string, row: Fields): Reference[] {
  const reference = (field: string, edge: Edge, text: string, reversed = false): Reference => ({
    edge,
    field,
    text,
    reversed,
    line: row.line,
    // Ids are hashes, so a number in one means nothing. `external:` names another project's issue.
    lookup: { name: text, kinds: ['issue'], literal: true },
    severity: text.startsWith('external:') ? 'warning' : 'error',
  });
  const typed = row.children('dependencies').flatMap((dependency) => {
    const target = dependency.text('depends_on_id') ?? dependency.text('id');
    const source = dependency.text('issue_id') ?? id;
    const type = dependency.text('type') ?? dependency.text('dependency_type') ?? 'blocks';
    const edge = edgeOf(type);
    if (target === undefined) return [];
    const isFromFarEnd = target === id && source !== id;
    // The old issue holds `supersedes`, and names the new one.
    const reversed = isFromFarEnd !== (edge === 'supersedes');
    return {
      ...reference('dependencies', edge, isFromFarEnd ? source : target, reversed),
      wait: waitRuleOf(type, dependency),
    };
  });
  const untyped =
    typed.length > 0 ? [] : row.list('dependencies').map((text) => reference('dependencies', 'depends_on', text));
  return [...typed, ...untyped, ...row.list('blockedBy').map((text) => reference('blockedBy', 'depends_on', text))];
}

function edgeOf(type: string): Edge {
  if (/^(?:(?:conditional[-_ ])?blocks|blocked[-_ ]by|waits[-_ ]for)$/i.test(type)) return 'depends_on';
  if (/^supersedes$/i.test(type)) return 'supersedes';
  return /^parent[-_ ]child$/i.test(type) ? 'belongs_to' : 'related_to';
}
