// Ranks each request's files, and looks at what it names. The same function runs inline and in a worker.

import { accepted, type WorkItem } from '../batch/requests.js';
import { messageOf } from '../model/errors.js';
import type { Finding } from '../model/plan.js';
import type { WholeIndex } from '../model/snapshot.js';
import { rank } from '../query/compile.js';
import { type Extent, footprintOf } from '../query/footprint.js';
import { policyOf } from '../query/policy.js';
import type { IndexView } from '../store/reader.js';
import type { SharedIndex } from '../store/shared.js';
import { pause, type RunOptions } from '../system/run.js';
import { inChunks, runInPool, threadsFor } from '../workers/pool.js';
import { doubtsAbout } from './doubts.js';

export interface Surveyed extends Pick<Extent, 'footprint' | 'isKnown'> {
  /** The id of its issue's object, if it has one. */
  issue: number | undefined;
  findings: Omit<Finding, 'id'>[];
}

export type Survey = Surveyed | { error: string };

export interface SurveyWorkerData {
  indexFile: string;
  shared: SharedIndex;
}

export function surveyEach(snapshot: WholeIndex, requests: WorkItem[]): Survey[] {
  return requests.map(({ request }) => {
    try {
      const policy = policyOf(snapshot, accepted(request));
      const ranking = rank(snapshot, policy);
      const extent = footprintOf(snapshot, policy, ranking);
      const { footprint, isKnown } = extent;
      return {
        issue: policy.seeds.find(({ kind }) => kind === 'issue')?.id,
        footprint,
        isKnown,
        findings: ranking ? doubtsAbout(ranking.search, policy.intent!, extent) : [],
      };
    } catch (error) {
      return { error: messageOf(error) };
    }
  });
}

const REQUESTS_PER_THREAD = 400;
const REQUESTS_PER_CHUNK = 64;

/** `view` must be held until this ends. */
export async function surveyAll(
  index: { file: string; view: IndexView },
  requests: WorkItem[],
  run: RunOptions,
): Promise<Survey[]> {
  const surveys: Survey[] = [];
  const receive = (some: Survey[]) => {
    surveys.push(...some);
    run.onProgress?.('Ranking', surveys.length, requests.length);
  };
  const inline = (chunk: WorkItem[]) => surveyEach(index.view.snapshot, chunk);
  const threads = threadsFor(run, requests.length, REQUESTS_PER_THREAD);
  const chunks = inChunks(requests, REQUESTS_PER_CHUNK);
  if (threads > 1) {
    const workerData: SurveyWorkerData = { indexFile: index.file, shared: index.view.share() };
    const lost = (_: WorkItem, error: unknown) => [{ error: `Its worker stopped: ${messageOf(error)}` }];
    await runInPool({ entry: 'survey-worker', workerData, threads, chunks, receive, inline, lost }, run);
    return surveys;
  }
  for (const chunk of chunks) {
    receive(inline(chunk));
    await pause(run);
  }
  return surveys;
}
