import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { batch, compile, index, openIndex, pack } from 'devcontext';
import { beforeAll, expect, test } from 'vitest';
import { IndexReader } from '../../src/store/reader.js';
import { fileNameTerm } from '../../src/text/terms.js';
import { HOOKED, run, runJson } from '../support/command.js';
import {
  git,
  indexFile,
  jsonLines,
  outFolder,
  outputFromNothing,
  outputOf,
  scratch,
  synthetic,
  write,
} from '../support/repository.js';

let repo;
let expected;
beforeAll(async () => {
  repo = await synthetic(500, 40);
  expected = await outputFromNothing(repo, { workers: 1 });
});

test('one worker, several workers, compile and the library give the same bytes, in any locale', async () => {
  expect(Object.keys(expected)).toHaveLength(81);
  run(repo, ['batch', '--workers', '3'], { env: { LC_ALL: 'tr_TR.UTF-8', TZ: 'Asia/Tokyo' } });
  expect(outputOf(outFolder(repo))).toEqual(expected);
  expect(run(repo, ['compile', '--issue', 'I3', '--format', 'json']).stdout).toBe(expected['answers/I3.json']);
  expect(run(repo, ['compile', '--issue', 'I3', '--format', 'markdown']).stdout).toBe(expected['packs/I3.md']);
  const handle = openIndex({ repo });
  const answer = compile(handle, { issue: 'I3' });
  expect([`${JSON.stringify(answer)}\n`, pack(handle, answer)]).toEqual([
    expected['answers/I3.json'],
    expected['packs/I3.md'],
  ]);
  handle.close();
});

test("a write through a worker's connection fails, and its arrays are shared", async () => {
  await index({ repo });
  const main = new IndexReader(indexFile(repo));
  const shared = main.read((view) => view.share());
  const worker = new IndexReader(indexFile(repo), shared);
  expect(() => worker.connection.exec('DELETE FROM objects')).toThrow(/readonly/);
  const buffers = worker.read(({ snapshot }) => [
    snapshot.linksOf(0).neighbours.buffer,
    snapshot.postings(fileNameTerm('AGENTS.md', 'prose')).buffer,
  ]);
  expect(buffers.map((buffer) => buffer instanceof SharedArrayBuffer)).toEqual([true, true]);
  for (const reader of [main, worker]) reader.close();
});

test('seen from outside and across threads, no file is opened twice, and compiling opens none', async () => {
  const watched = write(await synthetic(300, 10), {
    'devcontext.yaml': 'floor: 0.3',
    '.adr-dir': 'docs',
    'backlog/config.yml': 'task_prefix: x',
    'export.json': '[{"number":1}]',
  });
  const opensOf = (...args) => {
    const log = join(scratch(), 'opens');
    const { counters } = runJson(watched, args, { node: HOOKED, env: { OPEN_LOG: log } });
    const lines = readFileSync(log, 'utf8')
      .split('\n')
      .filter((line) => line.includes(`${watched}/`) && !line.includes('.devcontext'));
    return {
      counters,
      threads: new Set(lines.map((line) => line.split(' ')[0])),
      paths: lines.map((line) => line.slice(line.indexOf(watched) + watched.length + 1)),
    };
  };
  const cold = opensOf('batch', '--workers', '3', '--issues', 'export.json');
  expect(cold.paths.sort()).toEqual(git(watched, 'ls-files', '-co', '--exclude-standard').trimEnd().split('\n').sort());
  expect(cold.threads.size).toBeGreaterThan(2);
  expect(cold.counters).toMatchObject({ files_read: 304, files_hashed: 304, files_parsed: 304, max_reads_per_file: 1 });
  expect(opensOf('batch', '--workers', '3', '--budget', '9k')).toMatchObject({
    paths: [],
    counters: { files_read: 0, requests_compiled: 11 },
  });
});

test('the counter can fail', async () => {
  const { FileReader } = await import('../../src/indexer/scan/file-reader.js');
  const [main, other] = [new FileReader(), new FileReader()];
  for (const reader of [main, other]) reader.read(join(repo, 'AGENTS.md'));
  main.add(other.work);
  const counters = { files_read: 0, max_reads_per_file: 0 };
  main.report(counters);
  expect(counters).toMatchObject({ files_read: 2, max_reads_per_file: 2 });
});

test.each([1, 2])('a failed request fails alone, with %i workers', async (workers) => {
  const requests = `${jsonLines({ id: 'a', issue: 'I1' }, { id: 'b', issue: 'nope' }, { id: 7, intent: 'x' }, { id: 'c', bugdet: 1 }, { id: 'a' }, {})}{"id":\n`;
  const { written, failed } = await batch({ repo, out: scratch(), requests, workers });
  expect(written.map(({ id }) => id)).toEqual(['a', '7']);
  expect(failed.map(({ id }) => id)).toEqual(['line 5', 'line 6', 'line 7', 'b', 'c']);
});

test('a request that kills its worker fails alone, and the next run finishes the job', () => {
  const out = scratch();
  const args = ['batch', '--workers', '2', '--out', out];
  expect(runJson(repo, args, { node: HOOKED, env: { FAULT: 'exit:1:packs/I17.md' } }).failed).toEqual([
    { id: 'I17', error: expect.stringMatching(/worker stopped/) },
  ]);
  expect(runJson(repo, args)).toMatchObject({ failed: [], counters: { requests_compiled: 1 } });
  expect(outputOf(out)).toEqual(expected);
});
