// The definitions that some lines of a file hold or lie within.
import type { Lines } from '../model/identifier.js';
import { type Definition, qualifiedName } from '../model/records.js';
import type { Piece, Snapshot } from '../model/snapshot.js';
import { shortened } from '../text/printable.js';

const MAX_SYMBOLS = 40;
const SYMBOLS_SHOWN = 3;
const LONGEST_SHOWN = 70;

export function symbolsOf(snapshot: Snapshot, { object, lines }: Piece): string[] {
  const names = new Set<string>();
  for (const one of snapshot.definitions(object.id)) {
    if (names.size === MAX_SYMBOLS || (lines && one.lines[0] > lines[1])) break;
    if (!lines || one.lines[1] >= lines[0]) names.add(qualifiedName(one));
  }
  return [...names];
}

/** `Cart.total` says `Cart` too. */
export function innermostOf(symbols: string[]): string[] {
  const isOwner = (name: string, next: string) => next[name.length] === '.' && next.startsWith(name);
  return symbols.filter((name, at) => at + 1 === symbols.length || !isOwner(name, symbols[at + 1]!));
}

/** For the heading of some joined entries: their first few symbols. */
export function shownSymbols(ofEntries: string[][]): string[] {
  const shown: string[] = [];
  const all = new Set<string>();
  for (const symbols of ofEntries) {
    const innermost = innermostOf(symbols);
    for (let at = 0; at < innermost.length; at++) {
      const name = innermost[at]!;
      all.add(name);
      if (at < SYMBOLS_SHOWN && shown.length <= SYMBOLS_SHOWN && !shown.includes(name)) shown.push(name);
    }
  }
  const texts = shown.map(shownName);
  if (all.size > shown.length) texts.push(`${all.size - shown.length} more`);
  return texts;
}

/** A long name keeps its end, which is its own, from the start of a word if it has one. */
export function shownName(name: string): string {
  if (name.length <= LONGEST_SHOWN) return name;
  const end = name.slice(-LONGEST_SHOWN);
  const boundary = end.search(/[ .][^ .]/);
  const isNear = boundary >= 0 && boundary < LONGEST_SHOWN / 2;
  return `…${end.slice(isNear ? boundary + 1 : 1).replace(/^[\udc00-\udfff]/, '')}`;
}

/** The innermost definition that began above the piece and goes on into it. */
export function enclosingOf(snapshot: Snapshot, { object, lines }: Piece): Definition | undefined {
  return (
    lines && snapshot.definitions(object.id).findLast((one) => one.lines[0] < lines[0] && lines[0] <= one.lines[1])
  );
}

/** The outermost definitions that start within some lines. */
export function outlineWithin(snapshot: Snapshot, id: number, [first, last]: Lines): Definition[] {
  let end = 0;
  return snapshot.definitions(id).filter(({ lines }) => {
    if (lines[0] < first || lines[0] > last || lines[0] <= end) return false;
    end = lines[1];
    return true;
  });
}

export function signatureLine({ signature, lines }: Definition): string {
  return `line ${lines[0]}: ${shortened(signature, 120)}`;
}
