// One batch over one state of the index.
import { mkdirSync } from 'node:fs';
import { UsageError } from '../model/errors.js';
import type { BatchSummary, LineSink, Manifest } from '../model/manifest.js';
import { withLock } from '../store/lock.js';
import type { IndexView } from '../store/reader.js';
import type { TokenCount } from '../store/token-counts.js';
import { buildId } from '../system/build.js';
import { causeOf, statIfPresent } from '../system/files.js';
import { manifestName, readManifest } from '../system/ledger.js';
import { lockIn } from '../system/own-names.js';
import type { RunOptions } from '../system/run.js';
import { hashJson } from '../text/hash.js';
import { departuresOf } from './departures.js';
import { OutputFolder } from './output-folder.js';
import { markReportsOutdated, removeReports } from './reports.js';
import { runBatchRequests } from './request-pool.js';
import type { BatchSetup, RequestJob, RequestOutcome } from './requests.js';
import { quotesRestricted } from './restricted.js';
import type { Shard } from './shard.js';
import { unreadIssues } from './unread.js';
import { missesIssue, type Workload } from './workload.js';

export interface Batch {
  index: { file: string; view: IndexView };
  root: string;
  workload: Workload;
  shard: Shard;
  pack: BatchSetup['pack'];
  about: Pick<Manifest, 'filter' | 'other_ids'>;
  allowEmpty: boolean;
  /** What has been done so far, the refresh included. */
  summary: BatchSummary;
  tokenCounts: TokenCount[];
}

export async function streamBatch(batch: Batch, sink: LineSink, run: RunOptions): Promise<void> {
  const nowhere = { path: '', isOwned: false, known: null };
  const jobs = batch.workload.requests.map(({ id, request }) => ({
    id,
    request,
    answer: nowhere,
    pack: null,
    last: null,
  }));
  await runJobs(batch, null, jobs, run, async ({ id }, outcome) => {
    if (!('line' in outcome)) return;
    await sink(outcome.line);
    batch.summary.written.push({ id, reason: 'streamed' });
  });
}

export async function writeBatch(batch: Batch, folder: string, run: RunOptions): Promise<void> {
  const { workload, shard, pack, summary } = batch;
  const { snapshot, meta } = batch.index.view;
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new UsageError(`The output folder ${folder} cannot be made: ${causeOf(error)}.`);
  }
  // The fingerprint covers the content, the tracker export, the history and the settings.
  const key = hashJson([
    programKey(batch.index.view),
    snapshot.fingerprint,
    snapshot.git.branch,
    workload.requests,
    pack,
    shard.suffix,
  ]);
  await withLock(`${folder}/${lockIn(folder)}`, 'the output folder', run, async () => {
    const output = new OutputFolder(folder, shard, key);
    const isUnfit = quotesRestricted(batch.index.view, folder);
    const keepIfFit = (id: string, why: string) => {
      if (isUnfit(id)) summary.removed.push({ id, reason: 'it quotes an issue that its tracker restricts' });
      else output.keepStale(id, why);
    };
    try {
      if (meta.exported.restricted?.length && readManifest(folder, shard.suffix)?.fingerprint !== snapshot.fingerprint)
        removeReports(folder, shard.suffix);
      const jobs = output.jobsFor(workload.requests, pack);
      summary.unchanged = summary.skipped = workload.requests.length - jobs.length;
      await runJobs(batch, folder, jobs, run, (job, outcome) => {
        if ('error' in outcome) keepIfFit(job.id, outcome.error);
        if (!('made' in outcome)) return;
        output.record(job, outcome.made ?? job.last!, outcome.files);
        if (!outcome.made) summary.skipped++;
        if (outcome.written === null) summary.unchanged++;
        else summary.written.push({ id: job.id, reason: outcome.written });
      });
      const ids = workload.requests.map(({ id }) => id);
      const { removed, kept } = await departuresOf(output.idsOtherThan(ids), { ...batch, ...batch.index }, folder);
      for (const { id, cause } of kept) keepIfFit(id, `${cause.id}: ${cause.error}`);
      const reported = new Set(summary.failed.map(({ id }) => id));
      for (const [id, cause] of new Map(kept.map(({ cause }) => [cause.id, cause])))
        if (!reported.has(id)) summary.failed.push(cause);
      summary.removed = [...removed, ...summary.removed];
      // A manifest is replaced, and only when it differs.
      const manifestInode = () => statIfPresent(`${folder}/${manifestName(shard.suffix)}`)?.ino;
      const before = manifestInode();
      summary.kept = output
        .finish(ids, {
          schema: 1,
          fingerprint: snapshot.fingerprint,
          git: snapshot.git,
          ...batch.about,
          ...(workload.warnings.length > 0 && { warnings: workload.warnings }),
          failed: summary.failed,
        })
        .map(({ id, stale }) => ({ id, reason: stale! }));
      if (manifestInode() !== before) markReportsOutdated(folder, shard.suffix);
    } finally {
      output.removeTemporary();
    }
  });
}

async function runJobs(
  { index, workload, pack, summary, tokenCounts }: Batch,
  folder: string | null,
  jobs: RequestJob[],
  run: RunOptions,
  onOutcome: (job: RequestJob, outcome: RequestOutcome) => void | Promise<void>,
): Promise<void> {
  await runBatchRequests(index, { folder, pack, program: programKey(index.view) }, jobs, run, async (result, chunk) => {
    summary.counters.requests_compiled += result.compiled;
    for (const count of result.tokenCounts) tokenCounts.push(count);
    for (const [at, outcome] of result.outcomes.entries()) {
      if ('error' in outcome) summary.failed.push({ id: chunk[at]!.id, error: outcome.error });
      await onOutcome(chunk[at]!, outcome);
    }
  });
  // An issue that a request names may be unknown only because its file is broken.
  if (workload.from === 'requests' && missesIssue(index.view, workload, summary.failed))
    summary.failed = summary.failed.concat(await unreadIssues(index.view, false));
}

/** Under --no-refresh, the rows may be another build's. */
function programKey({ meta }: IndexView): string {
  return hashJson([buildId(), meta.build, meta.layout]);
}
