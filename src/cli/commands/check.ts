import type { Command } from 'commander';
import { checkText } from '../../render/text.js';
import { placeOf } from '../../system/place.js';
import { type CommonFlags, examples, withCommonFlags } from '../flags.js';
import { onIndex } from '../on-index.js';
import { EXIT, printResult } from '../terminal.js';

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('report dangling references, duplicate ids, cycles, unreadable files and failed hooks');
  withCommonFlags(command).addHelpText('after', examples('check', 'check --format json')).action(run);
}

async function run(flags: CommonFlags): Promise<void> {
  const { checkDiagnostics } = await import('../../indexer/diagnostics.js');
  const { hookProblems } = await import('../../agents/hook-state.js');
  const [ofIndex, counters] = await onIndex(flags, ({ view }) => checkDiagnostics(view));
  const diagnostics = [...ofIndex, ...hookProblems(placeOf(flags).root)];
  if (diagnostics.some(({ severity }) => severity === 'error')) process.exitCode = EXIT.failed;
  await printResult(flags, counters, { diagnostics }, () => checkText(diagnostics));
}
