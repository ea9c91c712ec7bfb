// One run's dealings with its output folder. The caller holds the folder's lock.
import { mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { codeOf, UsageError } from '../model/errors.js';
import type { Manifest, ManifestEntry } from '../model/manifest.js';
import type { Request } from '../model/request.js';
import { FORMATS } from '../render/formats.js';
import { BUILD_ID } from '../system/build.js';
import { stampOf, statIfPresent } from '../system/files.js';
import { hashBytes } from '../text/hash.js';
import { printableJsonBytes } from '../text/printable.js';
import { type FileState, type OutputFile, OutputWriter, TEMPORARY_FOLDER } from '../workers/output-file.js';
import type { BatchSetup, RequestJob } from '../workers/requests.js';
import { fileNameOf } from './file-name.js';
import { type Ledger, ledgerName, manifestName, readLedger, suffixesIn } from './ledger.js';
import type { Shard } from './shard.js';

interface Owned {
  id: string;
  state: FileState | null;
}

export class OutputFolder {
  private readonly writer: OutputWriter;
  private readonly last: Ledger | null;
  /** By path: this shard's files, whichever run wrote them. */
  private readonly owned = new Map<string, Owned>();
  /** The entries that still hold if their files do. */
  private readonly reusable: Map<string, ManifestEntry>;
  private readonly entries = new Map<string, ManifestEntry>();
  /** The paths that stay, though their request failed this time. */
  private readonly spared = new Set<string>();
  private isLedgerStale: boolean;

  /** `key` covers all that any output depends on. */
  constructor(
    private readonly folder: string,
    private readonly shard: Shard,
    private readonly key: string,
  ) {
    this.writer = new OutputWriter(folder);
    this.last = readLedger(folder, shard.suffix);
    for (const suffix of suffixesIn(folder)) {
      const ledger = suffix === shard.suffix ? null : readLedger(folder, suffix);
      for (const [path, id] of ledger?.files ?? []) if (shard.holds(id)) this.owned.set(path, { id, state: null });
    }
    for (const [path, id, state] of this.last?.files ?? [])
      this.owned.set(path, { id, state: this.last?.build === BUILD_ID ? state : null });
    this.isLedgerStale = this.last?.key !== key;
    this.reusable = new Map(this.isLedgerStale ? [] : this.last!.entries.map((entry) => [entry.id, entry]));
    if (this.writer.inspect(this.manifestFile()).isForeign) {
      throw new UsageError(
        `${folder} holds a ${manifestName(shard.suffix)} that devcontext did not write. Pass another --out.`,
      );
    }
    this.removeTemporary();
  }

  /** The jobs for the requests whose output is not known to be current. Their new files are claimed in the ledger. */
  jobsFor(requests: { id: string; request: Request }[], pack: BatchSetup['pack']): RequestJob[] {
    const jobs = requests.flatMap(({ id, request }): RequestJob | [] => {
      const entry = this.reusable.get(id) ?? null;
      if (entry && this.isUntouched(entry.answer) && (!entry.pack || this.isUntouched(entry.pack))) {
        this.entries.set(id, entry);
        return [];
      }
      const name = fileNameOf(id);
      return {
        id,
        request,
        entry,
        answer: this.fileAt(`answers/${name}.json`),
        pack: pack === 'none' ? null : this.fileAt(`packs/${name}.${FORMATS[pack].extension}`),
      };
    });
    if (jobs.length > 0) this.claim(jobs, pack === 'none' ? ['answers'] : ['answers', 'packs']);
    return jobs;
  }

  record({ id, answer, pack }: RequestJob, entry: ManifestEntry, [answerState, packState]: FileState[]): void {
    this.entries.set(id, entry);
    this.owned.set(answer.path, { id, state: answerState! });
    if (pack) this.owned.set(pack.path, { id, state: packState! });
    this.isLedgerStale = true;
  }

  /** After a fault that may pass, what was there is kept, and is compared by its bytes next time. */
  spare({ id, answer, pack }: RequestJob): void {
    for (const { path } of pack ? [answer, pack] : [answer]) {
      if (this.owned.has(path)) this.owned.set(path, { id, state: null });
      this.spared.add(path);
    }
    this.isLedgerStale = true;
  }

  /** Writes the manifest, and only then removes what it no longer names. Gives the ids that lost their output. */
  finish(ids: string[], about: Omit<Manifest, 'entries'>): string[] {
    const entries = ids.flatMap((id) => this.entries.get(id) ?? []);
    const bytes = printableJsonBytes({ ...about, entries });
    const manifest = this.writer.ensure(this.writer.inspect(this.manifestFile()), bytes, hashBytes(bytes)).state;

    const removed = new Set<string>();
    for (const [path, { id }] of this.owned) {
      const entry = this.entries.get(id);
      if (path === entry?.answer || path === entry?.pack || this.spared.has(path)) continue;
      if (statIfPresent(`${this.folder}/${path}`)?.isDirectory() === false) {
        rmSync(`${this.folder}/${path}`);
        if (!entry) removed.add(id);
      }
      this.owned.delete(path);
      this.isLedgerStale = true;
    }
    if (this.isLedgerStale || manifest.stamp !== this.last?.manifest?.stamp) {
      for (const name of ['answers', 'packs']) removeIfEmpty(`${this.folder}/${name}`);
      this.writeLedger({ key: this.key, entries, manifest });
    }
    return [...removed];
  }

  removeTemporary(): void {
    rmSync(`${this.folder}/${TEMPORARY_FOLDER}`, { recursive: true, force: true });
  }

  /** A name that is taken already is not claimed: the file may be somebody's own. */
  private claim(jobs: RequestJob[], folders: string[]): void {
    const taken = new Set<string>();
    for (const name of folders) {
      mkdirSync(`${this.folder}/${name}`, { recursive: true });
      for (const file of readdirSync(`${this.folder}/${name}`)) taken.add(`${name}/${file}`);
    }
    const before = this.owned.size;
    for (const { id, answer, pack } of jobs) {
      for (const { path, isOwned } of pack ? [answer, pack] : [answer]) {
        if (!isOwned && !taken.has(path)) this.owned.set(path, { id, state: null });
      }
    }
    if (this.owned.size > before) this.writeLedger({ key: '', entries: [], manifest: this.last?.manifest ?? null });
  }

  private writeLedger(about: Pick<Ledger, 'key' | 'entries' | 'manifest'>): void {
    const ledger: Ledger = {
      build: BUILD_ID,
      ...about,
      files: Array.from(this.owned, ([path, { id, state }]) => [path, id, state]),
    };
    this.writer.write(ledgerName(this.shard.suffix), JSON.stringify(ledger));
  }

  private isUntouched(path: string): boolean {
    const stats = statIfPresent(`${this.folder}/${path}`);
    return stats !== undefined && stampOf(stats) === this.owned.get(path)?.state?.stamp;
  }

  private fileAt(path: string): OutputFile {
    return { path, isOwned: this.owned.has(path), known: this.owned.get(path)?.state ?? null };
  }

  private manifestFile(): OutputFile {
    return { path: manifestName(this.shard.suffix), isOwned: this.last !== null, known: this.last?.manifest ?? null };
  }
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch (error) {
    if (!['ENOENT', 'ENOTEMPTY', 'EEXIST', 'ENOTDIR'].includes(codeOf(error))) throw error;
  }
}
