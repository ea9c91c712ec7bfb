import type { Command } from 'commander';
import { UsageError } from '../../model/errors.js';
import { type CommonFlags, examples, withCommonFlags } from '../flags.js';
import { warn } from '../terminal.js';

export function addMcp(program: Command): void {
  const command = program.command('mcp').description('serve the compiler to an agent over standard input and output');
  withCommonFlags(command).addHelpText('after', examples('mcp', 'mcp --repo ~/shop --issues issues.json')).action(run);
}

async function run({ repo, index, config, issues, refresh }: CommonFlags): Promise<void> {
  if (issues === '-')
    throw new UsageError('mcp speaks its protocol on standard input, so it cannot take "--issues -". Pass a file.');
  const { serve } = await import('../../mcp/server.js');
  await serve({ repo, index, config, issues, refresh, onNote: warn });
}
