// Scores one request on an open index. It knows nothing of checkouts, so it also runs on a saved index.
import { Compiler } from '../compiler/compiler.js';
import { findObject } from '../lookup/find.js';
import type { Snapshot } from '../model/snapshot.js';
import { policyOf } from '../query/policy.js';
import type { ValidRequest } from '../query/validate.js';
import type { IndexView } from '../store/reader.js';
import { mostChanged, plainBm25 } from './baselines.js';
import { type CaseFeatures, featuresOfCase } from './features.js';
import { changedFunctions, rankedFunctions } from './functions.js';
import type { Gold } from './gold.js';
import type { Commit } from './history.js';
import { fileMeasures, functionMeasures, type Measures } from './measures.js';
import { type Proposal, proposalOf, scoreOf, sourceEntries, unpacked } from './methods.js';

export interface ScoreOptions {
  /** Hunks are measured at each of these, and at the request's own. */
  budgets: number[];
  /** The commits before the work, newest first, for the most-changed baseline. */
  earlier?: Commit[];
  withFeatures?: boolean;
  /** For the features of the match: a report of another repository. */
  stranger?: string;
}

/** Gold that is not in the top ten. Its rank starts at 1, and is null when it was not ranked at all. */
interface Miss {
  name: string;
  rank: number | null;
}

export interface CaseScore {
  changed: string[];
  changed_functions: string[];
  changed_tests: string[];
  /** By method. */
  scores: Record<string, Measures>;
  ranked: string[];
  ranked_functions: string[];
  missed: { files: Miss[]; functions: Miss[]; hunks: { path: string; line: number }[] };
  /** For `--features`. They are kept in the state file, but never printed. */
  features?: CaseFeatures | null;
}

/** How much of a ranking a case's record keeps. */
const LISTED = 20;
const MISSED_BEYOND = 10;

/** `gold.files` must not be empty. */
export function scoreCase(view: IndexView, request: ValidRequest, gold: Gold, options: ScoreOptions): CaseScore {
  const { snapshot } = view;
  const compiler = new Compiler(view);
  const answer = compiler.compile(request);
  const ownBudget = answer.budget.limit_tokens;
  const budgets = [...new Set([...options.budgets, ownBudget])].sort((left, right) => left - right);
  const changed = [...gold.files.keys()];
  const measure = (proposeAt: (budget: number) => Proposal): Measures => {
    const proposals = new Map(budgets.map((budget) => [budget, proposeAt(budget)]));
    const own = proposals.get(ownBudget)!;
    const hunks = [...proposals].map(([budget, one]) => [`hunks@${budget}`, scoreOf(one, gold.files).hunks]);
    return { ...scoreOf(own, gold.files), ...fileMeasures(own.ranked, changed), ...Object.fromEntries(hunks) };
  };

  const { ranked } = proposalOf(snapshot, answer);
  const functions = rankedFunctions(snapshot, sourceEntries(answer));
  const goldFunctions = changedFunctions(snapshot, gold.files);
  const text = textOf(snapshot, request);
  const { budget_tokens: _, ...unbudgeted } = request;
  const brief = compiler.compileWithPack(unbudgeted, 'brief').answer;
  const scores = {
    devcontext: {
      ...measure((budget) =>
        proposalOf(snapshot, budget === ownBudget ? answer : compiler.compile({ ...request, budget_tokens: budget })),
      ),
      ...functionMeasures(functions, goldFunctions),
      ...(gold.tests.size > 0 && { test_in_pack: Number(answer.selected.some(({ path }) => gold.tests.has(path))) }),
      tokens: answer.budget.used_tokens,
      brief_hunks: scoreOf({ ranked, packed: brief.pointers ?? [] }, gold.files).hunks,
    },
    bm25: measure((budget) => plainBm25(snapshot, text, budget)),
    most_changed: measure((budget) => mostChanged(snapshot, options.earlier ?? [], budget)),
  };
  return {
    changed,
    changed_functions: goldFunctions,
    changed_tests: [...gold.tests.keys()],
    scores,
    ranked: ranked.slice(0, LISTED),
    ranked_functions: functions.slice(0, LISTED),
    ...(options.withFeatures && {
      features: featuresOfCase(snapshot, policyOf(snapshot, request), gold, options.stranger),
    }),
    missed: {
      files: missesOf(ranked, changed),
      functions: missesOf(functions, goldFunctions),
      hunks: unpacked(answer.selected, gold.files),
    },
  };
}

function textOf(snapshot: Snapshot, request: ValidRequest): string {
  const issue = request.issue === undefined ? undefined : findObject(snapshot, request.issue, 'issue');
  return issue ? `${issue.title}\n${snapshot.prose(issue.id)}` : (request.intent ?? '');
}

function missesOf(ranked: string[], gold: string[]): Miss[] {
  return gold
    .map((name) => ({ name, rank: ranked.indexOf(name) + 1 || null }))
    .filter(({ rank }) => rank === null || rank > MISSED_BEYOND);
}
