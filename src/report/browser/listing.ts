// Which issues an address lists, and in what order.
import { TIER_RANK } from '../../model/vocabulary.js';
import type { IssueRow, ReportData } from '../shape.js';
import type { State } from './address.js';
import { gravityOf, PROBLEMS } from './problems.js';

/** The ways in which a file can choose the issues. */
export const FATES = ['selected', 'dropped', 'likely'] as const;

export const { compare } = new Intl.Collator('en', { numeric: true });

const ORDERS = new Map<string, (left: IssueRow, right: IssueRow) => number>([
  ['id', (left, right) => compare(left.id, right.id)],
  ['title', (left, right) => compare(left.title, right.title)],
  ['problems', (left, right) => gravityOf(left) - gravityOf(right)],
  ['spend', (left, right) => left.spend[TIER_RANK.source]! - right.spend[TIER_RANK.source]!],
  ['used', (left, right) => left.used - right.used],
]);

/** Letters whose mark Unicode does not split off. */
const PLAIN: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe' };

function folded(text: string): string {
  const bare = text.normalize('NFKD').toLowerCase().replace(/\p{M}/gu, '');
  return bare.replace(/[øłđıßæœ]/g, (letter) => PLAIN[letter]!);
}

export type Listing = (state: State) => IssueRow[];

export function listingOf({ issues, paths }: ReportData): Listing {
  const byId = issues.toSorted(ORDERS.get('id'));
  const texts = new Map(issues.map((issue) => [issue, folded(`${issue.id} ${issue.title}`)]));
  const foldedPaths = paths.map((path) => `/${folded(path)}`);
  const sorted = new Map<string, IssueRow[]>();

  function inOrder(sort: string): IssueRow[] {
    const order = ORDERS.get(sort.replace(/^-/, '')) ?? (() => 0);
    const sign = sort.startsWith('-') ? -1 : 1;
    if (!sorted.has(sort))
      sorted.set(
        sort,
        byId.toSorted((left, right) => sign * order(left, right)),
      );
    return sorted.get(sort)!;
  }

  /** A plain word is in too many paths to tell anything, so it must be a file's whole name. */
  function finderOf(typed: string): (issue: IssueRow) => boolean {
    const word = typed.replace(/^#/, '');
    const part = word.replaceAll('\\', '/').replace(/^\.\//, '/');
    const isPathLike = /[./]/.test(part);
    const isHit = foldedPaths.map((path) => (isPathLike ? path.includes(part) : path.endsWith(`/${part}`)));
    const hasHit = (positions: number[]) => positions.some((position) => isHit[position]);
    return (issue) => texts.get(issue)!.includes(word) || hasHit(issue.selected) || hasHit(issue.dropped);
  }

  return (state) => {
    const search = folded(state.search).trim();
    // The whole of it too, since a path may hold spaces.
    const [whole, words] = [finderOf(search), search.split(/\s+/).map(finderOf)];
    const problem = PROBLEMS.find(({ key }) => key === state.show);
    const label = state.label.toLowerCase();
    const files = FATES.filter((fate) => state[fate]).map((fate) => ({ fate, position: paths.indexOf(state[fate]) }));
    return inOrder(state.sort).filter(
      (issue) =>
        (!problem || problem.of(issue)) &&
        (!label || issue.labels.some((own) => own.toLowerCase() === label)) &&
        files.every(({ fate, position }) => issue[fate].includes(position)) &&
        (whole(issue) || words.every((finds) => finds(issue))),
    );
  };
}
