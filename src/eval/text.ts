import { appendTo } from '../model/collections.js';
import { some } from '../render/reasons.js';
import { joined, table } from '../render/text.js';
import { counted } from '../text/printable.js';
import type { Evaluation } from './aggregate.js';
import type { Skipped } from './case.js';

export const METHODS = new Map([
  ['devcontext', 'devcontext'],
  ['bm25', 'plain BM25, whole files'],
  ['most_changed', 'most-changed files'],
]);

/** They repeat `files@10` and the hunks at the request's budget. */
const HEADLINE = ['files', 'hunks'];
const BY_REPOSITORY = /^(?:files@(?:1|5|10)|mrr|hunks@\d+|brief_hunks)$/;
const MOST_IDS = 3;

export function evaluationText(evaluation: Evaluation): string {
  const { issues, skipped, scores } = evaluation;
  const headline = [...METHODS].map(([method, label]) => [
    label,
    ...HEADLINE.map((name) => figure(name, scores[method]![name])),
  ]);
  const sections = [measureLines(evaluation), repositoryLines(evaluation), skipLines(evaluation.skipped_cases)];
  return joined([
    `${counted(issues, 'issue')} replayed, ${skipped} skipped`,
    ...table([['method', ...HEADLINE], ...headline]),
    ...sections.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])),
  ]);
}

function measureLines({ scores, intervals, counts }: Evaluation): string[] {
  const methods = Object.keys(scores);
  const cell = (method: string, name: string) => {
    const interval = intervals[method]![name]?.map((end) => figure(name, end));
    return interval ? `${figure(name, scores[method]![name])} (${interval.join('–')})` : '';
  };
  const rows = Object.entries(counts.devcontext!)
    .filter(([name]) => !HEADLINE.includes(name))
    .map(([name, count]) => [name, count, ...methods.map((method) => cell(method, name))]);
  return ['Means, with 95% confidence intervals', ...table([['measure', 'cases', ...methods], ...rows])];
}

function repositoryLines({ scores, repositories }: Evaluation): string[] {
  if (repositories.length < 2) return [];
  const names = Object.keys(scores.devcontext!).filter((name) => BY_REPOSITORY.test(name));
  const rows = repositories.map((own) => [
    own.repo,
    own.issues,
    ...names.map((name) => figure(name, own.scores.devcontext![name])),
  ]);
  return ['devcontext, by repository', ...table([['repository', 'cases', ...names], ...rows])];
}

/** One line a reason. */
export function skipLines(skipped: Skipped[]): string[] {
  const byReason = new Map<string, string[]>();
  for (const { id, reason } of skipped) appendTo(byReason, reason, id);
  return [...byReason].map(([reason, ids]) => `Skipped ${some(ids, MOST_IDS)}: ${reason}`);
}

function figure(name: string, value: number | undefined): string {
  return value?.toFixed(name === 'tokens' ? 0 : 3) ?? '';
}
