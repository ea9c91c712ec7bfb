// What to tell someone whose repository has no issues to compile.
import { TRACKER_PLACES } from '../indexer/sources/trackers.js';
import type { TrackerSign } from '../model/trackers.js';
import type { IndexView } from '../store/reader.js';

const PIPE = '| devcontext batch --issues -';
const GITHUB = [
  'To pass GitHub issues:',
  `  gh issue list --state all --limit 10000 --json number,title,body,state,stateReason,url,author,assignees,labels,milestone,comments,createdAt ${PIPE}`,
];
const GITLAB = ['To pass GitLab issues:', `  glab api --paginate "projects/:id/issues?per_page=100" ${PIPE}`];
const CSV = ['To pass Jira or Linear issues, export them as CSV:', '  devcontext batch --issues FILE.csv'];

const ADVICE: Record<TrackerSign, string[]> = {
  beads: ['There is a .beads folder, but no export in it. To pass its issues:', `  bd export ${PIPE}`],
  'task-master': [
    'There is a .taskmaster folder, but no tasks in it. To make them:',
    '  task-master parse-prd .taskmaster/docs/prd.txt',
  ],
  github: [...GITHUB, ...CSV],
  gitlab: [...GITLAB, ...CSV],
  bitbucket: CSV,
};

const WITHOUT = [
  'Without a tracker, describe the work:',
  '  devcontext compile --intent "what the work is" --format brief',
];

/** Undefined if there is a tracker, even an empty one. */
export function noIssueSource({ meta, inventory }: IndexView): string | undefined {
  if (meta.hasTracker || inventory.hasIssues()) return undefined;
  const sign = meta.trackers?.sign;
  return [
    `No issue source was found. Looked for ${TRACKER_PLACES.join(', ')} and "sources" in devcontext.yaml.`,
    ...(sign ? ADVICE[sign] : [...GITHUB, ...GITLAB, ...CSV]),
    ...WITHOUT,
  ].join('\n');
}
