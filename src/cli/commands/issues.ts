import type { Command } from 'commander';
import { DEFAULT_PAGE_SIZE, type IssueFilter } from '../../model/lookups.js';
import { issuesText } from '../../render/lookups.js';
import { issuesIn } from '../../service/lookups.js';
import { type CommonFlags, examples, repeated, wholeNumber, withCommonFlags } from '../flags.js';
import { onIndex } from '../on-index.js';
import { printResult, warn } from '../terminal.js';

export function addIssues(program: Command): void {
  const command = program
    .command('issues')
    .description('list, search and filter the issues')
    .argument('[words...]', "words that an issue's id, title or text must all hold")
    .option('--label <label>', 'in any letter case; repeatable', repeated)
    .option('--status <status>', "the tracker's own word, closed or all (default: whatever is not closed)")
    .option('--ready', 'only those that can be started, as their tracker sees it')
    .option('--limit <issues>', `how many to print (default: ${DEFAULT_PAGE_SIZE})`, wholeNumber(1))
    .option('--cursor <cursor>', 'where to go on, as the last page says');
  withCommonFlags(command)
    .addHelpText('after', examples('issues --ready --label bug', 'issues rounding cents --status all'))
    .action(run);
}

async function run(words: string[], flags: CommonFlags & IssueFilter): Promise<void> {
  const { label, status, ready, limit, cursor } = flags;
  const filter = { query: words.join(' '), label, status, ready, limit, cursor };
  const { noIssueSource } = await import('../../batch/no-issue-source.js');
  const [{ page, advice }, counters] = await onIndex(flags, ({ view }) => ({
    page: issuesIn(view, filter),
    advice: noIssueSource(view),
  }));
  if (advice) warn(advice);
  await printResult(flags, counters, page, () => issuesText(page));
}
