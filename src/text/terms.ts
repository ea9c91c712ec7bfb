// A term is a word's hash together with the place where it was found. The encoding is part of the index format.
import { baseName, stemOf } from '../model/paths.js';
import { COLLECTIONS, type Collection } from '../model/snapshot.js';
import { hashOfName, hashOfPair } from './word-hash.js';

export const FIELD = {
  /** Words, and identifiers of several words. */
  body: 0,
  /** The words of a source file's directory. */
  directory: 1,
  /** The words of a source file's name, or of a prose object's title. */
  name: 2,
  /** The words of the names that it defines. */
  symbol: 3,
  /** Those names, whole. */
  defines: 4,
  /** Three words in a row of a string literal. */
  literal: 5,
  fileName: 6,
  subject: 7,
  /** The whole names of the definitions that a part lies within. Only a part index has this field and the next. */
  within: 8,
  withinWords: 9,
} as const;

export const FIELDS_PER_COLLECTION = 16;

/** A word's terms are its hash plus a place, which is below this. */
export const PLACES = FIELDS_PER_COLLECTION * COLLECTIONS.length;

const FIRST_PLACES = Object.fromEntries(COLLECTIONS.map((name, at) => [name, at * FIELDS_PER_COLLECTION])) as Record<
  Collection,
  number
>;

export function placeOf(field: number, collection: Collection): number {
  return field + FIRST_PLACES[collection];
}

/** A part index's terms have no collection. They take the default, which is the first and so adds nothing. */
export function termOf(hash: number, field: number, collection: Collection = 'code'): number {
  return hash + placeOf(field, collection);
}

/** A posting is `object id << COUNT_BITS | count`. */
export const COUNT_BITS = 8;
export const MAX_COUNT = (1 << COUNT_BITS) - 1;

export function hashOfPhrase(hashes: Float64Array, last: number): number {
  return hashOfPair(hashOfPair(hashes[last - 2]!, hashes[last - 1]!), hashes[last]!);
}

/** Finds the files of a collection by their name, wherever they are. */
export function fileNameTerm(path: string, collection: Collection): number {
  return termOf(hashOfName(baseName(path)), FIELD.fileName, collection);
}

/** A source file and its tests have one subject: `cart.ts`, `cart.test.ts`, `test_cart.py`, `CartTest.java`. */
export function subjectOf(path: string): string {
  return stemOf(path).replace(/^(?:test_|Test(?=[A-Z]))|[._-](?:test|spec)s?$|(?<=[a-z\d])(?:Tests?|Spec)$/, '');
}

export function subjectTerm(path: string, collection: Collection): number {
  return termOf(hashOfName(subjectOf(path)), FIELD.subject, collection);
}
