// From the options of a batch or a plan to its workload. They are checked before the index is opened.
import { type ValidFilter, validateFilter } from '../batch/filter.js';
import { refuseMistypedLabels } from '../batch/labels.js';
import { issueWorkload, requestWorkload, requireUsable, type Workload } from '../batch/workload.js';
import { UsageError } from '../model/errors.js';
import { policyOf } from '../query/policy.js';
import { validateRequest } from '../query/validate.js';
import type { IndexView } from '../store/reader.js';
import type { BatchOptions } from './options.js';

export interface Choice {
  filter: ValidFilter | undefined;
  /** `folder` is the output folder, whose last run knows some labels too. */
  workloadIn(view: IndexView, folder: string | null): Promise<Workload>;
}

/** Throws a `UsageError` for whatever is wrong that needs no index to tell. */
export function choiceOf(options: BatchOptions): Choice {
  const { all = false, allowEmpty = false, requests } = options;
  const defaults = validateRequest(options.defaults ?? {});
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
  const given = requests === undefined ? undefined : requestWorkload(requests, defaults);
  return {
    filter,
    async workloadIn(view, folder) {
      // A mistake in the defaults is the caller's, and not ten thousand failures.
      policyOf(view.snapshot, defaults);
      if (given) await requireUsable(view, given);
      if (filter && !allowEmpty) refuseMistypedLabels(view, filter, folder);
      return given ?? issueWorkload(view, all, defaults, filter);
    },
  };
}
