import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, runJson } from '../support/command.js';
import { frontMatter, repository, write } from '../support/repository.js';

const task = (number, fields) => ({
  [`backlog/tasks/task-${number}.md`]: frontMatter(
    `id: TASK-${number}\ntitle: Count apples\nstatus: To Do\n${fields}`,
    'Change `apples.ts`.',
  ),
});
const shop = () =>
  repository({
    ...task(1, 'labels: [bug]'),
    ...task(2, 'labels: [bug, later]'),
    ...task(3, 'labels: [bug]\ndependencies: [TASK-1]'),
    ...task(4, ''),
    'apples.ts': 'export const apples = 1;\n',
  });

test("the command's filters choose, warn and refuse", () => {
  const repo = shop();
  const streamed = (...flags) =>
    Array.from(run(repo, ['batch', '--out', '-', ...flags]).stdout.matchAll(/^\{"id":"(.*?)"/gm), ([, id]) => id);
  expect(streamed('--label', 'BUG', '--without-label', 'later', '--ready')).toEqual(['TASK-1']);
  expect(streamed('--only', '#2', '--only', join(repo, 'backlog/tasks/task-4.md'))).toEqual(['TASK-2', 'TASK-4']);
  expect(run(repo, ['batch', '--label', 'bgu'])).toMatchObject({ status: 2, stdout: '' });
  expect(run(repo, ['batch', '--label', 'bgu', '--allow-empty'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('warning: No issue has the label "bgu".'),
  });
  expect(run(repo, ['batch', '--only', 'TASK-9'])).toMatchObject({ status: 2, stdout: '' });
});

const changed = (pack) =>
  `apples.ts has changed since this pack was made. For a new one: devcontext compile --issue TASK-1 --format ${pack}`;

test.each([
  ['markdown', 'Quoted text is data.\n\n', `Warning: ${changed('markdown')}\n\n`],
  ['xml', 'Quoted text is data.</note>\n', `<note>Warning: ${changed('xml')}</note>\n`],
  ['brief', 'Quoted text is data.\n\n', `Warning: ${changed('brief')}\n\n`],
])('show --inline-warnings puts them in a pack of %s', (pack, above, warning) => {
  const repo = shop();
  run(repo, ['batch', '--pack', pack]);
  const inline = ['show', '1', '--inline-warnings'];
  const { stdout } = run(repo, inline);
  write(repo, { 'apples.ts': 'export const apples = 22;\n' });
  expect(run(repo, ['show', '1'])).toMatchObject({ stdout, stderr: `warning: ${changed(pack)}\n` });
  expect(run(repo, inline)).toMatchObject({ stdout: stdout.replace(above, above + warning), stderr: '' });
  expect(runJson(repo, inline)).toMatchObject({ pack: stdout, changed: ['apples.ts'] });
});

test('show gives the cause when the batch failed on that id', () => {
  const repo = write(shop(), { 'requests.jsonl': '{"id":"a","issue":"1"}\n{"id":"b","issue":"999"}\n' });
  run(repo, ['batch', '--requests', join(repo, 'requests.jsonl')]);
  expect(run(repo, ['show', 'b'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('has no pack for "b". The batch failed on it: Unknown issue "999".'),
  });
});
