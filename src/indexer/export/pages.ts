// What the pages of a JSON export say about those that it lacks. They may be joined in any order, may overlap, and may
// come from one search for each project.
import { groupBy } from '../../model/collections.js';
import { type Fields, isMapping } from '../formats/fields.js';
import { type Note, truncation } from '../formats/problem.js';

export interface Page {
  about: Fields;
  rows: unknown[];
}

export function missingPages(pages: Page[]): Note[] {
  const cause = lacksLast(pages) ?? timedOut(pages) ?? belowTotal(pages) ?? emptyAnswer(pages);
  return cause === undefined ? [] : [truncation(cause)];
}

/** A page that has a next one needs a last one: after it, or else of one of its projects. */
function lacksLast(pages: Page[]): string | undefined {
  const isLast = ({ about }: Page) =>
    about.text('nextPageToken') === undefined && (about.text('isLast') === undefined || about.flag('isLast'));
  const ended = new Set(pages.filter(isLast).flatMap(projectsOf));
  const trailing = pages.slice(pages.findLastIndex(isLast) + 1);
  return trailing.length > 0 && !trailing.flatMap(projectsOf).some((project) => ended.has(project))
    ? 'Jira has more pages than the export holds. Fetch each nextPageToken, and join the pages.'
    : undefined;
}

function timedOut(pages: Page[]): string | undefined {
  return pages.some(({ about }) => about.flag('incomplete_results'))
    ? "GitHub's search says that its results are incomplete. Run it again."
    : undefined;
}

/** Each total counts, since a row is skipped when the total falls between two pages. Other projects' rows do not. */
function belowTotal(pages: Page[]): string | undefined {
  const ids = new Map(pages.flatMap(({ rows }) => rows.map((row) => [idOf(row), projectOf(row)] as const)));
  const byProject = groupBy([...ids.values()], (project) => project);
  for (const [total, alike] of groupBy(pages, totalOf)) {
    const projects = [...new Set(alike.flatMap(projectsOf))];
    const held = projects.length === 0 ? ids.size : projects.reduce((sum, one) => sum + byProject.get(one)!.length, 0);
    if (total > held) return `The export holds ${held} of ${total} issues. Fetch the other pages.`;
  }
  return undefined;
}

/** An empty page that gives a total is only past the end. */
function emptyAnswer(pages: Page[]): string | undefined {
  return pages.some((page) => Array.isArray(page.about.raw('issues')) && page.rows.length === 0 && totalOf(page) === 0)
    ? "A page of the export has no issues, which is also Jira's answer to an expired token or a wrong key."
    : undefined;
}

function totalOf({ about }: Page): number {
  return Number(about.text('total') ?? about.text('total_count')) || 0;
}

function idOf(row: unknown): unknown {
  return (isMapping(row) && (row.key ?? row.id)) || row;
}

/** Empty for a row that is not Jira's. */
function projectOf(row: unknown): string {
  return isMapping(row) && typeof row.key === 'string' ? row.key.replace(/-\d+$/, '') : '';
}

function projectsOf({ rows }: Page): string[] {
  return [...new Set(rows.map(projectOf))];
}
