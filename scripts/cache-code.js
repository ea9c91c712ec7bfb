// Writes V8's bytecode beside the chunks in dist/. V8 compiles a function at its first call, so each command below is run
// on the example repository, in a process that adds what it compiled to the caches.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const COMMANDS = [
  ['compile', '--issue', 'SHOP-2', '--format', 'json'],
  ['compile', '--issue', 'SHOP-2', '--budget', '1500', '--format', 'markdown', '--no-refresh'],
  ['hook', '--agent', 'claude'],
];

/** A failure, as when SQLite's binding is not built yet, only leaves the package slower to start. */
export function cacheCode() {
  const home = mkdtempSync(join(tmpdir(), 'devcontext-build-'));
  // V8 refuses bytecode that was made under other flags.
  const { NODE_OPTIONS: _, ...env } = process.env;
  const run = (options, command) =>
    spawnSync(process.execPath, [...options, 'dist/bin/devcontext.js', ...command, '--repo', home], {
      env,
      input: JSON.stringify({ prompt: 'Work on SHOP-2', session_id: 'build' }),
      stdio: ['pipe', 'ignore', 'ignore'],
      timeout: 120_000,
    }).status === 0;
  try {
    cpSync('examples/shop', home, { recursive: true, filter: (path) => !path.includes('.devcontext') });
    // Indexed apart, so that no command pays for reading the indexer's bytecode.
    const isCached =
      run([], ['index']) && COMMANDS.every((one) => run(['--require', resolve('scripts/save-code.cjs')], one));
    if (!isCached) console.warn('The example did not compile, so the command will start more slowly.');
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
