// Task Master: every task in one JSON file, in lists that it calls tags.
import type { Reference } from '../../model/records.js';
import { bareStatus, isClosed } from '../../model/status.js';
import type { Edge } from '../../model/vocabulary.js';
import type { WaitRule } from '../../model/waits.js';
import { TASK_MASTER_FILE } from '../config/tracker-settings.js';
import { Fields, isMapping } from '../formats/fields.js';
import { readJsonValues } from '../formats/json.js';
import { lineCounter } from '../formats/lines.js';
import { errorAt, ParseProblem } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Adapter, Draft } from './adapter.js';
import { describeWithThread } from './thread.js';
import { triageOf } from './triage.js';

const MAIN_TAG = 'master';

/** A task or a subtask. `number` is its id within its tag: `4`, or `4.2`. */
interface Task {
  tag: string;
  number: string;
  fields: Fields;
  parent?: Task;
  subtasks: Task[];
}

export const taskMaster: Adapter = (path, layout) =>
  path === (layout.taskMasterFile ?? TASK_MASTER_FILE) ? { isTracker: true, issues: 'any', read } : undefined;

function read(file: SourceFile): Draft[] {
  const lineOf = titleFinder(file.text);
  const skip = (line: number, code: string, message: string): [] => {
    file.note(errorAt(line, code, message));
    return [];
  };
  const tasksIn = (tag: string, list: unknown, parent?: Task): Task[] => {
    const place = parent ? `the subtasks of ${idOf(tag, parent.number)}` : `the tasks of "${tag}"`;
    if (!Array.isArray(list)) return skip(parent?.fields.line ?? 1, 'parse_error', `A list is expected for ${place}.`);
    return list.flatMap((row, at) => {
      const values = isMapping(row) ? row : {};
      const fields = new Fields(values, lineOf(values.title));
      const id = fields.text('id');
      if (id === undefined)
        return skip(fields.line, 'missing_id', `Item ${at + 1} in ${place} has no "id", and was skipped.`);
      const task: Task = { tag, number: parent ? within(parent, id) : id, fields, parent, subtasks: [] };
      if (!parent) task.subtasks = tasksIn(tag, fields.raw('subtasks') ?? [], task);
      return [task, ...task.subtasks];
    });
  };
  const tasks = tagsOf(file).flatMap(([tag, list]) => tasksIn(tag, list));
  const ids = new Set(tasks.map(({ tag, number }) => idOf(tag, number)));
  return tasks.map((task) => draftOf(task, ids));
}

/** Files from before tags hold one list. */
function tagsOf(file: SourceFile): [string, unknown][] {
  // Redacting can break the quoting of JSON, and only `jsonRecords` has the text from before it.
  const values =
    file.redactions.length > 0
      ? file.jsonRecords().map((record) => record.values)
      : readJsonValues(file.text).map(({ value }) => value);
  const listIn = (value: unknown) => (isMapping(value) ? new Fields(value).raw('tasks') : undefined);
  return values.flatMap((value): [string, unknown][] => {
    if (Array.isArray(listIn(value))) return [[MAIN_TAG, listIn(value)]];
    const entries = Object.entries(value as object);
    // A tag whose list has another name is reported, or its tasks would seem to be gone.
    const holdsList = (tag: unknown) =>
      isMapping(tag) && Object.values(tag).some((one) => Array.isArray(one) && one.some(isMapping));
    const hasTasks = entries.some(([, tag]) => listIn(tag) !== undefined);
    const tags = entries.filter(([, tag]) => listIn(tag) !== undefined || (hasTasks && holdsList(tag)));
    if (tags.length > 0 || entries.length === 0) return tags.map(([name, tag]) => [name, listIn(tag)]);
    throw new ParseProblem(1, 'It holds no "tasks" list, at the top or under a tag.');
  });
}

function draftOf({ tag, number, fields, parent, subtasks }: Task, ids: Set<string>): Draft {
  const id = idOf(tag, number);
  const title = fields.text('title') ?? id;
  const status = fields.text('status');
  const priority = fields.text('priority') ?? parent?.fields.text('priority');
  const labels = [...fields.list('labels'), ...fields.list('tags')];
  // A subtask's plain number means its sibling, and a task only if there is no such sibling.
  const dependencies = fields.list('dependencies').map((written) => {
    const sibling = parent && idOf(tag, within(parent, written));
    return sibling && sibling !== id && ids.has(sibling) ? sibling : idOf(tag, written);
  });
  const reference = (field: string, edge: Edge, text: string, wait: WaitRule): Reference => ({
    edge,
    wait,
    field,
    text,
    line: fields.line,
    // With its tag, it cannot find the same number in another tag or another tracker.
    lookup: { name: tag === MAIN_TAG ? `${tag}/${text}` : text, kinds: ['issue'], strict: true, literal: true },
  });
  const sections = {
    Description: fields.text('description'),
    Details: fields.text('details'),
    'Acceptance criteria': fields.text('acceptanceCriteria') ?? fields.list('acceptanceCriteria').join('\n'),
    'Test strategy': fields.text('testStrategy'),
  };
  const headings = {
    Status: status,
    Priority: priority,
    Labels: labels.join(', '),
    'Depends on': dependencies.join(', '),
  };
  const titles = subtasks.map((subtask) => subtask.fields.text('title') ?? '');
  const steps = subtasks.map(
    (subtask, at) => `- ${idOf(tag, subtask.number)} (${subtask.fields.text('status') ?? 'pending'}): ${titles[at]}`,
  );
  return {
    kind: 'issue',
    id,
    title,
    status,
    line: fields.line,
    open: !isClosed(status) && !isClosed(parent?.fields.text('status')),
    aliases: tag === MAIN_TAG ? [`${tag}/${number}`] : ids.has(number) ? [] : [number],
    facts: { tag, ...triageOf(fields), ...(priority && { priority }), ...(labels.length > 0 && { labels }) },
    text: describeWithThread(`${id}: ${title}`, headings, { ...sections, Subtasks: steps.join('\n') }, { posted: [] }),
    prose: [title, headings.Labels, ...Object.values(sections), ...titles].filter(Boolean).join('\n'),
    references: [
      ...dependencies.map((text) => reference('dependencies', 'depends_on', text, 'done')),
      ...(parent ? [reference('subtasks', 'belongs_to', idOf(tag, parent.number), 'with_parent')] : []),
    ],
    areas: parent && !isClosed(status) ? marksUnder(parent) : [],
  };
}

/** Task Master offers a subtask only while its task is in progress, and only its own status makes it done. */
function marksUnder({ tag, number, fields }: Task): Draft['areas'] {
  const status = fields.text('status') ?? 'pending';
  if (isClosed(status)) return [['unfinished', '']];
  if (bareStatus(status) === 'inprogress') return [];
  return [['held', `the status of its task ${idOf(tag, number)} is ${status}, not in-progress`]];
}

/** Numbers repeat between tags. The current tag is left out of this, or switching it would rename every task. */
function idOf(tag: string, number: string): string {
  return tag === MAIN_TAG ? number : `${tag}/${number}`;
}

function within(parent: Task, id: string): string {
  return id.includes('.') ? id : `${parent.number}.${id}`;
}

/** A search that finds nothing reads the rest of the file, so only this many are made. */
const MAX_MISSES = 20;

/** Parsed JSON has no positions. This finds each title after the one before it, or else repeats the last line. */
function titleFinder(text: string): (title: unknown) => number {
  const lineAt = lineCounter(text);
  const keys = /"title"\s*:\s*/g;
  let offset = 0;
  let misses = 0;
  return (title) => {
    if (typeof title !== 'string' || misses >= MAX_MISSES) return lineAt(offset);
    const quoted = JSON.stringify(title);
    keys.lastIndex = offset;
    let found = keys.test(text);
    while (found && !text.startsWith(quoted, keys.lastIndex)) found = keys.test(text);
    if (found) offset = keys.lastIndex;
    else misses++;
    return lineAt(offset);
  };
}
