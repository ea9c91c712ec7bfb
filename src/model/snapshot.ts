import type { Facts, FileDiagnostic, UnresolvedReference } from './answer.js';
import type { Lines } from './identifier.js';
import type { Lookup, Name } from './names.js';
import type { CommitRecord, Definition } from './records.js';
import type { GitState, Settings } from './settings.js';
import { TIER_RANK, tierOfKind } from './vocabulary.js';
import type { Wait, WaitRole } from './waits.js';

/** A text that can be selected: a whole object, one of its parts, or any range of its lines. */
export interface Piece {
  uri: string;
  hash: string;
  bytes: number;
  object: IndexedObject;
  /** Where its bytes start in the object's text. */
  offset: number;
  /** Absent for the whole. */
  lines?: Lines;
}

export interface IndexedObject {
  id: number;
  uri: string;
  kind: string;
  title: string;
  path: string;
  status: string | null;
  hash: string;
  bytes: number;
  facts: Facts;
  /** Whether its identity may hold a version. */
  isVersioned: boolean;
}

export const FLAG = {
  open: 1,
  test: 2,
  implementation: 4,
  unresolved: 8,
  superseded: 16,
  generated: 32,
  /** Its text holds what would end a pack's usual quoting (see `text/quoting.ts`). */
  hardToQuote: 64,
  /** It has parts. */
  cut: 128,
} as const;

/** Everything that a query needs about all objects at once. Arrays are indexed by object id unless they say otherwise. */
export interface Catalog {
  /** The position in `TIERS` of its kind's tier. */
  tier: Uint8Array;
  flags: Uint8Array;
  bytes: Uint32Array;
  words: Uint32Array;
  /** Its position among all objects by identifier: the tie-break. */
  uriRank: Uint32Array;
  /** Its position among all objects by path, so that a directory is a range. */
  pathRank: Uint32Array;
  /** Object ids by path rank. */
  byPath: Uint32Array;
}

/** It has no length and cannot be walked, so it tells nothing of an object whose id is not in hand. */
export type ById = { readonly [id: number]: number };

/** What the catalog says of each object. `uriRank` may only be compared, since a new object shifts the others. */
export type ObjectColumns = Record<'tier' | 'flags' | 'bytes' | 'words' | 'uriRank', ById>;

/** Each has its own word statistics, since a word that is rare in code can be common in issues or in translations. */
export const COLLECTIONS = ['code', 'test', 'data', 'prose'] as const;
export type Collection = (typeof COLLECTIONS)[number];

export function collectionOf({ tier, flags }: Pick<ObjectColumns, 'tier' | 'flags'>, id: number): Collection {
  if (tier[id] !== TIER_RANK.source) return 'prose';
  return flags[id]! & FLAG.implementation ? 'code' : flags[id]! & FLAG.test ? 'test' : 'data';
}

export function collectionOfKind(kind: string): Collection {
  if (tierOfKind(kind) !== 'source') return 'prose';
  return kind === 'implementation' ? 'code' : kind === 'test' ? 'test' : 'data';
}

export interface CollectionSize {
  objects: number;
  words: number;
}

/** Finds objects by path, in either Unicode form. Ids come in path order. */
export interface PathIndex {
  /** Cheaper than fetching the object. */
  of(id: number): string;
  all(): string[];
  /** The objects of one file. */
  at(path: string): Uint32Array;
  /** For each pattern, the objects of that file, of everything below that directory, or of what that glob matches. */
  under(patterns: string[]): Map<string, Uint32Array>;
}

/** An object's neighbours are at `starts[id]..starts[id + 1]`: heaviest link first, then open ones, then by identifier. */
export interface Graph {
  starts: Uint32Array;
  neighbours: Uint32Array;
  /** Positions in `LINKS`. */
  links: Uint8Array;
}

/** The commits that say something, numbered from the newest. Each pair of arrays is a list of lists. */
export interface History {
  /** Commit `n` changed the objects `changed[changeStarts[n]..changeStarts[n + 1]]`. */
  changeStarts: Uint32Array;
  changed: Uint32Array;
  /** Object `id` was changed by `commits[commitStarts[id]..commitStarts[id + 1]]`. */
  commitStarts: Uint32Array;
  commits: Uint32Array;
  /** Sorted. Term `n` has `messagePostings[messageStarts[n]..messageStarts[n + 1]]`, each `commit << 8 | frequency`. */
  messageTerms: Float64Array;
  messageStarts: Uint32Array;
  messagePostings: Uint32Array;
  /** By commit, the words in its message. */
  messageWords: Uint32Array;
  /** By commit, a hash of its record. Unlike its number, this stays the same when newer commits come. */
  commitKeys: Float64Array;
}

/**
 * How an object relates to a path pattern (or, for `branch`, a branch name). `always`, `blocking` and
 * `template`, which marks an issue template, have no pattern.
 */
export type AreaRole = 'scope' | 'governs' | 'changed' | 'branch' | 'always' | 'blocking' | 'template' | WaitRole;

export interface Area {
  id: number;
  pattern: string;
}

/** The postings of one term, at `data[start..end]`. `place` is what its field and collection add to its word's hash. */
export interface PostingList {
  place: number;
  data: Uint32Array;
  start: number;
  end: number;
}

/** All that can be read of an object whose id is in hand. Its digest covers every bit of that. */
export interface Objects {
  readonly settings: Settings;
  readonly catalog: ObjectColumns;
  readonly paths: Pick<PathIndex, 'of'>;

  object(id: number): IndexedObject;
  whole(id: number): Piece;
  /** Undefined when the text does not have all of the lines. */
  range(id: number, lines: Lines): Piece | undefined;
  text(piece: Piece): Buffer;
  /** Empty unless the text is large enough to be cut. */
  parts(id: number): readonly Piece[];
  /** Which parts hold each term (see `text/part-index.ts`). Null for a text that is not cut. */
  partIndex(id: number): Uint32Array | null;
  /** In the order of their first lines. */
  definitions(id: number): readonly Definition[];
  /** For each object, the terms that it holds, in their order: a position in `terms`, then how often, and so on. */
  frequencies(ids: readonly number[], terms: readonly number[]): number[][];
}

/**
 * An immutable view of the index, and the only data that `query/` and `render/` read. Anything derived from the index
 * that many requests share is cached here.
 */
export interface Snapshot extends Objects {
  readonly fingerprint: string;
  readonly git: GitState;
  readonly catalog: Catalog;
  readonly graph: Graph;
  readonly history: History;
  readonly collections: Record<Collection, CollectionSize>;
  readonly paths: PathIndex;

  /** With its flags, it differs whenever anything that `Objects` tells of the object does. */
  digest(id: number): number;
  piece(uri: string): Piece | undefined;
  prose(id: number): string;
  /** A term's postings list. Each entry is `object id << 8 | term frequency`. Callers must not depend on the order. */
  postings(term: number): Uint32Array;
  /** The lists of a word in every field and collection that has it, at the price of one look-up. */
  postingsOf(hash: number): PostingList[];
  /** By object id, its length in words as one byte (see `text/fieldnorm.ts`). */
  fieldnorms(): Uint8Array;
  /** By its number in `history`. */
  commit(number: number): CommitRecord;
  /** The objects that a name may mean. */
  namesMatching(lookup: Lookup & { name: string }): readonly Name[];
  allNames(): Name[];
  /** Every name that a source file defines, once, without its owner. */
  allDefinedNames(): readonly string[];
  /** Why a listed file has no objects. */
  leftOut(path: string): string | undefined;
  /** Every area of one role, by identifier. */
  areas(role: AreaRole): readonly Area[];
  scopeOf(id: number): string[];
  /** By target, the lines that an object's references point at. */
  pointedLines(source: number): Map<number, number[]>;
  /** The references that may hold an object back, in no order. */
  waits(id: number): Wait[];
  unresolved(id: number): UnresolvedReference[];
  unreadable(): FileDiagnostic[];
}
