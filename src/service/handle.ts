// The library's synchronous half: one request at a time, on an index that is open.

import { compilerOf } from '../compiler/compiler.js';
import type { Answer, Explanation, Seed, Selection } from '../model/answer.js';
import { UsageError } from '../model/errors.js';
import type { Prices } from '../model/evidence.js';
import type { Excerpt, IssueFilter, IssuePage, SymbolOptions, SymbolReport } from '../model/lookups.js';
import { type GivenRequest, PACK_FORMATS, type PackFormat } from '../model/request.js';
import { rank } from '../query/compile.js';
import { gather } from '../query/gather/gather.js';
import { policyOf } from '../query/policy.js';
import { BARE_PRICES, spend as spendFrom } from '../query/spend/spend.js';
import { validateRequest } from '../query/validate.js';
import { answerOf, selectionOf } from '../render/answer.js';
import { IndexReader, type IndexView } from '../store/reader.js';
import { type PlaceOptions, placeOf } from '../system/place.js';
import { gatheredFrom } from './given.js';
import { excerptIn, issuesIn, symbolIn } from './lookups.js';
import { readableIndex } from './migrated.js';
import type { SpendOptions, Supersedes } from './options.js';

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
  if (!PACK_FORMATS.includes(format))
    throw new UsageError(`A pack's format is markdown, xml or brief, not "${format}".`);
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
    const selectionFor = (given: GivenRequest) => {
      const policy = policyOf(snapshot, validateRequest(given));
      return selectionOf(gather(snapshot, policy, rank(snapshot, policy)));
    };
    try {
      return selectionFor(request);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const selection = selectionFor({});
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
  const prices: Prices = costs
    ? {
        ...BARE_PRICES,
        tokenizer: costs.tokenizer,
        framing: costs.framing_tokens,
        of: ({ given }) => costs.costOf(given!),
      }
    : BARE_PRICES;
  const terms = { limit, shares: shares === 'off' ? null : (shares ?? null), exemptKinds: ['rule', 'adr'], prices };
  return read(index, ({ snapshot }) =>
    answerOf(snapshot, spendFrom(gatheredFrom(snapshot, selection, uris, supersedes), terms)),
  );
}

function read<Result>(index: Index, work: (view: IndexView) => Result): Result {
  const reader = readers.get(index)?.();
  if (!reader) throw new UsageError('The first argument must be the handle that openIndex returns.');
  return reader.read(work);
}
