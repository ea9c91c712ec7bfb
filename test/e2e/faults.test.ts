import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { HOOKED, run, start } from '../support/command.js';
import {
  commit,
  git,
  issue,
  many,
  outFolder,
  outputFromNothing,
  outputOf,
  scratch,
  synthetic,
  write,
} from '../support/repository.js';

// Each process has its own deadline. One on a whole series of them would only measure how busy the machine is.
vi.setConfig({ testTimeout: 0 });

const KILLS = Number(process.env.KILLS ?? 6);
const BATCH = ['batch', '--workers', '2'];

let repo;
/** By branch. */
const expected = {};

beforeAll(async () => {
  repo = await synthetic(600, 60);
  expected.main = await outputFromNothing(repo);
  git(repo, 'checkout', '-q', '-b', 'other');
  commit(repo, 'Change much', {
    'AGENTS.md': 'Other rules',
    'src/apps': null,
    ...many(10, (at) => issue(`NEW${at}`)),
    ...many(10, (at) => issue(`I${at}`, 'cancelled: true')),
  });
  expected.other = await outputFromNothing(repo);
});

function finishOn(branch) {
  git(repo, 'checkout', '-q', branch);
  expect(run(repo, BATCH).status).toBe(0);
  expect(outputOf(outFolder(repo))).toEqual(expected[branch]);
  expect(readdirSync(join(repo, '.devcontext'))).toEqual(['.gitignore', 'index.sqlite', 'out']);
  expect(readdirSync(outFolder(repo))).toEqual(['.devcontext-ledger.json', 'answers', 'manifest.json', 'packs']);
}

/** Every file is one of the two that it may be, and the index is one of its two states or not there yet. */
function expectNothingHalfDone() {
  const { 'manifest.json': manifest = '{}', ...present } = existsSync(outFolder(repo)) ? outputOf(outFolder(repo)) : {};
  // A manifest leaves out the requests that failed, so it need only be whole and name files that exist.
  expect((JSON.parse(manifest).entries ?? []).filter(({ answer, pack }) => !present[answer] || !present[pack])).toEqual(
    [],
  );
  expect(
    Object.keys(present).filter(
      (path) => present[path] !== expected.main[path] && present[path] !== expected.other[path],
    ),
  ).toEqual([]);
  const { stdout, stderr } = run(repo, ['compile', '--no-refresh', '--issue', 'I20', '--format', 'json']);
  if (!stderr.includes('it does not exist'))
    expect([expected.main['answers/I20.json'], expected.other['answers/I20.json']]).toContain(stdout);
}

// The moments are counted in steps. A time would mean another moment, or one after the end, as the machine's load changes.
describe.each([
  ['cold', Math.ceil(KILLS / 3)],
  ['warm', KILLS - Math.ceil(KILLS / 3)],
])('a %s run', (state, kills) => {
  const runOnOther = (env) => {
    git(repo, 'checkout', '-q', 'other');
    if (state === 'cold') write(repo, { '.devcontext': null });
    return run(repo, BATCH, { node: HOOKED, env });
  };
  let steps;
  beforeAll(() => {
    const STEPS = join(scratch(), 'steps');
    finishOn('main');
    expect(runOnOther({ STEPS }).status).toBe(0);
    steps = Number(readFileSync(STEPS, 'utf8'));
  }, 0);

  test.each(Array.from({ length: kills }, (_, at) => [at + 1, at % 2 === 0 ? 'main' : 'other']))(
    `killed at moment %i of ${kills}, and finished on %s`,
    (moment, branch) => {
      finishOn('main');
      const KILL_AT = String(Math.ceil((steps * (moment - 0.5)) / kills));
      expect(runOnOther({ KILL_AT }).signal).toBe('SIGKILL');
      expectNothingHalfDone();
      finishOn(branch);
    },
  );
});

test.each(['kill:1:ledger', 'kill:1:packs/NEW3', 'kill:1:manifest.json', 'kill:1:answers/I4.json', 'kill:2:ledger'])(
  'killed at the exact moment %s',
  (FAULT) => {
    finishOn('main');
    git(repo, 'checkout', '-q', 'other');
    expect(run(repo, BATCH, { node: HOOKED, env: { FAULT } }).signal).toBe('SIGKILL');
    expectNothingHalfDone();
    finishOn('main');
  },
);

test.each([
  ['the output', { node: HOOKED, env: { FAULT: 'full:30:devcontext-tmp' } }],
  ['the index', { fileBlocks: 400, node: ['--import', 'data:text/javascript,process.on("SIGXFSZ",()=>{})'] }],
])('a full disk under %s is an error with no stack trace, and loses nothing', (_, options) => {
  finishOn('main');
  git(repo, 'checkout', '-q', 'other');
  const { status, stderr } = run(repo, BATCH, options);
  expect([status, /disk (?:is )?full/.test(stderr), /\n +at /.test(stderr)]).toEqual([1, true, false]);
  expectNothingHalfDone();
  finishOn('other');
});

test('Ctrl-C stops before the end and leaves nothing behind', () => {
  finishOn('main');
  write(repo, { '.devcontext/out': null });
  expect(run(repo, ['batch', '--workers', '1'], { node: HOOKED, env: { FAULT: 'interrupt:1:packs/' } })).toMatchObject({
    status: 130,
    stdout: '',
  });
  expect(readdirSync(outFolder(repo))).toEqual(['.devcontext-ledger.json', 'answers', 'packs']);
  expect(readdirSync(join(outFolder(repo), 'packs')).length).toBeLessThan(60);
  finishOn('main');
});

test('runs at once take turns', async () => {
  git(repo, 'checkout', '-q', 'main');
  write(repo, { '.devcontext': null });
  const results = await Promise.all([1, 2, 3, 4].map(() => start(repo, [...BATCH, '--format', 'json']).ended));
  expect(results.map(({ stdout }) => JSON.parse(stdout).written.length).sort()).toEqual([0, 0, 0, 60]);
  finishOn('main');
});
