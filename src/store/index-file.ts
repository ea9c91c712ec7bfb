// The index as a file. At rest it is one file with no journal, so that it can be copied and opened from a read-only
// directory. A new one is built under another name and renamed into place; an update is one transaction.
import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  fsyncSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { codeOf, messageOf, UsageError } from '../model/errors.js';
import { packagePath } from '../system/build.js';
import { statIfPresent } from '../system/files.js';
import type { RunOptions } from '../system/run.js';
import { readValue, writeValue } from './meta.js';
import { type Connection, checksumOf, corruption, isCorruption, pragmaNumber, Sqlite, whenFree } from './sqlite.js';

/** Raise it when a table, a derived array or a word's hash changes in a way that a query would misread. */
const FORMAT = 3;

/** The oldest that a release wrote. `old-index.ts` reads those from this one up. */
const FIRST_RELEASED_FORMAT = 1;

/** "dctx" */
const APPLICATION_ID = 0x64637478;

/** How long a reader waits for an update to commit. */
let readerPatienceMs = 600_000;

/** For a process that must answer soon. SQLite waits without yielding, so no timer could end the wait. */
export function limitReaderPatience(ms: number): void {
  readerPatienceMs = ms;
}

export type IndexState = { usable: true } | { usable: false; why: string | null; canMigrate?: boolean };

/** Whether the file can be used as it is, and if not, why it must be built again. Throws when it must be left alone. */
export function inspectIndex(file: string): IndexState {
  const stats = statIfPresent(file);
  if (stats?.isDirectory()) throw new UsageError(`The index ${file} is a directory. Name a file with --index.`);
  if (!stats || stats.size === 0) return { usable: false, why: null };
  const { application, format, damage } = headerOf(file);
  if (application !== APPLICATION_ID) {
    throw new UsageError(
      `${file} is not a devcontext index, so it was left as it is. Move it, or pass another --index.`,
    );
  }
  if (format > FORMAT) {
    throw new UsageError(
      `${file} was written by a newer devcontext (format ${format}; this one reads ${FORMAT}), so it was left as it is. Upgrade, or pass another --index.`,
    );
  }
  if (format < FORMAT)
    return { usable: false, why: `it has the older format ${format}`, canMigrate: format >= FIRST_RELEASED_FORMAT };
  return damage ? { usable: false, why: `it is corrupt (${damage})` } : { usable: true };
}

export function openReadOnly(file: string): Connection {
  return new Sqlite(file, { readonly: true, fileMustExist: true, timeout: readerPatienceMs });
}

/**
 * Runs `change` in one transaction, once every reader has finished. It must not yield: a reader in this process would
 * wait for the lock, and its waiting would keep the transaction from ever ending.
 */
export async function updateIndex(file: string, run: RunOptions, change: (connection: Connection) => undefined) {
  const connection = new Sqlite(file, { fileMustExist: true, timeout: 0 });
  try {
    // Deleted text is overwritten, since it may be a credential or an issue that has become restricted.
    const begin = 'PRAGMA cache_size = -65536; PRAGMA secure_delete = ON; BEGIN EXCLUSIVE';
    await whenFree(() => connection.exec(begin), 'the index', run);
    change(connection);
    const sealedAt = seal(connection, file);
    connection.exec('COMMIT');
    reclaimSpace(connection);
    utimesSync(file, sealedAt, sealedAt);
  } finally {
    connection.close();
  }
}

/** Builds a whole index beside `file`, which is replaced only when the new one is complete. */
export async function buildIndex(file: string, fill: (connection: Connection) => Promise<void>): Promise<void> {
  const building = buildingPath(file);
  const connection = new Sqlite(building);
  try {
    connection.exec(`
      PRAGMA page_size = 16384; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA cache_size = -32768;
      PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT}; BEGIN;
      ${readFileSync(packagePath('schema.sql'), 'utf8')}`);
    await fill(connection);
    const sealedAt = seal(connection, building);
    connection.exec('COMMIT').close();
    utimesSync(building, sealedAt, sealedAt);
    const descriptor = openSync(building, 'r+');
    fsyncSync(descriptor);
    closeSync(descriptor);
    rmSync(`${file}-journal`, { force: true });
    renameSync(building, file);
  } finally {
    connection.close();
    removeUnfinishedBuild(file);
  }
}

/** Copies one whole state of an index that others may be updating. Of `from`, nothing is changed. */
export function copyIndex(from: string, file: string): void {
  const connection = openReadOnly(from);
  try {
    // A reader's lock keeps any update from being written meanwhile.
    connection.exec('BEGIN');
    readValue(connection, 'seal');
    copyFileSync(from, buildingPath(file), constants.COPYFILE_FICLONE);
    chmodSync(buildingPath(file), statSync(from).mode | 0o200);
    renameSync(buildingPath(file), file);
  } finally {
    connection.close();
    removeUnfinishedBuild(file);
  }
}

export function removeUnfinishedBuild(file: string): void {
  rmSync(buildingPath(file), { force: true });
}

/** Whether this is the very file that the last run left. If not, it was copied or touched, and may be damaged. */
export function isSealed(connection: Connection, file: string): boolean {
  const { ino, mtimeMs } = statSync(file);
  return readValue(connection, 'seal') === `${ino}:${mtimeMs / 1000}`;
}

/** Reads the whole file, and throws if any of it is damaged. */
export function verifyIndex(connection: Connection): void {
  const verdict = connection.pragma('quick_check(1)', { simple: true }) as string;
  if (verdict !== 'ok') throw corruption(verdict.split('\n').at(-1)!);
  const hasParts = pragmaNumber(connection, 'user_version') !== FIRST_RELEASED_FORMAT;
  for (const table of ['texts', 'postings', 'arrays', ...(hasParts ? ['part_indexes'] : [])]) {
    const rows = connection.prepare<[], [number, Buffer]>(`SELECT checksum, data FROM ${table}`).raw();
    for (const [checksum, data] of rows.iterate()) {
      if (checksumOf(data) !== checksum) throw corruption(`a checksum in "${table}" is wrong`);
    }
  }
}

function buildingPath(file: string): string {
  return `${file}.building`;
}

/** Records the inode and a whole second, which then becomes the modification time. Any other write moves that time. */
function seal(connection: Connection, file: string): number {
  const sealedAt = Math.floor(Date.now() / 1000);
  writeValue(connection, 'seal', `${statSync(file).ino}:${sealedAt}`);
  return sealedAt;
}

/** Free pages are reused, so this matters only after the repository shrinks. */
function reclaimSpace(connection: Connection): void {
  if (pragmaNumber(connection, 'freelist_count') * 3 < pragmaNumber(connection, 'page_count')) return;
  try {
    connection.exec('VACUUM');
  } catch (error) {
    // The update is already committed, and the next one tries again.
    if (!/^SQLITE_(?:BUSY|FULL)/.test(codeOf(error))) throw error;
  }
}

function headerOf(file: string): { application: number; format: number; damage?: string } {
  try {
    // Only a connection that may write can roll back what a killed update left half done.
    return queryHeader(file, statIfPresent(`${file}-journal`) === undefined);
  } catch (error) {
    if (!isCorruption(error)) throw new UsageError(`The index ${file} cannot be opened: ${messageOf(error)}.`);
    const header = Buffer.alloc(100);
    const descriptor = openSync(file, 'r');
    readSync(descriptor, header, 0, header.length, 0);
    closeSync(descriptor);
    return { application: header.readInt32BE(68), format: header.readInt32BE(60), damage: messageOf(error) };
  }
}

function queryHeader(file: string, readonly: boolean): { application: number; format: number } {
  const connection = new Sqlite(file, { readonly, fileMustExist: true, timeout: readerPatienceMs });
  try {
    return {
      application: pragmaNumber(connection, 'application_id'),
      format: pragmaNumber(connection, 'user_version'),
    };
  } finally {
    connection.close();
  }
}
