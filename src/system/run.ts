import { setImmediate } from 'node:timers/promises';

/** How a caller follows and steers a long job. */
export interface RunOptions {
  /** The number of threads. By default one per core, and none for a small job. */
  workers?: number;
  /** Stops the job at the next safe point, rejecting with the signal's reason. */
  signal?: AbortSignal;
  /** Receives one-line notes, such as why an index was rebuilt. */
  onNote?: (note: string) => void;
  onProgress?: (phase: string, done: number, total: number) => void;
}

/** A safe point: lets a signal arrive, and stops if one has. */
export async function pause(run: RunOptions): Promise<void> {
  await setImmediate();
  run.signal?.throwIfAborted();
}
