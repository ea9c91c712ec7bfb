// The definitions of the types and functions that the best parts use.

import { isLocal, named } from '../../../lookup/definitions.js';
import { isGenerated } from '../../../lookup/find.js';
import { importedFrom } from '../../../lookup/imports.js';
import { bareCode, eachName } from '../../../lookup/names.js';
import { definersOf } from '../../../lookup/postings.js';
import { descending } from '../../../model/order.js';
import type { Definition } from '../../../model/records.js';
import { FLAG, type Piece, type Snapshot } from '../../../model/snapshot.js';
import { languageFamilyOf } from '../../../text/file-types.js';
import { asRelevance, type Candidates, inferredConfidence } from '../candidates.js';

/** How many of the likeliest parts are read, and how many definitions are offered. */
const USERS = 5;
const MAX_DEFINITIONS = 8;

/** A longer definition gives only its signature. That of a record says nothing, so it may be longer. */
const SHORT_LINES = 25;
const RECORD_LINES = 80;
const MAX_SIGNATURE_LINES = 8;

/** A name that more files define is ambiguous. */
const MAX_DEFINERS = 4;

/** How far into a file its imports are looked for. */
const IMPORTS_BYTES = 8000;

const KINDS = new Set([
  'function',
  'method',
  'class',
  'interface',
  'struct',
  'enum',
  'trait',
  'type',
  'union',
  'macro',
]);

const CALLABLE = /^(?:function|method|macro)$/;

const OWN_OBJECT = /^(?:self|this|cls)$/;

export interface Taken {
  piece: Piece;
  chance: number;
}

/** A name, as the likeliest part that uses it does. */
interface Use {
  name: string;
  access: number;
  user: Piece;
  worth: number;
}

/** `taken` are the pieces that were offered. No definition is more relevant than `ceiling`. */
export function offerDefinitions(candidates: Candidates, taken: Taken[], ceiling: number): void {
  const { snapshot } = candidates;
  const isCode = ({ piece }: Taken) => snapshot.catalog.flags[piece.object.id]! & FLAG.implementation;
  const users = taken
    .filter(isCode)
    .sort((left, right) => right.chance - left.chance)
    .slice(0, USERS);
  const isTaken = (id: number, line: number) =>
    taken.some(
      ({ piece: { object, lines } }) => object.id === id && (!lines || (lines[0] <= line && line <= lines[1])),
    );
  const uses = new Map<string, Use>();
  for (const { piece, chance } of users) {
    for (const [name, access] of namesUsedIn(snapshot.text(piece).toString(), piece.object.path)) {
      // A type tells a reader more than a call does, whose arguments show at the call.
      const worth = chance * (isCapitalised(name, 0) ? 2 : 1);
      const use = uses.get(name);
      if (use) use.worth += worth;
      else uses.set(name, { name, access, user: piece, worth });
    }
  }

  // Finding a definition fetches files, so it stops once there are enough.
  const best: { id: number; definition: Definition; user: Piece }[] = [];
  for (const { name, access, user } of [...uses.values()].sort((left, right) => descending(left.worth, right.worth))) {
    const found = definitionOf(snapshot, name, access, user);
    if (!found || isTaken(found.id, found.definition.lines[0])) continue;
    if (found.id !== user.object.id && isGenerated(snapshot, found.id)) continue;
    if (best.push({ id: found.id, definition: found.definition, user }) === MAX_DEFINITIONS) break;
  }
  for (const [place, { id, definition, user }] of best.entries()) {
    const piece = pieceOf(snapshot, id, definition);
    const weight = asRelevance(ceiling - 0.001 * (place + 1));
    const cause = { kind: 'used_by', name: definition.name, path: user.object.path } as const;
    const confidence = inferredConfidence(weight);
    const evidence = {
      selector: 'intent_match',
      cause,
      via: user.object.uri,
      edge: 'used_by',
      depth: 2,
      weight,
      confidence,
    } as const;
    if (piece) candidates.offer(piece, evidence, 'inferred');
  }
}

/** How a name is reached, plainest first: alone or on `this`; after a name, which may be a module's; or on a result. */
const ACCESS = { direct: 0, ofName: 1, ofResult: 2 };

const [CAPITAL_A, CAPITAL_Z, SMALL_A] = [...'AZa'].map((letter) => letter.charCodeAt(0)) as [number, number, number];
const SHORTEST_NAME = 4;

function isCapitalised(text: string, at: number): boolean {
  return text.charCodeAt(at) >= CAPITAL_A && text.charCodeAt(at) <= CAPITAL_Z && text.charCodeAt(at + 1) >= SMALL_A;
}

/**
 * The names that are called or start with a capital, each with the plainest way in which it is reached. A Rust macro keeps
 * its `!`: `format!` is no function `format`.
 */
function namesUsedIn(text: string, path: string): Map<string, number> {
  const names = new Map<string, number>();
  const code = bareCode(text);
  eachName(code, (start, end, ownerOf) => {
    if (end - start < SHORTEST_NAME) return;
    const next = code[end];
    if (!(isCapitalised(code, start) || next === '(' || next === '<' || next === '!')) return;
    const name = code.slice(start, next === '!' && path.endsWith('.rs') ? end + 1 : end);
    // `Cart::new` names no member of a value.
    const owner = code[start - 1] === ':' ? undefined : ownerOf();
    const access =
      owner === undefined || OWN_OBJECT.test(owner) ? ACCESS.direct : owner ? ACCESS.ofName : ACCESS.ofResult;
    names.set(name, Math.min(names.get(name) ?? access, access));
  });
  return names;
}

/** The one definition of a name: in the user's own file, else where it imports it from, else in its directory, else anywhere. */
function definitionOf(snapshot: Snapshot, used: string, access: number, user: Piece) {
  const name = used.replace('!', '');
  const isMember = access !== ACCESS.direct;
  // `push` or `items` after a dot is more likely the language's than ours.
  if (isMember && !/[a-z][A-Z_]/.test(name)) return undefined;
  const definedIn = (ids: number[]) =>
    ids.flatMap((id) =>
      named(snapshot.definitions(id), name)
        .filter(
          (one) =>
            KINDS.has(one.kind) &&
            (name === used || one.kind === 'macro') &&
            // `flags().getString()` is not a call of the free function `getString`.
            (access !== ACCESS.ofResult || one.kind === 'method' || one.parent !== null) &&
            (id === user.object.id || !isLocal(snapshot.definitions(id), one)),
        )
        .map((definition) => ({ id, definition })),
    );
  let found = isMember ? [] : definedIn([user.object.id]);
  if (found.length === 0) {
    const { id: own, path } = user.object;
    const { directory } = snapshot.catalog;
    const others = definersOf(snapshot, name, MAX_DEFINERS).filter(
      (id) => languageFamilyOf(snapshot.paths.of(id)) === languageFamilyOf(path),
    );
    if (!isMember && others.length > 1) {
      const paths = others.map((id) => snapshot.paths.of(id));
      const head = snapshot.text(snapshot.whole(own)).toString('utf8', 0, IMPORTS_BYTES);
      const imported = importedFrom(head, path, name, paths);
      // What the import rules out is not tried.
      if (imported?.length === 0) return undefined;
      found = definedIn(others.filter((id, at) => imported?.includes(paths[at]!) ?? directory[id] === directory[own]));
    }
    if (found.length === 0) found = definedIn(others);
  }
  return found.length === 1 ? found[0] : undefined;
}

function pieceOf(snapshot: Snapshot, id: number, { lines: [first, last], name, kind }: Definition): Piece | undefined {
  if (last - first < (/^(?:interface|struct|enum|type|union)$/.test(kind) ? RECORD_LINES : SHORT_LINES))
    return snapshot.range(id, [first, last]);
  const head = snapshot.range(id, [first, first + MAX_SIGNATURE_LINES - 1]);
  const lines = head ? snapshot.text(head).toString().split('\n') : [];
  const declared = Math.max(
    0,
    lines.findIndex((line) => line.includes(name)),
  );
  const opens = lines.findIndex((line, at) => at >= declared && /[{:]\s*$/.test(line));
  // `class Cart(Base):` alone tells a reader nothing that the use did not.
  if (!CALLABLE.test(kind) && opens <= declared) return undefined;
  return snapshot.range(id, [first, first + Math.max(declared, opens)]);
}
