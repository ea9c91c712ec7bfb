// Runs the steps of an action.yml as GitHub's runner would. Folders stand in for the cache and the artifacts.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import yaml from 'js-yaml';
import { ROOT } from './command.js';
import { DEADLINE } from './deadline.js';
import { repository, scratch, write } from './repository.js';

export const actionIn = (folder) => yaml.load(readFileSync(join(ROOT, folder, 'action.yml'), 'utf8'));

/** The action's expressions are JavaScript too, once each path has been looked up. */
function evaluate(expression, context) {
  const code = expression.replace(/\b(?:inputs|steps|github)(?:\.[\w-]+)+/g, (path) =>
    JSON.stringify(path.split('.').reduce((value, name) => value?.[name], context) ?? ''),
  );
  return new Function('cancelled', `return ${code}`)(() => false);
}

const expand = (text, context) => `${text}`.replace(/\$\{\{(.*?)\}\}/g, (_, code) => evaluate(code, context));
const expandAll = (values, context) =>
  Object.fromEntries(Object.entries(values ?? {}).map(([name, text]) => [name, expand(text, context)]));

const GH = `#!/usr/bin/env node
const fs = require('node:fs');
const args = process.argv.slice(2);
const flag = (name) => args[args.indexOf(name) + 1];
const file = (name) => process.env.RUNNER_TEMP + '/' + name;
const fail = (message) => {
  console.error(message);
  process.exit(1);
};
fs.appendFileSync(file('gh-calls'), [process.env.GH_TOKEN, 'gh', ...args].join(' ') + '\\n');
const call = fs.readFileSync(file('gh-calls'), 'utf8').split('\\n').length - 2;
const { issues, faults = [], unknown = [] } = JSON.parse(fs.readFileSync(file('gh-reply')));
const fields = flag('--json').split(',');
const refused = fields.find((field) => unknown.includes(field));
const known = fields.filter((field) => !unknown.includes(field));
if (refused) fail('Unknown JSON field: "' + refused + '"\\nAvailable fields:\\n  ' + known.join('\\n  '));
if (faults[call] || !issues) fail(faults[call] ?? 'HTTP 401: Bad credentials');
const listed = issues.filter(({ state }) => flag('--state') === 'all' || state === 'OPEN').slice(0, flag('--limit'));
console.log(JSON.stringify(listed.map((issue) => Object.fromEntries(fields.map((field) => [field, issue[field]])))));`;

/**
 * `gh` prints `issues` by its state, limit and fields, or refuses the token if that is null. Its first calls fail with
 * `faults`, and it refuses the fields in `unknown`. `npm` does nothing, since the package is built already.
 */
export function runner(folder = '.') {
  const action = actionIn(folder);
  const bin = repository({
    npm: '#!/bin/sh',
    gh: GH,
  });
  for (const name of readdirSync(bin)) chmodSync(join(bin, name), 0o755);
  const temp = join(scratch(), 'runner temp');
  const caches = [];
  let runs = 0;

  return (workspace, given = {}, issues = null, { faults, unknown, afterUpload } = {}) => {
    rmSync(temp, { recursive: true, force: true });
    mkdirSync(temp);
    write(temp, { summary: '', 'gh-reply': JSON.stringify({ issues, faults, unknown }) });
    const read = (name) => (existsSync(join(temp, name)) ? readFileSync(join(temp, name), 'utf8') : null);
    const github = { token: 'job-token', repository: 'owner/name', run_id: ++runs, run_attempt: 1 };
    const defaults = Object.entries(action.inputs).map(([name, input]) => [name, expand(input.default, { github })]);
    const context = { github, inputs: { ...Object.fromEntries(defaults), ...given }, steps: {} };
    const job = { failed: [], log: '', artifacts: {}, retention: {}, caches };

    const copyOf = (path, filter) => {
      const copy = scratch();
      cpSync(path, statSync(path).isFile() ? join(copy, basename(path)) : copy, { recursive: true, filter });
      return copy;
    };
    const actions = {
      'actions/setup-node': () => {},
      'actions/cache/restore': ({ path, 'restore-keys': prefix }) => {
        const found = caches.findLast((cache) => cache.path === path && cache.key.startsWith(prefix));
        if (found) cpSync(found.folder, path, { recursive: true });
      },
      'actions/cache/save': ({ path, key }) => {
        if (!caches.some((cache) => cache.key === key)) caches.push({ key, path, folder: copyOf(path) });
      },
      'actions/upload-artifact': ({ name, path, 'retention-days': days }) => {
        job.retention[name] = days;
        job.artifacts[name] = copyOf(path, (file) => !basename(file).startsWith('.'));
        afterUpload?.();
        return { 'artifact-url': `https://github.invalid/artifacts/${name}` };
      },
    };

    function runScript(step) {
      write(temp, { output: '' });
      const env = {
        ...process.env,
        PATH: `${bin}:${process.env.PATH}`,
        RUNNER_TEMP: temp,
        GITHUB_ACTION_PATH: join(ROOT, folder),
        GITHUB_OUTPUT: join(temp, 'output'),
        GITHUB_STEP_SUMMARY: join(temp, 'summary'),
        GITHUB_SERVER_URL: 'https://github.invalid',
        ...expandAll(step.env, context),
      };
      const options = { ...DEADLINE, cwd: workspace, env, encoding: 'utf8' };
      const { status, stdout, stderr } = spawnSync(
        'bash',
        ['-eo', 'pipefail', '-c', expand(step.run, context)],
        options,
      );
      job.log += stdout + stderr;
      if (status !== 0) job.failed.push(step.name);
      const outputs = Array.from(read('output').matchAll(/^(.*?)=(.*)$/gm), (match) => match.slice(1));
      return { outcome: status === 0 ? 'success' : 'failure', outputs: Object.fromEntries(outputs) };
    }

    for (const step of action.runs.steps) {
      // A condition that names no status function implies `success()`.
      const isReached = job.failed.length === 0 || step.if?.includes('cancelled()');
      if (!isReached || expand(step.if ?? true, context) !== 'true') continue;
      context.steps[step.id] = step.run
        ? runScript(step)
        : { outcome: 'success', outputs: actions[step.uses.split('@')[0]](expandAll(step.with, context)) };
    }
    return {
      ...job,
      summary: read('summary'),
      ghCalls: read('gh-calls')?.trim().split('\n') ?? [],
      out: expand(action.outputs?.out.value ?? '', context),
    };
  };
}
