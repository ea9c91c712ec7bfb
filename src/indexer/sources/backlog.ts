// Backlog.md: one Markdown file per task, under `backlog/`, `.backlog/` or the folder that its settings name.
import type { Reference } from '../../model/records.js';
import { isClosed, statusKey } from '../../model/status.js';
import { type BacklogSettings, backlogFolders } from '../config/tracker-settings.js';
import { Fields } from '../formats/fields.js';
import { ParseProblem, warningAt } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Adapter, Draft } from './adapter.js';
import { areasOf } from './areas.js';
import { idInName, statedIn } from './backlog-by-hand.js';
import { declared, namedReferences, pathReferences } from './declarations.js';
import { mayBeIssueFile, readDocument } from './plain.js';

const PLACE =
  /^(archive\/(?=(?:tasks|drafts|milestones)\/))?(tasks|completed|archive|drafts|milestones|decisions)\/.*\.md$/i;

export const backlog: Adapter = (path, layout) => {
  const roots = backlogFolders(layout.backlogDirectory);
  const root = roots.find((one) => path.slice(0, one.length + 1).toLowerCase() === `${one.toLowerCase()}/`);
  if (root === undefined) return undefined;
  const [, archive, folder] = PLACE.exec(path.slice(root.length + 1)) ?? [];
  if (!folder) return undefined;
  const place = { folder: folder.toLowerCase(), isArchived: /^archive/i.test(archive ?? folder) };
  const isTask = !['milestones', 'decisions'].includes(place.folder) && mayBeIssueFile(path);
  const mayBeOpen = place.folder === 'tasks' && !place.isArchived;
  return {
    issues: isTask ? (mayBeOpen ? 'any' : 'closed') : undefined,
    read: (file) => [read(path, file, place, layout.backlog[root] ?? { prefix: null, finalStatus: null })],
  };
};

function read(
  path: string,
  file: SourceFile,
  { folder, isArchived }: { folder: string; isArchived: boolean },
  settings: BacklogSettings,
): Draft {
  const { fields: frontMatter, body } = file.markdown();
  const fields = frontMatter ?? new Fields({});
  const kind = folder === 'milestones' ? 'milestone' : folder === 'decisions' ? 'adr' : 'issue';
  const isTask = kind === 'issue' && mayBeIssueFile(path);
  const stated = isTask && fields.text('status') === undefined ? statedIn(body) : undefined;
  const status = fields.text('status') ?? stated?.status;
  const id = fields.text('id') ?? idInName(path, settings.prefix, isTask && status !== undefined);
  if (id === undefined) {
    if (isTask && !isArchived) {
      const message = `It is among the tasks, but has no id, and was indexed as a document. Give it an "id" in front matter, or a name like "${settings.prefix ?? 'task'}-12 - Title.md".`;
      file.note(warningAt(1, 'missing_id', message));
    }
    return readDocument(path, file);
  }
  if (!frontMatter) requireWhole(body);

  const draft = { ...declared(kind, path, fields, body), id };
  if (stated?.labels.length) draft.facts.labels ??= stated.labels;
  // Archiving frees the id for the next task.
  if (isArchived) draft.facts = { archived: 'true', ...draft.facts };
  if (kind === 'adr') return draft;
  if (kind === 'milestone') {
    return { ...draft, aliases: draft.title ? [draft.title] : [], open: !isArchived && !isClosed(draft.status) };
  }

  const isFinal = isClosed(status) || (status !== undefined && statusKey(status) === settings.finalStatus);
  // A project that changes its prefix leaves `task-12` in its references. That never means a draft.
  const isDraft = /^draft-/i.test(id);
  const number = /^(?:[a-z]+-)?(\d[\d.]*)$/i.exec(id)?.[1];
  const tasks = { kinds: ['issue'], samePrefix: true };
  // Backlog.md looks for a dependency only among the live and the completed tasks.
  const marks: Draft['areas'] = isArchived || folder === 'drafts' ? [['unfinished', '']] : [];
  return {
    ...draft,
    status,
    open: folder === 'tasks' && !isArchived && !isFinal,
    notByNumber: isDraft,
    aliases: number && !isDraft ? [...draft.aliases, `task-${number}`] : draft.aliases,
    areas: [...draft.areas, ...areasOf(fields, 'modified_files', 'scope'), ...marks],
    references: [
      ...draft.references,
      ...namedReferences(fields, 'dependencies', 'depends_on', tasks).map((one) => ({ ...one, wait: 'done' as const })),
      ...namedReferences(fields, 'parent_task_id', 'belongs_to', tasks),
      ...namedReferences(fields, 'subtasks', 'belongs_to', tasks).map((one) => ({ ...one, reversed: true })),
      ...pathReferences(fields, 'references', 'references', path).map(orById),
      ...pathReferences(fields, 'documentation', 'references', path).map(orById),
    ],
  };
}

/** A list of paths may also hold ids, such as `BACK-12.1`. */
function orById(reference: Reference): Reference {
  const { text: name, lookup } = reference;
  const mayBeId = /^[a-z]+-[\w.-]+$/i.test(name) && !/\.[a-z]\w*$/i.test(name);
  return mayBeId ? { ...reference, lookup: { ...lookup, name, kinds: ['issue'], literal: true } } : reference;
}

/** Front matter is optional, but a file that has lost it must not pass for another task under the id in its name. */
function requireWhole(text: string): void {
  if (text.trim() === '') throw new ParseProblem(1, 'The file is empty.');
  if (/^---[ \t]*\nid:/m.test(text)) throw new ParseProblem(1, 'There is text above the front matter. Remove it.');
}
