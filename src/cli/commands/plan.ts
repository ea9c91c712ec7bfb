import type { Command } from 'commander';
import { newCounters } from '../../model/counters.js';
import { DEFAULT_AGENTS } from '../../model/plan.js';
import { examples, indexOptionsOf, repeated, wholeNumber, withCommonFlags, withWorkersFlag } from '../flags.js';
import { printResult } from '../terminal.js';
import { reportProblems, type WorkloadFlags, withWorkloadFlags, workloadOptionsOf } from '../workload.js';

interface Flags extends WorkloadFlags {
  agents?: number;
  busy?: string[];
  busyRef?: string[];
}

export function addPlan(program: Command): void {
  const command = program
    .command('plan')
    .description('say which issues can be worked on at once, and which should not be handed out')
    .option('--agents <n>', `how many issues are worked on at once (default: ${DEFAULT_AGENTS})`, wholeNumber(1))
    .option('--busy <id>', 'an issue that is under way; repeatable', repeated)
    .option('--busy-ref <branch>', 'a branch whose changed files are under way; repeatable', repeated);
  withCommonFlags(withWorkersFlag(withWorkloadFlags(command, 'Filters (an issue must pass all):')))
    .addHelpText(
      'after',
      examples('plan --agents 5', 'plan --label bug --busy 42 --busy-ref fix/rounding --format json'),
    )
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { agents, busy, busyRef } = flags;
  const chosen = await workloadOptionsOf(flags);
  const [{ countedPlan }, { planText }] = await Promise.all([
    import('../../service/plan.js'),
    import('../../render/plan.js'),
  ]);
  const counters = newCounters();
  const plan = await countedPlan({ ...(await indexOptionsOf(flags)), ...chosen, agents, busy, busyRef }, counters);
  reportProblems(plan);
  await printResult(flags, counters, plan, () => planText(plan));
}
