import { Command, CommanderError } from 'commander';
import { messageOf, UsageError } from '../model/errors.js';
import { VERSION } from '../system/build.js';
import { causeOf } from '../system/files.js';
import { memoryShortage } from '../system/memory.js';
import { addBatch } from './commands/batch.js';
import { addCheck } from './commands/check.js';
import { addCompile } from './commands/compile.js';
import { addEval } from './commands/eval.js';
import { addExplain } from './commands/explain.js';
import { addHook } from './commands/hook.js';
import { addIndex } from './commands/index.js';
import { addInit } from './commands/init.js';
import { addIssues } from './commands/issues.js';
import { addMcp } from './commands/mcp.js';
import { addPlan } from './commands/plan.js';
import { addPolicy } from './commands/policy.js';
import { addRead } from './commands/read.js';
import { addReport } from './commands/report.js';
import { addShow } from './commands/show.js';
import { addSymbol } from './commands/symbol.js';
import { examples } from './flags.js';
import { EXIT, Interrupted, print, warn } from './terminal.js';

const program = new Command('devcontext')
  .description('Works out what to read for an issue, within a token budget, for every open issue at once.')
  .version(VERSION)
  .exitOverride()
  .configureOutput({ writeOut: (text) => void print(text).catch(fail), outputError: (text) => warn(text.trimEnd()) })
  .showHelpAfterError('(--help shows the usage)')
  .addHelpText(
    'after',
    examples('init', 'batch', 'show 42', 'compile --issue 42 --format brief', 'explain src/cart.ts --issue 42'),
  );

for (const add of [
  addInit,
  addBatch,
  addPlan,
  addCompile,
  addShow,
  addExplain,
  addSymbol,
  addRead,
  addIssues,
  addCheck,
  addIndex,
  addPolicy,
  addReport,
  addEval,
  addHook,
  addMcp,
])
  add(program);

let isFinished = false;

// Not awaited: in the bundle, what a command loads later imports this module, and would wait for it for ever.
program
  .parseAsync()
  .catch(fail)
  .finally(() => {
    isFinished = true;
  });

process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});

// Node exits with 0 when nothing is left to wait for, even if the command is still waiting.
process.once('beforeExit', () => {
  if (!isFinished) fail(new Error('The command stopped before its work was done.'));
});

/** Reports an error and sets the exit code. A closed pipe gives 0, which must not replace an earlier failure's code. */
function fail(error: unknown): void {
  process.exitCode = report(error) || process.exitCode;
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage;
  if (error instanceof Interrupted) {
    if (error.exitCode !== 0) warn('Stopped. The next run finishes the job.');
    return error.exitCode;
  }
  warn(`error: ${memoryShortage(error) ?? descriptionOf(error)}`);
  return error instanceof UsageError ? EXIT.usage : EXIT.failed;
}

function descriptionOf(error: unknown): string {
  const { path, stack } = error as { path?: string; stack?: string };
  if (path !== undefined) return `${path}: ${causeOf(error)}.`;
  // Only a defect of devcontext's own deserves a stack trace.
  return error instanceof TypeError || error instanceof RangeError ? `${stack}` : messageOf(error);
}
