// Cases in SWE-bench's format.
import type { Counters } from '../model/counters.js';
import { messageOf } from '../model/errors.js';
import { git } from '../system/git.js';
import { pause, type RunOptions } from '../system/run.js';
import { type Case, isSkipped, type Skipped } from './case.js';
import { type CloneOptions, cloneFinder } from './clones.js';
import { changedByPatch } from './patch.js';
import { type Row, readRecords } from './records.js';

const REQUIRED = ['instance_id', 'repo', 'base_commit', 'problem_statement', 'patch'] as const;
type Instance = Record<(typeof REQUIRED)[number], string> & { test_patch?: unknown };

/** In the file's order. */
export async function benchmarkCases(
  file: string,
  options: CloneOptions & RunOptions,
  counters: Counters,
): Promise<(Case | Skipped)[]> {
  const cloneOf = cloneFinder(options);
  const seen = new Set<string>();
  const cases: (Case | Skipped)[] = [];
  for (const [at, row] of readRecords(file).entries()) {
    const name = { id: textOf(row, 'instance_id') ?? `record ${at + 1}`, repo: textOf(row, 'repo') ?? '' };
    const missing = REQUIRED.filter((field) => textOf(row, field) === undefined);
    if (missing.length > 0) cases.push({ ...name, reason: `It has no text in ${missing.join(', ')}.` });
    else if (seen.has(name.id)) cases.push({ ...name, reason: 'An earlier case has the same instance_id.' });
    else cases.push(await caseOf(row as Instance, cloneOf(name.repo), counters));
    seen.add(name.id);
    await pause(options);
  }
  return withStrangers(cases);
}

/** A prime, so that neighbouring cases get their strangers from all over the file. */
const STRIDE = 7919;

function withStrangers(cases: (Case | Skipped)[]): (Case | Skipped)[] {
  const reports = cases.flatMap((one) => (!isSkipped(one) && 'intent' in one.task ? { ...one, ...one.task } : []));
  const byRepo = new Map(
    [...new Set(reports.map(({ repo }) => repo))].map((repo) => [repo, reports.filter((one) => one.repo !== repo)]),
  );
  return cases.map((one, at) => {
    const others = byRepo.get(one.repo) ?? [];
    return isSkipped(one) ? one : { ...one, stranger: others[(at * STRIDE) % others.length]?.intent };
  });
}

async function caseOf(instance: Instance, clone: string | undefined, counters: Counters): Promise<Case | Skipped> {
  const { instance_id: id, repo, base_commit: base, problem_statement: intent } = instance;
  const skipped = (reason: string) => ({ id, repo, reason });
  // Anything else could be an option to git, or a name that moves.
  if (!/^[\da-f]{7,64}$/i.test(base)) return skipped('Its base_commit is not the hash of a commit.');
  let task: Case['task'];
  try {
    const testEdits = changedByPatch(textOf(instance, 'test_patch') ?? '');
    task = { intent, edits: changedByPatch(instance.patch), testEdits };
  } catch (error) {
    return skipped(`A patch cannot be read: ${messageOf(error)}`);
  }
  if (task.edits.size === 0) return skipped('Its patch changes no file that existed.');
  if (clone === undefined) return skipped(`No clone of ${repo} was found. Pass --clones DIR or --clone ${repo}=DIR.`);
  const found = await git(clone, ['rev-list', '--timestamp', '-n1', `${base}^{commit}`, '--'], counters);
  if (!found.ok) return skipped(`The clone does not give its base_commit (${found.error}).`);
  const [time, commit] = found.output.trim().split(' ');
  return { id, repo, origin: { checkout: clone, inside: '' }, commit: commit!, time: Number(time), task };
}

function textOf(row: Row, field: string): string | undefined {
  const value = row[field];
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}
