import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { UsageError } from '../model/errors.js';
import { packagePath } from '../system/build.js';
import type { RunOptions } from '../system/run.js';

/** The main thread's own writing is the limit beyond this many. */
const MOST_DEFAULT_WORKERS = 16;
const MOST_WORKERS = 256;

/** The number of threads for a job. One means inline. Unless told otherwise, each must have enough to earn its start. */
export function threadsFor(run: RunOptions, items: number, itemsPerThread: number): number {
  const { workers } = run;
  if (workers !== undefined && !(Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS)) {
    throw new UsageError(`workers must be a whole number from 1 to ${MOST_WORKERS}, not ${workers}.`);
  }
  const wanted = workers ?? Math.min(availableParallelism(), MOST_DEFAULT_WORKERS, Math.floor(items / itemsPerThread));
  return Math.max(1, Math.min(wanted, items));
}

export function inChunks<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

export interface PoolJob<Item, Result> {
  /** An entry of the bundle whose default export takes a chunk. */
  entry: string;
  workerData: unknown;
  threads: number;
  chunks: Item[][];
  /** Called in the chunks' order. */
  receive(result: Result, items: Item[]): void | Promise<void>;
  /** What stands for an item that kills its worker even when it runs alone. */
  lost(item: Item, error: unknown): Result;
}

/** Chunks in flight for each thread: enough that none idles, few enough that results do not pile up. */
const CHUNKS_AHEAD = 4;

/**
 * Runs chunks on a piscina pool. Running chunks are always awaited, never cut short: terminating a worker that is
 * inside SQLite can abort the whole process.
 */
export async function runInPool<Item, Result>(job: PoolJob<Item, Result>, run: RunOptions): Promise<void> {
  const { Piscina } = await import('piscina');
  const window = job.threads * CHUNKS_AHEAD;
  const pool = new Piscina<Item[], Result>({
    filename: pathToFileURL(packagePath(`dist/bin/${job.entry}.js`)).href,
    workerData: job.workerData,
    minThreads: job.threads,
    maxThreads: job.threads,
    // The next chunk is already with the worker while the main thread is busy with a result.
    concurrentTasksPerWorker: 2,
    maxQueue: window * 2,
    idleTimeout: 60_000,
    recordTiming: false,
  });
  // A worker that dies between chunks is replaced, and loses nothing.
  pool.on('error', () => undefined);
  const attempt = (items: Item[]) =>
    pool.run(items).then(
      (result) => ({ result }),
      (error: unknown) => ({ error }),
    );
  const running = job.chunks.slice(0, window).map(attempt);
  try {
    for (const [at, items] of job.chunks.entries()) {
      const outcome = await running.shift()!;
      run.signal?.throwIfAborted();
      if (!('result' in outcome)) await Promise.all(running);
      // Its worker died. Alone in the pool, an item that kills a worker takes no other with it.
      for (const item of 'result' in outcome ? [] : items) {
        const alone = await attempt([item]);
        await job.receive('result' in alone ? alone.result : job.lost(item, alone.error), [item]);
        run.signal?.throwIfAborted();
      }
      const next = job.chunks[at + window];
      if (next) running.push(attempt(next));
      if ('result' in outcome) await job.receive(outcome.result, items);
    }
  } finally {
    await Promise.all(running);
    await pool.destroy();
  }
}
