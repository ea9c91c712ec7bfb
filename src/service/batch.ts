import { validateFilter } from '../batch/filter.js';
import { refuseMistypedLabels } from '../batch/labels.js';
import { planIssues, planRequests, requireUsable } from '../batch/plan.js';
import { type Batch, streamBatch, writeBatch } from '../batch/run.js';
import { shardOf } from '../batch/shard.js';
import { newCounters } from '../model/counters.js';
import { UsageError } from '../model/errors.js';
import type { BatchSummary, Failure } from '../model/manifest.js';
import { PACK_FORMATS } from '../model/request.js';
import { policyOf } from '../query/policy.js';
import { validateRequest } from '../query/validate.js';
import { outputFolderOf, placeOf } from '../system/place.js';
import type { BatchOptions } from './options.js';
import { withIndex } from './session.js';

/** Compiles every open issue that passes the filters. A request that fails is listed in the summary, and fails alone. */
export async function batch(options: BatchOptions = {}): Promise<BatchSummary> {
  const { out, pack = 'markdown', all = false, allowEmpty = false, requests } = options;
  const defaults = validateRequest(options.defaults ?? {});
  const shard = shardOf(options.shard);
  if (pack !== 'none' && !PACK_FORMATS.includes(pack))
    throw new UsageError(`"pack" must be markdown, xml, brief or none, not "${pack}".`);
  if (requests === undefined && defaults.issue !== undefined) {
    throw new UsageError(
      `A batch compiles every open issue. For one, use "devcontext compile --issue ${defaults.issue}".`,
    );
  }
  if (typeof allowEmpty !== 'boolean') throw new UsageError('"allowEmpty" must be true or false.');
  const filter = validateFilter(options);
  if (filter && requests !== undefined) {
    throw new UsageError(
      '--label, --without-label, --only and --ready choose among the issues, so they cannot go with --requests.',
    );
  }
  const given = requests === undefined ? undefined : planRequests(requests, defaults);
  const place = placeOf(options);
  const destination = typeof out === 'function' ? out : outputFolderOf(place, out);
  const counters = newCounters();

  return withIndex(options, counters, ({ reader, tokenCounts }) => {
    if (options.refresh === false) reader.verify();
    return reader.hold(async (view) => {
      // A mistake in the defaults is the caller's, and not ten thousand failures.
      policyOf(view.snapshot, defaults);
      if (given) await requireUsable(view, given);
      if (filter && !allowEmpty)
        refuseMistypedLabels(view, filter, typeof destination === 'string' ? destination : null);
      const whole = given ?? (await planIssues(view, all, defaults, filter));
      const unread = new Set(whole.unread);
      const isForAll = (failure: Failure) => whole.from === 'issues' || unread.has(failure);
      const plan = {
        ...whole,
        requests: whole.requests.filter(({ id }) => shard.holds(id)),
        failed: whole.failed.filter((failure) => isForAll(failure) || shard.holds(failure.id)),
      };
      const warnings = [...plan.warnings, ...(plan.filtered?.warnings ?? [])];
      const summary: BatchSummary = {
        fingerprint: view.meta.fingerprint,
        requests: plan.requests.length + plan.failed.length,
        written: [],
        unchanged: 0,
        skipped: 0,
        removed: [],
        kept: [],
        failed: [...plan.failed],
        ...((plan.filtered || warnings.length > 0) && { warnings }),
        counters,
      };
      const job: Batch = {
        index: { file: reader.file, view },
        root: place.root,
        plan,
        shard,
        pack,
        labels: filter?.labels ?? [],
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
