import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readOutput } from '../../src/batch/read-output.js';
import { batch, listIssues, UsageError } from '../../src/index.js';
import {
  check,
  frontMatter,
  indexFile,
  outFolder,
  outputFromNothing,
  outputOf,
  repository,
  scratch,
  write,
} from '../support/repository.js';

const pathOf = (number) => `backlog/tasks/task-${number}.md`;
const task = (number, fields, status = 'To Do') => ({
  [pathOf(number)]: frontMatter(`id: TASK-${number}\ntitle: Apples ${number}\nstatus: ${status}\n${fields}`),
});
const broken = (number) => ({ [pathOf(number)]: '---\nid: [\n  "\n---\n' });
const shop = () =>
  repository({
    ...task(1, 'labels: [Bug, Größe]'),
    ...task(2, 'labels: [bug]\ndependencies: [TASK-1]'),
    ...task(3, 'labels: [docs]', 'Blocked'),
    ...task(4, 'labels: [bug, legacy]', 'Done'),
    ...task(5, 'dependencies: [TASK-4]'),
    'apples.ts': 'export const apples = 1;',
  });
const ids = (rows) => rows.map(({ id }) => id);
const held = (repo) => ids(readOutput(outFolder(repo)).entries).map((id) => Number(id.slice('TASK-'.length)));
const reasons = ({ removed }) => Object.fromEntries(removed.map(({ id, reason }) => [id, reason]));

test.each([
  [{ label: 'BUG' }, [1, 2]],
  [{ label: ['bug', 'GRÖßE'] }, [1]],
  [{ label: 'bug', all: true }, [1, 2, 4]],
  [{ withoutLabel: ['BUG', 'Docs'] }, [5]],
  [{ ready: true, all: true }, [1, 5]],
  [{ ready: false, label: [] }, [1, 2, 3, 5]],
  [{ only: ['task-2', 3] }, [2, 3]],
  [{ only: [1, 2], ready: true }, [1]],
  [{ only: [] }, []],
])('%j leaves exactly %j, as a run from nothing does', async (filter, expected) => {
  const repo = shop();
  await batch({ repo, all: true });
  await batch({ repo, ...filter });
  expect(held(repo)).toEqual(expected);
  expect(outputOf(outFolder(repo))).toEqual(await outputFromNothing(repo, filter));
});

test('the batch and the list of issues agree', async () => {
  const { repo, handle } = await check(shop());
  for (const filter of [{ ready: true }, { label: ['bug', 'größe'] }]) {
    await batch({ repo, ...filter });
    expect(ids(readOutput(outFolder(repo)).entries)).toEqual(ids(listIssues(handle, filter).issues));
  }
});

test('an id is taken in any form', async () => {
  const repo = shop();
  for (const only of [
    'TASK-2',
    ' task-02 ',
    '#2',
    2,
    'Issue #2',
    'task TASK-2',
    'issue/TASK-2',
    'majordomus://issue/TASK-2',
    pathOf(2),
  ]) {
    await batch({ repo, only });
    expect(held(repo), String(only)).toEqual([2]);
  }
});

test('each removal gives its own reason', async () => {
  const repo = shop();
  const after = async (filter) => {
    await batch({ repo, all: true });
    return reasons(await batch({ repo, ...filter }));
  };
  expect(await after({ ready: true, all: true })).toEqual({
    'TASK-2': 'it is not ready: it waits for TASK-1',
    'TASK-3': 'it is not ready: its status is Blocked',
    'TASK-4': 'it is not ready: it is closed',
  });
  expect(await after({ only: [1, 2, 3], label: 'bug', withoutLabel: 'größe' })).toEqual({
    'TASK-1': 'it has the label "größe"',
    'TASK-3': 'it lacks the label "bug"',
    'TASK-4': 'closed',
    'TASK-5': '--only does not name it',
  });
});

test.each([
  [{ label: 'bug' }, []],
  [{ withoutLabel: 'dosc' }, [/^No issue has the label "dosc"\. .*docs/]],
  [{ label: 'bugs', allowEmpty: true }, [/Did you mean "Bug"/, /Of 4 open issues, --label "bugs" keeps 0\./]],
  [{ label: 'security' }, [/There are: /, /No issue passes/]],
  [{ label: 'legacy' }, [/Only closed issues.*--all/, /No issue passes/]],
  [{ label: ['bug', 'docs'] }, [/--label "bug" keeps 2, --label "docs" keeps 1/]],
  [{ only: [1, 2, 4], ready: true }, [/TASK-2, but .* waits for TASK-1/, /TASK-4, but it is closed.*--all/]],
])('%j warns %s', async (filter, expected) => {
  const { warnings } = await batch({ repo: shop(), ...filter });
  expect(warnings).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test.each([
  [{ only: ['TASK-1', 'TASK-2x'] }, /Unknown issue "TASK-2x"\. Did you mean "TASK-2"\? Nothing was changed/],
  [{ only: '1,2' }, /repeat the flag/],
  ...['bug,docs', 'bug docs', 'bug;docs'].flatMap((list) => [
    [{ label: list }, /repeat the flag/],
    [{ withoutLabel: list }, /repeat the flag/],
  ]),
  [{ label: 'lega' }, /Did you mean "legacy"/],
  ...['bugs', 'bgu', 'bu g', 'dcos', 'legasy'].map((label) => [{ label }, /Did you mean .*--allow-empty/]),
  [{ only: 'apples.ts' }, /which is no issue/],
  [{ label: ' ' }, /not empty/],
  [{ withoutLabel: [null] }, /not empty/],
  [{ ready: 'false' }, /true or false/],
  [{ ready: true, requests: [{ id: 'a', intent: 'apples' }] }, /cannot go with --requests/],
])('%j is refused, and changes nothing', async (filter, message) => {
  const repo = shop();
  await batch({ repo });
  const before = outputOf(outFolder(repo));
  const error = await batch({ repo, ...filter }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toMatch(message);
  expect(outputOf(outFolder(repo))).toEqual(before);
});

test('an unreadable issue keeps its own output, and no filtered one', async () => {
  const repo = shop();
  await batch({ repo });
  write(repo, { ...broken(2), ...broken(9) });
  const summary = await batch({ repo, label: 'bug' });
  expect([ids(summary.kept), ids(summary.removed)]).toEqual([['TASK-2'], ['TASK-3', 'TASK-5']]);
  await expect(batch({ repo, only: 2 })).rejects.toThrow(/could not be read:\n {2}backlog\/tasks\/task-2\.md/);
  expect(reasons(await batch({ repo, only: 1 }))).toEqual({ 'TASK-2': '--only does not name it' });
  expect(held(repo)).toEqual([1]);
});

test('shards share the filtered set, and one that gets none of it does not warn', async () => {
  const repo = shop();
  await batch({ repo });
  for (const shard of ['1/3', '2/3', '3/3']) expect((await batch({ repo, shard, only: [1, 3] })).warnings).toEqual([]);
  expect(held(repo)).toEqual([1, 3]);
  expect(Object.keys(outputOf(outFolder(repo))).filter((path) => path.startsWith('packs'))).toHaveLength(2);
});

test('a stream is filtered, with no checkout', async () => {
  const repo = shop();
  await batch({ repo });
  const lines = [];
  const out = (line) => void lines.push(JSON.parse(Buffer.from(line).toString()));
  await batch({ repo: scratch(), index: indexFile(repo), refresh: false, ready: true, out });
  expect(ids(lines)).toEqual(['TASK-1', 'TASK-5']);
});

test("an entry has the issue's labels and the answer's match", async () => {
  const repo = shop();
  await batch({ repo });
  const { entries } = readOutput(outFolder(repo));
  expect(entries.map(({ labels }) => labels)).toEqual([['Bug', 'Größe'], ['bug'], ['docs'], []]);
  const { match } = JSON.parse(readFileSync(join(outFolder(repo), entries[0].answer), 'utf8'));
  expect(match).toBeTypeOf('string');
  expect(entries[0].match).toBe(match);
});

test('the manifest lists what failed, once across shards, until it is mended', async () => {
  const repo = write(shop(), broken(9));
  const requests = [
    { id: 'a', intent: 'apples' },
    { id: 'b', issue: 'TASK-9' },
  ];
  const { failed } = await batch({ repo, requests });
  expect(ids(failed)).toEqual(['b', pathOf(9)]);
  expect(readOutput(outFolder(repo)).failed).toEqual(failed);
  expect(outputOf(outFolder(repo))).toEqual(await outputFromNothing(repo, { requests }));

  for (const shard of ['1/2', '2/2']) await batch({ repo, shard });
  expect(ids(readOutput(outFolder(repo)).failed)).toEqual([pathOf(9)]);
  await batch({ repo: write(repo, { [pathOf(9)]: null }) });
  expect(readOutput(outFolder(repo)).failed).toEqual([]);
});

test.each([undefined, 'oops', [null, { id: 1 }]])('a manifest whose "failed" is %j opens', async (failed) => {
  const repo = shop();
  await batch({ repo });
  const manifest = JSON.parse(outputOf(outFolder(repo))['manifest.json']);
  write(outFolder(repo), { 'manifest.json': JSON.stringify({ ...manifest, failed }) });
  expect(readOutput(outFolder(repo))).toMatchObject({ failed: [], entries: { length: 4 } });
});
