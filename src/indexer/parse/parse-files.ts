// Reads, hashes and parses a list of files. The same function runs inline and in a worker.
import type { FileDiagnostic } from '../../model/answer.js';
import type { FileRecord, RecordChunk } from '../../model/records.js';
import { causeOf, NO_STAMP, stampOf } from '../../system/files.js';
import { isOutput } from '../../system/signatures.js';
import { oneLine } from '../../text/printable.js';
import type { Layout } from '../config/layout.js';
import { noteOfGuess } from '../formats/decode.js';
import { withoutEncodedRuns } from '../formats/encoded-runs.js';
import { lineCounter } from '../formats/lines.js';
import { CONFLICT_MARKER, errorAt, type Note, ParseProblem, warningAt } from '../formats/problem.js';
import { redact } from '../formats/redact.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Entry, Job } from '../scan/changes.js';
import type { Content, FileReader } from '../scan/file-reader.js';
import { foldersAbove } from '../scan/folders.js';
import {
  BARRED,
  BINARY,
  isMarkedGenerated,
  leftOutUnopened,
  looksMinified,
  MAX_TRACKER_BYTES,
  tooLarge,
} from '../scan/left-out.js';
import type { Claim, Draft } from '../sources/adapter.js';
import { readPlain } from '../sources/plain.js';
import { plainKind } from '../sources/plain-kind.js';
import { claimOf } from '../sources/registry.js';
import { ChunkBuilder } from './chunk-builder.js';
import { loadGrammars } from './grammars.js';
import { type Form, formOf, isLfsPointer, readText } from './read-text.js';

export interface ParsedFiles {
  chunk: RecordChunk;
  /** Files whose content is as stored, with their new stamps. */
  restamped: [string, number][];
}

export async function parseFiles(root: string, layout: Layout, jobs: Job[], reader: FileReader): Promise<ParsedFiles> {
  const paths = jobs.flatMap(({ path, links }) => [path, ...(links ?? []).map((link) => link.path)]);
  const parser = new Parser(layout, reader, new ChunkBuilder(layout.syntax ? await loadGrammars(paths) : null));
  for (const job of jobs) parser.readJob(root, job);
  return parser.finish();
}

/** For content that is already in hand. It reads no syntax. */
export function parseContent(
  entry: Entry,
  content: Pick<Content, 'bytes' | 'hash'>,
  layout: Layout,
  reader: FileReader,
): ParsedFiles {
  const parser = new Parser(layout, reader, new ChunkBuilder(null));
  parser.parse([{ entry, claim: claimOf(entry.path, layout) }], content, []);
  return parser.finish();
}

interface Claimed {
  entry: Entry;
  claim: Claim | undefined;
}

class Parser {
  private readonly restamped: [string, number][] = [];

  constructor(
    private readonly layout: Layout,
    private readonly reader: FileReader,
    private readonly builder: ChunkBuilder,
  ) {}

  finish(): ParsedFiles {
    return { chunk: this.builder.finish(), restamped: this.restamped };
  }

  readJob(root: string, job: Job): void {
    const wanted = this.worthReading(job);
    if (wanted.length === 0) return;
    let content: Content;
    try {
      content = this.reader.read(`${root}/${job.path}`, job.size);
    } catch (error) {
      const note = unreadable(`It cannot be read: ${causeOf(error)}.`);
      for (const { entry } of wanted) this.add({ ...entry, stamp: NO_STAMP }, null, causeOf(error), [note]);
      return;
    }
    if (job.stamp === NO_STAMP || stampOf(content.stats) === job.stamp) {
      this.parse(wanted, content, []);
      return;
    }
    // Stored under a hash that no content has, so that the next run parses it again and drops the warning.
    const message = 'It changed while it was being read. The next run reads it again.';
    const distrusted = wanted.map(({ entry, claim }) => ({
      claim,
      entry: { ...entry, stamp: NO_STAMP, knownHash: null },
    }));
    this.parse(distrusted, { ...content, hash: `${content.hash}?` }, [warningAt(1, 'changed_while_read', message)]);
  }

  parse(wanted: Claimed[], { bytes, hash }: Pick<Content, 'bytes' | 'hash'>, notes: Note[]): void {
    const files = new Map<Form, SourceFile | null>();
    for (const { entry, claim } of wanted) {
      if (entry.knownHash === hash) {
        this.restamped.push([entry.path, entry.stamp]);
        continue;
      }
      if (isLfsPointer(bytes)) {
        this.add(entry, hash, LFS_POINTER, claim ? [unreadable(`It is not indexed: ${LFS_POINTER}.`)] : []);
        continue;
      }
      const form = formOf(entry.path, bytes, claim !== undefined);
      if (!files.has(form)) {
        files.set(form, readText(bytes, form));
        if (files.get(form)) this.reader.work.parsed++;
      }
      const file = files.get(form);
      if (!file) this.add(entry, hash, BINARY, claim ? [unreadable(NOT_TEXT)] : []);
      else if (isOutput(file.bytes)) this.add(entry, hash, 'it is an output of devcontext', []);
      else if (form === 'notebook' && file.bytes.length > this.layout.maxFileBytes)
        this.add(entry, hash, tooLarge(this.layout), []);
      else if (!claim && this.isMinified(entry.path, bytes)) this.add(entry, hash, 'it is minified', []);
      else this.addObjects(entry, hash, file, claim, notes);
    }
  }

  /** One inlined image does not make a file minified. */
  private isMinified(path: string, bytes: Buffer): boolean {
    return looksMinified(path, bytes, this.layout) && looksMinified(path, withoutEncodedRuns(bytes), this.layout);
  }

  /** Records the paths that are left out, and gives the others. */
  private worthReading(job: Job): Claimed[] {
    const wanted: Claimed[] = [];
    let targetReason: string | null = null;
    for (const entry of job.links ? [job, ...job.links] : [job]) {
      const claim = claimOf(entry.path, this.layout);
      const isHuge = claim?.isTracker && job.size > MAX_TRACKER_BYTES;
      const ownReason = leftOutUnopened(entry.path, job.size, this.layout, claim) ?? (isHuge ? HUGE_TRACKER : null);
      if (entry === job) targetReason = ownReason;
      const reason = ownReason ?? (targetReason && `it is a link to a file that is left out: ${targetReason}`);
      // Nobody chose to lose an issue or a rule to its size, so that is an error.
      const isLoss = claim && (reason === HUGE_TRACKER || reason === tooLarge(this.layout));
      if (reason === null) wanted.push({ entry, claim });
      else if (claim?.issues && reason.startsWith(BARRED))
        this.add(entry, null, reason, [warningAt(1, 'barred_issue', `It is not indexed: ${reason}.`)]);
      else this.add(entry, null, reason, isLoss ? [errorAt(1, 'limit_exceeded', `It is not indexed: ${reason}.`)] : []);
    }
    return wanted;
  }

  private addObjects(entry: Entry, hash: string, file: SourceFile, claim: Claim | undefined, earlier: Note[]): void {
    const drafts = draftsOf(entry.path, file, claim);
    if (!claim && foldersAbove(entry.path, 'testing').some((folder) => this.layout.tree?.testing.includes(folder)))
      for (const draft of drafts) if (draft.kind === 'implementation') draft.kind = 'test';
    // A tracker's file is often marked, to keep it out of diffs.
    const isMarked = claim ? null : isMarkedGenerated(entry.path, this.layout);
    const redactions = [...file.redactions];
    const objects = drafts.map((draft) => this.builder.addObject(entry.path, draft, file.bytes, redactions, isMarked));
    const notes = [...earlier, ...file.takeNotes()];
    for (const { kind, line } of new Map(redactions.map((one) => [`${one.kind}:${one.line}`, one])).values()) {
      notes.push(warningAt(line, 'credential_redacted', `A credential (${kind}) was redacted.`));
    }
    this.add(entry, hash, null, notes).objects = objects;
  }

  private add({ path, stamp }: Entry, hash: string | null, leftOut: string | null, notes: Note[]): FileRecord {
    const diagnostics = notes.map(
      (note): FileDiagnostic => ({ ...note, path, message: oneLine(redact(note.message)) }),
    );
    return this.builder.addFile({ path, stamp, hash, leftOut, objects: [], diagnostics });
  }
}

const LFS_POINTER = 'it is a Git LFS pointer, whose content "git lfs pull" fetches';
const HUGE_TRACKER = 'it is larger than the limit of 256 MiB for a tracker';
const NOT_TEXT = 'It is binary, or UTF-16 without a byte order mark. Save it as UTF-8.';

const unreadable = (message: string) => errorAt(1, 'unreadable_file', message);

/** A file that cannot be read as what it should be is still indexed as text, so that it can be found. */
function draftsOf(path: string, file: SourceFile, claim: Claim | undefined): Draft[] {
  if (file.guess) file.note(noteOfGuess(file.guess));
  if (!claim) return [readPlain(path, file)];
  try {
    const marker = claim.isTracker ? null : CONFLICT_MARKER.exec(file.text);
    // It hides the front matter, and with it the issue's id.
    if (claim.issues && marker && marker.index === file.text.search(/\S/))
      throw new ParseProblem(lineCounter(file.text)(marker.index), 'It starts with a merge conflict marker.');
    const drafts = claim.read(file);
    if (marker) {
      file.note(warningAt(lineCounter(file.text)(marker.index), 'merge_conflict', 'It holds a merge conflict marker.'));
    }
    return drafts;
  } catch (problem) {
    if (!(problem instanceof ParseProblem)) throw problem;
    file.note(errorAt(problem.line, problem.code, problem.message));
    return claim.isTracker ? [] : [{ kind: plainKind(path) }];
  }
}
