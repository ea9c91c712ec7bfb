// The results of follow-up questions, as a person or an agent reads them. Each place is spelled as `read` takes it.
import { groupBy } from '../model/collections.js';
import type { IssuePage, SymbolReport } from '../model/lookups.js';
import { counted } from '../text/printable.js';
import { joined, table } from './text.js';

export function symbolText(report: SymbolReport): string {
  return joined([...definitionLines(report), '', ...useLines(report)]);
}

function definitionLines(report: SymbolReport): string[] {
  const { name, definitions, total_definitions, total_uses, suggestions, unparsed_extensions: unparsed } = report;
  if (total_definitions === 0) {
    const guess = total_uses > 0 ? ' It may be a variable, a field, or from elsewhere.' : '';
    const why = unparsed
      ? ` Definitions are not read in .${unparsed.join(', .')} files, so one of the uses may define it.`
      : guess;
    const hint = suggestions.length > 0 ? [`Did you mean: ${suggestions.join(', ')}?`] : [];
    return [`No definition of "${name}" was found.${why}`, ...hint];
  }
  const more = total_definitions - definitions.length;
  return [
    `${counted(total_definitions, 'definition')} of ${name}`,
    ...definitions.flatMap(({ path, lines, kind, name, signature }) => [
      `${path}:${lines[0]}-${lines[1]}  ${kind} ${name}`,
      `  ${signature}`,
    ]),
    ...(more > 0 ? [`And ${more} more. Qualify the name, or give a path.`] : []),
  ];
}

function useLines({ uses, total_uses, next_offset, unsearched_files }: SymbolReport): string[] {
  return [
    total_uses === 0 ? 'No use was found in code or tests.' : `${counted(total_uses, 'use')}, matched by name alone`,
    ...[...groupBy(uses, ({ path }) => path)].flatMap(([path, rows]) => [
      path,
      ...rows.map(({ line, within, text }) => `  ${line}${within === null ? '' : ` in ${within}`}: ${text}`),
    ]),
    ...(next_offset === undefined ? [] : [`And ${total_uses - next_offset} more, from offset ${next_offset}.`]),
    ...(unsearched_files > 0 ? [`Not searched: ${counted(unsearched_files, 'more file')}. Give a path.`] : []),
  ];
}

export function issuesText({ total, issues, next_cursor, known_labels, known_statuses }: IssuePage): string {
  const known = (noun: string, values: string[] | undefined) =>
    values ? [`No issue has that ${noun}.${values.length > 0 ? ` There are: ${values.join(', ')}.` : ''}`] : [];
  const columns = (['priority', 'type', 'date', 'assignee'] as const).filter((name) => issues.some((one) => one[name]));
  return joined([
    issues.length < total ? `${issues.length} of ${counted(total, 'issue')}` : counted(total, 'issue'),
    ...table(
      issues.map(({ id, status, title, blocked_by, ...triage }) => [
        id,
        status ?? '',
        ...columns.map((name) => triage[name] ?? ''),
        blocked_by.length > 0 ? `${title} (blocked by ${blocked_by.join(', ')})` : title,
      ]),
    ),
    ...(next_cursor === undefined ? [] : [`For the next page, add --cursor ${next_cursor}`]),
    ...known('label', known_labels),
    ...known('status', known_statuses),
  ]);
}
