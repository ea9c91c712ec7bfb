// The definitions of the types and functions that the best parts use.
import { rounded } from '../../../model/order.js';
import { directoryOf } from '../../../model/paths.js';
import type { Definition } from '../../../model/records.js';
import { FLAG, type Piece } from '../../../model/snapshot.js';
import { FIELD, termOf } from '../../../text/terms.js';
import { hashOfName } from '../../../text/word-hash.js';
import { isLocal, named } from '../../lookup/definitions.js';
import { isGenerated } from '../../lookup/generated.js';
import type { Reach } from '../../reach/reach.js';
import { type Collector, inferredConfidence } from '../collector.js';

/** How many of the likeliest parts are read, and how many definitions are offered. */
const USERS = 5;
const MAX_DEFINITIONS = 8;

/** A longer definition gives only its signature. That of a record says nothing, so it may be longer. */
const SHORT_LINES = 25;
const RECORD_LINES = 80;
const MAX_SIGNATURE_LINES = 8;

/** A name that more files define is ambiguous. */
const MAX_DEFINERS = 4;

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

const COMMENT_OR_STRING =
  /\/\/.*|(?<!\S)#(?:\s.*)?$|\/\*.*|^\s*\*.*|"""[\s\S]{0,4000}?"""|"[^"\n]{0,400}"|'[^'\n]{0,400}'/gm;

/** To import a name is not yet to use it. */
const IMPORT =
  /^[ \t]*(?:import|from [\w.]+ import|(?:pub )?use) (?:[^\n{(]*(?:\{[^}]{0,2000}\}|\([^)]{0,2000}\))|.*)/gm;

/** A name that is called, or that starts with a capital, with what it is a member of. */
const USE = /(?:(\w{1,40}|[)\]])(?:\.|->))?\b([A-Za-z_]\w{3,80}(?=[(<!])|[A-Z][a-z]\w{2,80})/g;
const OWN_OBJECT = /^(?:self|this|cls)$/;

interface Taken {
  piece: Piece;
  chance: number;
}

/** `taken` are the pieces that were offered. No definition is more relevant than `ceiling`. */
export function offerDefinitions(collector: Collector, taken: Taken[], ceiling: number): void {
  const { reach } = collector;
  const isCode = ({ piece }: Taken) => reach.catalog.flags[piece.object.id]! & FLAG.implementation;
  const users = taken
    .filter(isCode)
    .sort((left, right) => right.chance - left.chance)
    .slice(0, USERS);
  const isTaken = (id: number, line: number) =>
    taken.some(
      ({ piece: { object, lines } }) => object.id === id && (!lines || (lines[0] <= line && line <= lines[1])),
    );
  const uses = new Map<string, { id: number; definition: Definition; user: Piece; worth: number }>();
  for (const { piece, chance } of users) {
    for (const [name, access] of namesUsedIn(reach.text(piece).toString(), piece.object.path)) {
      const found = definitionOf(reach, name, access, piece);
      if (!found || isTaken(found.id, found.definition.lines[0])) continue;
      if (found.id !== piece.object.id && isGenerated(reach, found.id)) continue;
      const key = `${found.id} ${found.definition.lines[0]} ${found.definition.name}`;
      const use = uses.get(key) ?? { id: found.id, definition: found.definition, user: piece, worth: 0 };
      // A type tells a reader more than a call does, whose arguments show at the call.
      use.worth += chance * (CALLABLE.test(found.definition.kind) ? 1 : 2);
      uses.set(key, use);
    }
  }

  const best = [...uses.values()].sort((left, right) => right.worth - left.worth).slice(0, MAX_DEFINITIONS);
  for (const [place, { id, definition, user }] of best.entries()) {
    const piece = pieceOf(reach, id, definition);
    const weight = Math.max(0.001, rounded(ceiling - 0.001 * (place + 1)));
    const cause = { kind: 'used_by', name: definition.name, path: user.object.path } as const;
    const confidence = inferredConfidence(weight);
    if (piece)
      collector.offerPiece(piece, [
        { selector: 'intent_match', cause, via: user.object.uri, edge: 'used_by', depth: 2, weight, confidence },
      ]);
  }
}

/** How a name is reached, plainest first: alone or on `this`; after a name, which may be a module's; or on a result. */
const ACCESS = { direct: 0, ofName: 1, ofResult: 2 };

/** Each with the plainest way in which it is reached. A Rust macro keeps its `!`: `format!` is no function `format`. */
function namesUsedIn(code: string, path: string): Map<string, number> {
  const names = new Map<string, number>();
  const bare = code.replace(COMMENT_OR_STRING, ' ').replace(IMPORT, ' ');
  for (const { 0: all, 1: owner, 2: word, index } of bare.matchAll(USE)) {
    const name = path.endsWith('.rs') && bare[index + all.length] === '!' ? `${word}!` : word!;
    const access = !owner || OWN_OBJECT.test(owner) ? 'direct' : /\w/.test(owner) ? 'ofName' : 'ofResult';
    names.set(name, Math.min(names.get(name) ?? Infinity, ACCESS[access]));
  }
  return names;
}

/** The one definition of a name: in the user's own file, else in its directory, else anywhere. */
function definitionOf(reach: Reach, used: string, access: number, user: Piece) {
  const name = used.replace('!', '');
  const isMember = access !== ACCESS.direct;
  // `push` or `items` after a dot is more likely the language's than ours.
  if (isMember && !/[a-z][A-Z_]/.test(name)) return undefined;
  const definedIn = (ids: number[]) =>
    ids.flatMap((id) =>
      named(reach.definitions(id), name)
        .filter(
          (one) =>
            KINDS.has(one.kind) &&
            (name === used || one.kind === 'macro') &&
            // `flags().getString()` is not a call of the free function `getString`.
            (access !== ACCESS.ofResult || one.kind === 'method' || one.parent !== null) &&
            (id === user.object.id || !isLocal(reach.definitions(id), one)),
        )
        .map((definition) => ({ id, definition })),
    );
  let found = isMember ? [] : definedIn([user.object.id]);
  if (found.length === 0) {
    const { ids } = reach.ask('fewHolders', termOf(hashOfName(name), FIELD.defines, 'code'));
    if (ids.length > MAX_DEFINERS) return undefined;
    const { path } = user.object;
    const others = ids.filter((id) => languageOf(reach.paths.of(id)) === languageOf(path));
    if (!isMember) found = definedIn(others.filter((id) => directoryOf(reach.paths.of(id)) === directoryOf(path)));
    if (found.length === 0) found = definedIn(others);
  }
  return found.length === 1 ? found[0] : undefined;
}

/** Roughly: the extension's first letter, with JavaScript as TypeScript and a header as C. */
function languageOf(path: string): string | undefined {
  return /\.(\w)\w*$/.exec(path)?.[1]?.replace(/[jm]/, 't').replace('h', 'c');
}

function pieceOf(reach: Reach, id: number, { lines: [first, last], name, kind }: Definition): Piece | undefined {
  if (last - first < (/^(?:interface|struct|enum|type|union)$/.test(kind) ? RECORD_LINES : SHORT_LINES))
    return reach.range(id, [first, last]);
  const head = reach.range(id, [first, first + MAX_SIGNATURE_LINES - 1]);
  const lines = head ? reach.text(head).toString().split('\n') : [];
  const declared = Math.max(
    0,
    lines.findIndex((line) => line.includes(name)),
  );
  const opens = lines.findIndex((line, at) => at >= declared && /[{:]\s*$/.test(line));
  // `class Cart(Base):` alone tells a reader nothing that the use did not.
  if (!CALLABLE.test(kind) && opens <= declared) return undefined;
  return reach.range(id, [first, first + Math.max(declared, opens)]);
}
