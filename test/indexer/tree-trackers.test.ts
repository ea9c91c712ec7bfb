import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { batch, pack } from '../../src/index.js';
import { check, frontMatter, jsonLines, repository, write } from '../support/repository.js';

const openOf = (objects) => Object.keys(objects).filter((uri) => objects[uri].open && uri.startsWith('issue/'));
const task = (id, more = '') => frontMatter(`id: ${id}\n${more}`);

/** Breaks one file after a batch: the batch must fail with that path, and remove nothing. */
async function expectUnread(files, path, broken) {
  const repo = repository(files);
  expect((await batch({ repo })).written).not.toEqual([]);
  write(repo, { [path]: broken });
  expect(await batch({ repo })).toMatchObject({ failed: [{ id: path }], removed: [] });
}

describe("Backlog.md's archive", () => {
  test.each(['BACK-1', 'back-01', 'task-1'])(
    '%s gives way to the live task, and only while it is there',
    async (id) => {
      const live = { 'backlog/completed/back-1.md': task('BACK-1', 'title: Live') };
      const repo = repository({
        'backlog/archive/tasks/old.md': task(id, 'title: Old'),
        'backlog/tasks/back-2.md': task('BACK-2', `dependencies: [${id}]`),
      });
      const expectOwner = async (owner, title) => {
        const { edges, problems, compile } = await check(repo);
        expect({ edges, problems }).toEqual({ edges: [`issue/BACK-2 depends_on issue/${owner}`], problems: [] });
        expect(compile({ issue: id }).selected[0].title).toBe(title);
      };
      await expectOwner(id, 'Old');
      write(repo, live);
      await expectOwner('BACK-1', 'Live');
      rmSync(join(repo, 'backlog/completed'), { recursive: true });
      await expectOwner(id, 'Old');
    },
  );

  test('only live tasks can be duplicates', async () => {
    const { problems } = await check({
      'backlog/archive/tasks/a.md': task('task-1'),
      'backlog/archive/tasks/b.md': task('task-1'),
      'backlog/archive/c.md': task('task-2'),
      'backlog/tasks/d.md': task('task-2'),
      'backlog/tasks/e.md': task('task-2'),
    });
    expect(problems).toEqual(['backlog/tasks/e.md:1 error duplicate_id']);
  });
});

describe("Backlog.md's settings", () => {
  const moved = (directory = 'docs/plan') => ({
    'backlog.config.yml': `project_name: Till\nbacklog_directory: ${directory}\nstatuses: [New, Done, Shipped]`,
    'docs/plan/tasks/task-1.md': task('task-1', 'status: New\nsubtasks: [task-2]'),
    'docs/plan/tasks/task-2.md': task('task-2', 'status: shipped'),
    'backlog/tasks/task-9.md': task('task-9'),
  });

  test.each(['docs/plan', './docs/plan/', 'docs\\plan'])('backlog_directory: %s', async (directory) => {
    const { objects, edges } = await check(moved(directory));
    expect(openOf(objects)).toEqual(['issue/task-1']);
    expect(edges).toEqual(['issue/task-2 belongs_to issue/task-1']);
  });

  test('a backlog_directory that is not there gets a warning', async () => {
    expect((await check(moved('docs/plans'))).messages).toMatch(/^There is no folder docs\/plans\/tasks/);
  });

  test.each(['backlog.config.yml', 'backlog/config.yaml'])('the last status in %s is closed', async (path) => {
    const { objects } = await check({
      [path]: 'statuses: [🌱, Done, 🚀]',
      'backlog/tasks/task-1.md': task('task-1', 'status: 🌱'),
      'backlog/tasks/task-2.md': task('task-2', 'status: 🚀'),
    });
    expect(openOf(objects)).toEqual(['issue/task-1']);
  });

  test.each([
    ['docs/plan/tasks/task-1.md', '---\nid: [\n---\n'],
    ['backlog.config.yml', 'statuses: [a\n  - {'],
    ['backlog.config.yml', 'backlog_directory: ../elsewhere'],
  ])('a broken %s fails by its path (%#)', (path, broken) => expectUnread(moved(), path, broken));
});

describe('Backlog.md by hand', () => {
  test.each([
    ['task-auth.2 - Log in.md', '## Status\n\nDone', 'task-auth.2', 'Done'],
    ['ui/task-ui-7.1-dark-mode.md', '**Status: Done**', 'task-ui-7.1', 'Done'],
    ['task-12b.md', '## Status: In Progress', 'task-12b', 'In Progress'],
    ['task-3-fix-404.md', '**Owner:** me | **Status:** Done (March) | **Size:** S', 'task-3', 'Done'],
    ['task-login.md', '## 📌 Status\n- [ ] To Do\n- [x] Done', 'task-login', 'Done'],
    ['task-4.md', '## Status\n- [ ] Done', 'task-4', null],
    ['task-5.md', '## Status\n\n## Done\n', 'task-5', null],
    ['task-6.md', '| Field | Value |\n|-|-|\n| Status | Done |', 'task-6', 'Done'],
    ['task-7.md', '```\nStatus: Done\n```\nStatus codes: wrong', 'task-7', null],
    ['task-8.md', '**Priority:** High **Status:** Done **Owner:** me', 'task-8', 'Done'],
    ['task-9.md', '| Status | Priority |\n|-|-|\n| Done | High |', 'task-9', 'Done'],
    ['task-10.md', '| Step | Status |\n|-|-|\n| Plan | Done |', 'task-10', null],
    ['task-11.md', '| Title | Status |\n|-|-|\n| Plan | Done |\n| Build | To Do |', 'task-11', null],
    ['task-13.md', '## Current Status\n\n**Done** ✅ shipped in May', 'task-13', 'Done'],
    ['task-14.md', '**Status** Done', 'task-14', 'Done'],
    ['task-15.md', 'Such an order has\nstatus: closed, always.\n\n## Status\n\nTo Do', 'task-15', 'To Do'],
    ['api-v2.1 - Paging.md', '**Status**\n\n**To Do** - soon', 'api-v2.1', 'To Do'],
  ])('%s', async (name, body, id, status) => {
    const { objects, problems } = await check({ [`backlog/tasks/${name}`]: `# Title\n\n${body}\n` });
    expect(objects).toEqual({ [`issue/${id}`]: { title: 'Title', status, open: status !== 'Done' } });
    expect(problems).toEqual([]);
  });

  test('labels are read, and a file that is no task gets a warning', async () => {
    const { problems, compile } = await check({
      'backlog/tasks/task-1.md': '# One\n\n**Labels:** `tax`, billing\n',
      'backlog/tasks/ideas.md': '# Ideas',
      'backlog/tasks/README.md': '# Tasks',
    });
    expect(compile({ issue: 'task-1' }).selected[0].facts).toEqual({ labels: ['tax', 'billing'] });
    expect(problems).toEqual(['backlog/tasks/ideas.md:1 warning missing_id']);
  });
});

describe('beads', () => {
  const on = (depends_on_id, type) => ({ depends_on_id, type });

  test('blockers, rows that are not work, specs and reasons', async () => {
    const { objects, edges, problems, handle, compile } = await check({
      'docs/tax.md': '# Tax',
      '.beads/issues.jsonl': jsonLines(
        {
          id: 'b-1',
          spec_id: 'docs/tax.md#rounding',
          labels: ['tax'],
          dependencies: [on('b-2', 'waits-for'), on('b-3', 'conditional-blocks'), on('b-m', 'parent-child')],
        },
        { id: 'b-2' },
        { id: 'b-3', status: 'closed', close_reason: 'Split in two', dependencies: [on('b-2', 'supersedes')] },
        { id: 'b-m', issue_type: 'milestone' },
        { id: 'b-p', pinned: true },
        { id: 'b-q', status: 'pinned' },
        { id: 'b-t', is_template: true },
      ),
    });
    expect(openOf(objects)).toEqual(['issue/b-1', 'issue/b-2']);
    expect(edges).toEqual([
      'issue/b-1 belongs_to milestone/b-m',
      'issue/b-1 depends_on issue/b-2',
      'issue/b-1 depends_on issue/b-3',
      'issue/b-1 references document/docs/tax.md',
      'issue/b-2 supersedes issue/b-3',
    ]);
    expect(problems).toEqual([]);
    expect(compile({ issue: 'b-1' }).selected[0].facts.labels).toEqual(['tax']);
    expect(pack(handle, compile({ issue: 'b-3' }))).toContain('Split in two');
  });

  test('an open gate blocks, and gets no answer', async () => {
    const repo = repository({
      '.beads/issues.jsonl': jsonLines(
        { id: 'b-1', dependencies: [on('g-1', 'blocks'), on('g-2', 'blocks')] },
        { id: 'g-1', issue_type: 'gate', status: 'open' },
        { id: 'g-2', issue_type: 'gate', status: 'closed' },
      ),
    });
    await batch({ repo });
    const { entries } = JSON.parse(readFileSync(join(repo, '.devcontext/out/manifest.json'), 'utf8'));
    expect(entries).toMatchObject([{ id: 'b-1', blocked_by: ['g-1'] }]);
  });

  const rows = [
    { id: 'b-1', status: 'review' },
    { id: 'b-2', status: 'shipped' },
  ];
  const named = { '.beads/metadata.json': '{"jsonl_export":"work.jsonl"}' };
  const work = { '.beads/work.jsonl': jsonLines(...rows) };

  test.each([
    ['named in the metadata', { ...named, ...work, '.beads/issues.jsonl': '{"id":"stale"}' }],
    ['named in the settings', { '.beads/config.yaml': 'export:\n  path: work.jsonl', ...work }],
    ['no longer where the metadata says', { ...named, '.beads/issues.jsonl': jsonLines(...rows) }],
    ['in an envelope', { '.beads/issues.jsonl': JSON.stringify({ schema_version: 1, data: rows }, null, 2) }],
  ])('an export %s', async (_, files) => {
    expect(openOf((await check(files)).objects)).toEqual(['issue/b-1', 'issue/b-2']);
  });

  test.each(['status.custom: "review:wip,shipped:done"', 'status:\n  custom: [review, "shipped:done"]'])(
    'a custom status of the done category is closed (%#)',
    async (config) => {
      const { objects } = await check({ '.beads/config.yaml': config, '.beads/issues.jsonl': jsonLines(...rows) });
      expect(openOf(objects)).toEqual(['issue/b-1']);
    },
  );

  test.each(['.beads/work.jsonl', '.beads/metadata.json'])('a broken %s fails by its path', (path) =>
    expectUnread({ ...named, ...work }, path, '{\n"cut'),
  );
});

describe('Task Master', () => {
  const PATH = '.taskmaster/tasks/tasks.json';
  const json = (value) => JSON.stringify(value, null, 2);
  const tasks = [
    { id: 1, title: 'Old', status: 'cancelled', subtasks: [{ id: 1, title: 'Left', status: 'pending' }] },
    {
      id: 2,
      title: 'Round the tax',
      details: 'Per line',
      testStrategy: 'Try refunds',
      status: 'deferred',
      tags: ['tax'],
      dependencies: [1],
      subtasks: [
        { id: 3, title: 'Helper', status: 'done', dependencies: ['1'] },
        { id: 4, title: 'Use it', status: 'review', dependencies: [3, '1.1'] },
      ],
    },
  ];
  const tagged = {
    master: { tasks },
    ui: {
      tasks: [
        { id: '1', title: 'Dark' },
        { id: '7', title: 'Light', dependencies: ['1', '2'] },
      ],
    },
  };

  test('tags, subtasks and each way to write a dependency', async () => {
    const text = json(tagged);
    const { objects, edges, problems, handle, compile } = await check({ [PATH]: text });
    expect(openOf(objects)).toEqual(['issue/2', 'issue/2.4', 'issue/ui/1', 'issue/ui/7']);
    expect(edges).toEqual([
      'issue/1.1 belongs_to issue/1',
      'issue/2 depends_on issue/1',
      'issue/2.3 belongs_to issue/2',
      'issue/2.3 depends_on issue/1',
      'issue/2.4 belongs_to issue/2',
      'issue/2.4 depends_on issue/1.1',
      'issue/2.4 depends_on issue/2.3',
      'issue/ui/7 depends_on issue/ui/1',
    ]);
    const line = text.split('\n').findIndex((one) => one.includes('Light')) + 1;
    expect(problems).toEqual([`${PATH}:${line} error unresolved_reference`]);
    expect(pack(handle, compile({ issue: '2' }))).toMatch(/Per line.*Try refunds.*2\.4 \(review\): Use it/s);
    expect(compile({ issue: 'master/2' }).selected[0].facts.labels).toEqual(['tax']);
    expect(compile({ issue: '7' }).selected[0].title).toBe('Light');
  });

  test.each([
    ['without tags', { [PATH]: json({ meta: {}, tasks }) }],
    [
      'on one line, over the size limit',
      { [PATH]: JSON.stringify({ tasks }), 'devcontext.yaml': 'max_file_bytes: 99' },
    ],
    ['in UTF-16', { [PATH]: Buffer.from(`\ufeff${json({ tasks }).replaceAll('\n', '\r\n')}`, 'utf16le') }],
    ['in its old place', { 'tasks/tasks.json': json({ tasks }) }],
    ['in both places', { 'tasks/tasks.json': json(tagged), [PATH]: json({ tasks }) }],
  ])('%s', async (_, files) => {
    const { objects, problems } = await check(files);
    expect([openOf(objects), problems]).toEqual([['issue/2', 'issue/2.4'], []]);
  });

  test("another tool's tasks.json is a plain file", async () => {
    const { objects } = await check({ 'tasks/tasks.json': json({ tasks: [{ label: 'build' }] }) });
    expect(Object.keys(objects)).toEqual(['file/tasks/tasks.json']);
  });

  test('a bad task fails alone', async () => {
    const { objects, messages } = await check({ [PATH]: json({ a: { tasks: [null, { id: 2 }] }, b: { tasks: 3 } }) });
    expect(openOf(objects)).toEqual(['issue/a/2']);
    expect(messages).toMatch(/list is expected for the tasks of "b".*Item 1 in the tasks of "a" has no "id"/s);
  });

  test.each([
    [PATH, json({ tasks }).slice(0, -9)],
    [PATH, '{"todo":[]}'],
    ['tasks/tasks.json', json({ tasks }).slice(0, -9)],
  ])('a broken %s fails by its path (%#)', (path, broken) => expectUnread({ [path]: json({ tasks }) }, path, broken));
});

describe('with no issue source, the advice fits', () => {
  test.each([
    [{ '.beads/config.yaml': '', '.github/x.yml': '' }, 'https://github.com/a/b', ['bd']],
    [{ '.taskmaster/config.json': '{}' }, null, ['task-master']],
    [{ '.github/x.yml': '' }, 'git@gitlab.example.com:a/github-tools.git', ['glab', 'devcontext']],
    [{ '.gitlab-ci.yml': '' }, 'https://git.example.com/a/b', ['glab', 'devcontext']],
    [{ '.gitlab-ci.yml': '' }, 'https://me@github.com/a/b', ['gh', 'devcontext']],
    [{ 'a.txt': '' }, 'ssh://git@bitbucket.org/a/b', ['devcontext']],
    [{ 'a.txt': '' }, null, ['gh', 'glab', 'devcontext']],
  ])('%j, remote %s', async (files, remote, programs) => {
    const repo = repository(files);
    execFileSync('git', ['init', '-q'], { cwd: repo });
    if (remote) execFileSync('git', ['remote', 'add', 'origin', remote], { cwd: repo });
    const { name, message } = await batch({ repo }).catch((error) => error);
    const [advice, without] = message.split('Without a tracker');
    expect(without).toContain('devcontext compile --intent');
    expect([name, advice.match(/(?<=^ {2})\S+/gm)]).toEqual(['UsageError', programs]);
  });
});
