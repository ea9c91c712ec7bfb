// Tracks which files of the output folder a run owns, and writes its manifest and ledger. The caller holds the folder's
// lock.
import { mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { codeOf, UsageError } from '../model/errors.js';
import type { FileState, Manifest, ManifestEntry } from '../model/manifest.js';
import { buildId } from '../system/build.js';
import { causeOf, stampOf, statIfPresent } from '../system/files.js';
import { type Ledger, manifestName, readLedger, readManifest, suffixesIn } from '../system/ledger.js';
import { ledgerIn, temporaryFolderIn } from '../system/own-names.js';
import { hashBytes } from '../text/hash.js';
import { printableJsonBytes } from '../text/printable.js';
import { fileNameOf } from './file-name.js';
import { type OutputFile, OutputWriter } from './output-writer.js';
import type { BatchSetup, Made, RequestJob, WorkItem } from './requests.js';
import { entriesOf, finishedAt, runsIn } from './runs.js';
import { type Shard, shardOfSuffix } from './shard.js';

/** The ledger is read and written whole. The requests whose traces come after this much are compiled after every change. */
const MOST_TRACE_BYTES = 128 << 20;

interface Owned {
  id: string;
  state: FileState | null;
}

export class OutputFolder {
  private readonly writer: OutputWriter;
  private readonly last: Ledger | null;
  /** By path: this shard's files, whichever run wrote them. */
  private readonly owned = new Map<string, Owned>();
  /** What the last run made, which stands if neither its files nor what it depends on have changed. */
  private readonly reusable: Map<string, Made>;
  private readonly made = new Map<string, Made>();
  /** The ids whose files stay as they are, and why they could not be renewed. */
  private readonly staleReasons = new Map<string, string>();
  private isLedgerStale: boolean;
  private traceBytes = 0;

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
      this.owned.set(path, { id, state: this.last?.build === buildId() ? state : null });
    this.isLedgerStale = this.last?.key !== key;
    const { entries = [], traces } = this.last?.build === buildId() ? this.last : {};
    this.reusable = new Map(
      entries.flatMap((entry, at) =>
        entry.stale === undefined ? [[entry.id, { entry, trace: traces?.[at] ?? undefined }]] : [],
      ),
    );
    if (this.writer.inspect(this.manifestFile()).isForeign) {
      throw new UsageError(
        `${folder} holds a ${manifestName(shard.suffix)} that devcontext did not write. Pass another --out.`,
      );
    }
    this.removeTemporary();
  }

  /** The jobs for the requests whose output is not known to be current. Their new files are claimed in the ledger. */
  jobsFor(requests: WorkItem[], pack: BatchSetup['pack']): RequestJob[] {
    const isCurrent = this.last?.key === this.key;
    const jobs = requests.flatMap(({ id, request }): RequestJob | [] => {
      const last = this.reusable.get(id);
      if (
        last &&
        isCurrent &&
        this.isUntouched(last.entry.answer) &&
        (!last.entry.pack || this.isUntouched(last.entry.pack))
      ) {
        this.made.set(id, last);
        return [];
      }
      const name = fileNameOf(id);
      return {
        id,
        request,
        last: last ? { entry: last.entry, trace: last.trace, isCurrent } : null,
        answer: this.fileAt(`answers/${name}.json`),
        pack: pack === 'none' ? null : this.fileAt(`packs/${name}.${pack === 'xml' ? 'xml' : 'md'}`),
      };
    });
    if (jobs.length > 0) this.claim(jobs, pack === 'none' ? ['answers'] : ['answers', 'packs']);
    return jobs;
  }

  record({ id, answer, pack }: RequestJob, { entry, trace }: Made, [answerState, packState]: FileState[]): void {
    this.traceBytes += trace?.length ?? 0;
    this.made.set(id, { entry, trace: this.traceBytes <= MOST_TRACE_BYTES ? trace : undefined });
    this.owned.set(answer.path, { id, state: answerState! });
    if (pack) this.owned.set(pack.path, { id, state: packState! });
    this.isLedgerStale = true;
  }

  /** The ids that have files here, and are not among `ids`. */
  idsOtherThan(ids: string[]): string[] {
    const wanted = new Set(ids);
    const others = [...this.owned].filter(([path, { id }]) => !wanted.has(id) && this.holdsFile(path));
    return [...new Set(others.map(([, { id }]) => id))].sort();
  }

  /** Keeps a failed request's earlier files. The next run compares them by content. */
  keepStale(id: string, why: string): void {
    this.staleReasons.set(id, why);
  }

  /** Writes the manifest, and only then removes what it no longer names. Gives the entries that were kept. */
  finish(ids: string[], { failed, ...about }: Omit<Manifest, 'entries'>): ManifestEntry[] {
    const kept = this.keptEntries();
    const entries = [...ids.flatMap((id) => this.made.get(id)?.entry ?? []), ...kept];
    const bytes = printableJsonBytes({ ...about, entries, failed });
    const manifest = this.writer.ensure(this.writer.inspect(this.manifestFile()), bytes, hashBytes(bytes)).state;

    for (const [path, { id }] of this.owned) {
      const entry = this.made.get(id)?.entry;
      if (path === entry?.answer || path === entry?.pack) continue;
      this.isLedgerStale = true;
      if (!this.holdsFile(path)) this.owned.delete(path);
      else if (this.staleReasons.has(id)) this.owned.set(path, { id, state: null });
      else {
        rmSync(`${this.folder}/${path}`);
        this.owned.delete(path);
      }
    }
    const others = suffixesIn(this.folder).filter((suffix) => shardOfSuffix(suffix).count !== this.shard.count);
    if (this.isLedgerStale || manifest.stamp !== this.last?.manifest?.stamp || others.length > 0) {
      for (const name of ['answers', 'packs']) removeIfEmpty(`${this.folder}/${name}`);
      // Later than the others, even if the clock has gone back.
      const finished = Math.max(Date.now(), ...others.map((suffix) => finishedAt(this.folder, suffix) + 1));
      const traces = entries.map(({ id }) => this.made.get(id)?.trace ?? null);
      this.writeLedger({ key: this.key, entries, traces, manifest, finished });
      if (others.length > 0) this.retire(others);
    }
    return kept;
  }

  removeTemporary(): void {
    rmSync(`${this.folder}/${temporaryFolderIn(this.folder)}`, { recursive: true, force: true });
  }

  private keptEntries(): ManifestEntry[] {
    if (this.staleReasons.size === 0) return [];
    const known = [...(this.last?.entries ?? []), ...entriesOf(runsIn(this.folder))];
    const earlier = new Map(known.map((entry) => [entry.id, entry]));
    return [...this.staleReasons].flatMap(([id, stale]) => {
      const entry = earlier.get(id);
      return entry && this.holdsFile(entry.answer) ? { ...entry, stale } : [];
    });
  }

  /**
   * Removes the manifests and ledgers of another shard count, once every shard of the current count has run after them.
   */
  private retire(others: string[]): void {
    const { folder, shard } = this;
    const ours = suffixesIn(folder).filter((suffix) => shardOfSuffix(suffix).count === shard.count);
    if (ours.length < shard.count) return;
    const earliest = Math.min(...ours.map((suffix) => finishedAt(folder, suffix)));
    for (const suffix of others) {
      if (finishedAt(folder, suffix) >= earliest || !readLedger(folder, suffix)) continue;
      if (readManifest(folder, suffix)) rmSync(`${folder}/${manifestName(suffix)}`);
      rmSync(`${folder}/${ledgerIn(folder, suffix)}`, { force: true });
    }
  }

  private holdsFile(path: string): boolean {
    return statIfPresent(`${this.folder}/${path}`)?.isDirectory() === false;
  }

  /**
   * Records the jobs' files in the ledger before they are written. An existing file is not claimed, since it may be the
   * user's.
   */
  private claim(jobs: RequestJob[], folders: string[]): void {
    const taken = new Set<string>();
    for (const name of folders) {
      try {
        mkdirSync(`${this.folder}/${name}`, { recursive: true });
      } catch (error) {
        throw new UsageError(`${this.folder}/${name} cannot be made: ${causeOf(error)}. Pass another --out.`);
      }
      for (const file of readdirSync(`${this.folder}/${name}`)) taken.add(`${name}/${file}`);
    }
    const before = this.owned.size;
    for (const { id, answer, pack } of jobs) {
      for (const { path, isOwned } of pack ? [answer, pack] : [answer]) {
        if (!isOwned && !taken.has(path)) this.owned.set(path, { id, state: null });
      }
    }
    if (this.owned.size > before)
      this.writeLedger({ key: '', entries: [], manifest: this.last?.manifest ?? null, finished: this.last?.finished });
  }

  private writeLedger(about: Pick<Ledger, 'key' | 'entries' | 'traces' | 'manifest' | 'finished'>): void {
    const ledger: Ledger = {
      build: buildId(),
      ...about,
      files: Array.from(this.owned, ([path, { id, state }]) => [path, id, state]),
    };
    this.writer.write(ledgerIn(this.folder, this.shard.suffix), JSON.stringify(ledger));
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
