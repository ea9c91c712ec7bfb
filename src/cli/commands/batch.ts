import { type Command, Option } from 'commander';
import { PACK_FORMATS, type PackFormat } from '../../model/request.js';
import { summaryText } from '../../render/text.js';
import { pathInside } from '../../system/files.js';
import { outputFolderOf, placeOf } from '../../system/place.js';
import { printableJson } from '../../text/printable.js';
import {
  examples,
  indexOptionsOf,
  type RequestFlags,
  requestOf,
  withCommonFlags,
  withRequestFlags,
  withWorkersFlag,
} from '../flags.js';
import { print, printResult, printStats, warn } from '../terminal.js';
import { reportProblems, type WorkloadFlags, withWorkloadFlags, workloadOptionsOf } from '../workload.js';

interface Flags extends RequestFlags, WorkloadFlags {
  out?: string;
  pack: PackFormat | 'none';
  all?: boolean;
  shard?: string;
}

export function addBatch(program: Command): void {
  const command = program
    .command('batch')
    .summary('compile every open issue')
    .description(
      'Compile every open issue into answers/, packs/ and manifest.json. Request options are defaults for all.',
    )
    .option('--out <dir>', 'the output folder (default: .devcontext/out); - streams JSON Lines')
    .addOption(
      new Option('--pack <format>', 'the format of the packs').choices([...PACK_FORMATS, 'none']).default('markdown'),
    )
    .option('--all', 'closed issues too')
    .option('--shard <k/n>', 'only the k-th of n parts of the work, from 1');
  withWorkloadFlags(command, 'Filters (an issue must pass all; the outputs of the others are removed):');
  const help = examples(
    'batch',
    'batch --ready --label bug --without-label wontfix',
    'batch --budget 32k --tokenizer o200k_base --pack xml',
    'gh issue list --state all --limit 10000 --json number,title,body,state,stateReason,url,author,assignees,labels,milestone,comments,createdAt | devcontext batch --issues -',
    'batch --no-refresh --index index.sqlite --shard 2/4 --out out',
  );
  withCommonFlags(withRequestFlags(withWorkersFlag(command)))
    .addHelpText('after', help)
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { out, pack, all, shard } = flags;
  const defaults = requestOf(flags);
  const chosen = await workloadOptionsOf(flags);
  const { batch } = await import('../../service/batch.js');
  const options = { ...(await indexOptionsOf(flags)), ...chosen, pack, all, shard, defaults };
  const summary = await batch({ ...options, out: out === '-' ? print : out });

  reportProblems(summary);
  if (summary.kept.length > 0)
    warn(`Earlier outputs kept, and marked "stale" in the manifest: ${summary.kept.length}.`);
  if (out === '-') {
    // Standard output carries the JSON Lines, so the summary goes to standard error.
    warn(
      flags.format === 'json'
        ? printableJson(summary)
        : `${summary.written.length} streamed, ${summary.failed.length} failed.`,
    );
    printStats(flags, summary.counters);
  } else {
    const folder = outputFolderOf(placeOf(flags), out);
    await printResult(flags, summary.counters, summary, () =>
      summaryText(summary, pathInside(process.cwd(), folder) || folder),
    );
  }
}
