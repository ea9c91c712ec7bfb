import type { Command } from 'commander';
import { excerptIn } from '../../service/lookups.js';
import { type CommonFlags, examples, relativeToRepository, withCommonFlags } from '../flags.js';
import { onIndex } from '../on-index.js';
import { printResult } from '../terminal.js';

export function addRead(program: Command): void {
  const command = program
    .command('read')
    .description('print an indexed file or object, some of its lines, or a definition')
    .argument('<id>', 'a symbol, id, identifier or path, with :10-40 or #L10-L40 for some lines');
  withCommonFlags(command)
    .addHelpText(
      'after',
      examples('read src/cart.ts:10-40', 'read Cart.total', 'read 42', 'read ADR-0007 --format json'),
    )
    .action(run);
}

async function run(id: string, flags: CommonFlags): Promise<void> {
  const [excerpt, counters] = await onIndex(flags, ({ view }) => excerptIn(view, relativeToRepository(flags, id)));
  await printResult(flags, counters, excerpt, () => excerpt.text);
}
