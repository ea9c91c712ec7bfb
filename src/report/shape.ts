// What the command hands to the page. It is compact, since a batch may have 10,000 answers: paths are listed once, and
// each issue's details are deflated apart, to be inflated only when that issue is opened.
import type { Match } from '../model/answer.js';
import type { Failure, Manifest } from '../model/manifest.js';
import type { Plan } from '../model/plan.js';
import type { Tier } from '../model/vocabulary.js';

export interface IssueRow {
  id: string;
  /** The short name of its seed, by which other issues' details refer to it. */
  name?: string;
  title: string;
  labels: string[];
  match?: Match;
  used: number;
  limit: number;
  /** Tokens, in the order of `TIERS`. */
  spend: number[];
  overBudget: boolean;
  noCode: boolean;
  /** How many of the issue's own references have no target. */
  dangling: number;
  /** The same, for the references of what it reaches. */
  inherited: number;
  /** Why the last run could not renew it. */
  stale?: string;
  /** Positions in `paths`: the files of which it got a part, and those of which no part fitted. */
  selected: number[];
  dropped: number[];
  /** Likewise, those that its work is likeliest to change. */
  likely: number[];
  /** `Details` as deflated JSON in base64. */
  details: string;
}

export type DetailRow = [name: string, tier: Tier, relevance: number, tokens: number, why: string];

export interface Dangling {
  reference: string;
  detail: string;
  isOwn: boolean;
  /** The short name of what declares it. Old answers do not always say. */
  declaredBy?: string;
}

export interface Details {
  /** Addresses, relative to the page. */
  answer: string;
  pack?: string;
  /** "Where to look": a place or a command, and what is said of it. */
  where: [place: string, remark: string][];
  /** Prints the pack. */
  command?: string;
  /** The output folder: its address, and the path at which the command expects it. */
  folder: { address: string; path: string };
  blockedBy: string[];
  selected: DetailRow[];
  excluded: DetailRow[];
  dangling: Dangling[];
  notes: string[];
}

export interface ShownPlan extends Pick<Plan, 'agents' | 'next' | 'findings' | 'under_way' | 'held' | 'cycles'> {
  /** By their ids. */
  waves: string[][];
  /** Whether the index had changed since the batch. */
  isLater: boolean;
}

export interface ReportData {
  repository?: string;
  git: Manifest['git'];
  fingerprint: string;
  /** Why the page is not the whole of one run. */
  warnings: string[];
  failed: Failure[];
  /** The ids that absent shards would hold. */
  missing: string[];
  /** The flags that chose the batch's issues. */
  filters: string[];
  /** Or why there is none. */
  plan: ShownPlan | string;
  issues: IssueRow[];
  paths: string[];
  /** By short name, the titles of related issues and milestones. */
  titles: [name: string, title: string][];
}
