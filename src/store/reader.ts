import { messageOf, UsageError } from '../model/errors.js';
import type { WholeIndex } from '../model/snapshot.js';
import { statIfPresent } from '../system/files.js';
import { inspectIndex, isSealed, openReadOnly, verifyIndex } from './index-file.js';
import { type Inventory, inventoryOf } from './inventory.js';
import { type Meta, readMeta } from './meta.js';
import { type SharedIndex, shareIndex } from './shared.js';
import { SqliteSnapshot } from './snapshot.js';
import { type Connection, isCorruption } from './sqlite.js';
import { tokenCountReader } from './token-counts.js';

/** One consistent state of the index. It is valid only inside the `read` or `hold` call that supplied it. */
export interface IndexView {
  meta: Meta;
  snapshot: WholeIndex;
  inventory: Inventory;
  storedTokens: ReturnType<typeof tokenCountReader>;
  share(): SharedIndex;
}

/** A read-only connection. It holds no lock between reads, and each read sees the latest refresh. */
export class IndexReader {
  connection: Connection;
  private inode: number | undefined;
  private version: unknown;
  private view: IndexView | undefined;

  constructor(
    readonly file: string,
    private readonly shared?: SharedIndex,
  ) {
    this.connection = this.connect();
    if (shared && shared.inode !== this.inode)
      throw new Error('The index was rebuilt while the batch was starting. Run it again.');
  }

  read<Result>(work: (view: IndexView) => Result): Result {
    if (this.connection.inTransaction) return work(this.view!);
    try {
      return work(this.begin());
    } catch (error) {
      throw this.explained(error);
    } finally {
      this.end();
    }
  }

  /** Keeps one state of the index for as long as `work` takes. A refresh waits for it. */
  async hold<Result>(work: (view: IndexView) => Promise<Result>): Promise<Result> {
    try {
      return await work(this.begin());
    } catch (error) {
      throw this.explained(error);
    } finally {
      this.end();
    }
  }

  /** Checks a file that was copied or touched since it was written. */
  verify(): void {
    this.read(() => isSealed(this.connection, this.file) || verifyIndex(this.connection));
  }

  close(): void {
    this.connection.close();
  }

  private connect(): Connection {
    const state = inspectIndex(this.file);
    if (!state.usable) throw this.unusable(state.why ?? 'it does not exist');
    this.inode = statIfPresent(this.file)?.ino;
    this.view = undefined;
    // The snapshot keeps what it has fetched. A small page cache is reused, which is cheaper than growing a large one.
    return openReadOnly(this.file).exec('PRAGMA cache_size = -4096');
  }

  private begin(): IndexView {
    if (!this.connection.open) throw new UsageError('This index is closed.');
    const inode = statIfPresent(this.file)?.ino;
    if (inode !== undefined && inode !== this.inode && !this.shared) {
      const rebuilt = this.connect();
      this.connection.close();
      this.connection = rebuilt;
    }
    const { connection } = this;
    connection.exec('BEGIN');
    const version = connection.prepare('PRAGMA data_version').pluck().get();
    if (!this.view || version !== this.version) {
      const meta = readMeta(connection);
      this.version = version;
      this.view = {
        meta,
        snapshot: new SqliteSnapshot(connection, meta, this.shared),
        inventory: inventoryOf(connection),
        storedTokens: tokenCountReader(connection, meta.build),
        share: () => ({ ...shareIndex(connection), inode: this.inode }),
      };
    }
    return this.view;
  }

  private end(): void {
    if (this.connection.inTransaction) this.connection.exec('ROLLBACK');
  }

  private explained(error: unknown): unknown {
    return isCorruption(error) ? this.unusable(`it is corrupt (${messageOf(error)})`) : error;
  }

  private unusable(why: string): UsageError {
    return new UsageError(
      `The index ${this.file} cannot be used as it stands: ${why}. Run "devcontext index" to build it.`,
    );
  }
}
