// The plan that a report opens with. It takes the index, which an output folder does not hold.
import type { Output } from '../batch/read-output.js';
import { messageOf, UsageError } from '../model/errors.js';
import { kindOf } from '../model/identifier.js';
import type { IndexOptions } from '../service/options.js';
import { plan } from '../service/plan.js';
import { IndexReader } from '../store/reader.js';
import { outputFolderOf, placeOf } from '../system/place.js';
import type { ReportData } from './shape.js';

export interface PlanChoice extends Pick<IndexOptions, 'repo' | 'index' | 'workers' | 'signal' | 'onProgress'> {
  out?: string;
  agents?: number;
}

/** For the issues that the batch was asked for, in all of its shards. Otherwise, why there is none. */
export async function planFor(output: Output, { out, agents, ...options }: PlanChoice): Promise<ReportData['plan']> {
  const place = placeOf(options);
  const fingerprint = fingerprintOf(place.indexFile);
  const isLater = fingerprint !== output.fingerprint;
  // Any other folder may be another repository's.
  const isOwnFolder = outputFolderOf(place, out) === outputFolderOf(place, undefined);
  if (fingerprint === undefined || (isLater && !isOwnFolder))
    return 'A plan needs the index that the batch read. Pass it with --index, or run "devcontext plan" in the checkout.';

  const { label, without_label: withoutLabel, only, ready, requests } = output.filter ?? {};
  const issues = output.entries.flatMap(({ id, uri }) => (uri && kindOf(uri) === 'issue' ? { id, issue: uri } : []));
  if (requests && issues.length === 0)
    return 'No request of this batch names an issue. Use "devcontext plan --requests".';
  const choice = requests ? { requests: issues } : { label, withoutLabel, only, ready, allowEmpty: true };
  try {
    const { next, waves, findings, under_way, held, cycles, ...made } = await plan({
      ...options,
      ...choice,
      agents,
      refresh: false,
    });
    const rounds = waves.map((round) => round.map(({ id }) => id));
    return { agents: made.agents, next, waves: rounds, findings, under_way, held, cycles, isLater };
  } catch (error) {
    if (error instanceof UsageError) return `No plan could be made. ${messageOf(error)}`;
    throw error;
  }
}

/** Undefined for an index that cannot be read, which only leaves the plan out. */
function fingerprintOf(file: string): string | undefined {
  let reader: IndexReader | undefined;
  try {
    reader = new IndexReader(file);
    reader.verify();
    return reader.read(({ meta }) => meta.fingerprint);
  } catch {
    return undefined;
  } finally {
    reader?.close();
  }
}
