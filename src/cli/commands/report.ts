import type { Command } from 'commander';
import { newCounters } from '../../model/counters.js';
import { DEFAULT_AGENTS } from '../../model/plan.js';
import { oneLine } from '../../text/printable.js';
import { type CommonFlags, examples, wholeNumber, withCommonFlags, withWorkersFlag } from '../flags.js';
import { printResult, warn } from '../terminal.js';

interface Flags extends CommonFlags {
  out?: string;
  file?: string;
  agents?: number;
  plan: boolean;
}

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description("write one HTML page with the plan and a batch's output")
    .option('--out <dir>', "the batch's output folder (default: .devcontext/out)")
    .option('--file <file>', 'the page to write (default: report.html beside the manifest)')
    .option('--agents <n>', `how many issues the plan starts at once (default: ${DEFAULT_AGENTS})`, wholeNumber(1))
    .option('--no-plan', 'leave out the plan, which takes ranking every issue');
  withCommonFlags(withWorkersFlag(command))
    .addHelpText('after', examples('report', 'report --out downloads/context --file nightly.html'))
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { writeReport } = await import('../../report/write.js');
  const { repositoryName } = await import('../../report/repository-name.js');
  const counters = newCounters();
  const { repo, index, out, file, agents, plan, workers } = flags;
  const written = await writeReport(
    { repo, index, out, file, agents, plan, workers },
    await repositoryName(flags, counters),
  );
  for (const warning of written.warnings) warn(oneLine(`warning: ${warning}`));
  await printResult(flags, counters, written, () => `${oneLine(`Wrote ${written.file}`)}\n`);
}
