import type { Command } from 'commander';
import { checkText } from '../../render/text.js';
import { type CommonFlags, examples, withCommonFlags } from '../flags.js';
import { onIndex } from '../on-index.js';
import { EXIT, printResult } from '../terminal.js';

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('report dangling references, duplicate ids, cycles and unreadable files');
  withCommonFlags(command).addHelpText('after', examples('check', 'check --format json')).action(run);
}

async function run(flags: CommonFlags): Promise<void> {
  const { checkDiagnostics } = await import('../../indexer/diagnostics.js');
  const [diagnostics, counters] = await onIndex(flags, ({ view }) => checkDiagnostics(view));
  if (diagnostics.some(({ severity }) => severity === 'error')) process.exitCode = EXIT.failed;
  await printResult(flags, counters, { diagnostics }, () => checkText(diagnostics));
}
