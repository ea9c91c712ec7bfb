import type { Command } from 'commander';
import { indexText } from '../../render/text.js';
import { type CommonFlags, examples, indexOptionsOf, withCommonFlags, withWorkersFlag } from '../flags.js';
import { printResult } from '../terminal.js';

export function addIndex(program: Command): void {
  const command = program.command('index').description('build or refresh the index');
  withCommonFlags(withWorkersFlag(command))
    .addHelpText('after', examples('index', 'index --issues issues.json --format json'))
    .action(run);
}

async function run(flags: CommonFlags): Promise<void> {
  const { index } = await import('../../service/index-summary.js');
  const summary = await index(await indexOptionsOf(flags));
  await printResult(flags, summary.counters, summary, () => indexText(summary));
}
