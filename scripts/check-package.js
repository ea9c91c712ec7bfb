// Installs the package outside the checkout and uses it as a stranger would: the command, its workers, the library
// from strict TypeScript, and all that `init` registers.
// Usage: node scripts/check-package.js [SPEC]. By default SPEC is the `npm pack` tarball.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { briefsFromServers, EVERY_AGENT, HOOKS, runHook } from '../test/support/registered.js';

const PROGRAM = `
import { type Answer, compile, index, openIndex, pack } from 'devcontext';
await index({ repo: 'shop' });
const handle = openIndex({ repo: 'shop' });
const answer: Answer = compile(handle, { issue: 'SHOP-2' });
// @ts-expect-error The types are real ones, so a wrong field is caught.
export const wrong = () => compile(handle, { budget: 1 });
console.log(pack(handle, answer));
handle.close();
`;

const home = mkdtempSync(join(tmpdir(), 'devcontext-package-'));
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, timeout: 600_000, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

try {
  const spec = process.argv[2] ?? join(home, run('.', 'npm', 'pack', '--silent', '--pack-destination', home).trim());
  const allowScripts = { 'better-sqlite3': true, devcontext: true };
  writeFileSync(join(home, 'package.json'), JSON.stringify({ type: 'module', private: true, allowScripts }));
  run(home, 'npm', 'install', '--silent', spec);
  const shipped = readdirSync(join(home, 'node_modules/devcontext')).filter((name) => name !== 'node_modules');
  assert.deepEqual(shipped, ['LICENSE', 'README.md', 'dist', 'docs', 'package.json', 'schema.sql', 'schemas']);

  cpSync('examples/shop', join(home, 'shop'), { recursive: true, filter: (path) => !path.includes('.devcontext') });
  const summary = run(
    home,
    'npx',
    '--no',
    '--',
    'devcontext',
    'batch',
    '--repo',
    'shop',
    '--workers',
    '2',
    '--format',
    'json',
  );
  assert.equal(JSON.parse(summary).written.length, 4);
  assert.match(run(home, 'npx', '--no', '--', 'devcontext', 'report', '--repo', 'shop'), /report\.html/);

  writeFileSync(join(home, 'program.ts'), PROGRAM);
  run(home, resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--target', 'es2022', 'program.ts');
  assert.match(run(home, process.execPath, 'program.js'), /def cart_total/);

  const project = join(home, 'project');
  cpSync('examples/shop', project, { recursive: true, filter: (path) => !path.includes('.devcontext') });
  run(project, 'git', 'init', '--quiet');
  renameSync(join(home, 'node_modules'), join(project, 'node_modules'));
  writeFileSync(join(project, '.gitignore'), 'node_modules\n');
  run(project, 'npx', '--no', '--', 'devcontext', 'init', ...EVERY_AGENT);
  // The files that init wrote are new to the index, and a busy machine may not index them within a hook's time.
  run(project, 'npx', '--no', '--', 'devcontext', 'index');
  const briefs = Object.keys(HOOKS).map((agent) => runHook(agent, project, 'Fix SHOP-2').stdout);
  for (const brief of [...briefs, ...(await briefsFromServers(project, 'SHOP-2', process.env))])
    assert.match(brief, /# Brief.*def cart_total/s);
  console.log('The installed package works.');
} finally {
  rmSync(home, { recursive: true, force: true });
}
