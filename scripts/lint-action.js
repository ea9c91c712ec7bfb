// Lints the actions and the example workflows with actionlint, which reads only workflows and the local actions that
// they use. So the examples are pointed at a local copy, and each action's steps are also written as a workflow.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import yaml from 'js-yaml';

const ACTIONS = ['.', 'action/export'];

const workflows = Object.fromEntries(
  readdirSync('examples/workflows').map((name) => [
    name,
    readFileSync(join('examples/workflows', name), 'utf8').replace(/OWNER\/devcontext\/?(.*)@COMMIT/g, './$1'),
  ]),
);
for (const [at, folder] of ACTIONS.entries()) {
  const { inputs, runs } = yaml.load(readFileSync(join(folder, 'action.yml'), 'utf8'));
  workflows[`action-steps-${at}.yml`] = yaml.dump({
    on: {
      workflow_call: { inputs: Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: 'string' }])) },
    },
    jobs: { action: { 'runs-on': 'ubuntu-latest', steps: runs.steps } },
  });
}

const home = mkdtempSync(join(tmpdir(), 'devcontext-lint-'));
try {
  for (const folder of ['.git', '.github/workflows']) mkdirSync(join(home, folder), { recursive: true });
  for (const folder of ACTIONS) cpSync(join(folder, 'action.yml'), join(home, folder, 'action.yml'));
  for (const [name, text] of Object.entries(workflows)) writeFileSync(join(home, '.github/workflows', name), text);
  const { status, error } = spawnSync('actionlint', { cwd: home, stdio: 'inherit' });
  if (error) throw error;
  process.exitCode = status ?? 1;
} finally {
  rmSync(home, { recursive: true, force: true });
}
