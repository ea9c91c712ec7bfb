// One case: check out the commit before the work, refresh the index, score. It runs inline or in a worker.

import { isOpen, onlyIssueNamed } from '../lookup/find.js';
import { type Counters, newCounters } from '../model/counters.js';
import { messageOf, UsageError } from '../model/errors.js';
import { identityOf } from '../model/identifier.js';
import type { IndexedObject, Snapshot } from '../model/snapshot.js';
import { useWeights, type Weights } from '../query/rank/rank.js';
import { type ValidRequest, validateRequest } from '../query/validate.js';
import { withIndex } from '../service/session.js';
import { RECENT_COMMITS } from './baselines.js';
import type { Case, Outcome } from './case.js';
import { changedBy } from './cases.js';
import { type Gold, goldOf, isOfKind } from './gold.js';
import { ScratchClone } from './history.js';
import { scoreCase } from './score-case.js';

/** What is the same for every case of a run. */
export interface ReplaySettings {
  config: string;
  defaults: ValidRequest;
  budgets: number[];
  withFeatures: boolean;
  /** By repository, in place of the shipped ones. */
  weights: Record<string, Weights> | undefined;
}

export interface ReplayJob {
  one: Case;
  settings: ReplaySettings;
  /** A scratch clone of the case's origin, and the index that is kept beside it. */
  top: string;
  index: string;
}

/** A `UsageError` is the settings' fault and ends the run. It comes back as text, since a thread loses its class. */
export type ReplayResult = { outcome: Outcome; counters: Counters } | { usage: string };

export async function replay(job: ReplayJob, signal?: AbortSignal): Promise<ReplayResult> {
  const counters = newCounters();
  try {
    return { outcome: await outcomeOf(job, counters, signal), counters };
  } catch (error) {
    return error instanceof UsageError ? { usage: error.message } : { outcome: failure(job.one, error), counters };
  }
}

export function failure({ id, repo }: Case, error: unknown): Outcome {
  return { id, repo, reason: `It failed: ${messageOf(error)}`, failed: true };
}

async function outcomeOf(job: ReplayJob, counters: Counters, signal?: AbortSignal): Promise<Outcome> {
  const { one, settings, top, index } = job;
  const { id, repo, commit, task } = one;
  const clone = new ScratchClone(top, one.origin, counters);
  const isWhole = await clone.checkOut(commit);
  const issues = 'work' in task ? task.exported : undefined;
  const options = { repo: clone.root, index, config: settings.config, issues, workers: 1, signal };
  return withIndex(options, counters, ({ reader }) =>
    reader.hold(async (view): Promise<Outcome> => {
      const posed = await pose(one, view.snapshot, clone);
      if (!posed) return { id, repo, reason: 'It was not open in the tracker before its work.' };
      if (posed.gold.files.size === 0) return { id, repo, reason: 'It changed no source file that existed.' };
      const earlier = await clone.commits(RECENT_COMMITS);
      const request = { ...settings.defaults, ...validateRequest(posed.asked) };
      useWeights(settings.weights?.[repo]);
      const score = scoreCase(view, request, posed.gold, { ...settings, earlier, stranger: one.stranger });
      counters.requests_compiled++;
      return { id: posed.id, repo, commit, ...score, ...(!isWhole && { incomplete: true }) };
    }),
  );
}

/** What to ask, and what the right answer is. */
async function pose(
  { id, task }: Case,
  snapshot: Snapshot,
  clone: ScratchClone,
): Promise<{ id: string; asked: { intent: string } | { issue: string }; gold: Gold } | undefined> {
  if ('intent' in task)
    return { id, asked: { intent: task.intent }, gold: goldOf(snapshot, task.edits, task.testEdits) };
  const issue = openIssue(snapshot, task.work.name);
  if (!issue) return undefined;
  const isCode = (path: string) => isOfKind(snapshot, path, 'implementation') || isOfKind(snapshot, path, 'test');
  const edits = await changedBy(clone, task.work, isCode);
  for (const path of task.work.commits.flatMap(({ paths }) => paths)) if (!isCode(path)) edits.set(path, []);
  return { id: identityOf(issue.uri), asked: { issue: issue.uri }, gold: goldOf(snapshot, edits) };
}

export function openIssue(snapshot: Snapshot, name: string): IndexedObject | undefined {
  const issue = onlyIssueNamed(snapshot, name);
  return issue && isOpen(snapshot, issue.id) ? issue : undefined;
}
