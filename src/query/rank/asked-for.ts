// An intent that is nothing but a symbol's name asks for its definition. The models, fitted on prose, are not needed.
import { named } from '../../lookup/definitions.js';
import { sourcesWith } from '../../lookup/postings.js';
import { type Definition, qualifiedName } from '../../model/records.js';
import type { Snapshot } from '../../model/snapshot.js';
import { FIELD } from '../../text/terms.js';
import { hashOfName } from '../../text/word-hash.js';

export interface AskedFor {
  id: number;
  definition: Definition;
}

/** `total`, `Cart.total()`, `Cart::total` or `Cart#total`, in backticks or not. */
const NAME = /^`?([\p{L}_$][\p{L}\d_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\d_$]*)*[?!]?)(?:\(\))?`?$/u;

const MAX_DEFINITIONS = 5;
const MAX_FILES_READ = 50;

/** `ranked` gives the files' ids, likeliest first, and their definitions come first. */
export function definitionsAskedFor(snapshot: Snapshot, text: string, ranked: () => number[]): AskedFor[] {
  // A test's name may be a sentence.
  const segments = NAME.exec(text)?.[1]?.split(/\.|::|#/) ?? [text];
  const name = segments.at(-1)!;
  const definers = sourcesWith(snapshot, hashOfName(name), FIELD.defines);
  if (definers.length === 0) return [];
  const { uriRank } = snapshot.catalog;
  const places = new Map(ranked().map((id, place) => [id, place]));
  const placeOf = (id: number) => places.get(id) ?? places.size + uriRank[id]!;
  const found = definers
    .sort((left, right) => placeOf(left) - placeOf(right))
    .slice(0, MAX_FILES_READ)
    .flatMap((id) => named(snapshot.definitions(id), name).map((definition) => ({ id, definition })));
  if (segments.length === 1) return found.slice(0, MAX_DEFINITIONS);

  // What stands before the name is its class, or else its module.
  const owner = segments.at(-2)!;
  const members = found.filter(({ definition }) => `.${qualifiedName(definition)}`.endsWith(`.${owner}.${name}`));
  const inModule = found.filter(({ id }) => snapshot.paths.of(id).split(/[/.]/).slice(0, -1).includes(owner));
  return (members.length > 0 ? members : inModule).slice(0, MAX_DEFINITIONS);
}
