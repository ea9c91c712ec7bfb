// The library's synchronous half: one request at a time, on an index that is open.

import { compilerOf } from '../compiler/compiler.js';
import type { Answer, Candidate, Explanation, Seed, Selection } from '../model/answer.js';
import { UsageError } from '../model/errors.js';
import type { Evidence, Found, Gathered } from '../model/evidence.js';
import type { Excerpt, IssueFilter, IssuePage, SymbolOptions, SymbolReport } from '../model/lookups.js';
import { type GivenRequest, PACK_FORMATS, type PackFormat } from '../model/request.js';
import type { Snapshot } from '../model/snapshot.js';
import { begin } from '../query/compile.js';
import { RecordingReach } from '../query/reach/reach.js';
import { select as selectFrom } from '../query/select/select.js';
import type { SpendOptions, Supersedes } from '../query/spend/options.js';
import { spend as spendFrom } from '../query/spend/spend.js';
import { byStrength } from '../query/strongest.js';
import { taskOf } from '../query/task.js';
import { validateRequest } from '../query/validate.js';
import { answerOf, candidateOf, selectionOf } from '../render/answer.js';
import { IndexReader, type IndexView } from '../store/reader.js';
import { type PlaceOptions, placeOf } from '../system/place.js';
import { excerptIn, issuesIn, symbolIn } from './lookups.js';
import { readableIndex } from './migrated.js';

/** An opaque, read-only handle. It holds no lock between calls, and each call sees the index as it then is. */
export interface Index {
  close(): void;
}

const readers = new WeakMap<Index, () => IndexReader>();

/** Opens an index that `index` or `batch` has built. */
export function openIndex(options: PlaceOptions = {}): Index {
  const { indexFile } = placeOf(options);
  let reader = new IndexReader(readableIndex(indexFile));
  const handle = { close: () => reader.close() };
  readers.set(handle, () => {
    // A migrated copy stands in only until the index itself is rebuilt.
    const file = reader.file === indexFile || !reader.connection.open ? reader.file : readableIndex(indexFile);
    if (file !== reader.file) {
      const current = new IndexReader(file);
      reader.close();
      reader = current;
    }
    return reader;
  });
  return handle;
}

/** Throws a `UsageError` for an unknown seed or field, a value out of range, or a path that leaves the repository. */
export function compile(index: Index, request: GivenRequest): Answer {
  return read(index, (view) => compilerOf(view).compile(validateRequest(request)));
}

/** The answer with the text of what it selected. */
export function pack(index: Index, answer: Answer, format: PackFormat = 'markdown'): string {
  if (!PACK_FORMATS.includes(format)) throw new UsageError(`A pack's format is markdown or xml, not "${format}".`);
  return read(index, (view) => compilerOf(view).pack(answer, format).toString());
}

/** Where one identifier or path stands under a request, and why. */
export function explain(index: Index, id: string, request: GivenRequest = {}): Explanation {
  return read(index, (view) => compilerOf(view).explain(id, validateRequest(request)));
}

/** Where a plain or qualified name is defined, and a page of the lines that use it. */
export function findSymbol(index: Index, name: string, options: SymbolOptions = {}): SymbolReport {
  return read(index, (view) => symbolIn(view, name, options));
}

/** The indexed text of an object or a file, or some lines of it, as in `src/cart.ts:10-40`. */
export function readObject(index: Index, id: string | number): Excerpt {
  return read(index, (view) => excerptIn(view, id));
}

/** A page of the issues that pass a filter: by default, the open ones. */
export function listIssues(index: Index, filter: IssueFilter = {}): IssuePage {
  return read(index, (view) => issuesIn(view, filter));
}

/** Gathers a request's candidates. An invalid request is treated as empty, and gets an `invalid_request` diagnostic. */
export function select(index: Index, request: GivenRequest): Selection {
  return read(index, ({ snapshot }) => {
    try {
      return selectionOf(selectFrom(...begin(snapshot, taskOf(snapshot, validateRequest(request)))));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const selection = selectionOf(selectFrom(...begin(snapshot, taskOf(snapshot, validateRequest({})))));
      selection.diagnostics.unshift({ severity: 'error', code: 'invalid_request', message: error.message });
      return selection;
    }
  });
}

/** Deduplicates a selection and spends `limit` tokens on it, first fit. `supersedes` lists each successor's predecessors. */
export function spend(
  index: Index,
  selection: Selection,
  seeds: readonly (string | Seed)[],
  limit: number,
  supersedes: Supersedes,
  { shares, costs }: SpendOptions = {},
): Answer {
  const uris = seeds.map((seed) => (typeof seed === 'string' ? seed : seed.uri));
  const prices = costs && {
    tokenizer: costs.tokenizer,
    framing_tokens: costs.framing_tokens,
    costOf: (found: Found) => costs.costOf(candidateOf(found)),
  };
  return read(index, ({ snapshot }) => {
    const ids = new Map(uris.map((uri) => [uri, snapshot.piece(uri)?.object.id]));
    const gathered = gatheredFrom(snapshot, selection);
    const options = { shares, costs: prices };
    return answerOf(snapshot, spendFrom(new RecordingReach(snapshot), gathered, ids, limit, supersedes, options));
  });
}

/**
 * Converts a public `Selection` to the internal form. Its sentences are wrapped as `given`, and come out of `spend`
 * unchanged.
 */
function gatheredFrom(snapshot: Snapshot, { candidates, unresolved, diagnostics }: Selection): Gathered {
  const foundFrom = ({ discovered_by, ...candidate }: Candidate): Found => ({
    ...candidate,
    piece: snapshot.piece(candidate.uri),
    evidence: discovered_by
      .map(({ reason, ...route }): Evidence => ({ ...route, cause: { kind: 'given', reason } }))
      .sort(byStrength),
  });
  return {
    candidates: new Map(Array.from(candidates, ([uri, candidate]) => [uri, foundFrom(candidate)])),
    unresolved,
    notices: diagnostics.map((diagnostic) => ({ code: 'given', diagnostic })),
  };
}

function read<Result>(index: Index, work: (view: IndexView) => Result): Result {
  const reader = readers.get(index)?.();
  if (!reader) throw new UsageError('The first argument must be the handle that openIndex returns.');
  return reader.read(work);
}
