import { afterEach, describe, expect, test, vi } from 'vitest';
import { readOutput } from '../../src/batch/read-output.js';
import { batch, listIssues } from '../../src/index.js';
import {
  check,
  frontMatter,
  jsonLines,
  outFolder,
  outputFromNothing,
  outputOf,
  repository,
  write,
} from '../support/repository.js';

/** By id: "ready", the blockers, or "held" for an issue that has none and is still not ready. */
async function standings(files) {
  const { handle } = await check(files);
  const listed = (filter) => listIssues(handle, { ...filter, limit: 100_000 }).issues;
  const ready = new Set(listed({ ready: true }).map(({ id }) => id));
  return Object.fromEntries(
    listed({}).map(({ id, blocked_by }) => [id, ready.has(id) ? 'ready' : blocked_by.join(' ') || 'held']),
  );
}

const on = (depends_on_id, type = 'blocks', metadata = undefined) => ({ depends_on_id, type, metadata });
const under = (parent) => on(parent, 'parent-child');
const bead = (id, fields = {}, ...dependencies) => ({ id, title: 'Prune', status: 'open', ...fields, dependencies });
const beads = (...rows) => ({ '.beads/issues.jsonl': jsonLines(...rows) });
const CLOSED = { status: 'closed' };
const LATER = { defer_until: '2900-05-01T00:00:00Z' };

describe('beads', () => {
  const ANY = '{"gate": "any-children"}';
  test.each([
    ['no children', 'open', [], undefined, 'ready'],
    ['an open child', 'closed', ['closed', 'open'], undefined, 'c1'],
    ['finished children', 'open', ['closed', 'pinned'], undefined, 'ready'],
    ['any of open children', 'open', ['open', 'open'], ANY, 'c0 c1'],
    ['any, with one closed', 'open', ['open', 'closed'], ANY, 'ready'],
    ['any, given as an object', 'open', ['open', 'closed'], JSON.parse(ANY), 'ready'],
    ['any, with one pinned', 'open', ['open', 'pinned'], ANY, 'c0'],
  ])('waits-for %s', async (_, status, children, metadata, expected) => {
    const rows = children.map((one, at) => bead(`c${at}`, { status: one }, under('a')));
    const waiter = bead('w', {}, on('a', 'waits-for', metadata));
    expect((await standings(beads(bead('a', { status }), waiter, ...rows))).w).toBe(expected);
  });

  test('descendants wait with a blocked parent, unless it is closed', async () => {
    const files = beads(
      bead('a'),
      bead('mol', { issue_type: 'molecule' }, on('a')),
      bead('child', {}, under('mol')),
      bead('grandchild', { parent: 'child' }),
      bead('shut', CLOSED, on('a')),
      bead('free', {}, under('shut')),
    );
    expect(await standings(files)).toEqual({ a: 'ready', child: 'a', grandchild: 'a', free: 'ready' });
  });

  test('a row that is no work blocks, unless its status is pinned', async () => {
    const files = beads(
      bead('flag', { pinned: true }),
      bead('note', { status: 'pinned' }),
      bead('w', {}, on('flag'), on('note'), on('gone')),
    );
    expect(await standings(files)).toEqual({ w: 'flag' });
  });

  test('a cycle of parents blocks only if something blocks it', async () => {
    const files = beads(
      bead('a', {}, under('b')),
      bead('b', {}, under('a')),
      bead('x', {}, under('y')),
      bead('y', {}, under('x'), under('z')),
      bead('z', {}, on('a')),
    );
    expect(await standings(files)).toEqual({ a: 'ready', b: 'ready', x: 'a', y: 'a', z: 'a' });
  });

  test('a blocker reaches down a long chain of parents', async () => {
    const id = (at) => `n${String(at).padStart(5, '0')}`;
    const chain = Array.from({ length: 1000 }, (_, at) => bead(id(at), {}, under(id(at + 1))));
    const { handle } = await check(beads(...chain, bead(id(1000), {}, on('root')), bead('root')));
    expect(listIssues(handle, { ready: true }).issues).toMatchObject([{ id: 'root' }]);
  });

  test('what is taken, put off or not meant to be picked up is held', async () => {
    const files = beads(
      ...['hooked', 'in_progress', 'qa', 'triaged'].map((status) => bead(status, { status })),
      bead('wisp', { ephemeral: true }),
      bead('merge', { issue_type: 'merge-request' }),
      bead('due', { defer_until: '2002-05-01' }),
      bead('later', LATER),
      bead('child', {}, under('later')),
      bead('grandchild', {}, under('child')),
    );
    const all = await standings({ ...files, '.beads/config.yaml': 'status.custom: "qa:wip,triaged:active"' });
    expect(Object.keys(all).filter((id) => all[id] !== 'held')).toEqual(['due', 'grandchild', 'triaged']);
  });

  test('a time that cannot be read is reported', async () => {
    const { problems } = await check(beads(bead('a', { defer_until: 'in May' })));
    expect(problems).toEqual(['.beads/issues.jsonl:1 warning parse_error']);
  });

  test.each([{ status: 'pinned' }, { is_template: true }])('%j is compiled only by name', async (fields) => {
    const { handle, compile } = await check({
      ...beads(bead('b-1', { ...fields, title: 'Prune the orchard' })),
      'orchard.py': 'def prune_orchard(): pass\n',
    });
    expect(compile({ issue: 'b-1' }).selected.map(({ path }) => path)).toContain('orchard.py');
    expect(listIssues(handle, { status: 'all' }).total).toBe(0);
  });
});

test('Task Master: a subtask waits with its task, and an unknown dependency blocks', async () => {
  const task = (id, status, dependencies = [], subtasks = []) => ({ id, title: 'Sow', status, dependencies, subtasks });
  const tasks = [
    task(1, 'in-progress', [], [task(1, 'pending'), task(2, 'pending', [1])]),
    task(2, 'pending', [1], [task(1, 'pending')]),
    task(3, 'pending', [5], [task(1, 'pending')]),
    task(4, 'pending', [40]),
    task(5, 'done', [41]),
  ];
  expect(await standings({ '.taskmaster/tasks/tasks.json': JSON.stringify({ master: { tasks } }) })).toEqual({
    1: 'ready',
    1.1: 'ready',
    1.2: '1.1',
    2: '1',
    2.1: '1',
    3: 'ready',
    3.1: 'held',
    4: '40',
  });
});

test.each([
  ['TASK-2', 'ready'],
  ['TASK-3', 'ready'],
  ['TASK-4', 'TASK-4'],
  ['DRAFT-5', 'DRAFT-5'],
  ['TASK-6', 'TASK-6'],
  ['TASK-70', 'TASK-70'],
  ['SHED-2', 'SHED-2'],
  ['TASK-1', 'TASK-1'],
])('Backlog.md: a dependency on %s leaves "%s"', async (dependency, expected) => {
  const task = (folder, id, status, more = '') => ({
    [`backlog/${folder}/${id}.md`]: frontMatter(`id: ${id}\nstatus: ${status}\n${more}`),
  });
  const files = {
    ...task('tasks', 'TASK-1', 'To Do', `dependencies: [${dependency}]`),
    ...task('tasks', 'TASK-2', 'Done'),
    ...task('completed', 'TASK-3', 'Shipped'),
    ...task('archive/tasks', 'TASK-4', 'Done'),
    ...task('drafts', 'DRAFT-5', 'Draft'),
    ...task('tasks', 'TASK-6', 'Done'),
    ...task('completed', 'TASK-6', 'Done'),
  };
  expect(await standings(files)).toEqual({ 'TASK-1': expected });
});

describe('a batch', () => {
  afterEach(() => vi.restoreAllMocks());
  const rows = (first) => [
    bead('a', first),
    bead('b', {}, on('a')),
    bead('c', {}, under('b')),
    bead('d', {}, under('c')),
    bead('e', LATER),
    bead('f', {}, under('e')),
    bead('g', { status: 'hooked' }),
  ];

  test('says why each issue is not ready', async () => {
    const repo = repository(beads(...rows({})));
    await batch({ repo });
    const { removed } = await batch({ repo, ready: true });
    expect(removed.map(({ id, reason }) => `${id}: ${reason.replace('it is not ready: ', '')}`)).toEqual([
      'b: it waits for a',
      'c: it waits for a',
      'd: it waits for a',
      'e: it is deferred until 2900-05-01T00:00:00Z',
      'f: its parent e is deferred until 2900-05-01T00:00:00Z',
      'g: its status is hooked',
    ]);
  });

  test('skips no request whose distant blocker has closed', async () => {
    const repo = repository(beads(...rows({})));
    await batch({ repo, defaults: { max_depth: 0 } });
    await batch({ repo: write(repo, beads(...rows(CLOSED))), defaults: { max_depth: 0 } });
    expect(readOutput(outFolder(repo)).entries.find(({ id }) => id === 'd').blocked_by).toEqual([]);
    expect(outputOf(outFolder(repo))).toEqual(await outputFromNothing(repo, { defaults: { max_depth: 0 } }));
  });

  test('shows the time only to the filter', async () => {
    const repo = repository(beads(...rows({})));
    const before = await outputFromNothing(repo);
    await batch({ repo, ready: true });
    vi.spyOn(Date, 'now').mockReturnValue(Date.parse('2901-01-01'));
    expect((await batch({ repo, ready: true })).written.map(({ id }) => id)).toEqual(['e', 'f']);
    expect(await outputFromNothing(repo)).toEqual(before);
  });
});
