import type { Command } from 'commander';
import { newCounters } from '../../model/counters.js';
import { oneLine, printable } from '../../text/printable.js';
import { type CommonFlags, examples, withCommonFlags } from '../flags.js';
import { printResult, warn } from '../terminal.js';

export function addShow(program: Command): void {
  const command = program
    .command('show')
    .description("print an issue's cached pack, and warn of files that have changed since")
    .argument('<id>', 'an id in the manifest')
    .option('--out <dir>', "the batch's output folder (default: .devcontext/out)")
    .option('--inline-warnings', 'put the warnings at the top of the pack, and not on standard error');
  withCommonFlags(command)
    .addHelpText('after', examples('show 42', 'show 42 --inline-warnings', 'show BACK-12 --out downloads/context'))
    .action(run);
}

async function run(id: string, flags: CommonFlags & { out?: string; inlineWarnings?: boolean }): Promise<void> {
  const { show, warningsOf, withWarnings } = await import('../../service/show.js');
  if (flags.issues !== undefined)
    warn('warning: show refreshes nothing, so --issues has no effect. Pass the export to index or batch.');
  const counters = newCounters();
  const shown = await show(id, flags, counters);
  // JSON holds them already, as fields.
  const isInline = flags.inlineWarnings && flags.format !== 'json';
  if (!isInline) for (const warning of warningsOf(shown)) warn(oneLine(`warning: ${warning}`));
  await printResult(flags, counters, shown, () => printable(isInline ? withWarnings(shown) : shown.pack));
}
