// Watches and breaks the file system from outside the product, on every thread.
//   OPEN_LOG=file        logs "thread path" for each file that is opened
//   FAULT=kind:n:text    at the n-th write or rename whose path holds the text: full, kill, interrupt or exit
//   STEPS=file           writes there how many steps the main thread took: SQL statements that write, and file changes
//   KILL_AT=n            kills the process before the n-th such step
//   GROW=text            appends to a file whose path holds the text, as it is being read
//   WORKERS=throw|exit   no worker can start
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { isMainThread, threadId } = require('node:worker_threads');

const { OPEN_LOG, FAULT, STEPS, KILL_AT, GROW, WORKERS } = process.env;
const { openSync, writeSync } = fs;

if (WORKERS === 'throw' && !isMainThread) throw new Error('no room for a thread');
if (WORKERS === 'exit' && !isMainThread) process.exit(0);

function before(owner, names, hook) {
  for (const name of names) {
    const original = owner[name];
    owner[name] = function (...args) {
      hook(...args);
      return original.apply(this, args);
    };
  }
}

if (OPEN_LOG) {
  const log = openSync(OPEN_LOG, 'a');
  const note = (path) => typeof path !== 'number' && writeSync(log, `${threadId} ${path}\n`);
  before(fs, ['openSync', 'open', 'createReadStream', 'readFile'], note);
  before(fs.promises, ['open', 'readFile'], note);
  // With an encoding, readFileSync does not go through openSync.
  before(fs, ['readFileSync'], (path, options) => options && note(path));
}

if (FAULT) {
  const [kind, nth, text] = FAULT.split(':');
  let seen = 0;
  before(fs, ['writeFileSync', 'renameSync', 'rmSync'], (path, other) => {
    if (!`${path} ${typeof other === 'string' ? other.slice(0, 300) : ''}`.includes(text) || ++seen < Number(nth))
      return;
    if (kind === 'full' && other?.force !== true) throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' });
    if (kind === 'kill') process.kill(process.pid, 'SIGKILL');
    if (kind === 'interrupt' && seen === Number(nth)) process.kill(process.pid, 'SIGINT');
    if (kind === 'exit' && !isMainThread) process.exit(9);
  });
}

if ((STEPS || KILL_AT) && isMainThread) {
  const Database = require('better-sqlite3');
  const sample = new Database(':memory:');
  const statement = Object.getPrototypeOf(sample.prepare('SELECT 1'));
  sample.close();
  let steps = 0;
  const step = () => ++steps === Number(KILL_AT) && process.kill(process.pid, 'SIGKILL');
  before(fs, ['writeFileSync', 'renameSync', 'rmSync', 'utimesSync'], step);
  before(Database.prototype, ['exec'], step);
  before(statement, ['run'], step);
  if (STEPS) process.on('exit', () => writeSync(openSync(STEPS, 'w'), String(steps)));
}

if (GROW) {
  before(fs, ['openSync'], (path) => String(path).includes(GROW) && writeSync(openSync(path, 'a'), '// more\n'));
}

syncBuiltinESMExports();
