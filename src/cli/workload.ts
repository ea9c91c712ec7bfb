// What `batch` and `plan` share: the flags that choose the issues, and the telling of what went wrong.
import type { Command } from 'commander';
import { UsageError } from '../model/errors.js';
import type { Failure } from '../model/manifest.js';
import type { BatchOptions } from '../service/options.js';
import { oneLine } from '../text/printable.js';
import { type CommonFlags, relativeToRepository, repeated } from './flags.js';
import { readRequests } from './input.js';
import { EXIT, warn } from './terminal.js';

export interface WorkloadFlags extends CommonFlags {
  requests?: string;
  label?: string[];
  withoutLabel?: string[];
  only?: string[];
  ready?: boolean;
  allowEmpty?: boolean;
}

export function withWorkloadFlags(command: Command, heading: string): Command {
  return command
    .option('--requests <file>', 'JSON Lines or a JSON array of requests, each with an id, in place of the issues')
    .option('--allow-empty', 'a source or label that looks incomplete or mistyped is meant as it is')
    .optionsGroup(heading)
    .option('--label <label>', 'it has this label, in any letter case; repeat to require several', repeated)
    .option('--without-label <label>', 'it does not have this label; repeatable', repeated)
    .option('--only <id>', 'it is this issue; repeat to name several', repeated)
    .option('--ready', 'it can be started, as its tracker sees it');
}

export async function workloadOptionsOf(flags: WorkloadFlags): Promise<BatchOptions> {
  const { label, withoutLabel, ready, allowEmpty } = flags;
  if (flags.requests === '-' && flags.issues === '-')
    throw new UsageError('Only one of --requests and --issues can read standard input.');
  tuneEngine();
  const requests = flags.requests === undefined ? undefined : await readRequests(flags.requests);
  const only = flags.only?.map((id) => relativeToRepository(flags, id));
  return { requests, label, withoutLabel, only, ready, allowEmpty };
}

/** For a run of many requests. It must come before the workers start. */
function tuneEngine(): void {
  // V8 spends seconds on each worker inlining a long, flat path. With less inlining, a batch of hundreds is a sixth faster.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
  // Left alone, each thread's heap grows to four times what is alive before it is collected.
  setFlagsFromString('--heap-growing-percent=60');
}

export function reportProblems({ warnings = [], failed }: { warnings?: string[]; failed: Failure[] }): void {
  for (const warning of warnings) warn(oneLine(`warning: ${warning}`));
  for (const { id, error } of failed) warn(oneLine(`error: ${id}: ${error}`));
  if (failed.length > 0) process.exitCode = EXIT.failed;
}
