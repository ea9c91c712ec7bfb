import { type Command, Option } from 'commander';
import { UsageError } from '../../model/errors.js';
import { PACK_FORMATS, type PackFormat } from '../../model/request.js';
import { summaryText } from '../../render/text.js';
import { pathInside } from '../../system/files.js';
import { outputFolderOf, placeOf } from '../../system/place.js';
import { oneLine, printableJson } from '../../text/printable.js';
import {
  examples,
  indexOptionsOf,
  type RequestFlags,
  relativeToRepository,
  repeated,
  requestOf,
  withCommonFlags,
  withRequestFlags,
  withWorkersFlag,
} from '../flags.js';
import { readRequests } from '../input.js';
import { EXIT, print, printResult, printStats, warn } from '../terminal.js';

interface Flags extends RequestFlags {
  out?: string;
  pack: PackFormat | 'none';
  all?: boolean;
  requests?: string;
  shard?: string;
  label?: string[];
  withoutLabel?: string[];
  only?: string[];
  ready?: boolean;
  allowEmpty?: boolean;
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
    .option(
      '--requests <file>',
      'JSON Lines or a JSON array of requests, each with an id, to run in place of the issues',
    )
    .option('--shard <k/n>', 'only the k-th of n parts of the work, from 1')
    .option('--allow-empty', 'a source or label that looks incomplete or mistyped is meant: remove what it lacks')
    .optionsGroup('Filters (an issue must pass all; the outputs of the others are removed):')
    .option('--label <label>', 'it has this label, in any letter case; repeat to require several', repeated)
    .option('--without-label <label>', 'it does not have this label; repeatable', repeated)
    .option('--only <id>', 'it is this issue; repeat to name several', repeated)
    .option('--ready', 'it can be started, as its tracker sees it');
  const help = examples(
    'batch',
    'batch --ready --label bug --without-label wontfix',
    'batch --budget 32k --tokenizer o200k_base --pack xml',
    'gh issue list --state all --limit 10000 --json number,title,body,state,stateReason,url,author,assignees,labels,milestone,comments | devcontext batch --issues -',
    'batch --no-refresh --index index.sqlite --shard 2/4 --out out',
  );
  withCommonFlags(withRequestFlags(withWorkersFlag(command)))
    .addHelpText('after', help)
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { out, pack, all, shard, label, withoutLabel, ready, allowEmpty } = flags;
  if (flags.requests === '-' && flags.issues === '-')
    throw new UsageError('Only one of --requests and --issues can read standard input.');
  // V8 spends seconds on each worker inlining a long, flat path. With less inlining, a batch of hundreds is a sixth faster.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
  // Left alone, each thread's heap grows to four times what is alive before it is collected.
  setFlagsFromString('--heap-growing-percent=60');
  const defaults = requestOf(flags);
  const requests = flags.requests === undefined ? undefined : await readRequests(flags.requests);
  const { batch } = await import('../../service/batch.js');
  const summary = await batch({
    ...(await indexOptionsOf(flags)),
    out: out === '-' ? print : out,
    pack,
    all,
    shard,
    defaults,
    requests,
    label,
    withoutLabel,
    only: flags.only?.map((id) => relativeToRepository(flags, id)),
    ready,
    allowEmpty,
  });

  for (const warning of summary.warnings ?? []) warn(oneLine(`warning: ${warning}`));
  for (const { id, error } of summary.failed) warn(oneLine(`error: ${id}: ${error}`));
  if (summary.kept.length > 0)
    warn(`Earlier outputs kept, and marked "stale" in the manifest: ${summary.kept.length}.`);
  if (summary.failed.length > 0) process.exitCode = EXIT.failed;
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
