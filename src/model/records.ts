// What the indexer hands to the store.
import type { FileDiagnostic, Severity } from './answer.js';
import type { Lines } from './identifier.js';
import type { Lookup } from './names.js';
import type { Edge } from './vocabulary.js';
import type { WaitRole, WaitRule } from './waits.js';

/** What the indexer works out once for each object, so that no request has to. */
export interface ObjectColumns<Column = ArrayLike<number>> {
  /** The position in `TIERS` of its kind's tier. */
  tier: Column;
  flags: Column;
  bytes: Column;
  words: Column;
  /** The same in one byte (see `text/fieldnorm.ts`), which a search keeps in the processor's cache. */
  fieldnorm: Column;
  lines: Column;
  /** The two halves of its text's hash. */
  hashHigh: Column;
  hashLow: Column;
  /** A hash of all else that a pack or an answer can print of it. */
  digest: Column;
  /** As in a `Piece`, for the whole text. */
  symbolBytes: Column;
  /** Of its path: how many bytes and segments it has, a hash of its directory, and the words of its name. */
  pathLength: Column;
  depth: Column;
  directory: Column;
  nameWords: Column;
}

/**
 * How an object relates to a path pattern (or, for `branch`, a branch name). `always`, `blocking` and
 * `template`, which marks an issue template, have no pattern.
 */
export type AreaRole = 'scope' | 'governs' | 'changed' | 'branch' | 'always' | 'blocking' | 'template' | WaitRole;

export interface Reference {
  edge: Edge;
  field: string;
  line: number;
  /** As written. */
  text: string;
  lookup: Lookup;
  /** Declared from the far end, as `superseded_by` is. */
  reversed?: boolean;
  /** The severity to report if it cannot be resolved. Default: error. */
  severity?: Severity;
  wait?: WaitRule;
}

export interface Alias {
  name: string;
  byNumber: boolean;
}

/** A function, class, type or the like that a source file defines. */
export interface Definition {
  name: string;
  kind: string;
  /** The qualified name of the definition that encloses or owns it, with dots. */
  parent: string | null;
  /** From its declaration to its end, without the comments above it. */
  lines: Lines;
  /** Its declaration on one line, without the body. */
  signature: string;
}

export function qualifiedName({ name, parent }: Pick<Definition, 'name' | 'parent'>): string {
  return parent === null ? name : `${parent}.${name}`;
}

/** An object's names, references and path patterns. Most source files have none. */
export interface Declarations {
  names: Alias[];
  references: Reference[];
  areas: [AreaRole, string][];
  prose: string | null;
}

export interface ObjectRecord {
  uri: string;
  kind: string;
  title: string;
  line: number;
  status: string | null;
  open: boolean;
  hash: string;
  columns: ObjectColumns<number>;
  /** These two are JSON, which is also much cheaper than objects to pass between threads. */
  facts: string | null;
  definitions: string | null;
  declarations: Declarations | null;
  /** How many entries it has in its chunk's `terms` and in its `partIndexes`. */
  termCount: number;
  partIndexLength: number;
}

export interface FileRecord {
  path: string;
  stamp: number;
  hash: string | null;
  leftOut: string | null;
  objects: ObjectRecord[];
  diagnostics: FileDiagnostic[];
}

/**
 * A group of parsed files. Texts and terms are concatenated in object order, in typed arrays that can be transferred
 * between threads without copying.
 */
export interface RecordChunk {
  files: FileRecord[];
  texts: Uint8Array;
  terms: Float64Array;
  /** How often each of `terms` occurs. */
  counts: Uint8Array;
  partIndexes: Uint32Array;
}

export interface CommitRecord {
  /** Empty in an index that was migrated from format 1. */
  hash: string;
  message: string;
  /** Empty, like the message, for a commit that says nothing about what belongs together. */
  paths: string[];
}

/** A reference to a file left out for this reason is unresolved. With any other reason it counts as found. */
export const DELETED = 'it is tracked by git but deleted from the working tree';
