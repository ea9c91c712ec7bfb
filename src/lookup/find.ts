// Finds the object or the lines that a person means by an id, a slug, an identifier or a path.
import { UsageError } from '../model/errors.js';
import { decodedPath, identityOf, type Lines, linesOfPart, SCHEME } from '../model/identifier.js';
import { baseName, joinPath, spellingsOf } from '../model/paths.js';
import { FLAG, type IndexedObject, type Piece, type Snapshot } from '../model/snapshot.js';
import { UNLISTED_ISSUE_KINDS } from '../model/vocabulary.js';
import { likelyMeant, suggestion } from '../text/nearest.js';
import { whyLeftOut } from './absence.js';

const CHOICES_NAMED = 5;

/** `#L3-L9` as in an identifier, `, lines 3-9` as in a pack, and `:3`, `:3-9` or `:3:14` as editors have it. */
const LINES = /(?:#L|:|(?:, | |,)lines? )(\d{1,9})(?:[-–]L?(\d{1,9})|:\d{1,9})?$/i;

/** What a pack puts after a path: `(issue 42)`, or the file's length. */
const AFTER_PATH = / \((?:([a-z-]{1,40}) (.{1,500})|\d{1,9} lines?)\)$/;

/**
 * The object, or the lines of one, that a text names in any form in which the product prints it. Lines past the end are
 * left off. Throws a `UsageError` when there are several.
 */
export function findPiece(snapshot: Snapshot, typed: string): Piece | undefined {
  const { object, lines } = placeOf(snapshot, typed);
  if (!object || !lines) return object && snapshot.whole(object.id);
  return snapshot.range(object.id, [lines[0], Math.min(lines[1], snapshot.catalog.lines[object.id]!)]);
}

/** Throws a `UsageError` that says why there is none. */
export function requirePiece(snapshot: Snapshot, typed: string): Piece {
  const piece = findPiece(snapshot, typed);
  if (piece) return piece;
  const object = requireObject(snapshot, typed);
  throw new UsageError(
    `"${typed}" names no lines: ${identityOf(object.uri)} has lines 1-${snapshot.catalog.lines[object.id]!}.`,
  );
}

/** The whole object, whichever of its lines are named. Throws a `UsageError` when there are several. */
export function findObject(snapshot: Snapshot, typed: string, kind?: string): IndexedObject | undefined {
  return placeOf(snapshot, typed, kind).object;
}

/** Whether there is one, or several. */
export function namesObject(snapshot: Snapshot, typed: string, kind: string): boolean {
  return read(snapshot, typed, kind).matches.some((object) => object.kind === kind);
}

export function requireObject(snapshot: Snapshot, typed: string, kind?: string): IndexedObject {
  const object = findObject(snapshot, typed, kind);
  if (object) return object;
  const leftOut = whyLeftOut(snapshot, pathIn(typed));
  if (leftOut !== undefined) throw new UsageError(`"${typed}" is not indexed: ${leftOut}.`);
  const [other] = kind === undefined ? [] : read(snapshot, typed).matches;
  const hint = other
    ? ` That names ${other.uri}, which is no ${kind}.`
    : suggestion(nearestName(snapshot, typed, kind));
  throw new UsageError(`Unknown ${kind ?? 'object'} "${typed}".${hint}`);
}

/** For a name that no person can be asked about: one that several issues have finds none. */
export function onlyIssueNamed(snapshot: Snapshot, name: string): IndexedObject | undefined {
  try {
    return findObject(snapshot, name, 'issue');
  } catch (ambiguity) {
    if (ambiguity instanceof UsageError) return undefined;
    throw ambiguity;
  }
}

/** Also finds an issue that its tracker does not list. */
export function requireIssue(snapshot: Snapshot, typed: string): IndexedObject {
  for (const kind of ['issue', ...UNLISTED_ISSUE_KINDS]) {
    const found = findObject(snapshot, typed, kind);
    if (found) return found;
  }
  return requireObject(snapshot, typed, 'issue');
}

/** Whether a path is a file's with some lines after it. */
export function namesLines({ paths }: Snapshot, path: string): boolean {
  return LINES.test(path) && paths.at(path).length === 0 && paths.at(withoutLines(path)).length > 0;
}

/** The path that a text would name, without any lines. */
export function pathIn(typed: string): string {
  return joinPath('', withoutLines(identityOf(typed.trim())).replaceAll('\\', '/')) ?? typed;
}

/** Its parts, or the whole of a text that is not cut. */
export function piecesOf(snapshot: Snapshot, id: number): Piece[] {
  const parts = snapshot.partIndex(id);
  return parts ? Array.from({ length: parts.count }, (_, at) => snapshot.part(id, at)) : [snapshot.whole(id)];
}

export function isOpen({ catalog }: Snapshot, id: number): boolean {
  return (catalog.flags[id]! & FLAG.open) !== 0;
}

/** Such a file is offered only when it is named, so never as a neighbour of other code. */
export function isGenerated({ catalog }: Snapshot, id: number): boolean {
  return (catalog.flags[id]! & FLAG.generated) !== 0;
}

/** The name or path that was most likely meant. */
export function nearestName(snapshot: Snapshot, typed: string, kind?: string): string | undefined {
  const names = snapshot.allNames().filter((one) => kind === undefined || one.kind === kind);
  const byName = likelyMeant(
    identityOf(typed),
    names.map(({ name }) => name),
  );
  if (byName !== undefined || kind !== undefined) return byName;
  const paths = snapshot.paths.all();
  const meant = pathIn(typed);
  return likelyMeant(meant, paths) ?? paths.find((path) => baseName(path) === baseName(meant));
}

function placeOf(snapshot: Snapshot, typed: string, kind?: string): { object?: IndexedObject; lines?: Lines } {
  const { matches: all, lines } = read(snapshot, typed, kind);
  const matches = all.filter((object) => kind === undefined || object.kind === kind);
  // Of two objects with one id, the one without `~2` is meant: it is the only way to name it.
  const plain = matches.filter(({ uri }) => !uri.includes('~'));
  if (plain.length === 1 || matches.length <= 1) return { object: plain[0] ?? matches[0], lines };
  const choices = matches.slice(0, CHOICES_NAMED).map(({ uri }) => uri);
  throw new UsageError(
    `"${typed.trim()}" could be ${choices.join(', ')}${matches.length > CHOICES_NAMED ? ' or others' : ''}. Name one of them.`,
  );
}

/** The text as it stands comes first, since a name may itself end like lines or a label. */
function read(snapshot: Snapshot, typed: string, kind?: string): { matches: IndexedObject[]; lines?: Lines } {
  const text = typed.trim();
  const asItStands = matchesOf(snapshot, text, kind);
  if (asItStands.length > 0) return { matches: asItStands };
  const [, first, last = first] = LINES.exec(text) ?? [];
  const lines: Lines | undefined = first === undefined ? undefined : [Number(first), Number(last)];
  const name = withoutLines(text);
  const named = lines ? matchesOf(snapshot, name, kind) : [];
  const label = named.length === 0 && AFTER_PATH.exec(name);
  if (!label) return { matches: named, lines };
  return {
    matches: matchesOf(snapshot, label[1] ? `${SCHEME}${label[1]}/${label[2]}` : name.slice(0, label.index)),
    lines,
  };
}

function withoutLines(text: string): string {
  return text.replace(LINES, '');
}

function matchesOf(snapshot: Snapshot, text: string, kind?: string): IndexedObject[] {
  const objectAt = (uri: string) =>
    linesOfPart(uri) ? undefined : spellingsOf(uri).flatMap((one) => snapshot.piece(one)?.object ?? [])[0];
  const isIdentifier = text.startsWith(SCHEME);
  const exact = objectAt(isIdentifier ? text : `${SCHEME}${kind ?? 'issue'}/${text}`);
  if (exact) return [exact];
  for (const path of isIdentifier ? [] : new Set([text, decodedPath(text), text.replaceAll('\\', '/')])) {
    const atPath = snapshot.paths.at(joinPath('', path) ?? '');
    if (atPath.length > 0) return Array.from(atPath, (id) => snapshot.object(id));
  }
  const short = objectAt(SCHEME + text);
  if (short) return [short];
  const [, prefix, rest = text] = /^(?:majordomus:\/\/)?([a-z-]+)[/:](.+)/.exec(text) ?? [];
  const byName = (name: string, wanted?: string) =>
    snapshot.namesMatching({ name, kinds: wanted ? [wanted] : undefined, strict: true, samePrefix: true });
  const names = isIdentifier ? [] : byName(text, kind);
  const found = (names.length > 0 || !prefix ? names : byName(rest, prefix)).map(({ id }) => snapshot.object(id));
  // No name holds the `~2` of a duplicate or an escape, which a reason prints without the kind.
  if (found.length > 0 || isIdentifier || !/[~%]/.test(text)) return found;
  return [...new Set(snapshot.allNames().map((one) => one.kind))]
    .sort()
    .flatMap((one) => objectAt(`${SCHEME}${one}/${text}`) ?? []);
}
