// The flags that several commands share.
import { isAbsolute } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseBudget, type Request, TOKENIZERS } from '../model/request.js';
import { type ValidRequest, validateRequest } from '../query/validate.js';
import { changeOf } from '../service/change.js';
import type { IndexOptions } from '../service/options.js';
import { pathInside } from '../system/files.js';
import { placeOf, realPath } from '../system/place.js';
import { readStandardInput } from './input.js';
import { terminalRun } from './terminal.js';

export interface CommonFlags {
  repo?: string;
  index?: string;
  config?: string;
  issues?: string;
  refresh: boolean;
  format: string;
  stats?: boolean;
  workers?: number;
}

export interface RequestFlags
  extends CommonFlags,
    Pick<Request, 'issue' | 'milestone' | 'intent' | 'tokenizer' | 'floor' | 'branch'> {
  uri?: string[];
  path?: string[];
  have?: string[];
  diff?: string;
  budget?: number;
  maxDepth?: number;
  allBlockingRules?: boolean;
  declaredOnly?: boolean;
}

export function formatOption(formats = ['text', 'json']): Option {
  return new Option('--format <format>', 'how to print the result').choices(formats).default('text');
}

export function withCommonFlags(command: Command, formats?: string[]): Command {
  return command
    .optionsGroup('Common options:')
    .option('--repo <dir>', 'the repository (default: the enclosing git checkout, else here)')
    .option('--index <file>', 'the index (default: .devcontext/index.sqlite in the repository)')
    .option('--config <file>', 'the configuration (default: devcontext.yaml in the repository)')
    .option('--issues <file>', 'a GitHub, GitLab, Jira, Linear or beads export; - for standard input')
    .option('--no-refresh', 'use the index as it stands; needs no checkout')
    .addOption(formatOption(formats))
    .option('--stats', 'print the counters on standard error');
}

export function withRequestFlags(command: Command): Command {
  return command
    .optionsGroup('Request options:')
    .option('--issue <id>', "an id, slug, identifier or the issue file's path")
    .option('--milestone <id>', 'likewise, for a milestone')
    .option('--uri <identifier>', 'a further object, or path#L1-L9, to start from; repeatable', repeated)
    .option('--path <path>', 'a file, directory or glob in the repository; repeatable', repeated)
    .option('--have <identifier>', 'an identifier, path or path#L1-L9 to leave out; repeatable', repeated)
    .option('--intent <text>', "what the work is about (default: the issue's own words)")
    .option('--budget <tokens>', 'such as 24000 or 32k (default: 24000, and 9,500 bytes for a brief)', budgetOf)
    .addOption(new Option('--tokenizer <name>', 'how to count (default: estimate)').choices(TOKENIZERS))
    .option('--max-depth <edges>', 'how far from a seed to go (default: 3)', wholeNumber(0))
    .option('--floor <relevance>', 'the lowest at which an edge is followed (default: 0.25)', fractionOf)
    .option('--all-blocking-rules', 'offer every blocking rule')
    .option('--branch <name>', "whose session records count (default: the checkout's)")
    .option('--declared-only', 'no inference, and no parts');
}

export function withDiffFlag(command: Command): Command {
  return command.option('--diff <base>', 'the work is the change from this commit to the working tree');
}

export function withWorkersFlag(command: Command): Command {
  return command
    .optionsGroup('Common options:')
    .option('--workers <n>', 'threads (default: one per core, none for a small job)', wholeNumber(1));
}

export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  ${command.includes('| devcontext') ? '' : 'devcontext '}${command}`).join('\n')}`;
}

export async function indexOptionsOf({
  repo,
  index,
  config,
  issues,
  refresh,
  workers,
}: CommonFlags): Promise<IndexOptions> {
  // Read first, so that Ctrl-C still ends a wait for input.
  const input = issues === '-' ? await readStandardInput('--issues') : issues;
  return { repo, index, config, refresh, workers, issues: input, ...terminalRun() };
}

export function requestOf(flags: RequestFlags): Request {
  const { issue, milestone, intent, tokenizer, floor, branch } = flags;
  const relative = (text: string) => relativeToRepository(flags, text);
  return {
    issue: issue && relative(issue),
    milestone: milestone && relative(milestone),
    uris: flags.uri?.map(relative),
    paths: flags.path?.map(relative),
    have: flags.have?.map(relative),
    intent,
    budget_tokens: flags.budget,
    tokenizer,
    max_depth: flags.maxDepth,
    floor,
    all_blocking_rules: flags.allBlockingRules,
    branch,
    declared_only: flags.declaredOnly,
  };
}

/** The request of `compile` and `explain`, with the change that `--diff` names. */
export async function singleRequestOf(flags: RequestFlags): Promise<ValidRequest> {
  const request = validateRequest(requestOf(flags));
  return flags.diff === undefined ? request : { ...request, change: await changeOf(flags, flags.diff) };
}

/** Editors and shells hand over absolute paths. */
export function relativeToRepository(flags: CommonFlags, text: string): string {
  const inside = isAbsolute(text) ? pathInside(placeOf(flags).root, realPath(text)) : null;
  return inside === null ? text : inside || '.';
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}

export function budgetOf(text: string): number {
  const tokens = parseBudget(text);
  if (Number.isSafeInteger(tokens) && tokens > 0) return tokens;
  throw new InvalidArgumentError('It must be a whole number above 0, such as 24000 or 32k.');
}

function fractionOf(text: string): number {
  if (/^[\d.]+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 1.');
}
