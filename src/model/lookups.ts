// The follow-up questions that a reader of a pack asks, and their results.
import type { Lines } from './identifier.js';

export interface SymbolOptions {
  /** Look only in this file, directory or glob. */
  path?: string;
  /** How many uses to give. */
  limit?: number;
  /** How many uses to skip: the last page's `next_offset`. */
  offset?: number;
}

export interface SymbolDefinition {
  /** Qualified, with dots. */
  name: string;
  kind: string;
  path: string;
  lines: Lines;
  signature: string;
}

export interface SymbolUse {
  path: string;
  line: number;
  /** The qualified name of the innermost definition around it. */
  within: string | null;
  text: string;
}

export interface SymbolReport {
  /** What was asked about. */
  name: string;
  definitions: SymbolDefinition[];
  total_definitions: number;
  uses: SymbolUse[];
  total_uses: number;
  next_offset?: number;
  /** Files that may hold more uses, but that were too many to search. */
  unsearched_files: number;
  /** Defined names that may have been meant. Empty when there is a definition. */
  suggestions: string[];
  /** With no definition: the extensions, among the files that use the name, whose definitions are never read. */
  unparsed_extensions?: string[];
}

/** Some lines of an indexed text, or all of them. */
export interface Excerpt {
  uri: string;
  path: string;
  /** Absent for the whole text. */
  lines?: Lines;
  total_lines: number;
  text: string;
}

/** An issue must pass every filter that is given. */
export interface IssueFilter {
  /** Words or "quoted phrases" that its id, title or text must all hold, in any letter case. */
  query?: string;
  /** One label, or several that it must all have, in any letter case. */
  label?: string | string[];
  /** The tracker's own word, `closed` or `all`. Default: whatever is not closed. */
  status?: string;
  /** Whether it can be started now, by the rules of its tracker. */
  ready?: boolean;
  /** The last page's `next_cursor`. */
  cursor?: string;
  limit?: number;
}

export interface IssueRow {
  uri: string;
  title: string;
  status: string | null;
}

/** Each is absent where the tracker has none. */
export interface Triage {
  /** In the tracker's own words. */
  priority?: string;
  /** Several are joined with commas. */
  assignee?: string;
  type?: string;
  /** The day on which it was filed. */
  date?: string;
}

export interface ListedIssue extends IssueRow, Triage {
  id: string;
  blocked_by: string[];
}

export interface IssuePage {
  /** How many pass the filters, on all pages. */
  total: number;
  issues: ListedIssue[];
  next_cursor?: string;
  /** When no issue at all has the label or status that was asked for: the commonest that there are. */
  known_labels?: string[];
  known_statuses?: string[];
}

export const DEFAULT_PAGE_SIZE = 50;
