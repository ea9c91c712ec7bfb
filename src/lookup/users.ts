// The code that uses a file's definitions. No types are known, so a use is a name, where the file can see them.
import type { Lines } from '../model/identifier.js';
import { baseName, directoryOf, stemOf } from '../model/paths.js';
import type { Definition } from '../model/records.js';
import type { Piece, Snapshot } from '../model/snapshot.js';
import { languageFamilyOf } from '../text/file-types.js';
import { FIELD, subjectOf, termOf } from '../text/terms.js';
import { hashOfPair } from '../text/word-hash.js';
import { Words } from '../text/words.js';
import { named } from './definitions.js';
import { isGenerated, piecesOf } from './find.js';
import { bareCode, eachName } from './names.js';
import { definersOf } from './postings.js';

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
const COMMON = { files: 60, examples: 2 };

/** A method that more files define is a convention, such as `toString`. */
const MAX_DEFINERS = 6;

/** A use in a file that imports the definition's is surer than one known by its name alone. */
const LINKED_WORTH = 2;

const IMPORT =
  /^[ \t]*(?:import\b|from\b|use\b|using\b|#include|source\b|(?:\w+ )?"[\w./-]+"\r?$|(?:export|\}).{0,200}\bfrom\b).*|\b(?:require\w*|import) ?[('"].*/gm;
const IMPORTED_NAMES = /^[ \t]*(?:import|export)(?: type)? (?:\w+, )?\{[^}]{0,4000}\}|^[ \t]*(?:import|from|use) .*/gm;
const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z]/;

/** Languages whose files see the rest of their directory without importing it. */
const BY_PACKAGE = /\.(?:go|java|kt|scala|cs|swift)$/;
/** Languages in which a bare name must be imported, if only from an index of other files. */
const BY_IMPORT = /\.(?:[cm]?[jt]sx?|py)$/;
const NAMED_BY_DIRECTORY = /\.go$|(?:^|\/)(?:index|mod|__init__)\.\w+$/;

/** Most telling first. `also` are read whatever the word index says of them. */
export function usersOf(
  snapshot: Snapshot,
  path: string,
  defined: Defined[],
  among: 'code' | 'test',
  also: number[] = [],
): User[] {
  const { uriRank } = snapshot.catalog;
  const names = wantedAmong(snapshot, defined, among);
  const prospects = new Map(also.map((id) => [id, MAX_NAMES]));
  for (const { files, rarity } of names.values())
    for (const id of files) prospects.set(id, (prospects.get(id) ?? 0) + rarity);
  // A file that never says the module's name is less likely to import it.
  const naming = new Set(filesSaying(snapshot, moduleOf(path), among));
  const isNear = (id: number) => naming.has(id) || directoryOf(snapshot.paths.of(id)) === directoryOf(path);
  const users = [...prospects]
    .filter(([id]) => !isGenerated(snapshot, id) && languageFamilyOf(snapshot.paths.of(id)) === languageFamilyOf(path))
    .map(([id, value]) => ({ id, value: value * (isNear(id) ? 3 : 1) }))
    .sort((left, right) => right.value - left.value || uriRank[left.id]! - uriRank[right.id]!)
    .slice(0, MAX_READ)
    .map(({ id }) => userOf(snapshot, id, path, names))
    .filter(({ id, pieces }) => pieces.length > 0 || also.includes(id))
    .sort((left, right) => right.worth - left.worth || uriRank[left.id]! - uriRank[right.id]!);
  const isCommon = (name: string) => names.get(name)!.files.length > COMMON.files;
  const surplus = users
    .filter(({ id, pieces }) => !also.includes(id) && pieces.every((one) => one.names.every(isCommon)))
    .slice(COMMON.examples);
  return users.filter((user) => !surplus.includes(user));
}

/** How one test file uses them. */
export function useBy(snapshot: Snapshot, test: number, path: string, defined: Defined[]): User {
  return userOf(snapshot, test, path, wantedAmong(snapshot, defined, 'test'));
}

function wantedAmong(snapshot: Snapshot, defined: Defined[], among: 'code' | 'test'): Map<string, Wanted> {
  const wanted = defined.slice(0, MAX_NAMES).flatMap((one) => wantedOf(snapshot, one, among) ?? []);
  return new Map(wanted.map((one) => [one.name, one]));
}

interface Wanted extends Defined {
  files: number[];
  rarity: number;
  /** Of several words, and defined in few places, so that the name alone tells what is meant. */
  isDistinct: boolean;
}

function wantedOf(snapshot: Snapshot, { name, parent }: Defined, among: 'code' | 'test'): Wanted | undefined {
  const files = filesSaying(snapshot, name, among);
  if (files.length === 0) return undefined;
  const definers = definersOf(snapshot, name).length;
  const isDistinct = COMPOUND.test(name) && definers <= (parent ? MAX_DEFINERS : 1);
  return { name, parent, files, isDistinct, rarity: (isDistinct ? 1 : 0.5) / Math.log2(1 + files.length) };
}

const words = new Words();

/** The files with the name's last run of words, which is all of it unless a word is too short for the index. */
function filesSaying(snapshot: Snapshot, name: string, among: 'code' | 'test'): number[] {
  const { hashes, count } = words.scan(Buffer.from(name));
  if (count === 0) return [];
  let hash = hashes[0]!;
  for (let at = 1; at < count; at++) hash = words.continues(at) ? hashOfPair(hash, hashes[at]!) : hashes[at]!;
  return snapshot.objectsWith(termOf(hash, FIELD.body, among));
}

function userOf(snapshot: Snapshot, id: number, path: string, names: Map<string, Wanted>): User {
  const own = snapshot.paths.of(id);
  const text = snapshot.text(snapshot.whole(id)).toString();
  const module = moduleOf(path);
  const imports = text.match(IMPORT) ?? [];
  const isImported = (name: string) => imports.some((line) => line.split(/[^\w-]+/).includes(name));
  const isBeside = own === path || (BY_PACKAGE.test(path) && directoryOf(own) === directoryOf(path));
  const isLinked = isBeside || isImported(module.split('.')[0]!);
  const listed = new Set(text.match(IMPORTED_NAMES)?.join(' ').split(/\W+/));
  const definitions = snapshot.definitions(id);

  const namesOwner = (parent: string) => subjectOf(own) === subjectOf(path) || text.includes(parent.split('.').at(-1)!);
  const isUse = ({ name, parent, isDistinct }: Wanted, isMember: boolean, isOfModule: boolean) => {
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
  const lines = bareCode(text).split('\n');
  const usedIn = ([first, last]: Lines) => {
    const used = new Set<Wanted>();
    const code = lines.slice(first - 1, last).join('\n');
    eachName(code, (start, end, ownerOf) => {
      const wanted = names.get(code.slice(start, end));
      if (!wanted) return;
      const owner = ownerOf();
      const key = `${wanted.name} ${owner === undefined} ${owner === module}`;
      if (!verdicts.has(key)) verdicts.set(key, isUse(wanted, owner !== undefined, owner === module));
      if (verdicts.get(key)) used.add(wanted);
    });
    const isDeclaredHere = (name: string) =>
      named(definitions, name).some((one) => first <= one.lines[0] && one.lines[0] <= last);
    return [...used].filter(({ name }) => own !== path || !isDeclaredHere(name));
  };

  const worthOf = (used: Iterable<Wanted>) => [...used].reduce((sum, { rarity }) => sum + rarity, 0);
  const using = piecesOf(snapshot, id)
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

/** What an import calls the file. */
function moduleOf(path: string): string {
  return NAMED_BY_DIRECTORY.test(path) ? baseName(directoryOf(path)) : stemOf(path);
}
