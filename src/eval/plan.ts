// Replays the plan on a repository's history: of a dozen issues that were done one after another, which would it have
// handed out at once, and did those change the same file?
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plainKind } from '../indexer/sources/plain-kind.js';
import { groupBy } from '../model/collections.js';
import type { Counters } from '../model/counters.js';
import { UsageError } from '../model/errors.js';
import { rounded } from '../model/order.js';
import { overlapOf } from '../model/plan.js';
import { schedule, type Task } from '../plan/schedule.js';
import { surveyEach } from '../plan/survey.js';
import { PLAN } from '../query/tuning.js';
import { validateRequest } from '../query/validate.js';
import { joined, table } from '../render/text.js';
import type { IndexOptions } from '../service/options.js';
import { withIndex } from '../service/session.js';
import { placeOf, realPath } from '../system/place.js';
import { counted } from '../text/printable.js';
import { Lane } from './lane.js';
import { bytesOf } from './records.js';
import { openIssue } from './replay.js';
import { existing, trackerCases } from './tracker-cases.js';

/** How many issues each pick chooses among. */
const BACKLOG = 12;

export interface PlanEvaluation {
  issues: number;
  /** How many picks were made, one at each issue's commit. */
  rounds: number;
  agents: number;
  /** The share of pairs that changed one source file: of those picked, of all, and of those that it warned of. */
  picked: number;
  blind: number;
  warned: number | null;
  ratio: number | null;
  /** How often a pair that collided had a higher overlap than one that did not. */
  auc: number | null;
}

interface Pair {
  chance: number;
  isPicked: boolean;
  didCollide: boolean;
}

interface Done {
  id: string;
  /** As it read before its work. */
  intent: string;
  changed: Set<string>;
}

export async function evaluatePlan(
  options: IndexOptions & { limit: number; agents: number },
  counters: Counters,
): Promise<PlanEvaluation> {
  const { agents, limit, signal } = options;
  if (agents < 2 || agents >= BACKLOG)
    throw new UsageError(`eval --plan picks among ${BACKLOG} issues, so --agents must be from 2 to ${BACKLOG - 1}.`);
  const scratch = realPath(mkdtempSync(join(tmpdir(), 'devcontext-eval-')));
  const done: Done[] = [];
  const pairs: Pair[] = [];
  try {
    const given = options.config ?? existing(join(placeOf(options).root, 'devcontext.yaml'));
    const config = join(scratch, 'devcontext.yaml');
    writeFileSync(config, given === undefined ? '' : bytesOf(given));
    const lane = new Lane(join(scratch, 'lane'), counters);
    const cases = await trackerCases({ ...options, config }, lane, counters);
    // Newest first, so that at each commit the issues that came next have been read already.
    for (const [at, { id, origin, commit, task }] of cases.entries()) {
      if (done.length === limit || !('work' in task)) break;
      const clone = await lane.cloneOf(origin);
      await clone.checkOut(commit);
      const refresh = { repo: clone.root, index: lane.index, config, issues: task.exported, signal };
      await withIndex(refresh, counters, ({ reader }) =>
        reader.read(({ snapshot }) => {
          const issue = openIssue(snapshot, task.work.name);
          if (!issue) return;
          const paths = task.work.commits
            .flatMap((one) => one.paths)
            .filter((path) => plainKind(path) === 'implementation');
          done.unshift({ id, intent: `${issue.title}\n${snapshot.prose(issue.id)}`, changed: new Set(paths) });
          if (done.length < BACKLOG) return;
          const backlog = done.slice(0, BACKLOG);
          const surveys = surveyEach(
            snapshot,
            backlog.map(({ id, intent }) => ({ id, request: validateRequest({ intent }) })),
          );
          const tasks = surveys.map((survey, place) => {
            if ('error' in survey) throw new Error(survey.error);
            return {
              ...backlog[place]!,
              ...survey,
              doubt: Number(survey.findings.length > 0),
              urgency: 0,
              blockers: [],
            };
          });
          pairs.push(...pairsOf(tasks, agents));
        }),
      );
      options.onProgress?.('Replaying', at + 1, cases.length);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  if (pairs.length === 0)
    throw new UsageError(
      `eval --plan needs ${BACKLOG} finished issues that were open before a commit named them, and found ${done.length}.`,
    );
  return { issues: done.length, rounds: done.length - BACKLOG + 1, agents, ...figuresOf(pairs) };
}

function pairsOf(tasks: (Task & Done)[], agents: number): Pair[] {
  const picked = schedule(tasks, [], agents).rounds[0]!;
  return tasks.flatMap((one, at) =>
    tasks.slice(at + 1).map((other) => ({
      chance: overlapOf(one.footprint, other.footprint),
      isPicked: picked.includes(one) && picked.includes(other),
      didCollide: [...one.changed].some((path) => other.changed.has(path)),
    })),
  );
}

function figuresOf(pairs: Pair[]) {
  const share = (some: Pair[]) => some.filter(({ didCollide }) => didCollide).length / some.length;
  const [picked, blind] = [share(pairs.filter(({ isPicked }) => isPicked)), share(pairs)];
  let [apart, wins] = [0, 0];
  for (const tied of groupBy(
    pairs.toSorted((left, right) => left.chance - right.chance),
    ({ chance }) => chance,
  ).values()) {
    const collided = tied.filter(({ didCollide }) => didCollide).length;
    wins += collided * (apart + (tied.length - collided) / 2);
    apart += tied.length - collided;
  }
  const known = (value: number) => (Number.isFinite(value) ? rounded(value) : null);
  return {
    picked: rounded(picked),
    blind: rounded(blind),
    warned: known(share(pairs.filter(({ chance }) => chance >= PLAN.likelyClash))),
    ratio: known(picked / blind),
    auc: known(wins / (apart * (pairs.length - apart))),
  };
}

export function planEvaluationText({
  issues,
  rounds,
  agents,
  picked,
  blind,
  warned,
  ratio,
  auc,
}: PlanEvaluation): string {
  const figure = (value: number | null) => value?.toFixed(3) ?? 'none';
  return joined([
    `${counted(issues, 'issue')} replayed, in ${counted(rounds, 'pick')} of ${agents} from ${BACKLOG}`,
    'Pairs that changed the same source file',
    ...table([
      ['of those picked', figure(picked)],
      ['of a blind pick', figure(blind)],
      ['of those that "may clash"', figure(warned)],
      ['picked ÷ blind', figure(ratio)],
      ["the overlap's AUC", figure(auc)],
    ]),
  ]);
}
