import type { Facts, FileDiagnostic, UnresolvedReference } from './answer.js';
import type { Lines } from './identifier.js';
import type { Lookup, Name } from './names.js';
import type { PartIndex } from './part-index.js';
import type { AreaRole, CommitRecord, Definition, ObjectColumns } from './records.js';
import type { GitState, Settings } from './settings.js';
import { TIER_RANK, tierOfKind } from './vocabulary.js';
import type { Wait } from './waits.js';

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
  /** The bytes that its symbols add to a heading, and those of the line that says what it lies within. */
  symbolBytes: number;
  withinBytes: number;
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
  /** A source file that is known by its path alone, so that all of its object follows from the columns. */
  plain: 256,
  /** Its identifier has a mark such as `~2`. */
  renamed: 512,
  /** What its path says of it. */
  peripheral: 1024,
  supporting: 2048,
  program: 4096,
} as const;

/** Everything that a query needs about all objects at once. Arrays are indexed by object id unless they say otherwise. */
export interface Catalog extends ObjectColumns {
  /** Its position among all objects by identifier: the tie-break. */
  uriRank: Uint32Array;
  /** Its position among all objects by path, so that a directory is a range. */
  pathRank: Uint32Array;
  /** Object ids by path rank. */
  byPath: Uint32Array;
}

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

export type Links = Pick<Graph, 'neighbours' | 'links'>;

/** The source files that have changed with one, in the order of their ids, and for each the cosine of their commits. */
export interface Companions {
  ids: number[];
  cosines: number[];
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

export interface Area {
  id: number;
  pattern: string;
}

/**
 * A word's postings in every field and collection that has it. A place is what `placeOf` gives, and a posting is
 * `object id << 8 | term frequency`. Callers must not depend on their order.
 */
export interface WordPostings {
  readonly data: Uint32Array;
  count(place: number): number;
  /** Where in `data` the postings of a place start, if it has any. */
  start(place: number): number;
}

/** A question as a trace writes it, and a digest of it with its reply. */
export interface Asked {
  question: string;
  digest: number;
}

/** What requests have cost so far, in figures that are the same on any machine. */
export interface Work {
  postingsVisited: number;
  rowsFetched: number;
  candidatesBuilt: number;
  textsRendered: number;
}

/**
 * An immutable view of the index, and the only data that `lookup/`, `query/` and `render/` read. Whatever is derived from it
 * for many requests is cached inside it, or with `remembered`.
 */
export interface Snapshot extends ById, Questions {
  readonly settings: Settings;
  readonly work: Work;
  /** The questions of the request in hand, if it is being traced. Otherwise it stays empty. */
  readonly asked: Asked[];
  readonly fingerprint: string;
  readonly git: GitState;
  readonly catalog: Catalog;
  readonly collections: Record<Collection, CollectionSize>;
  readonly paths: PathIndex;
}

/** What only a search may look at. */
export interface WholeIndex extends Snapshot {
  readonly history: History;
  /** The postings of one term. */
  postings(term: number): Uint32Array;
  /** Undefined for a word that nothing holds. */
  postingsOf(hash: number): WordPostings | undefined;
}

/** What can be read of an object or a commit that is in hand. */
export interface ById {
  object(id: number): IndexedObject;
  whole(id: number): Piece;
  /** Null for a text that is not large enough to be cut. */
  partIndex(id: number): PartIndex | null;
  /** By its position in the object's part index. */
  part(id: number, position: number): Piece;
  /** Undefined when the text does not have all of the lines. */
  range(id: number, lines: Lines): Piece | undefined;
  text(piece: Piece): Buffer;
  /** In the order of their first lines. */
  definitions(id: number): readonly Definition[];
  /** By its number in the history. */
  commit(number: number): CommitRecord;
}

/** All other reads. Their arguments are plain data, so that a trace can ask them again (see `compiler/trace.ts`). */
export interface Questions {
  piece(uri: string): Piece | undefined;
  prose(id: number): string;
  /** Those that hold a term, in no order. None if there are more than `most`. */
  objectsWith(term: number, most?: number): number[];
  linksOf(id: number): Links;
  companionsOf(id: number): Companions;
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
