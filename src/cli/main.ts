#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { codeOf, messageOf, UsageError } from '../model/errors.js';
import { VERSION } from '../system/build.js';
import { causeOf } from '../system/files.js';
import { addBatch } from './commands/batch.js';
import { addCheck } from './commands/check.js';
import { addCompile } from './commands/compile.js';
import { addEval } from './commands/eval.js';
import { addExplain } from './commands/explain.js';
import { addIndex } from './commands/index.js';
import { addMcp } from './commands/mcp.js';
import { addPolicy } from './commands/policy.js';
import { addReport } from './commands/report.js';
import { addShow } from './commands/show.js';
import { examples } from './flags.js';
import { EXIT, Interrupted, warn } from './terminal.js';

const program = new Command('devcontext')
  .description('Works out what to read for an issue, within a token budget, for every open issue at once.')
  .version(VERSION)
  .exitOverride()
  .configureOutput({ outputError: (text) => warn(text.trimEnd()) })
  .showHelpAfterError('(--help shows the usage)')
  .addHelpText(
    'after',
    examples('batch', 'show 42', 'compile --issue 42 --format markdown', 'explain src/cart.ts --issue 42'),
  );

for (const add of [
  addBatch,
  addCompile,
  addShow,
  addExplain,
  addCheck,
  addIndex,
  addPolicy,
  addReport,
  addEval,
  addMcp,
])
  add(program);

// Not awaited: in the bundle, what a command loads later imports this module, and would wait for it for ever.
program.parseAsync().catch((error: unknown) => {
  process.exitCode = report(error);
});

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage;
  if (error instanceof Interrupted) {
    if (error.exitCode !== 0) warn('Stopped. The next run finishes the job.');
    return error.exitCode;
  }
  if (error instanceof UsageError) {
    warn(`error: ${error.message}`);
    return EXIT.usage;
  }
  const { path, stack } = error as { path?: string; stack?: string };
  if (path !== undefined) warn(`error: ${path}: ${causeOf(error)}.`);
  else if (/^SQLITE_(?:FULL|IOERR)/.test(codeOf(error)))
    warn(`error: The index cannot be written (${messageOf(error)}), and is as it was. Is the disk full?`);
  // Only a defect of devcontext's own deserves a stack trace.
  else
    warn(error instanceof TypeError || error instanceof RangeError ? `error: ${stack}` : `error: ${messageOf(error)}`);
  return EXIT.failed;
}
