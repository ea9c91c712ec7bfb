// The steps of action.yml, against a stand-in `gh` and a bare repository as the remote.
import { execFile, execSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import MarkdownIt from 'markdown-it';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { retry } from '../../action/retry.js';
import { actionIn, runner } from '../support/action-runner.js';
import { ROOT } from '../support/command.js';
import { DEADLINE } from '../support/deadline.js';
import { commit, git, issue, repository, scratch, write } from '../support/repository.js';

const ACTION = actionIn('.');
const ISSUES = [41, 42, 43, 44].map((number) => ({ number, title: `Cart total ${number}`, state: 'OPEN' }));

function checkout(files = {}) {
  const remote = scratch();
  git(remote, 'init', '-q', '--bare', '-b', 'main');
  const repo = commit(scratch(), 'Start', { 'cart.py': 'def cart_total():\n    return 0\n', ...files });
  git(repo, 'remote', 'add', 'origin', remote);
  git(repo, 'push', '-q', 'origin', 'main');
  return { repo, remote };
}

const filesOn = (remote) => git(remote, 'ls-tree', '-r', '--name-only', 'context').trim().split('\n');
const packsOn = (remote) => filesOn(remote).filter((path) => path.startsWith('packs/'));
const packsIn = (folder) => readdirSync(join(folder, 'packs')).sort();
const everythingIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [join(parentPath, name), readFileSync(join(parentPath, name), 'base64')]);

test('no script holds an expression, and the manual names every input', () => {
  const steps = [ACTION, actionIn('action/export')].flatMap(({ runs }) => runs.steps);
  expect(steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
  const manual = readFileSync(join(ROOT, 'docs/reference/nightly.md'), 'utf8');
  expect(Object.keys(ACTION.inputs).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test('it delivers an artifact, a branch and a summary, and the next night starts from the cache', () => {
  const { repo, remote } = checkout();
  const before = everythingIn(repo);
  const run = runner();
  const first = run(repo, { branch: 'context', 'retention-days': '3' }, ISSUES);
  expect(first.failed, first.log).toEqual([]);
  expect(everythingIn(repo)).toEqual(before);
  const [, token, command] = /^(\S+) (.*)/.exec(first.ghCalls[0]);
  expect(token).toBe('job-token');
  expect(command).toContain(
    /`(gh issue list --state .*?)`/.exec(readFileSync(join(ROOT, 'docs/reference/trackers.md'), 'utf8'))[1],
  );
  expect(readdirSync(first.artifacts.context).sort()).toEqual(['answers', 'manifest.json', 'packs', 'report.html']);
  expect(first.retention).toEqual({ context: '3' });
  expect(first.summary).toContain('| 4 | 4 | 0 | 0 | 0 | 0 | 0 |');
  const clone = scratch();
  git(clone, 'clone', '-q', '--single-branch', remote, '.');
  expect(execSync(/^git fetch .*/m.exec(first.summary)[0], { ...DEADLINE, cwd: clone, stdio: 'pipe' })).toEqual(
    readFileSync(join(first.out, 'packs/41.md')),
  );
  expect(readdirSync(first.caches[0].folder)).not.toContain('index.sqlite.issues.jsonl');
  git(repo, 'fetch', '-q');
  const pack = git(repo, 'show', 'origin/context:packs/42.md');
  expect(pack).toContain('def cart_total');
  expect(pack).toBe(readFileSync(join(first.out, 'packs/42.md'), 'utf8'));

  const second = run(repo, { branch: 'context' }, ISSUES);
  expect(second.summary).toContain('| 4 | 0 | 4 | 0 | 0 | 0 | 0 |');
  expect(JSON.parse(readFileSync(join(second.out, '../../summary.json'), 'utf8')).skipped).toBe(4);
  expect(second.log).toContain('The branch context is up to date.');

  const later = [{ ...ISSUES[0], state: 'CLOSED' }, { ...ISSUES[1], title: 'Zebras migrate' }, ...ISSUES.slice(2)];
  expect(run(repo, { branch: 'context' }, later).summary).toMatch(/### Weak or no match[^#]*42: Zebras migrate/);
  expect(packsOn(remote)).toEqual(['packs/42.md', 'packs/43.md', 'packs/44.md']);
  expect(git(remote, 'rev-list', '--count', 'context')).toBe('1\n');

  for (const [inputs, issues, message] of [
    [{}, null, 'gh could not export the issues'],
    [{ budget: 'plenty' }, ISSUES, 'such as 24000 or 32k'],
  ]) {
    const job = run(repo, { branch: 'context', ...inputs }, issues);
    expect(job).toMatchObject({ failed: ['Compile the issues'], log: expect.stringContaining(message) });
    expect(job.artifacts).toEqual({});
    expect(packsOn(remote)).toHaveLength(3);
  }
});

test('an open issue that is older than the newest 10,000 gets its pack', () => {
  const issues = Array.from({ length: 10_002 }, (_, at) => ({
    number: 10_002 - at,
    title: 'Cart total',
    state: at === 0 || at === 10_001 ? 'OPEN' : 'CLOSED',
  }));
  const job = runner()(checkout().repo, {}, issues);
  expect(job.failed, job.log).toEqual([]);
  expect(packsIn(job.out)).toEqual(['1.md', '10002.md']);
});

test('a batch that exits 1 delivers what it made, and then fails the job', () => {
  const title = '``` <img src=x> [link](y)';
  const { repo, remote } = checkout(issue('A', `title: "${title}"`));
  write(repo, { '.ai/repo/project/issues/B.yaml': Buffer.from([0, 1, 2, 0]) });
  const job = runner()(repo, { issues: 'none', branch: 'context', budget: '1' });
  expect(job.failed, job.log).toEqual(['Fail if the output is incomplete']);
  expect(job.ghCalls).toEqual([]);
  expect(packsIn(job.artifacts.context)).toEqual(['A.md']);
  expect(packsOn(remote)).toEqual(['packs/A.md']);
  expect(job.caches).toHaveLength(1);
  expect(job.summary).toMatch(/error: .*B\.yaml/);
  expect(job.log).toMatch(/^::stop-commands::(\S+)$.*B\.yaml.*^::\1::$/ms);
  expect(new MarkdownIt({ html: true }).render(job.summary)).toContain('A: ``` &lt;img src=x&gt; [link](y)');
});

test('filters are taken as typed, with an export file and a checkout in a folder', () => {
  const odd = '-needs "triage", $(touch ran) *';
  const rows = [1, 2, 3, 4, 5].map((number) => ({
    number,
    title: 'Cart total',
    state: 'OPEN',
    body: number === 3 ? 'Blocked by #1' : '',
    labels: [number !== 5 && odd, number === 2 && 'wontfix'].filter(Boolean).map((name) => ({ name })),
  }));
  const workspace = repository({ 'my issues.json': JSON.stringify(rows) });
  git(workspace, 'clone', '-q', checkout().remote, 'my code');
  const job = runner()(workspace, {
    path: 'my code',
    issues: 'my issues.json',
    artifact: '',
    label: `${odd}\n`,
    'without-label': 'WontFix',
    only: '1\r\n\r\n 2 \n3\n5',
    ready: 'True',
  });
  expect(job.failed, job.log).toEqual([]);
  expect(packsIn(job.out)).toEqual(['1.md']);
  expect(job.artifacts).toEqual({});
  expect(existsSync(join(workspace, 'ran'))).toBe(false);
});

test('a wrong input is refused before anything is installed', () => {
  const { repo } = checkout();
  const run = runner();
  for (const [name, value] of [
    ['shard', '5/4'],
    ['shard', '2'],
    ['ready', 'yes'],
    ['allow-empty', 'yes'],
    ['retention-days', 'a week'],
    ['branch', 'a b'],
    ['artifact', 'a\nout=b'],
    ['path', 'nowhere'],
  ])
    expect(run(repo, { [name]: value })).toMatchObject({
      failed: ['Check the inputs'],
      log: expect.stringContaining(`input "${name}"`),
    });
});

test('shards have their own artifacts and caches, and share the branch', () => {
  const { repo, remote } = checkout();
  const run = runner();
  const jobs = ['1/2', '2/2'].map((shard) => run(repo, { shard, branch: 'context' }, ISSUES));
  expect(jobs.flatMap(({ failed }) => failed)).toEqual([]);
  expect(jobs.flatMap(({ artifacts }) => Object.keys(artifacts))).toEqual(['context-1-of-2', 'context-2-of-2']);
  expect(readdirSync(jobs[1].out)).not.toContain('manifest.1-of-2.json');
  expect(packsOn(remote)).toHaveLength(4);
});

test('a branch that the action did not make is left alone, and the artifact is still delivered', () => {
  const { repo, remote } = checkout();
  const job = runner()(repo, { branch: 'main' }, ISSUES);
  expect(job).toMatchObject({ failed: ['Publish the branch'], log: expect.stringContaining('did not make') });
  expect(git(remote, 'rev-parse', 'main')).toBe(git(repo, 'rev-parse', 'HEAD'));
  expect(packsIn(job.artifacts.context)).toHaveLength(4);
  expect(job.summary).not.toContain('git show');
});

test('an origin that uses SHA-256 is published to, and read back', () => {
  const remote = scratch();
  const repo = scratch();
  git(remote, 'init', '-q', '--bare', '--object-format=sha256');
  git(repo, 'init', '-q', '--object-format=sha256');
  git(repo, 'remote', 'add', 'origin', remote);
  git(write(repo, { 'cart.py': 'def cart_total(): pass\n' }), 'add', '.');
  git(repo, 'commit', '-q', '-m', 'Start');
  const jobs = [1, 2].map(() => runner()(repo, { branch: 'context' }, ISSUES));
  expect(jobs[0].failed, jobs[0].log).toEqual([]);
  expect(packsOn(remote)).toHaveLength(4);
  expect(jobs[1].summary).toContain('| 4 | 0 | 4 |');
});

test('a doubtful export or a mistyped label leaves the branch its packs, unless allow-empty says that it is meant', () => {
  const { repo, remote } = checkout();
  const rows = Array.from({ length: 31 }, (_, at) => ({ ...ISSUES[0], number: at + 1, labels: [{ name: 'bug' }] }));
  const night = (inputs, issues) => runner()(repo, { branch: 'context', ...inputs }, issues);
  night({}, rows);
  expect(night({ label: 'bgu' }, rows).failed).toEqual(['Compile the issues']);
  const issues = join(repository({ 'page.json': JSON.stringify(rows.slice(1)) }), 'page.json');
  expect(night({ issues }).failed).toEqual(['Fail if the output is incomplete']);
  expect(packsOn(remote)).toHaveLength(31);
  expect(night({ issues, 'allow-empty': 'true' }).failed).toEqual([]);
  expect(packsOn(remote)).toHaveLength(30);

  // The action's own export is whole at any count.
  for (const whole of [rows.slice(0, 30), []]) {
    const job = night({}, whole);
    expect(job.failed, job.log).toEqual([]);
    expect(job.summary).not.toContain('exactly 30');
    expect(packsOn(remote)).toHaveLength(whole.length);
  }
});

describe('exporting', () => {
  const linked = [ISSUES[0], { ...ISSUES[1], blockedBy: { nodes: [{ number: 41 }], totalCount: 1 } }];
  const exportWith = (gh, issues = linked) => runner('action/export')(scratch(), {}, issues, gh);
  const rowsOf = (job) => JSON.parse(readFileSync(join(job.artifacts.issues, 'issues.json'), 'utf8'));

  test("GitHub's own blockers count, also after a 502", () => {
    const job = runner()(checkout().repo, { ready: 'true' }, linked, { faults: ['HTTP 502: Bad Gateway'] });
    expect(job.failed, job.log).toEqual([]);
    expect(packsIn(job.out)).toEqual(['41.md']);
  });

  test.each([
    ['HTTP 403: You have exceeded a secondary rate limit', 2],
    ['Post "https://github.invalid/graphql": unexpected EOF', 2],
    ['GraphQL: Something went wrong while executing your query (repository.issues.nodes.1.blockedBy)', 2],
    ['HTTP 401: Bad credentials', 1],
    ['GraphQL: Resource not accessible by integration (repository.issues)', 1],
  ])('after "%s" gh has been called %i times', (fault, calls) => {
    const job = exportWith({ faults: [fault] });
    expect(job.ghCalls).toEqual(Array(calls).fill(job.ghCalls[0]));
    expect(job.failed).toHaveLength(2 - calls);
    expect(job.log).toContain(fault);
  });

  test('a fault that does not pass is given up on', async () => {
    const attempt = vi.fn(() => JSON.parse('['));
    await expect(retry(attempt, [0, 0])).rejects.toThrow(SyntaxError);
    expect(attempt).toHaveBeenCalledTimes(3);
  });

  test.each([
    [{ unknown: ['stateReason', 'parent', 'subIssues', 'issueType'] }, 'parent, subIssues, issueType'],
    [{ faults: ["GraphQL: Field 'issueType' doesn't exist on type 'Issue'"] }, 'issueType'],
  ])('only the fields that an older gh or server refuses are left out: %j', (gh, missing) => {
    const job = exportWith(gh);
    expect(rowsOf(job).slice(0, -1)).toEqual(linked);
    expect(job.log).toContain(`does not give ${missing}.`);
  });

  test('shards read one export, which says that it is whole', () => {
    const exported = exportWith({}, ISSUES);
    expect(rowsOf(exported)).toEqual([...ISSUES, { _type: 'export_note', complete: true }]);
    const { repo } = checkout();
    const issues = join(exported.artifacts.issues, 'issues.json');
    const jobs = ['1/2', '2/2'].map((shard) => runner()(repo, { shard, issues }));
    expect(jobs.flatMap(({ failed, ghCalls }) => [...failed, ...ghCalls])).toEqual([]);
    expect(jobs.flatMap(({ artifacts }) => Object.values(artifacts).flatMap(packsIn))).toHaveLength(4);
  });
});

describe('the branch keeps its packs through a broken tracker', () => {
  const TASKS = '.taskmaster/tasks/tasks.json';
  const BROKEN = { [TASKS]: '{"master":{"tasks":[{"id":1} {"id":2}]}}' };
  const INCOMPLETE = ['Fail if the output is incomplete'];
  const tasks = (count) => ({
    [TASKS]: JSON.stringify({
      master: { tasks: Array.from({ length: count }, (_, at) => ({ id: at + 1, title: 'Cart total' })) },
    }),
  });
  const inputs = { issues: 'none', branch: 'context' };
  const outputsOn = (remote) => git(remote, 'ls-tree', 'context', 'packs', 'answers');

  test.each([
    [[''], ['']],
    [
      ['1/2', '2/2'],
      ['1/2', '2/2'],
    ],
    [[''], ['1/2', '2/2']],
    [['1/2', '2/2'], ['']],
    [
      ['1/2', '2/2'],
      ['3/3', '1/3', '2/3'],
    ],
  ])('with no cache, from the shards %j to %j', (before, after) => {
    const { repo, remote } = checkout(tasks(8));
    for (const shard of before) runner()(repo, { ...inputs, shard });
    const outputs = outputsOn(remote);
    write(repo, BROKEN);
    const uploads = after.flatMap((shard) => {
      const job = runner()(repo, { ...inputs, shard });
      expect(job.failed, job.log).toEqual(INCOMPLETE);
      expect(outputsOn(remote)).toBe(outputs);
      return Object.values(job.artifacts).flatMap((folder) => readdirSync(folder, { recursive: true }));
    });
    // Each file is in one shard's upload alone.
    expect(uploads.filter((path) => path.includes('.')).sort()).toEqual(filesOn(remote));
    expect(packsOn(remote)).toHaveLength(8);
  });

  test('with a cache that is older than the branch', () => {
    const { repo, remote } = checkout(tasks(1));
    const run = runner();
    run(repo, inputs);
    runner()(write(repo, { ...tasks(3), 'cart.py': 'def cart_total():\n    return 1\n' }), inputs);
    const outputs = outputsOn(remote);
    expect(run(write(repo, BROKEN), inputs).failed).toEqual(INCOMPLETE);
    expect(outputsOn(remote)).toBe(outputs);
    expect(run(write(repo, tasks(2)), inputs).failed).toEqual([]);
    expect(packsOn(remote)).toEqual(['packs/1.md', 'packs/2.md']);
  });

  test('when it cannot be read before the batch, though it can be after', () => {
    const { repo, remote } = checkout(tasks(2));
    runner()(repo, inputs);
    const tip = git(remote, 'rev-parse', 'context');
    const run = runner();
    renameSync(remote, `${remote}-away`);
    const afterUpload = () => renameSync(`${remote}-away`, remote);
    const job = run(write(repo, BROKEN), inputs, null, { afterUpload });
    expect(job.failed, job.log).toEqual(['Publish the branch']);
    expect(job.summary).toContain('The branch context cannot be read');
    expect(git(remote, 'rev-parse', 'context')).toBe(tip);
    expect(run(repo, inputs).failed).toEqual(INCOMPLETE);
    expect(packsOn(remote)).toHaveLength(2);
  });
});

describe('publishing', () => {
  function publish(repo, suffix, ids, server = 'https://github.invalid') {
    const entries = ids.map((id) => ({ answer: `answers/${id}.json`, pack: `packs/${id}.md` }));
    const out = repository({
      [`manifest${suffix}.json`]: JSON.stringify({ entries }),
      ...Object.fromEntries(entries.flatMap(Object.values).map((path) => [path, `from ${suffix}`])),
    });
    const env = {
      ...process.env,
      CHECKOUT: repo,
      BRANCH: 'context',
      OUT: out,
      SUFFIX: suffix,
      TOKEN: 'job-token',
      RUNNER_TEMP: scratch(),
      GITHUB_SERVER_URL: server,
      no_proxy: '127.0.0.1',
    };
    return promisify(execFile)(process.execPath, [join(ROOT, 'action/publish.js')], { ...DEADLINE, env });
  }

  function hook(remote, script) {
    chmodSync(join(write(remote, { 'hooks/pre-receive': `#!/bin/sh\n${script}` }), 'hooks/pre-receive'), 0o755);
  }

  test("shards that push at once lose none of each other's files", async () => {
    const { repo, remote } = checkout();
    // No push goes on until all three have arrived, so two of them must lose.
    hook(remote, 'echo >> pushes; while [ "$(wc -l < pushes)" -lt 3 ]; do sleep 0.05; done');
    await Promise.all([1, 2, 3].map((shard) => publish(repo, `.${shard}-of-3`, [shard])));
    expect(packsOn(remote)).toEqual(['packs/1.md', 'packs/2.md', 'packs/3.md']);
  });

  test("an earlier sharding's files stay until the new one is complete", async () => {
    const { repo, remote } = checkout();
    await publish(repo, '', [1, 2, 3]);
    await publish(repo, '.1-of-2', [1]);
    expect(packsOn(remote)).toHaveLength(3);
    expect(git(remote, 'show', 'context:packs/1.md')).toBe('from .1-of-2');
    await publish(repo, '.2-of-2', [2]);
    expect(packsOn(remote)).toEqual(['packs/1.md', 'packs/2.md']);
    await publish(repo, '', []);
    expect(filesOn(remote)).toEqual(['manifest.json']);
  });

  test.each([[[]], [['--amend']]])("someone's commit %j on the branch is not overwritten", async (flags) => {
    const { repo, remote } = checkout();
    await publish(repo, '', [1]);
    git(repo, 'fetch', '-q');
    git(repo, 'switch', '-q', 'context');
    git(write(repo, { 'packs/1.md': 'mine' }), 'commit', '-q', '-a', '-m', 'Mine', ...flags);
    git(repo, 'push', '-q', '--force');
    await expect(publish(repo, '', [1])).rejects.toMatchObject({ stdout: expect.stringContaining('did not make') });
    expect(git(remote, 'show', 'context:packs/1.md')).toBe('mine');
  });

  test("the token goes to the job's own server, and to no other", async () => {
    const seen = [];
    const server = createServer((request, response) => {
      seen.push(request.headers.authorization);
      response.writeHead(404).end();
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const url = `http://127.0.0.1:${server.address().port}`;
    const { repo } = checkout();
    git(repo, 'remote', 'set-url', 'origin', `${url}/owner/name`);
    await expect(publish(repo, '', [1], url)).rejects.toThrow();
    await expect(publish(repo, '', [1])).rejects.toThrow();
    expect(seen).toEqual([`Basic ${btoa('x-access-token:job-token')}`, undefined]);
  });

  test('a refused push says what it needs, and what the remote said', async () => {
    const { repo, remote } = checkout();
    hook(remote, 'echo Read only; exit 1');
    await expect(publish(repo, '', [1])).rejects.toMatchObject({
      stdout: expect.stringMatching(/^::error::.*contents: write.*Read only.*\n$/),
    });
  });
});
