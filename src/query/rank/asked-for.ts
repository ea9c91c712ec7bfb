// An intent that is nothing but a symbol's name asks for its definition. The models, fitted on prose, are not needed.
import { type Definition, qualifiedName } from '../../model/records.js';
import { FIELD, termOf } from '../../text/terms.js';
import { hashOfName } from '../../text/word-hash.js';
import type { Reach } from '../reach/reach.js';

export interface AskedFor {
  id: number;
  definition: Definition;
}

/** `total`, `Cart.total()`, `Cart::total` or `Cart#total`, in backticks or not. */
const NAME = /^`?([\p{L}_$][\p{L}\d_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\d_$]*)*[?!]?)(?:\(\))?`?$/u;

const MAX_DEFINITIONS = 5;
const MAX_FILES_READ = 50;

/** `likeliest` are the ranked files' ids, whose definitions come first. */
export function definitionsAskedFor(reach: Reach, text: string, likeliest: number[]): AskedFor[] {
  // A test's name may be a sentence.
  const segments = NAME.exec(text)?.[1]?.split(/\.|::|#/) ?? [text];
  const name = segments.at(-1)!;
  const { uriRank } = reach.catalog;
  const placeOf = (id: number) => (likeliest.includes(id) ? likeliest.indexOf(id) : likeliest.length + uriRank[id]!);
  const found = (['code', 'test'] as const)
    .flatMap((collection) => reach.ask('holders', termOf(hashOfName(name), FIELD.defines, collection)).ids)
    .sort((left, right) => placeOf(left) - placeOf(right))
    .slice(0, MAX_FILES_READ)
    .flatMap((id) => reach.definitions(id).flatMap((one) => (one.name === name ? { id, definition: one } : [])));
  if (segments.length === 1) return found.slice(0, MAX_DEFINITIONS);

  // What stands before the name is its class, or else its module.
  const owner = segments.at(-2)!;
  const members = found.filter(({ definition }) => `.${qualifiedName(definition)}`.endsWith(`.${owner}.${name}`));
  const inModule = found.filter(({ id }) => reach.paths.of(id).split(/[/.]/).slice(0, -1).includes(owner));
  return (members.length > 0 ? members : inModule).slice(0, MAX_DEFINITIONS);
}
