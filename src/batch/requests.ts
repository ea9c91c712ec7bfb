// Runs a chunk of a batch's requests and writes their output. The same function runs inline and in a worker.

import type { Compiler } from '../compiler/compiler.js';
import { blockersOf } from '../lookup/readiness.js';
import { labelsOf, triageOf } from '../lookup/triage.js';
import type { Answer } from '../model/answer.js';
import { messageOf, UsageError } from '../model/errors.js';
import type { FileState, ManifestEntry } from '../model/manifest.js';
import type { PackFormat } from '../model/request.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Policy } from '../query/policy.js';
import type { ValidRequest } from '../query/validate.js';
import type { TokenCount } from '../store/token-counts.js';
import { entryDigest } from '../system/ledger.js';
import { masked } from '../text/credentials/mask.js';
import { hashBytes } from '../text/hash.js';
import { oneLine, printableJsonBytes, shortened } from '../text/printable.js';
import { type OutputFile, OutputWriter } from './output-writer.js';

export interface BatchSetup {
  /** Null when the output is streamed. */
  folder: string | null;
  pack: PackFormat | 'none';
  /** A digest of what every output depends on besides the index's content: the builds and the layout. */
  program: string;
}

/** A request under the id that names its output. One that is invalid has the reason in its place. */
export interface WorkItem {
  id: string;
  request: ValidRequest | { refused: string };
}

export function accepted(request: WorkItem['request']): ValidRequest {
  if ('refused' in request) throw new UsageError(request.refused);
  return request;
}

export interface RequestJob extends WorkItem {
  answer: OutputFile;
  pack: OutputFile | null;
  /** What the last run made of it. `isCurrent` when nothing that it depends on has changed, so only its files are in doubt. */
  last: (Made & { isCurrent: boolean }) | null;
}

export interface Made {
  entry: ManifestEntry;
  /** See `compiler/trace.ts`. */
  trace: string | undefined;
}

export type RequestOutcome =
  /** `made` is null when the request was skipped, and the last run's stands. */
  { made: Made | null; files: FileState[]; written: string | null } | { line: Uint8Array } | { error: string };

export interface ChunkResult {
  outcomes: RequestOutcome[];
  compiled: number;
  tokenCounts: TokenCount[];
}

/** Errors are returned as outcomes, so one failing request does not stop the others. */
export function runRequests(compiler: Compiler, setup: BatchSetup, jobs: RequestJob[]): ChunkResult {
  const before = compiler.compiled;
  const writer = setup.folder === null ? null : new OutputWriter(setup.folder);
  const outcomes = jobs.map((job): RequestOutcome => {
    try {
      return writer ? writeOutput(compiler, setup, job, writer) : streamOutput(compiler, setup, job);
    } catch (error) {
      // It goes into the manifest, which must not depend on where the folder is.
      return { error: writer ? messageOf(error).replaceAll(`${setup.folder}/`, '') : messageOf(error) };
    }
  });
  return { outcomes, compiled: compiler.compiled - before, tokenCounts: compiler.takeTokenCounts() };
}

function streamOutput(compiler: Compiler, { pack: format }: BatchSetup, { id, request }: RequestJob): RequestOutcome {
  const { answer, pack } = compiler.compileWithPack(accepted(request), format === 'none' ? 'markdown' : format, {
    isInBatch: true,
  });
  return { line: printableJsonBytes({ id, answer, pack: format === 'none' ? undefined : pack().toString() }) };
}

function writeOutput(
  compiler: Compiler,
  { pack: format, program }: BatchSetup,
  job: RequestJob,
  writer: OutputWriter,
): RequestOutcome {
  const answerFile = writer.inspect(job.answer);
  const packFile = job.pack && writer.inspect(job.pack);
  const present = packFile ? [answerFile, packFile] : [answerFile];
  const last = present.every(({ isIntact }) => isIntact) ? job.last : null;
  const skipped = { made: null, files: present.map(({ state }) => state!), written: null };
  if (last?.isCurrent) return skipped;

  const key = `${program} ${format} ${JSON.stringify(job.request)}`;
  const compiled = compiler.compileUnless(
    last?.trace,
    accepted(job.request),
    format === 'none' ? 'markdown' : format,
    key,
  );
  if (!compiled) return skipped;
  const { policy, answer, pack, trace } = compiled;
  const answerBytes = printableJsonBytes(answer);
  const answerHash = hashBytes(answerBytes);
  // The same answer gives the same pack, so an intact one need not even be rendered. A brief also looks names up.
  const isPackCurrent = format !== 'brief' && packFile?.isIntact && answerHash === job.answer.known?.hash;
  const packBytes = format === 'none' || isPackCurrent ? null : pack();
  const results = [writer.ensure(answerFile, answerBytes, answerHash)];
  if (packFile)
    results.push(
      packBytes ? writer.ensure(packFile, packBytes, hashBytes(packBytes)) : { state: packFile.state!, written: null },
    );

  const files = results.map(({ state }) => state);
  const entry = entryOf(compiler.view.snapshot, policy, job, answer, files);
  return {
    made: { entry, trace },
    files,
    written: reasonOf(results.map(({ written }) => written)),
  };
}

function reasonOf([answer, pack]: (string | null)[]): string | null {
  if (answer === 'new' && pack !== null) return answer;
  if (answer && answer === pack) return `answer and pack ${answer}`;
  return [answer && `answer ${answer}`, pack && `pack ${pack}`].filter(Boolean).join(', ') || null;
}

const LIKELY_FILES = 5;

function entryOf(
  snapshot: Snapshot,
  { seeds, seedParts }: Policy,
  { id, request, answer, pack }: RequestJob,
  { budget, match, likely_files }: Answer,
  files: FileState[],
): ManifestEntry {
  const seed = seeds[0] ?? seedParts[0]?.object;
  return {
    id,
    uri: seed?.uri ?? null,
    title: seed?.title ?? shortened(oneLine(accepted(request).intent ?? masked(id)), 300),
    blocked_by: seed ? blockersOf(snapshot, seed.id) : [],
    labels: seed ? labelsOf(seed) : [],
    ...(seed?.kind === 'issue' && triageOf(seed)),
    match,
    likely_files: likely_files?.slice(0, LIKELY_FILES).map(({ path }) => path),
    answer: answer.path,
    pack: pack?.path,
    digest: entryDigest(files.map(({ hash }) => hash)),
    used_tokens: budget.used_tokens,
    over_budget: budget.over_budget,
  };
}
