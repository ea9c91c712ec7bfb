// Reduces a batch's answers to the rows of the page.
import { deflateRawSync } from 'node:zlib';
import type { Answer } from '../model/answer.js';
import type { ManifestEntry } from '../model/manifest.js';
import { isWorkKind, TIERS, type Tier } from '../model/vocabulary.js';
import { shortName } from '../render/details.js';
import { detailsOf } from './details.js';
import type { Links } from './links.js';
import type { IssueRow, ReportData } from './shape.js';

/** The other two tiers hold issues, of which one file may have thousands. */
const isOfFiles = ({ tier }: { tier: Tier | null }) => tier !== 'task' && tier !== 'history';

export function rowsOf(
  entries: ManifestEntry[],
  answerOf: (entry: ManifestEntry) => Answer,
  links: Links,
  titlesOf: (names: string[]) => ReportData['titles'],
): Pick<ReportData, 'issues' | 'paths' | 'titles'> {
  const positions = new Map<string, number>();
  const positionOf = (path: string) => positions.get(path) ?? positions.set(path, positions.size).size - 1;
  const titles = new Map<string, string>();
  const related = new Set<string>();
  const issues = entries.map((entry): IssueRow => {
    const answer = answerOf(entry);
    const { selected, excluded, budget } = answer;
    for (const { uri, kind, title } of selected)
      if (isWorkKind(kind) && uri !== entry.uri) titles.set(shortName(uri), title);
    for (const { uri, kind } of excluded) if (kind && isWorkKind(kind)) related.add(shortName(uri));
    for (const id of entry.blocked_by) related.add(`issue/${id}`);
    const got = new Set(selected.filter(isOfFiles).map(({ path }) => path));
    const missed = excluded.filter((one) => one.reason === 'budget' && isOfFiles(one) && !got.has(one.path!));
    const details = detailsOf(entry, answer, links);
    const dangling = details.dangling.filter(({ isOwn }) => isOwn).length;
    return {
      id: entry.id,
      name: entry.uri ? shortName(entry.uri) : undefined,
      title: entry.title,
      labels: labelsOf(entry, answer),
      match: answer.match,
      used: budget.used_tokens,
      limit: budget.limit_tokens,
      spend: TIERS.map((tier) => budget.tiers.find((one) => one.tier === tier)?.tokens ?? 0),
      overBudget: budget.over_budget,
      noCode: !selected.some(({ kind }) => kind === 'implementation' || kind === 'test'),
      dangling,
      inherited: details.dangling.length - dangling,
      stale: entry.stale,
      selected: [...got].map(positionOf),
      dropped: [...new Set(missed.map(({ path }) => path!))].map(positionOf),
      likely: likelyOf(answer).map(positionOf),
      details: deflateRawSync(JSON.stringify(details)).toString('base64'),
    };
  });
  for (const { name } of issues) if (name) related.delete(name);
  const untitled = [...related].filter((name) => !titles.has(name));
  return { issues, paths: [...positions.keys()], titles: [...titles, ...titlesOf(untitled)] };
}

/** By the answer's match, how many of its likely files are more than a guess. */
const LIKELY = { strong: 1, fair: 3, weak: 0, none: 0 };

function likelyOf({ likely_files = [], match = 'none' }: Answer): string[] {
  return likely_files.slice(0, LIKELY[match]).map(({ path }) => path);
}

/** An old manifest has no labels, but its answers do. */
function labelsOf(entry: ManifestEntry, { selected }: Answer): string[] {
  const labels = entry.labels ?? selected.find(({ uri }) => uri === entry.uri)?.facts.labels ?? [];
  return [labels].flat().map(String);
}
