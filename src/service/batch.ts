import type { ValidFilter } from '../batch/filter.js';
import { type Batch, streamBatch, writeBatch } from '../batch/run.js';
import { type Shard, shardOf } from '../batch/shard.js';
import type { Workload } from '../batch/workload.js';
import { newCounters } from '../model/counters.js';
import { UsageError } from '../model/errors.js';
import type { BatchSummary, Failure, ManifestFilter } from '../model/manifest.js';
import { PACK_FORMATS } from '../model/request.js';
import { outputFolderOf, placeOf } from '../system/place.js';
import type { BatchOptions } from './options.js';
import { withIndex } from './session.js';
import { choiceOf } from './workload.js';

/** Compiles every open issue that passes the filters. A request that fails is listed in the summary, and fails alone. */
export async function batch(options: BatchOptions = {}): Promise<BatchSummary> {
  const { out, pack = 'markdown', all = false, allowEmpty = false, requests } = options;
  const shard = shardOf(options.shard);
  if (pack !== 'none' && !PACK_FORMATS.includes(pack))
    throw new UsageError(`"pack" must be markdown, xml, brief or none, not "${pack}".`);
  const { filter, workloadIn } = choiceOf(options);
  const place = placeOf(options);
  const destination = typeof out === 'function' ? out : outputFolderOf(place, out);
  const counters = newCounters();

  return withIndex(options, counters, ({ reader, tokenCounts }) => {
    if (options.refresh === false) reader.verify();
    return reader.hold(async (view) => {
      const whole = await workloadIn(view, typeof destination === 'string' ? destination : null);
      const workload = partOf(whole, shard);
      const warnings = [...workload.warnings, ...(workload.filtered?.warnings ?? [])];
      const summary: BatchSummary = {
        fingerprint: view.meta.fingerprint,
        requests: workload.requests.length + workload.failed.length,
        written: [],
        unchanged: 0,
        skipped: 0,
        removed: [],
        kept: [],
        failed: [...workload.failed],
        ...((workload.filtered || warnings.length > 0) && { warnings }),
        counters,
      };
      const job: Batch = {
        index: { file: reader.file, view },
        root: place.root,
        workload,
        shard,
        pack,
        about: {
          ...((filter || all || requests !== undefined) && { filter: asRecorded(filter, all, requests !== undefined) }),
          ...(shard.suffix !== '' && { other_ids: whole.requests.flatMap(({ id }) => (shard.holds(id) ? [] : id)) }),
        },
        allowEmpty,
        summary,
        tokenCounts,
      };
      await (typeof destination === 'string'
        ? writeBatch(job, destination, options)
        : streamBatch(job, destination, options));
      return summary;
    });
  });
}

/** One shard's requests and failures. A failure of a source belongs to no id, so every shard has it. */
function partOf(whole: Workload, shard: Shard): Workload {
  const unread = new Set(whole.unread);
  const isOfSource = (failure: Failure) => whole.from === 'issues' || unread.has(failure);
  return {
    ...whole,
    requests: whole.requests.filter(({ id }) => shard.holds(id)),
    failed: whole.failed.filter((failure) => isOfSource(failure) || shard.holds(failure.id)),
  };
}

/** What was asked for, as the manifest has it. */
function asRecorded(filter: ValidFilter | undefined, all: boolean, hasRequests: boolean): ManifestFilter {
  return {
    label: filter?.labels ?? [],
    without_label: filter?.withoutLabels.length ? filter.withoutLabels : undefined,
    only: filter?.only,
    ready: filter?.ready || undefined,
    all: all || undefined,
    requests: hasRequests || undefined,
  };
}
