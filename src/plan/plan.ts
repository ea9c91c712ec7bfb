// From the requests' surveys to the plan, with a reason for each issue's place.
import { worded } from '../batch/filter.js';
import { accepted, type WorkItem } from '../batch/requests.js';
import type { Workload } from '../batch/workload.js';
import { linked } from '../lookup/graph.js';
import { type Obstacle, obstacleOf } from '../lookup/readiness.js';
import { triageOf, underWayBecause, urgencyOf } from '../lookup/triage.js';
import { groupBy } from '../model/collections.js';
import { identityOf } from '../model/identifier.js';
import { compareText, compareVersions } from '../model/order.js';
import { type Finding, type Footprint, overlapOf, type Plan, type PlannedIssue, sharedFiles } from '../model/plan.js';
import { FLAG, type IndexedObject, type Snapshot } from '../model/snapshot.js';
import { linkCode } from '../model/vocabulary.js';
import { PLAN } from '../query/tuning.js';
import { validateRequest } from '../query/validate.js';
import { some } from '../render/reasons.js';
import type { IndexView } from '../store/reader.js';
import type { RunOptions } from '../system/run.js';
import { oneLine, shortened } from '../text/printable.js';
import { findingsAcross } from './findings.js';
import { overlapsAmong } from './overlaps.js';
import { cyclesAmong, schedule, type Task } from './schedule.js';
import { type Surveyed, surveyAll } from './survey.js';

export interface Terms {
  agents: number;
  /** By the id of an issue's object, why it counts as under way, whatever its tracker shows. */
  busy: Map<number, string>;
  /** By branch, the files that it has changed. */
  branches: Map<string, string[]>;
  now: number;
}

interface Work extends Surveyed {
  id: string;
  title: string;
  intent: string;
}

type Shown = Pick<Work, 'id' | 'title' | 'footprint' | 'isKnown'>;

interface Candidate extends Task, Shown {
  /** What is said of it, wherever it comes. */
  remarks: string[];
}

const FILES = { most: 5, leastChance: 0.1 };
const DOUBT = { none: 0, parent: 1, finding: 2 };
const BLOCKERS_NAMED = 5;
const LONGEST_TITLE = 300;

/** A round is compared with no more of its members, to find the one that a reason names. */
const MOST_COMPARED = 200;

export async function planOf(
  index: { file: string; view: IndexView },
  workload: Workload,
  terms: Terms,
  run: RunOptions,
): Promise<Plan> {
  const { view } = index;
  const { snapshot } = view;
  const taken = new Map(terms.busy);
  for (const issue of view.inventory.openIssueFacts()) {
    const why = underWayBecause(snapshot, issue, terms.now);
    if (why) taken.set(issue.id, why);
  }

  const failed = [...workload.failed];
  const surveyed = async (requests: WorkItem[]) =>
    (await surveyAll(index, requests, run)).flatMap((survey, at): Work | [] => {
      const { id, request } = requests[at]!;
      if ('error' in survey) {
        failed.push({ id, error: survey.error });
        return [];
      }
      const { intent = '' } = accepted(request);
      const title =
        survey.issue === undefined
          ? shortened(oneLine(intent || id), LONGEST_TITLE)
          : snapshot.object(survey.issue).title;
      return { ...survey, id, title, intent };
    });
  const asked = await surveyed(workload.requests);
  // Work under way counts whether or not it passes the filters.
  const isAsked = new Set(asked.map(({ issue }) => issue));
  const others = [...taken.keys()].flatMap((id) => (isAsked.has(id) ? [] : snapshot.object(id).uri));
  const all = [
    ...asked,
    ...(await surveyed(others.map((uri) => ({ id: identityOf(uri), request: validateRequest({ issue: uri }) })))),
  ];
  const isTaken = ({ issue }: Work) => issue !== undefined && taken.has(issue);

  const across = groupBy(findingsAcross(view, asked), ({ id }) => id);
  const findingsOf = (work: Work): Finding[] => [
    ...(across.get(work.id) ?? []),
    ...work.findings.map((one) => ({ id: work.id, ...one })),
  ];

  // A request's id need not be its issue's, which is what other issues wait for.
  const idOfIssue = new Map(
    all.flatMap(({ id, issue }) =>
      issue === undefined ? [] : [[identityOf(snapshot.object(issue).uri), id] as const],
    ),
  );
  const held: PlannedIssue[] = [];
  const candidates = oldestFirst(
    snapshot,
    asked.filter((work) => !isTaken(work)),
  ).flatMap((work) => {
    const obstacle = work.issue === undefined ? undefined : obstacleOf(snapshot, work.issue, terms.now);
    if (!obstacle || obstacle.kind === 'blocked') {
      const blockers = obstacle?.by.map((name) => idOfIssue.get(name) ?? name) ?? [];
      return candidateOf(snapshot, work, blockers, findingsOf(work));
    }
    held.push(shownAs(work, sentenceOf(obstacle)));
    return [];
  });

  const branches = [...terms.branches].map(
    ([id, paths]): Shown => ({
      id,
      title: `The branch ${id}`,
      footprint: new Map(paths.map((path) => [path, 1])),
      isKnown: true,
    }),
  );
  const busy = [...all.filter(isTaken), ...branches];
  const { rounds, left } = schedule(candidates, busy, terms.agents);
  const [next = [], ...waves] = rounds.map((round, at) =>
    round.map((one) => shownAs(one, reasonOf(one, [...round.slice(0, MOST_COMPARED), ...(at === 0 ? busy : [])]))),
  );
  const cycles = cyclesAmong(left);
  const inCycle = new Set(cycles.flat());
  const planned = new Set([...rounds.flat(), ...busy].map(({ id }) => id));
  for (const one of left) {
    const names = some(
      one.blockers.filter((id) => !planned.has(id)),
      BLOCKERS_NAMED,
    );
    held.push(
      shownAs(
        one,
        `It waits for ${names}, ${inCycle.has(one.id) ? 'in a cycle' : 'which this plan does not have in any round'}.`,
      ),
    );
  }
  return {
    agents: terms.agents,
    next,
    waves,
    overlaps: overlapsAmong(all),
    findings: asked.flatMap(findingsOf).sort((left, right) => compareVersions(left.id, right.id)),
    under_way: [
      ...all.filter(isTaken).map((work) => shownAs(work, taken.get(work.issue!)!)),
      ...branches.map(({ id, title, footprint }) => ({
        id,
        title,
        files: [...footprint.keys()],
        reason: `It has changed ${some([...footprint.keys()], FILES.most) || 'no file'}.`,
      })),
    ],
    held,
    cycles,
    failed,
    warnings: [...workload.warnings, ...(workload.filtered?.warnings ?? [])],
  };
}

function oldestFirst(snapshot: Snapshot, work: Work[]): Work[] {
  const dates = new Map(
    work.map((one) => [one, (one.issue !== undefined && triageOf(snapshot.object(one.issue)).date) || '']),
  );
  return work.sort(
    (left, right) => compareText(dates.get(left)!, dates.get(right)!) || compareVersions(left.id, right.id),
  );
}

function candidateOf(snapshot: Snapshot, work: Work, blockers: string[], findings: Finding[]): Candidate {
  const issue = work.issue === undefined ? undefined : snapshot.object(work.issue);
  const { priority, assignee } = issue ? triageOf(issue) : {};
  const isParent = issue !== undefined && hasOpenChildren(snapshot, issue);
  const remarks = [
    priority && `Priority ${priority}.`,
    blockers.length > 0 && `After ${some(blockers, BLOCKERS_NAMED)}.`,
    assignee && `Assigned to ${assignee}.`,
    isParent && 'It has open subtasks.',
    findings.length > 0 && `Look at it first: ${findings.map(({ code }) => code).join(', ')}.`,
  ].filter((remark) => typeof remark === 'string');
  return {
    ...work,
    blockers: [...new Set(blockers)],
    remarks,
    urgency: urgencyOf(priority),
    doubt: DOUBT[findings.length > 0 ? 'finding' : isParent ? 'parent' : 'none'],
  };
}

function hasOpenChildren(snapshot: Snapshot, { id }: IndexedObject): boolean {
  return linked(snapshot, id, linkCode('belongs_to', false)).some(
    (child) => snapshot.catalog.flags[child]! & FLAG.open,
  );
}

function reasonOf(one: Candidate, beside: Shown[]): string {
  let [closest, most] = [undefined as Shown | undefined, PLAN.likelyClash];
  for (const other of beside) {
    const chance = other === one ? 0 : overlapOf(one.footprint, other.footprint);
    if (chance >= most) [closest, most] = [other, chance];
  }
  const clash = closest
    ? `It may clash with ${closest.id} in ${sharedFiles(one.footprint, closest.footprint).join(', ')}.`
    : one.isKnown
      ? 'No clash is likely.'
      : 'Its files are unknown, so it may clash with any other.';
  return [...one.remarks, clash].join(' ');
}

function sentenceOf(obstacle: Obstacle): string {
  return `${worded(obstacle).replace(/^./, (letter) => letter.toUpperCase())}.`;
}

function shownAs({ id, title, footprint, isKnown }: Shown, reason: string): PlannedIssue {
  return { id, title, files: isKnown ? likeliestOf(footprint) : [], reason };
}

function likeliestOf(footprint: Footprint): string[] {
  return [...footprint]
    .slice(0, FILES.most)
    .flatMap(([path, chance], at) => (at === 0 || chance >= FILES.leastChance ? path : []));
}
