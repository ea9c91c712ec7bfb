// The follow-up questions, as the library, the commands and the MCP server all ask them.

import { excerptOf } from '../lookup/excerpt.js';
import { listIssues } from '../lookup/issues.js';
import { findSymbol } from '../lookup/symbol.js';
import { UsageError } from '../model/errors.js';
import type { Excerpt, IssueFilter, IssuePage, SymbolOptions, SymbolReport } from '../model/lookups.js';
import { validateRequest } from '../query/validate.js';
import type { IndexView } from '../store/reader.js';
import { didYouMean } from '../text/nearest.js';

type Rule = [holds: (value: unknown) => boolean, expected: string];

const isText = (value: unknown) => typeof value === 'string';
const TEXT: Rule = [isText, 'a string'];
const wholeFrom = (least: number): Rule => [
  (value) => Number.isSafeInteger(value) && (value as number) >= least,
  `a whole number, ${least} or more`,
];

const SYMBOL_RULES: Record<keyof SymbolOptions, Rule> = { path: TEXT, limit: wholeFrom(1), offset: wholeFrom(0) };
const FILTER_RULES: Record<keyof IssueFilter, Rule> = {
  query: TEXT,
  label: [(value) => [value].flat().every(isText), 'a string or a list of strings'],
  status: TEXT,
  ready: [(value) => typeof value === 'boolean', 'true or false'],
  cursor: TEXT,
  limit: wholeFrom(1),
};

export function symbolIn({ snapshot }: IndexView, name: string, options: SymbolOptions): SymbolReport {
  if (!isText(name)) throw new UsageError('The name must be a string.');
  check(options, SYMBOL_RULES);
  const path = options.path?.trim() ? validateRequest({ paths: [options.path] }).paths![0] : undefined;
  return findSymbol(snapshot, name, { ...options, path });
}

export function excerptIn({ snapshot }: IndexView, id: string | number): Excerpt {
  if (!isText(id) && !Number.isSafeInteger(id)) throw new UsageError('The id must be a string or a whole number.');
  return excerptOf(snapshot, String(id));
}

export function issuesIn({ snapshot, inventory }: IndexView, filter: IssueFilter): IssuePage {
  check(filter, FILTER_RULES);
  return listIssues(snapshot, inventory.issues(true), filter, Date.now());
}

function check(options: object, rules: Record<string, Rule>): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new UsageError('The options must be an object.');
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name))
      throw new UsageError(`Unknown option "${name}".${didYouMean(name, Object.keys(rules))}`);
    const [holds, expected] = rules[name]!;
    if (value !== undefined && !holds(value)) throw new UsageError(`"${name}" must be ${expected}.`);
  }
}
