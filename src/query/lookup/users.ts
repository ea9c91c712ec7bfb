// The code that uses a file's definitions. No types are known, so a use is a name, where the file is within reach.
import type { Lines } from '../../model/identifier.js';
import { baseName, directoryOf, stemOf } from '../../model/paths.js';
import type { Definition } from '../../model/records.js';
import type { Objects, Piece } from '../../model/snapshot.js';
import { lineEndsOf } from '../../text/lines.js';
import { FIELD, subjectOf, termOf } from '../../text/terms.js';
import { hashOfName, hashOfPair } from '../../text/word-hash.js';
import { Words } from '../../text/words.js';
import type { Reach } from '../reach/reach.js';
import { named } from './definitions.js';
import { isGenerated } from './generated.js';

export type Defined = Pick<Definition, 'name' | 'parent'>;

export interface User {
  id: number;
  /** Whether it imports the file, or shares its package. */
  isLinked: boolean;
  /** Those that use the most, and the rarest, first. */
  pieces: { piece: Piece; names: string[] }[];
  worth: number;
}

/** Bounds on the work for one file: the names looked up, and the files read. */
const MAX_NAMES = 300;
const MAX_READ = 40;

/** What more files hold is used everywhere, and a few examples of that are enough. */
const COMMON = { holders: 60, examples: 2 };

/** A method that more files define is a convention, such as `toString`. */
const MAX_DEFINERS = 6;

/** A use in a file that imports the definition's is surer than one known by its name alone. */
const LINKED_WORTH = 2;

const COMMENT_OR_STRING = /"[^"\n]{0,400}"|'[^'\n]{0,400}'|\/\/.*|\/\*.*|^[ \t]*(?:\*|#)(?:[ \t/].*)?$/gm;
const IMPORT =
  /^[ \t]*(?:import\b|from\b|use\b|using\b|#include|source\b|(?:\w+ )?"[\w./-]+"\r?$|(?:export|\}).{0,200}\bfrom\b).*|\b(?:require\w*|import) ?[('"].*/gm;
const IMPORTED_NAMES = /^[ \t]*(?:import|export)(?: type)? (?:\w+, )?\{[^}]{0,4000}\}|^[ \t]*(?:import|from|use) .*/gm;
/** These say a name without using it. */
const MENTION = /^export default \w+;?\r?$|<\/\w+>/gm;
const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z]/;
const NAME = /(?:(\w{1,80}|[)\]?!])?(\.|->|::))?\b([A-Za-z_]\w*)/g;

/** Languages whose files see the rest of their directory without importing it. */
const BY_PACKAGE = /\.(?:go|java|kt|scala|cs|swift)$/;
/** Languages in which a bare name must be imported, if only from an index of other files. */
const BY_IMPORT = /\.(?:[cm]?[jt]sx?|py)$/;
const NAMED_BY_DIRECTORY = /\.go$|(?:^|\/)(?:index|mod|__init__)\.\w+$/;

const FAMILIES = [/\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/, /\.[ch](?:c|h|pp|xx)?$/, /\.(?:java|kt|scala)$/];

/** Most telling first. `also` are read whatever the word index says of them. */
export function usersOf(
  reach: Reach,
  path: string,
  defined: Defined[],
  among: 'code' | 'test',
  also: number[] = [],
): User[] {
  const { uriRank } = reach.catalog;
  const names = soughtAmong(reach, defined, among);
  const promise = new Map(also.map((id) => [id, MAX_NAMES]));
  for (const { holders, rarity } of names.values())
    for (const id of holders) promise.set(id, (promise.get(id) ?? 0) + rarity);
  // A file that never says the module's name is less likely to import it.
  const naming = new Set(holdersOf(reach, moduleOf(path), among));
  const isNear = (id: number) => naming.has(id) || directoryOf(reach.paths.of(id)) === directoryOf(path);
  const users = [...promise]
    .filter(([id]) => !isGenerated(reach, id) && familyOf(reach.paths.of(id)) === familyOf(path))
    .map(([id, value]) => ({ id, value: value * (isNear(id) ? 3 : 1) }))
    .sort((left, right) => right.value - left.value || uriRank[left.id]! - uriRank[right.id]!)
    .slice(0, MAX_READ)
    .map(({ id }) => userOf(reach, id, path, names))
    .filter(({ id, pieces }) => pieces.length > 0 || also.includes(id))
    .sort((left, right) => right.worth - left.worth || uriRank[left.id]! - uriRank[right.id]!);
  const isCommon = (name: string) => names.get(name)!.holders.length > COMMON.holders;
  const surplus = users
    .filter(({ id, pieces }) => !also.includes(id) && pieces.every((one) => one.names.every(isCommon)))
    .slice(COMMON.examples);
  return users.filter((user) => !surplus.includes(user));
}

/** How one test file uses them. */
export function useBy(reach: Reach, test: number, path: string, defined: Defined[]): User {
  return userOf(reach, test, path, soughtAmong(reach, defined, 'test'));
}

function soughtAmong(reach: Reach, defined: Defined[], among: 'code' | 'test'): Map<string, Sought> {
  const sought = defined.slice(0, MAX_NAMES).flatMap((one) => soughtOf(reach, one, among) ?? []);
  return new Map(sought.map((one) => [one.name, one]));
}

interface Sought extends Defined {
  holders: number[];
  rarity: number;
  /** Of several words, and defined in few places, so that the name alone tells what is meant. */
  isDistinct: boolean;
}

function soughtOf(reach: Reach, { name, parent }: Defined, among: 'code' | 'test'): Sought | undefined {
  const holders = holdersOf(reach, name, among);
  if (holders.length === 0) return undefined;
  const definers = reach.ask('holders', termOf(hashOfName(name), FIELD.defines, 'code')).ids.length;
  const isDistinct = COMPOUND.test(name) && definers <= (parent ? MAX_DEFINERS : 1);
  return { name, parent, holders, isDistinct, rarity: (isDistinct ? 1 : 0.5) / Math.log2(1 + holders.length) };
}

const words = new Words();

/** The files with the name's last run of words, which is all of it unless a word is too short for the index. */
function holdersOf(reach: Reach, name: string, among: 'code' | 'test'): number[] {
  const { hashes, count } = words.scan(Buffer.from(name));
  if (count === 0) return [];
  let hash = hashes[0]!;
  for (let at = 1; at < count; at++) hash = words.continues(at) ? hashOfPair(hash, hashes[at]!) : hashes[at]!;
  return reach.ask('holders', termOf(hash, FIELD.body, among)).ids;
}

function userOf(reach: Reach, id: number, path: string, names: Map<string, Sought>): User {
  const own = reach.paths.of(id);
  const text = reach.text(reach.whole(id)).toString();
  const module = moduleOf(path);
  const imports = text.match(IMPORT) ?? [];
  const isImported = (name: string) => imports.some((line) => line.split(/[^\w-]+/).includes(name));
  const isBeside = own === path || (BY_PACKAGE.test(path) && directoryOf(own) === directoryOf(path));
  const isLinked = isBeside || isImported(module.split('.')[0]!);
  const listed = new Set(text.match(IMPORTED_NAMES)?.join(' ').split(/\W+/));
  const definitions = reach.definitions(id);

  const namesOwner = (parent: string) => subjectOf(own) === subjectOf(path) || text.includes(parent.split('.').at(-1)!);
  const isUse = ({ name, parent, isDistinct }: Sought, isMember: boolean, isOfModule: boolean) => {
    if (parent) return isMember && (isDistinct || (isLinked && (COMPOUND.test(name) || namesOwner(parent))));
    if (isMember) return isLinked && isOfModule;
    if (own === path) return true;
    if (named(definitions, name).some((one) => one.parent === null)) return false;
    if (path.endsWith('.go')) return isBeside;
    if (BY_IMPORT.test(path)) return listed.has(name) ? isLinked || isDistinct : isLinked && isDistinct;
    return isLinked || isDistinct;
  };
  // A verdict may search the whole text, and a name may be on every line of it.
  const verdicts = new Map<string, boolean>();
  const lines = text
    .replace(IMPORTED_NAMES, lineEndsOf)
    .replace(MENTION, '')
    .replace(COMMENT_OR_STRING, lineEndsOf)
    .split('\n');
  const usedIn = ([first, last]: Lines) => {
    const used = new Set<Sought>();
    for (const [, owner, dot, name] of lines
      .slice(first - 1, last)
      .join('\n')
      .matchAll(NAME)) {
      const sought = names.get(name!);
      if (!sought) continue;
      const isMember = owner !== undefined || (dot !== undefined && !!sought.parent);
      const key = `${name} ${isMember} ${owner === module}`;
      if (!verdicts.has(key)) verdicts.set(key, isUse(sought, isMember, owner === module));
      if (verdicts.get(key)) used.add(sought);
    }
    const isDeclaredHere = (name: string) =>
      named(definitions, name).some((one) => first <= one.lines[0] && one.lines[0] <= last);
    return [...used].filter(({ name }) => own !== path || !isDeclaredHere(name));
  };

  const worthOf = (used: Iterable<Sought>) => [...used].reduce((sum, { rarity }) => sum + rarity, 0);
  const using = piecesOf(reach, id)
    .map((piece) => ({ piece, used: usedIn(piece.lines ?? [1, lines.length]) }))
    .filter(({ used }) => used.length > 0)
    .sort((left, right) => worthOf(right.used) - worthOf(left.used));
  return {
    id,
    isLinked,
    pieces: using.map(({ piece, used }) => ({ piece, names: used.map(({ name }) => name) })),
    worth: (isLinked ? LINKED_WORTH : 1) * worthOf(new Set(using.flatMap(({ used }) => used))),
  };
}

/** The words of a text's imports that may be the names of files. */
export function importedBy(text: string): string[] {
  const lines = (text.match(IMPORT) ?? []).map((line) => line.replace(/\{.*\}|^\W*\w+/g, ''));
  return [...new Set(lines.join(' ').match(/[\w-]{2,100}/g))];
}

/** Its parts, or the whole of a text that is not cut. */
export function piecesOf(reach: Objects, id: number): readonly Piece[] {
  const parts = reach.parts(id);
  return parts.length > 0 ? parts : [reach.whole(id)];
}

/** What an import calls the file. */
function moduleOf(path: string): string {
  return NAMED_BY_DIRECTORY.test(path) ? baseName(directoryOf(path)) : stemOf(path);
}

function familyOf(path: string): RegExp | string {
  return FAMILIES.find((family) => family.test(path)) ?? baseName(path).slice(stemOf(path).length);
}
