import { type Command, InvalidArgumentError } from 'commander';
import type { EvalOptions } from '../../eval/evaluate.js';
import { newCounters } from '../../model/counters.js';
import { UsageError } from '../../model/errors.js';
import { DEFAULT_AGENTS } from '../../model/plan.js';
import { validateRequest } from '../../query/validate.js';
import type { RunOptions } from '../../system/run.js';
import {
  budgetOf,
  examples,
  indexOptionsOf,
  type RequestFlags,
  requestOf,
  wholeNumber,
  withCommonFlags,
  withRequestFlags,
  withWorkersFlag,
} from '../flags.js';
import { EXIT, printResult, warn } from '../terminal.js';

type EvalFlags = RequestFlags & { plan?: boolean; agents?: number } & Partial<
    Pick<EvalOptions, 'cases' | 'clones' | 'clone' | 'limit' | 'budgets' | 'state' | 'compare' | 'features' | 'weights'>
  >;

const OWN_ISSUES = 150;
const BUDGETS = [8000, 24_000];
const LOG_EVERY_MS = 5000;

export function addEval(program: Command): void {
  const command = program
    .command('eval')
    .summary('score packs against what finished issues changed')
    .description(
      "Replay finished issues, or a benchmark's cases, at the commit before their work, in scratch clones, and score the packs against what the work changed.",
    )
    .option('--cases <file>', "cases in SWE-bench's format, as JSON or JSON Lines (default: the repository's issues)")
    .option('--plan', 'score plan in place of the packs: how often its picks changed the same file')
    .option('--agents <n>', `with --plan, how many issues are picked (default: ${DEFAULT_AGENTS})`, wholeNumber(1))
    .option('--clones <dir>', "a folder that holds the cases' repositories")
    .option('--clone <owner/name=dir>', 'where one repository is; repeatable', pairs('psf/requests=../requests'))
    .option(
      '--limit <n>',
      `how many to score (default: the newest ${OWN_ISSUES} issues, or all --cases)`,
      wholeNumber(1),
    )
    .option('--budgets <list>', 'further budgets at which to measure hunks (default: 8k,24k)', (list) =>
      list.split(',').map(budgetOf),
    )
    .option('--compare <name=file>', "score another tool's ranked lists too; repeatable", pairs('other=ranked.jsonl'))
    .option('--features <file>', "write each case's features there, for refitting the ranking's weights")
    .option('--weights <file>', 'rank each repository with the weights that were fitted without it')
    .option('--state <file>', 'keep finished cases here (default: a temporary file, until the run is complete)');
  withCommonFlags(withRequestFlags(withWorkersFlag(command)))
    .addHelpText(
      'after',
      examples(
        'eval',
        'eval --plan',
        'eval --limit 40 --budget 12k --config tuned.yaml',
        'eval --cases lite.jsonl --clones ../clones',
      ),
    )
    .action(run);
}

async function run(flags: EvalFlags): Promise<void> {
  const { cases, clones, clone, state, compare, features, weights, budgets = BUDGETS } = flags;
  const defaults = validateRequest(requestOf(flags));
  refuseUnusable(flags);
  const limit = flags.limit ?? (cases === undefined ? OWN_ISSUES : Number.POSITIVE_INFINITY);
  const counters = newCounters();
  const run = { ...(await indexOptionsOf(flags)), ...(!process.stderr.isTTY && { onProgress: progressLog() }) };
  if (flags.plan) {
    const { evaluatePlan, planEvaluationText } = await import('../../eval/plan.js');
    const figures = await evaluatePlan({ ...run, limit, agents: flags.agents ?? DEFAULT_AGENTS }, counters);
    return printResult(flags, counters, figures, () => planEvaluationText(figures));
  }
  const [{ evaluate }, { evaluationText }] = await Promise.all([
    import('../../eval/evaluate.js'),
    import('../../eval/text.js'),
  ]);
  const options = {
    ...run,
    cases,
    clones,
    clone,
    state,
    compare,
    features,
    weights,
    budgets,
    limit,
    defaults,
  };
  const evaluation = await evaluate(options, counters);
  await printResult(flags, counters, evaluation, () => evaluationText(evaluation));
  if (evaluation.skipped_cases.some(({ failed }) => failed)) process.exitCode = EXIT.failed;
}

function refuseUnusable(flags: EvalFlags): void {
  if (flags.issue !== undefined)
    throw new UsageError('eval chooses its issues from the history, so it takes no --issue.');
  const given = (...names: (keyof EvalFlags)[]) => names.find((name) => flags[name] !== undefined);
  const ofPacks = flags.plan && given('cases', 'compare', 'features', 'weights', 'state', 'budgets');
  if (ofPacks) throw new UsageError(`--${ofPacks} cannot go with --plan.`);
  if (!flags.plan && flags.agents) throw new UsageError('--agents needs --plan.');
  const unusable = flags.cases === undefined ? given('clones', 'clone') : given('intent', 'issues');
  if (unusable)
    throw new UsageError(`--${unusable} ${flags.cases === undefined ? 'needs' : 'cannot go with'} --cases.`);
}

/** A run may take an hour, so a log gets a line now and then in place of the bar. */
function progressLog(): RunOptions['onProgress'] {
  let loggedAt = 0;
  return (phase, done, total) => {
    if (Date.now() - loggedAt < LOG_EVERY_MS && done < total) return;
    loggedAt = Date.now();
    warn(`${phase} ${done}/${total}`);
  };
}

function pairs(example: string) {
  return (text: string, earlier: [string, string][] = []): [string, string][] => {
    const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
    if (name === undefined || value === undefined) throw new InvalidArgumentError(`It must look like ${example}.`);
    return [...earlier, [name, value]];
  };
}
