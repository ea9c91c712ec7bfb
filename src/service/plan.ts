import { namesOf } from '../batch/filter.js';
import { requireIssue } from '../lookup/find.js';
import { type Counters, newCounters } from '../model/counters.js';
import { UsageError } from '../model/errors.js';
import { DEFAULT_AGENTS, type Plan } from '../model/plan.js';
import { planOf } from '../plan/plan.js';
import { placeOf } from '../system/place.js';
import { issuesInBranch } from '../text/branch-names.js';
import type { PlanOptions } from './options.js';
import { withIndex } from './session.js';
import { choiceOf } from './workload.js';

/** Which of the open issues that pass the filters can be worked on at once. It ranks their files, and makes no packs. */
export function plan(options: PlanOptions = {}): Promise<Plan> {
  return countedPlan(options, newCounters());
}

export async function countedPlan(options: PlanOptions, counters: Counters): Promise<Plan> {
  const { agents = DEFAULT_AGENTS } = options;
  if (!Number.isSafeInteger(agents) || agents < 1) throw new UsageError('"agents" must be a whole number above 0.');
  const { workloadIn } = choiceOf({ ...options, all: false });
  const busyIds = namesOf(options.busy, 'A busy issue') ?? [];
  const branches = new Map<string, string[]>();
  for (const branch of namesOf(options.busyRef, 'A busy branch') ?? []) {
    const { changedOn } = await import('../system/change.js');
    branches.set(branch, await changedOn(placeOf(options).root, branch));
  }

  return withIndex(options, counters, ({ reader }) =>
    reader.hold(async (view) => {
      const { snapshot } = view;
      const busy = new Map(busyIds.map((id) => [requireIssue(snapshot, id).id, 'It was named as busy.']));
      for (const branch of branches.keys()) {
        const [issue] = issuesInBranch(branch)
          .filter((name) => /\d/.test(name))
          .flatMap((name) => snapshot.namesMatching({ name, kinds: ['issue'], strict: true, samePrefix: true }));
        if (issue) busy.set(issue.id, `The branch ${branch} is named after it.`);
      }
      const terms = { agents, busy, branches, now: Date.now() };
      const made = await planOf({ file: reader.file, view }, await workloadIn(view, null), terms, options);
      for (const [branch, paths] of branches)
        if (paths.length === 0)
          made.warnings.push(`The branch ${branch} has no commit of its own, so none of its files is known.`);
      return made;
    }),
  );
}
