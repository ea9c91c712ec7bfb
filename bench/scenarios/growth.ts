// Inputs whose cost could grow with the square of their size. Processor time is compared, which waiting does not move.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLI, script } from '../measure.js';
import { git, remove } from '../workspace.js';
import type { Bench } from './bench.js';

const TIMES = 10;

/** Quadratic work would take many minutes to fail by its ratio. */
const TIMEOUT_MS = 120_000;

type Files = Record<string, string>;

interface Shape {
  name: string;
  size: number;
  files(numbers: number[]): Files;
  /** What the answer or the findings must say at that size, so that no run is quick by skipping the work. */
  says(size: number): string;
  /** In place of a batch. */
  command?: string[];
}

const task = (fields: string) => ({
  'backlog/tasks/task-1.md': `---\nid: TASK-1\ntitle: Cart\nstatus: To Do\n${fields}\n---\n`,
});
const each = (numbers: number[], file: (number: number) => [string, string]) => Object.fromEntries(numbers.map(file));
const beads = (rows: object[]) => ({ '.beads/issues.jsonl': rows.map((row) => JSON.stringify(row)).join('\n') });
const closed = (id: string, dependencies: string[] = []) => ({
  id,
  title: 'Cart',
  status: 'closed',
  dependencies: dependencies.map((depends_on_id) => ({ depends_on_id })),
});

const SHAPES: Shape[] = [
  {
    name: 'supersession chain',
    size: 700,
    files: (numbers) => ({
      ...task('governed_by: ADR-1'),
      ...each(numbers, (n) => [`docs/adr/${n}-d.md`, `---\nid: ADR-${n}\nsupersedes: ADR-${n - 1}\n---\n# D${n}\n`]),
    }),
    says: (size) => `ADR-${size} supersedes majordomus://adr/ADR-1.`,
  },
  {
    name: 'many globs',
    size: 700,
    files: (numbers) => ({
      ...task(`modified_files: ${JSON.stringify(numbers.map((n) => `src/**/*f${n}_*.py`))}`),
      ...each(numbers, (n) => [`src/f${n}_.py`, `total = ${n}\n`]),
      'devcontext.yaml': `exclude: ${JSON.stringify(numbers.map((n) => `*g${n}_*`))}`,
    }),
    says: () => 'src/**/*f1_*.py',
  },
  {
    name: 'repeated id',
    size: 500,
    files: (numbers) => ({
      ...task(''),
      ...beads(numbers.flatMap((n) => [{ ...closed('a-0'), title: `Copy ${n}` }, closed(`b-x${n}`, ['a-0'])])),
    }),
    says: (size) => `a-0~${size}`,
  },
  {
    name: 'dangling references',
    size: 1500,
    files: (numbers) =>
      beads([
        {
          ...closed(
            'a-0',
            numbers.map((n) => `a-y${n}`),
          ),
          status: 'open',
        },
        ...numbers.map((n) => closed(`a-x${n}`)),
      ]),
    says: (size) => `a-y${size}`,
  },
  {
    name: 'sections of a rule',
    size: 2000,
    files: (numbers) => ({
      ...task(''),
      'AGENTS.md': numbers.map((n) => `## ${n === numbers.length ? 'Cart' : 'Step'} ${n}\nrun x${n}\n`).join(''),
    }),
    says: (size) => `run x${size}`,
  },
  {
    name: 'a plan of one file',
    size: 250,
    files: (numbers) => ({
      'src/cart.py': 'def cart_total():\n    return 1\n',
      ...beads(numbers.map((n) => ({ id: `a-x${n}`, title: 'Round the cart total', description: 'See src/cart.py.' }))),
    }),
    says: (size) => `"id":"a-x${size}"`,
    command: ['plan', '--format', 'json', '--workers', '1'],
  },
];

export function growth({ results, scratch }: Pick<Bench, 'results' | 'scratch'>): void {
  for (const shape of SHAPES) {
    const small = run(join(scratch, 'growth'), shape, shape.size);
    const large = run(join(scratch, 'growth'), shape, shape.size * TIMES);
    const ratio = large.seconds / small.seconds;
    const problem = small.problem ?? large.problem;
    results.add({
      scenario: shape.name,
      check: `${shape.size * TIMES} take ≤ ${TIMES} × the processor time of ${shape.size}`,
      measured: problem ?? `${ratio.toFixed(2)} × = ${large.seconds.toFixed(2)} s / ${small.seconds.toFixed(2)} s`,
      holds: problem === undefined && ratio <= TIMES,
    });
  }
}

function run(directory: string, shape: Shape, size: number): { seconds: number; problem: string | undefined } {
  for (const [path, text] of Object.entries(shape.files(Array.from({ length: size }, (_, at) => at + 1)))) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
  git(directory, 'init');
  const preload = ['--require', script('processor-time.cjs')];
  const [batch, check] = [shape.command ?? ['batch', '--out', '-', '--workers', '1'], ['check']].map((command) =>
    spawnSync(process.execPath, [...preload, CLI, ...command, '--repo', directory], {
      encoding: 'utf8',
      maxBuffer: Infinity,
      timeout: TIMEOUT_MS,
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    }),
  );
  remove(directory);
  const seconds = (Number(batch!.output[3]) + Number(check!.output[3])) / 1e6;
  // `check` exits with 1 for the errors that these inputs have on purpose.
  if (batch!.status !== 0 || (check!.status !== 0 && check!.status !== 1))
    return {
      seconds,
      problem: `at ${size}, batch exits with ${batch!.signal ?? batch!.status} and check with ${check!.signal ?? check!.status}`,
    };
  const isDone = (batch!.stdout + check!.stdout).includes(shape.says(size));
  return { seconds, problem: isDone ? undefined : `at ${size}, nothing says "${shape.says(size)}"` };
}
