// What a release is recorded on. Each release keeps its own copy as sample.json, so this one may grow.
import { commit, frontMatter, jsonLines } from '../support/repository.js';

const CONFIG = `budget_tokens: 12k
tokenizer: cl100k_base
max_depth: 4
floor: 0.2
all_blocking_rules: on
branch: harvest
declared_only: off
shares: { governance: 0.2, source: 0.5 }
max_candidates: 40
max_file_bytes: 30000
history: on
stop_early: off
syntax: on
confidential_issues: on
exclude: [generated/]
include: [generated/kept.ts]
sources:
  - kind: issue
    files: proposals/*.md
    id: number
    title: name
    status: stage
    open: [Draft]
    links:
      requires: depends_on
`;

const task = (id, title, status, fields, body) =>
  frontMatter(`id: ${id}\ntitle: ${title}\nstatus: ${status}\n${fields}`, `${body}\n`);

const schedule = (crop, days) =>
  `export function water${crop}(bed: Bed): number {\n${Array.from(
    { length: days },
    (_, day) => `  if (bed.day === ${day}) return bed.area * ${day + crop.length}; // litres for ${crop}\n`,
  ).join('')}  return 0;\n}\n\n`;
const schedules = (days) =>
  ['Beans', 'Leeks', 'Melons', 'Onions', 'Peas', 'Squash'].map((crop) => schedule(crop, days)).join('');

const VALVE = 'export function openValve(litres: number) {\n  return { litres, open: true }; // Größe ½″\n}\n';

const START = {
  'devcontext.yaml': CONFIG,
  'AGENTS.md': '# Garden\n\nMeasure water in litres.\n',
  '.ai/repo/rules/frost.md': frontMatter('id: frost\nversion: 1\nclass: blocking', '# Frost\n\nNo water below 2 °C.\n'),
  'docs/adr/0001-timers.md': '# Water by timer\n\nStatus: Superseded by ADR-0002\n\nEach valve has a timer.\n',
  'docs/adr/0002-sensors.md': '# Water by sensor\n\nStatus: Accepted\n\nA moisture sensor opens the valve.\n',
  'backlog/config.yml': 'statuses: [To Do, Done]\n',
  'backlog/milestones/m-1.md': frontMatter('id: m-1\ntitle: Summer', 'Ready for the dry months.\n'),
  'backlog/tasks/bed-1.md': task('BED-1', 'Close the valve', 'To Do', 'milestone: m-1', 'A valve never closes.'),
  'backlog/tasks/bed-2.md': task(
    'BED-2',
    'Water melons less',
    'To Do',
    'milestone: m-1\nlabels: [water]\ndependencies: [BED-1, BED-3]\nreferences: [docs/adr/0001-timers.md]',
    'The melons get too many litres from waterMelons, and the valve stays open.',
  ),
  'backlog/tasks/bed-3.md': task('BED-3', 'Read the sensor', 'To Do', 'dependencies: [BED-99]', 'Read the moisture.'),
  'proposals/rain.md': frontMatter('number: rain-7\nname: Collect rain\nstage: Draft\nrequires: BED-3', 'A barrel.\n'),
  'proposals/well.md': frontMatter('number: well-8\nname: Dig a well\nstage: Shelved', 'Too deep.\n'),
  'src/schedule.ts': schedules(50),
  'src/valve.ts': VALVE,
  'src/pump.ts':
    "import { openValve } from './valve';\n\nexport class Pump {\n  start() {\n    return openValve(9);\n  }\n}\n",
  'package.json': '{ "scripts": { "test": "vitest run" } }\n',
  'src/sensor.ts': 'export const moisture = (volts: number) => volts / 5;\n',
  'src/spare/sensor.ts': 'export const moisture = (volts: number) => volts / 5;\n',
  'test/valve.test.ts': "import { openValve } from '../src/valve';\n\ntest('it opens', () => openValve(2).open);\n",
  'generated/kept.ts': 'export const beds = 6;\n',
  'generated/table.ts': 'export const table = [];\n',
  'package-lock.json': '{}\n',
  '.env': 'PUMP=on\n',
  'plan.dat': '\0\0\0beds',
  'readings.txt': 'dry\n'.repeat(8000),
};

export const SAMPLE = {
  commits: [
    { message: 'Plant the garden', files: START },
    {
      message: 'BED-1: close the valve',
      files: {
        'src/valve.ts': `${VALVE}\nexport const closeValve = () => ({ litres: 0, open: false });\n`,
        'backlog/tasks/bed-1.md': task('BED-1', 'Close the valve', 'Done', 'milestone: m-1', 'A valve never closes.'),
      },
    },
    { message: 'Dig a seventh bed', files: { 'generated/kept.ts': 'export const beds = 7;\n' } },
  ],
  export: JSON.stringify([
    { number: 11, title: 'The valve drips', body: 'Blocked by #12.', state: 'OPEN', labels: [{ name: 'bug' }] },
    { number: 12, title: 'Buy washers', body: '', state: 'OPEN', comments: [{ body: 'The half-inch ones.' }] },
    { number: 13, title: 'Paint the shed', body: 'Green.', state: 'CLOSED', milestone: { number: 1, title: 'Shed' } },
  ]),
  /** Between them they use every field of a request. */
  requests: jsonLines(
    { id: 'tight', issue: 'BED-2', budget_tokens: 1500, tokenizer: 'estimate' },
    { id: 'summer', milestone: 'm-1', max_depth: 2, floor: 0.5, declared_only: true, all_blocking_rules: false },
    { id: 'free', intent: 'moisture sensor', paths: ['src'], branch: 'main', tokenizer: 'estimate' },
    { id: 'parts', paths: ['src/schedule.ts'], intent: 'litres', budget_tokens: 3000, tokenizer: 'estimate' },
    { id: 'named', uris: ['majordomus://implementation/src/valve.ts'] },
    { id: 7, issue: 11, uris: ['src/schedule.ts#L3-L9'], have: ['AGENTS.md', 'src/valve.ts#L1-L3'] },
  ),
  /** What to look up: a name with several uses, a near miss of it, some lines, and a label of an open issue. */
  lookups: { symbol: 'openValve', misspelt: 'openValv', lines: 'src/schedule.ts:3-9', label: 'water' },
  /** An open issue, and a file whose edit its pack must notice. */
  issue: 'BED-2',
  edited: 'AGENTS.md',
  /** For each file that is left out, a word that any wording of its reason holds. */
  leftOut: {
    'generated/table.ts': 'exclude',
    'package-lock.json': 'lock',
    '.env': 'secret',
    'plan.dat': 'binary',
    'readings.txt': 'max_file_bytes',
  },
};

export function checkOut(sample, repo) {
  for (const { message, files } of sample.commits) commit(repo, message, files);
  return repo;
}
