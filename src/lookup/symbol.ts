// Where a name is defined, and the places that use it.
import { UsageError } from '../model/errors.js';
import { DEFAULT_PAGE_SIZE, type SymbolOptions, type SymbolReport, type SymbolUse } from '../model/lookups.js';
import { compareText } from '../model/order.js';
import { directoryOf } from '../model/paths.js';
import { type Definition, qualifiedName } from '../model/records.js';
import type { Snapshot } from '../model/snapshot.js';
import { extensionOf, parsedLanguageOf } from '../text/file-types.js';
import { nearest, suggestion } from '../text/nearest.js';
import { shortened } from '../text/printable.js';
import { FIELD } from '../text/terms.js';
import { hashOfName } from '../text/word-hash.js';
import { namedInAnyCase } from './definitions.js';
import { nearestName } from './find.js';
import { sourcesWith } from './postings.js';
import { rankOfRole, usesOf } from './symbol-uses.js';

const MAX_DEFINITIONS = 30;
const MAX_SUGGESTIONS = 8;
const LONGEST_NAME = 1000;
const LONGEST_SIGNATURE = 240;

interface Located {
  id: number;
  definition: Definition;
}

export function findSymbol(snapshot: Snapshot, typed: string, options: SymbolOptions): SymbolReport {
  const { path, limit = DEFAULT_PAGE_SIZE, offset = 0 } = options;
  const { name, owner, namesakes, meant } = meaningOf(snapshot, typed);
  const isInScope = scopeOf(snapshot, path);
  const defined = meant.filter(({ id }) => isInScope(id));
  // What `Cart.total` lacks is not made up for by the uses of `Order.total`.
  const isOthers = meant.length === 0 && namesakes.length > 0;
  const { uses, total, unsearched } = isOthers
    ? { uses: [], total: 0, unsearched: 0 }
    : usesOf(snapshot, meant[0]?.definition.name ?? name, {
        owner,
        definers: new Set(meant.map(({ id }) => id)),
        isInScope,
        offset,
        limit,
      });
  const unparsed = meant.length > 0 ? [] : unparsedAmong(uses);
  return {
    name: typed,
    definitions: defined.slice(0, MAX_DEFINITIONS).map(({ id, definition }) => ({
      name: qualifiedName(definition),
      kind: definition.kind,
      path: snapshot.paths.of(id),
      lines: [...definition.lines],
      signature: shortened(definition.signature, LONGEST_SIGNATURE),
    })),
    total_definitions: defined.length,
    uses,
    total_uses: total,
    ...(offset + limit < total && { next_offset: offset + limit }),
    unsearched_files: unsearched,
    suggestions: meant.length > 0 ? [] : suggestionsFor(snapshot, name, namesakes),
    ...(unparsed.length > 0 && { unparsed_extensions: unparsed }),
  };
}

/** None for a text that is no name. */
export function definitionsMeant(snapshot: Snapshot, typed: string): Located[] {
  try {
    return meaningOf(snapshot, typed).meant;
  } catch (error) {
    if (error instanceof UsageError) return [];
    throw error;
  }
}

function unparsedAmong(uses: SymbolUse[]): string[] {
  const extensions = uses.filter(({ path }) => !parsedLanguageOf(path)).map(({ path }) => extensionOf(path));
  return [...new Set(extensions)].filter(Boolean).sort();
}

/** The definitions that are meant, and all those of the same name. The letter case that was typed is preferred. */
function meaningOf(snapshot: Snapshot, typed: string) {
  if (typed.length > LONGEST_NAME) throw new UsageError(`"${shortened(typed, 60)}" is too long to be a name.`);
  const text = typed.trim();
  const printed = definitionsPrintedAs(snapshot, text);
  if (printed.length === 0) return meaningAsCode(snapshot, typed);
  // A test is often titled for what it tests, and must not hide it.
  const isOnlyTitle = printed.every(({ definition }) => definition.kind === 'test');
  const asCode = isOnlyTitle && /^\w+(?:(?:[.#]|::)\w+)+$/.test(text) ? meaningAsCode(snapshot, text) : undefined;
  if (asCode?.meant.length) return asCode;
  const { name, parent } = printed[0]!.definition;
  return { name, owner: text === name ? undefined : parent?.split('.').at(-1), namesakes: printed, meant: printed };
}

function meaningAsCode(snapshot: Snapshot, typed: string) {
  const owners = segmentsOf(typed);
  const name = owners.pop()!;
  const namesakes = definitionsNamed(snapshot, name);
  const owned = ownedBy(snapshot, namesakes, owners);
  const exact = owned.filter(({ definition }) => definition.name === name);
  return { name, owner: owners.at(-1), namesakes, meant: exact.length > 0 ? exact : owned };
}

/** As a pack has it: a test's name is its title, which may hold anything, and a long name lacks its start. */
function definitionsPrintedAs(snapshot: Snapshot, text: string): Located[] {
  const isCut = /^…./.test(text);
  const end = isCut ? text.slice(1) : `.${text}`;
  const names = new Set(Array.from(end.matchAll(/\./g), ({ index }) => end.slice(index + 1)));
  if (isCut) for (const name of snapshot.allDefinedNames()) if (name.endsWith(end)) names.add(name);
  return [...names]
    .flatMap((name) => definitionsNamed(snapshot, name).filter(({ definition }) => definition.name === name))
    .filter(({ definition }) => `.${qualifiedName(definition)}`.endsWith(end));
}

/** `Cart.total`, `Cart::total`, `Cart#total`, `(*Cart).total` and `cart->total()` are all an owner and a name. */
function segmentsOf(typed: string): string[] {
  const text = typed.trim().replace(/^[`'"]+|[`'"]+$/g, '');
  const segments = text
    .replace(/(?<=[^.(])\([^()]*\)$|<[^<>]*>/g, '')
    .replace(/[(*&)]/g, '')
    .split(/::|->|(?<=[^.])#|[.:/\\]/)
    .map((segment) => segment.trim())
    .filter((segment) => segment !== '' && !/^(?:prototype|this|self)$/.test(segment));
  if (segments.length === 0 || /\s/.test(segments.join('')))
    throw new UsageError(`"${typed}" is not a name, nor the title of a test. Give one such as total or Cart.total.`);
  return segments;
}

function scopeOf(snapshot: Snapshot, path: string | undefined): (id: number) => boolean {
  if (path === undefined || path === '.') return () => true;
  const ids = new Set(snapshot.paths.under([path]).get(path));
  if (ids.size > 0) return (id) => ids.has(id);
  throw new UsageError(`Nothing is indexed at "${path}".${suggestion(nearestName(snapshot, path))}`);
}

/** In any letter case. */
function definitionsNamed(snapshot: Snapshot, name: string): Located[] {
  const { pathRank } = snapshot.catalog;
  const rankOf = (id: number) => rankOfRole(snapshot, id);
  return sourcesWith(snapshot, hashOfName(name), FIELD.defines)
    .sort((left, right) => rankOf(left) - rankOf(right) || pathRank[left]! - pathRank[right]!)
    .flatMap((id) => namedInAnyCase(snapshot.definitions(id), name).map((definition) => ({ id, definition })));
}

/** An owner is what encloses the definition or, failing that, its package, module or file. */
function ownedBy(snapshot: Snapshot, namesakes: Located[], owners: string[]): Located[] {
  const wanted = owners.map((owner) => owner.toLowerCase());
  const parentsOf = ({ definition }: Located) => definition.parent?.toLowerCase().split('.') ?? [];
  const enclosed = namesakes.filter((one) =>
    wanted.every((owner, at) => parentsOf(one).at(at - wanted.length) === owner),
  );
  const inPlace = (placeOf: (path: string) => string) =>
    namesakes.filter((one) => {
      const places = [...placeOf(snapshot.paths.of(one.id)).toLowerCase().split(/[/.]/), ...parentsOf(one)];
      return wanted.every((owner) => places.includes(owner));
    });
  // A Go package is its directory, whatever its files are called.
  const inModule = inPlace((path) => (path.endsWith('.go') ? directoryOf(path) : path));
  return [enclosed, inModule].find((found) => found.length > 0) ?? inPlace((path) => path);
}

/** The same name under other owners; else a near miss, and then the shortest names that hold what was typed. */
function suggestionsFor(snapshot: Snapshot, name: string, namesakes: Located[]): string[] {
  const distinct = (names: string[]) => [...new Set(names)].slice(0, MAX_SUGGESTIONS);
  if (namesakes.length > 0) return distinct(namesakes.map(({ definition }) => qualifiedName(definition)));
  const bare = (text: string) => text.toLowerCase().replace(/[_-]/g, '');
  const names = snapshot.allDefinedNames();
  const wanted = bare(name);
  const holding = names
    .filter((one) => wanted.length > 2 && bare(one).includes(wanted))
    .sort((left, right) => left.length - right.length || compareText(left, right));
  return distinct([nearest(name, names) ?? [], holding].flat());
}
