import { appendFileSync, closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Counters } from '../model/counters.js';
import { UsageError } from '../model/errors.js';
import { MODELS, type Weights } from '../query/rank/rank.js';
import type { ValidRequest } from '../query/validate.js';
import type { IndexOptions } from '../service/options.js';
import { buildId } from '../system/build.js';
import { placeOf, realPath } from '../system/place.js';
import { hashBytes, hashJson } from '../text/hash.js';
import { counted } from '../text/printable.js';
import { aggregate, type Evaluation } from './aggregate.js';
import { benchmarkCases } from './benchmark-cases.js';
import { isSkipped, type Outcome, type Replayed } from './case.js';
import type { CloneOptions } from './clones.js';
import { type Rankings, readRankings, scoreRankings } from './compare.js';
import { bytesOf, type Row, readRecords } from './records.js';
import { Runner } from './runner.js';
import { State } from './state.js';
import { METHODS, skipLines } from './text.js';
import { existing, trackerCases } from './tracker-cases.js';

export interface EvalOptions extends IndexOptions, CloneOptions {
  /** A file in SWE-bench's format. Without one, the repository's own finished issues are the cases. */
  cases?: string;
  limit: number;
  defaults: ValidRequest;
  budgets: number[];
  state?: string;
  /** A file for each case's features, which `npm run fit` reads. */
  features?: string;
  /** A file of weights by repository, which `npm run fit` wrote. */
  weights?: string;
  compare?: [name: string, file: string][];
}

export async function evaluate(options: EvalOptions, counters: Counters): Promise<Evaluation> {
  const others = readOthers(options.compare ?? []);
  // A file that cannot be written should not cost an hour's replay.
  if (options.features !== undefined) closeSync(openSync(options.features, 'a'));
  const outcomes = await replayAll(options, counters);
  const cases = outcomes.filter((outcome): outcome is Replayed => !isSkipped(outcome));
  const skipped_cases = outcomes.filter(isSkipped);
  const skipped = skipped_cases.length;
  if (cases.length === 0) {
    for (const line of skipLines(skipped_cases)) options.onNote?.(line);
    const need = ' eval needs finished issues that were open before a commit named them and changed source.';
    throw new UsageError(`There is nothing to replay (${skipped} skipped).${options.cases === undefined ? need : ''}`);
  }
  const incomplete = cases.filter((one) => one.incomplete).length;
  if (incomplete > 0)
    options.onNote?.(`A clone lacks some files of ${counted(incomplete, 'commit')}, which were replayed without them.`);
  for (const [name, rankings] of others) {
    for (const one of cases) one.scores = { ...one.scores, [name]: scoreRankings(rankings, one) };
    const absent = cases.filter(({ id }) => !rankings.has(id)).length;
    if (absent > 0) options.onNote?.(`${name} has no list for ${counted(absent, 'case')}. Each counts as missed.`);
  }
  if (options.features !== undefined) writeFeatures(options.features, cases);
  const { issues, ...figures } = aggregate(cases);
  return { issues, skipped, ...figures, cases: cases.map(({ features: _, ...printed }) => printed), skipped_cases };
}

async function replayAll(options: EvalOptions, counters: Counters): Promise<Outcome[]> {
  const { cases: file, defaults, budgets } = options;
  const withFeatures = options.features !== undefined;
  const weights = options.weights === undefined ? undefined : readWeights(options.weights);
  const source = file === undefined ? placeOf(options).root : realPath(file);
  const scratch = realPath(mkdtempSync(join(tmpdir(), 'devcontext-eval-')));
  // One configuration holds at every commit, so that changing it shows in the figures.
  const given = options.config ?? (file === undefined ? existing(join(source, 'devcontext.yaml')) : undefined);
  // A copy, since the original may be a pipe, or be edited during a long run.
  const config = join(scratch, 'devcontext.yaml');
  let runner: Runner | undefined;
  try {
    const configBytes = given === undefined ? Buffer.alloc(0) : bytesOf(given);
    writeFileSync(config, configBytes);
    const runKey = hashJson([buildId(), hashBytes(configBytes), defaults, budgets, withFeatures, weights]);
    const stateFile =
      options.state ?? join(tmpdir(), `devcontext-eval-${hashJson([process.getuid?.(), source, runKey])}.jsonl`);
    runner = new Runner(
      scratch,
      { config, defaults, budgets, withFeatures, weights },
      new State(stateFile, runKey),
      options,
      counters,
    );
    const cases =
      file === undefined
        ? await trackerCases({ ...options, config }, runner.lane(0), counters)
        : await benchmarkCases(file, options, counters);
    const outcomes = await runner.replay(cases, options.limit);
    const isFinished = !outcomes.some((outcome) => isSkipped(outcome) && outcome.failed);
    if (options.state === undefined && isFinished) rmSync(stateFile, { force: true });
    return outcomes;
  } catch (error) {
    if (error instanceof UsageError && given !== undefined)
      throw new UsageError(error.message.split(config).join(given));
    throw error;
  } finally {
    await runner?.stop();
    rmSync(scratch, { recursive: true, force: true });
  }
}

function writeFeatures(file: string, cases: Replayed[]): void {
  writeFileSync(file, '');
  for (const { id, repo, features } of cases)
    if (features) appendFileSync(file, `${JSON.stringify({ id, repo, ...features })}\n`);
}

function readWeights(file: string): Record<string, Weights> {
  const isWhole = (row: Row) =>
    typeof row.repo === 'string' &&
    Object.entries(MODELS).every(([model, { features }]) =>
      features.every(({ name }) => Number.isFinite((row[model] as Record<string, unknown> | undefined)?.[name])),
    );
  const rows = readRecords(file);
  if (rows.length === 0 || !rows.every(isWhole))
    throw new UsageError(`${file} does not hold this build's weights by repository. "npm run fit" writes such a file.`);
  return Object.fromEntries(rows.map((row) => [row.repo, row as Weights]));
}

function readOthers(compare: [string, string][]): Map<string, Rankings> {
  const others = new Map<string, Rankings>();
  for (const [name, file] of compare) {
    if (METHODS.has(name) || others.has(name)) throw new UsageError(`--compare: the name ${name} is taken.`);
    others.set(name, readRankings(file));
  }
  return others;
}
