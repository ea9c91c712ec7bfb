import type { Command } from 'commander';
import { policyText } from '../../render/text.js';
import { type CommonFlags, examples, withCommonFlags } from '../flags.js';
import { onIndex } from '../on-index.js';
import { printResult } from '../terminal.js';

export function addPolicy(program: Command): void {
  const command = program
    .command('policy')
    .description('print the tiers, shares, weights, selectors and defaults in force');
  withCommonFlags(command)
    .addHelpText('after', examples('policy', 'policy --config tuned.yaml --format json'))
    .action(run);
}

async function run(flags: CommonFlags): Promise<void> {
  const { policyInForce } = await import('../../render/policy.js');
  const [policy, counters] = await onIndex(flags, ({ view }) => policyInForce(view.meta.settings));
  await printResult(flags, counters, policy, () => policyText(policy));
}
