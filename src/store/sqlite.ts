import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type BetterSqlite3 from 'better-sqlite3';
import { codeOf, messageOf, UsageError } from '../model/errors.js';
import type { RunOptions } from '../system/run.js';

export type Connection = BetterSqlite3.Database;
export type Statement<Row = unknown> = BetterSqlite3.Statement<unknown[], Row>;

// `require` is faster here than `import`, which would parse this CommonJS module to find its exports.
const require = createRequire(import.meta.url);

/** The native binding is loaded with the first connection, so that is where its absence shows. */
export const Sqlite: typeof BetterSqlite3 = new Proxy(require('better-sqlite3'), {
  construct(Database, args) {
    try {
      return Reflect.construct(Database, args);
    } catch (error) {
      throw namingBinding(error);
    }
  },
});

/** Unlike `npm rebuild`, `npm run` works whichever setting made npm skip the script, and wherever the package is. */
function namingBinding(error: unknown): unknown {
  const isMissing = messageOf(error).startsWith('Could not locate the bindings file');
  if (!isMissing && codeOf(error) !== 'ERR_DLOPEN_FAILED') return error;
  const cause = isMissing
    ? 'is not built, as when npm skips install scripts'
    : 'does not load, as after a change of Node or of machine';
  const folder = dirname(require.resolve('better-sqlite3/package.json'));
  return new UsageError(`SQLite's binding ${cause}. Build it with: npm run install --prefix "${folder}"`);
}

const RETRY_MS = 25;

/** Repeats `attempt` while another process holds the lock that it needs, without blocking the event loop. */
export async function whenFree<Result>(attempt: () => Result, what: string, run: RunOptions): Promise<Result> {
  for (let tries = 0; ; tries++) {
    run.signal?.throwIfAborted();
    try {
      return attempt();
    } catch (error) {
      if (!codeOf(error).startsWith('SQLITE_BUSY')) throw error;
    }
    if (tries === 1000 / RETRY_MS) run.onNote?.(`Waiting for another run to finish with ${what}.`);
    await sleep(RETRY_MS);
  }
}

export function pragmaNumber(connection: Connection, name: string): number {
  return connection.pragma(name, { simple: true }) as number;
}

export function isCorruption(error: unknown): boolean {
  return /^SQLITE_(?:CORRUPT|NOTADB)/.test(codeOf(error));
}

export function corruption(message: string): Error {
  return Object.assign(new Error(message), { code: 'SQLITE_CORRUPT' });
}

/** The values of a `checksum` and a `data` column. */
export function checked(numbers: ArrayBufferView): [number, Buffer] {
  const bytes = Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  return [checksumOf(bytes), bytes];
}

let crc32: ((bytes: Buffer) => number) | undefined;

/** A command that only reads never loads zlib. */
export function checksumOf(bytes: Buffer): number {
  crc32 ??= process.getBuiltinModule('node:zlib').crc32;
  return crc32(bytes);
}

/** Blobs come back in allocations of their own, so they are aligned. */
export function numbersOf(blob: Uint8Array): Uint32Array {
  return new Uint32Array(blob.buffer, blob.byteOffset, blob.length / 4);
}

/** SQLite's messages name no file. Any other error is returned as it is. */
export function namingFile(error: unknown, file: string): unknown {
  const code = codeOf(error);
  const cannot = `${file} cannot be written (${messageOf(error)}), and is as it was.`;
  if (/^SQLITE_(?:FULL|IOERR)(?!_NOMEM)/.test(code)) return new Error(`${cannot} Is the disk full?`);
  if (!/^SQLITE_(?:READONLY|CANTOPEN|PERM)/.test(code)) return error;
  return new UsageError(`${cannot} Check who owns it and its folder: a run under sudo leaves them to root.`);
}
