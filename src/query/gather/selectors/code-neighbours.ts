// Around the code that a request starts from: its tests, the code that uses it, and the code that it uses.

import { isFunction, isLocal, named, touching } from '../../../lookup/definitions.js';
import { isGenerated, piecesOf } from '../../../lookup/find.js';
import { sourcesWith } from '../../../lookup/postings.js';
import { type Defined, importedBy, type User, useBy, usersOf } from '../../../lookup/users.js';
import { estimateTokens } from '../../../model/answer.js';
import type { ChangedFile } from '../../../model/change.js';
import type { Cause } from '../../../model/evidence.js';
import { rounded } from '../../../model/order.js';
import { directoryOf } from '../../../model/paths.js';
import { overlap } from '../../../model/ranges.js';
import { type Definition, qualifiedName } from '../../../model/records.js';
import { FLAG, type Piece, type Snapshot } from '../../../model/snapshot.js';
import { RELEVANCE } from '../../../model/vocabulary.js';
import { FIELD, subjectTerm } from '../../../text/terms.js';
import { hashOfName } from '../../../text/word-hash.js';
import type { Candidates, Start } from '../candidates.js';
import { offerDefinitions } from './definitions.js';

/** How many files are started from. For each, how many tests and users are offered, and how many parts of those. */
const MAX_STARTS = 12;
const TESTS = { files: 3, parts: 3 };
const TESTED = { files: 4, parts: 6 };
const USERS = { files: 8, parts: 2 };

const MAX_IMPORTED = 30;

/** The best neighbours take up to this much of the budget ahead of the weaker parts of a file too long to fit. */
const LEADING_SHARE = 0.25;
/** Files that take no more of the budget than this come whole, before any neighbour. */
const FITS = 0.85;
/** Below every part of a requested file. */
const TRAILING = 0.3;
const STEP = 0.002;

const CONFIDENCE = 0.8;

interface Neighbour {
  piece: Piece;
  cause: Cause;
  edge: 'tested_by' | 'uses';
  via: string | null;
  /** Lower ones are offered first: every file's best part, and then the second parts. */
  turn: number;
}

export function selectCodeNeighbours(candidates: Candidates): void {
  const { snapshot, policy, ranking } = candidates;
  if (policy.declaredOnly) return;
  const isCode = ({ object }: Start) => snapshot.catalog.flags[object.id]! & (FLAG.implementation | FLAG.test);
  const all = [...candidates.starts, ...namedStarts(candidates)].filter(isCode);
  const starts = all.slice(0, MAX_STARTS);
  const inHand = all.flatMap(({ pieces }) => pieces);
  const isInHand = ({ object, lines }: Piece) =>
    inHand.some((one) => one.object.id === object.id && (!one.lines || !lines || overlap(one.lines, lines)));
  const neighbours = [
    ...(policy.change?.files ?? []).flatMap((file) => leftBehind(snapshot, file)),
    ...starts.flatMap((start) => neighboursOf(snapshot, start, isInHand)),
  ].sort((left, right) => left.turn - right.turn);

  const tokens = inHand.reduce((sum, { bytes }) => sum + estimateTokens(bytes), 0);
  let leading = ranking || tokens > FITS * policy.budget ? LEADING_SHARE * policy.budget : 0;
  const offered = new Set<string>();
  for (const { piece, cause, edge, via } of neighbours) {
    if (offered.has(piece.uri)) continue;
    const leads = estimateTokens(piece.bytes) <= leading;
    if (leads) leading -= estimateTokens(piece.bytes);
    const weight = rounded(Math.max(STEP, (leads ? RELEVANCE.neighbour : TRAILING) - STEP * offered.size));
    offered.add(piece.uri);
    candidates.offer(piece, { selector: 'code_neighbour', cause, via, edge, depth: 1, weight, confidence: CONFIDENCE });
  }
  for (const start of starts) {
    // The other starts' pieces are passed without a chance, so that what they define is not offered twice.
    const taken = [
      ...start.pieces.map((piece) => ({ piece, chance: piece.bytes })),
      ...inHand.filter((piece) => !start.pieces.includes(piece)).map((piece) => ({ piece, chance: 0 })),
    ];
    if (snapshot.catalog.flags[start.object.id]! & FLAG.implementation) offerDefinitions(candidates, taken, TRAILING);
  }
}

/** The lines that are seeds, and the paths that are one file each. */
function namedStarts({ snapshot, policy }: Candidates): Start[] {
  const files = policy.scopes
    .filter(({ via }) => via === null)
    .flatMap(({ pattern }) => [...snapshot.paths.at(pattern)]);
  return [
    ...policy.seedParts.map((piece) => ({ object: piece.object, pieces: [piece], lines: [piece.lines!] })),
    ...files.map((id) => ({ object: snapshot.object(id), pieces: [snapshot.whole(id)] })),
  ];
}

function neighboursOf(snapshot: Snapshot, start: Start, isInHand: (piece: Piece) => boolean): Neighbour[] {
  const { id, path, uri: via } = start.object;
  const isTest = (snapshot.catalog.flags[id]! & FLAG.test) !== 0;

  const defined = definedIn(snapshot, start);
  const best = (users: User[], most: typeof TESTS, causeOf: (names: string[]) => Cause, edge: Neighbour['edge']) =>
    users
      .map(({ pieces }) => pieces.filter(({ piece }) => !isInHand(piece)).slice(0, most.parts))
      .filter((pieces) => pieces.length > 0)
      .slice(0, most.files)
      .flatMap((pieces, place) =>
        pieces.map(({ piece, names }, part) => ({ piece, cause: causeOf(names), edge, via, turn: place + 3 * part })),
      );
  const uses = (names: string[]): Cause => ({ kind: 'uses', names, path });
  if (isTest) {
    const helped = usersOf(snapshot, path, defined, 'test').filter((user) => user.id !== id);
    return [
      ...best(testedBy(snapshot, start), TESTED, () => ({ kind: 'tested_by', path }), 'tested_by'),
      ...best(helped, TESTS, uses, 'uses'),
    ];
  }

  const alike = namesakesOf(snapshot, path, 'test');
  const beside = alike.filter((test) => directoryOf(snapshot.paths.of(test)) === directoryOf(path));
  const namesakes = beside.length > 0 ? beside : alike;
  const isOnlyOfItsName = namesakesOf(snapshot, path, 'code').length === 1;
  const testsOf = (names: Defined[]) => usersOf(snapshot, path, names, 'test', namesakes);
  let found = testsOf(defined);
  // Lines that no test names are reached through the rest of their file.
  if (start.lines && found.every(({ pieces }) => pieces.length === 0))
    found = testsOf(definedIn(snapshot, { ...start, lines: undefined }));
  const isOwn = (test: User) => namesakes.includes(test.id) && (test.isLinked || isOnlyOfItsName);
  // A test that is named after the file is the one to extend, even if it drives the code from outside.
  const orStart = (test: User) =>
    test.pieces.length > 0 ? test : { ...test, pieces: [{ piece: firstCase(snapshot, test.id), names: [] }] };
  const tests = [...found.filter(isOwn).map(orStart), ...found.filter((test) => !isOwn(test))];
  return [
    ...best(tests, TESTS, (names) => (names.length > 0 ? uses(names) : { kind: 'tests', path }), 'tested_by'),
    ...best(usersOf(snapshot, path, defined, 'code'), USERS, uses, 'uses'),
  ];
}

/** The first part that is more than imports. */
function firstCase(snapshot: Snapshot, id: number): Piece {
  const pieces = piecesOf(snapshot, id);
  const definitions = snapshot.definitions(id);
  const first = definitions.find(({ kind }) => kind === 'test') ?? definitions[0];
  return pieces.find(({ lines }) => first && lines && overlap(lines, first.lines)) ?? pieces[0]!;
}

/** The parts that define what a test uses: in its namesake, and then in the files that it imports. */
function testedBy(snapshot: Snapshot, { object: test, lines }: Start): User[] {
  const namesakes = namesakesOf(snapshot, test.path, 'code');
  const imported = importedBy(snapshot.text(snapshot.whole(test.id)).toString());
  const ids = new Set([...namesakes, ...imported.flatMap((name) => namesakesOf(snapshot, name, 'code'))]);
  const written = [...ids].filter((id) => !isGenerated(snapshot, id));
  const tested = written.slice(0, MAX_IMPORTED).flatMap((id): User[] => {
    const subject = snapshot.object(id);
    const user = useBy(snapshot, test.id, subject.path, definedIn(snapshot, { object: subject, pieces: [] }));
    const isOwn = namesakes.includes(id) && (user.isLinked || namesakes.length === 1);
    const inFocus = user.pieces.filter(
      ({ piece }) => !lines || !piece.lines || lines.some((one) => overlap(one, piece.lines!)),
    );
    const used = new Set(inFocus.flatMap(({ names }) => names));
    const starts = snapshot.definitions(id).flatMap(({ name, lines }) => (used.has(name) ? lines[0] : []));
    const all = piecesOf(snapshot, id);
    const defining = all.filter(({ lines }) => starts.some((line) => !lines || overlap(lines, [line, line])));
    const pieces = (defining.length > 0 || !isOwn ? defining : all).map((piece) => ({ piece, names: [] }));
    return isOwn || user.isLinked ? [{ ...user, id, pieces, worth: isOwn ? Number.MAX_VALUE : user.worth }] : [];
  });
  return tested.sort((left, right) => right.worth - left.worth);
}

/** With more files of one name than this, the name is `index` or `main`, and pairs only those in one directory. */
const MAX_NAMESAKES = 10;

function namesakesOf(snapshot: Snapshot, path: string, among: 'code' | 'test'): number[] {
  const { uriRank } = snapshot.catalog;
  const ids = snapshot.objectsWith(subjectTerm(path, among));
  const isBeside = (id: number) => directoryOf(snapshot.paths.of(id)) === directoryOf(path);
  return (ids.length > MAX_NAMESAKES ? ids.filter(isBeside) : ids).toSorted(
    (left, right) => uriRank[left]! - uriRank[right]!,
  );
}

/** What other code can name: nothing inside a function. Of some lines, the innermost such definitions. */
function definedIn(snapshot: Snapshot, { object, lines }: Start): Defined[] {
  const all = snapshot.definitions(object.id);
  const isVisible = (one: Definition) => one.kind !== 'test' && !isLocal(all, one);
  if (!lines) return all.filter(isVisible);
  const touched = lines.flatMap((range) => {
    const here = touching(all, range).filter(isVisible);
    const owners = new Set(here.filter(isFunction).map(({ parent }) => parent));
    return here.filter((one) => one.lines[0] >= range[0] || !owners.has(qualifiedName(one)));
  });
  return [...new Set(touched)];
}

const DECLARATION =
  /^(?:(?:export|default|async|pub|public|abstract) ){0,3}(?:function|func|fn|def|class|interface|struct|enum|trait|type|const) ([A-Za-z_]\w{2,80})/;

/** The code that still uses a top-level name which the change removed, and which nothing defines any more. */
function leftBehind(snapshot: Snapshot, { path, removed }: ChangedFile): Neighbour[] {
  const isDefined = (name: string) =>
    sourcesWith(snapshot, hashOfName(name), FIELD.defines).some(
      (id) => named(snapshot.definitions(id), name).length > 0,
    );
  const declared = new Set(removed.flatMap((line) => DECLARATION.exec(line)?.[1] ?? []));
  const stillThere = [...snapshot.paths.at(path)].map((id) => snapshot.text(snapshot.whole(id)).toString());
  for (const line of declared.size > 0 ? stillThere.join('\n').split('\n') : [])
    declared.delete(DECLARATION.exec(line)?.[1] ?? '');
  const gone = [...declared].filter((name) => !isDefined(name)).map((name) => ({ name, parent: null }));
  if (gone.length === 0) return [];
  return (['code', 'test'] as const)
    .flatMap((among) => usersOf(snapshot, path, gone, among).slice(0, USERS.files))
    .flatMap(({ pieces }) => pieces.slice(0, USERS.parts))
    .map(({ piece, names }) => ({
      piece,
      cause: { kind: 'uses_removed', names, path },
      edge: 'uses',
      via: null,
      turn: -1,
    }));
}
