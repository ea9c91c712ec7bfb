// Results as a person reads them on a terminal.
import type { Answer, Explanation, FileDiagnostic } from '../model/answer.js';
import { groupBy } from '../model/collections.js';
import { identityOf } from '../model/identifier.js';
import type { BatchSummary } from '../model/manifest.js';
import { counted, oneLine } from '../text/printable.js';
import { conflictDetail, shortDetails, shortName } from './details.js';
import type { PolicyInForce } from './policy.js';

/** Longer lists are for `--format json`. */
const MAX_LISTED = 10;

export function answerText(answer: Answer): string {
  const { seeds, selected, excluded, conflicts, budget, diagnostics } = answer;
  const detailOf = shortDetails(answer);
  const subject = seeds.map(({ uri }) => identityOf(uri)).join(', ') || 'Context';
  const spent = `${budget.used_tokens} of ${budget.limit_tokens} tokens (${budget.tokenizer})`;
  const lines = [
    `${subject}: ${selected.length} selected, ${spent}${budget.over_budget ? ', OVER BUDGET on required entries alone' : ''}`,
  ];
  if (answer.match) lines.push(`match: ${answer.match}`);
  const rows = table(
    selected.map((entry) => [
      entry.relevance.toFixed(2),
      entry.cost_tokens,
      shortName(entry.uri),
      entry.discovered_by[0]!.reason,
    ]),
  );
  selected.forEach(({ tier }, at) => {
    if (tier !== selected[at - 1]?.tier) lines.push('', tier);
    lines.push(rows[at]!);
  });
  for (const [reason, entries] of groupBy(excluded, (entry) => entry.reason)) {
    const best = entries.toSorted((left, right) => right.relevance - left.relevance);
    const cells = best.map((entry) =>
      reason === 'budget'
        ? [entry.relevance.toFixed(2), entry.cost_tokens, shortName(entry.uri)]
        : [shortName(entry.uri), detailOf(entry)],
    );
    lines.push('', `excluded: ${reason} (${entries.length})`, ...abridged(cells));
  }
  const notes = [
    ...conflicts.map((conflict) => `conflict: ${conflictDetail(conflict, shortName)}`),
    ...warningLines(diagnostics.filter(({ code }) => code !== 'unresolved_reference')),
  ];
  return joined(notes.length > 0 ? [...lines, '', ...notes] : lines);
}

export function warningsOf({ budget, diagnostics }: Answer): string[] {
  const over = `warning: The required entries take ${budget.required_tokens} tokens, which is over the budget.`;
  return [...(budget.over_budget ? [over] : []), ...warningLines(diagnostics)];
}

export function explanationText(explanation: Explanation): string {
  const { id, uri, standing, detail, tier, relevance, cost_tokens, route, discovered_by, selected_at_budget, parts } =
    explanation;
  const lines = [`${uri ?? id}: ${standing}`, detail];
  if (tier) lines.push(`Tier ${tier}, relevance ${relevance}, ${counted(cost_tokens!, 'token')}.`);
  if (selected_at_budget !== null && standing !== 'selected')
    lines.push(`It would be selected with --budget ${selected_at_budget}.`);
  const section = (heading: string, rows: Cell[][]) => (rows.length > 0 ? ['', heading, ...table(rows)] : []);
  return joined([
    ...lines,
    ...section(
      'route',
      route.map((step) => [shortName(step.uri), step.reason]),
    ),
    ...section(
      'discovered by',
      discovered_by.map(({ weight, selector, reason }) => [weight.toFixed(2), selector, reason]),
    ),
    ...section(
      'parts',
      parts.map((part) => [shortName(part.uri), part.standing]),
    ),
  ]);
}

export function summaryText(
  { requests, written, unchanged, skipped, removed, failed }: BatchSummary,
  out: string,
): string {
  const counts = `${written.length} written, ${unchanged} unchanged, ${removed.length} removed, ${failed.length} failed`;
  const listed = (verb: string, rows: { id: string; reason: string }[]) =>
    abridged(rows.map(({ id, reason }) => [verb, id, reason]));
  return joined([
    `${counted(requests, 'request')}: ${counts}. ${skipped > 0 ? `${skipped} skipped without compiling. ` : ''}Output is in ${out}.`,
    ...listed('written', written),
    ...listed('removed', removed),
  ]);
}

export function indexText(summary: {
  fingerprint: string;
  objects: Record<string, number>;
  edges: number;
  diagnostics: FileDiagnostic[];
}): string {
  const kinds = Object.entries(summary.objects);
  const total = kinds.reduce((sum, [, count]) => sum + count, 0);
  const problems = summary.diagnostics.filter(({ severity }) => severity !== 'info');
  return joined([
    `${counted(total, 'object')} and ${counted(summary.edges, 'edge')}, fingerprint ${summary.fingerprint}`,
    ...table(kinds.map(([kind, count]) => [count, kind])),
    ...(problems.length > 0 ? [`${problemCounts(problems)}. "devcontext check" lists them.`] : []),
  ]);
}

export function checkText(diagnostics: FileDiagnostic[]): string {
  return joined([
    ...diagnostics.map(({ path, line, severity, message }) => `${path}:${line}: ${severity}: ${message}`),
    `${problemCounts(diagnostics)}.`,
  ]);
}

export function policyText(policy: PolicyInForce): string {
  const { tiers, shares, weights, selectors, defaults, max_candidates, history, stop_early } = policy;
  const settings = {
    ...defaults,
    max_candidates: max_candidates ?? 'follows the budget',
    history: history ? 'on' : 'off',
    stop_early: stop_early ? 'on' : 'off',
  };
  return joined([
    'tiers, in spending order, with their shares',
    ...table(tiers.map(({ tier, holds }) => [tier, shares === 'off' ? 'off' : shares[tier].toFixed(2), holds])),
    '',
    'selectors, with their highest relevance',
    ...table(selectors.map(({ selector, relevance, reaches }) => [selector, relevance.toFixed(2), reaches])),
    '',
    'edge weights, forward and reverse',
    ...table(
      Object.entries(weights).map(([edge, { forward, reverse }]) => [edge, forward.toFixed(2), reverse.toFixed(2)]),
    ),
    '',
    'defaults',
    ...table(Object.entries(settings).map(([name, value]) => [name, String(value)])),
  ]);
}

type Cell = string | number;

/** A column is not widened beyond this for one long cell. */
const WIDEST_COLUMN = 56;

/** Numbers align right. */
export function table(rows: Cell[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.min(
      WIDEST_COLUMN,
      rows.reduce((widest, row) => Math.max(widest, String(row[column]).length), 0),
    ),
  );
  return rows.map((row) =>
    `  ${row.map((cell, column) => (typeof cell === 'number' ? String(cell).padStart(widths[column]!) : cell.padEnd(widths[column]!))).join('  ')}`.trimEnd(),
  );
}

export function joined(lines: string[]): string {
  return `${lines.map(oneLine).join('\n')}\n`;
}

function warningLines(diagnostics: Answer['diagnostics']): string[] {
  return diagnostics
    .filter(({ severity }) => severity !== 'info')
    .map(({ severity, message }) => `${severity}: ${message}`);
}

function abridged(rows: Cell[][]): string[] {
  const more = rows.length - MAX_LISTED;
  return [...table(rows.slice(0, MAX_LISTED)), ...(more > 0 ? [`  and ${more} more (--format json lists all)`] : [])];
}

function problemCounts(diagnostics: FileDiagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  return `${counted(errors, 'error')}, ${counted(diagnostics.length - errors, 'warning')}`;
}
