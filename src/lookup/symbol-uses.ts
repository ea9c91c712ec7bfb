// The lines of code that hold a name. The word index narrows the files, and their texts decide.
import type { SymbolUse } from '../model/lookups.js';
import { qualifiedName } from '../model/records.js';
import { FLAG, type Snapshot } from '../model/snapshot.js';
import { languageFamilyOf } from '../text/file-types.js';
import { LINE_FEED } from '../text/lines.js';
import { shortened } from '../text/printable.js';
import { FIELD } from '../text/terms.js';
import { hashOfPair } from '../text/word-hash.js';
import { Words } from '../text/words.js';
import { named, touching } from './definitions.js';
import { sourcesWith } from './postings.js';

/** No more text is searched, however common the name. */
const MAX_BYTES = 32 << 20;
const LONGEST_LINE = 160;

const COMMENT_LINE = /^\s*(?:\/\/|\/\*|(?:\*|#+|--)(?:\s|$)|\*\/)/;

interface UseOptions {
  /** The last qualifier that was typed. */
  owner: string | undefined;
  /** The files of the definitions that are meant. */
  definers: Set<number>;
  isInScope(id: number): boolean;
  offset: number;
  limit: number;
}

export function usesOf(snapshot: Snapshot, name: string, { owner, definers, isInScope, offset, limit }: UseOptions) {
  const { pathRank, bytes } = snapshot.catalog;
  const files = sourcesThatMayHold(snapshot, name)
    .filter(isInScope)
    .sort(
      (left, right) => rankOfRole(snapshot, left) - rankOfRole(snapshot, right) || pathRank[left]! - pathRank[right]!,
    );
  const doubtOf = doubtsAbout(snapshot, name, owner, definers);
  const hits: { id: number; line: number; text: string; doubt: number }[] = [];
  let searched = 0;
  for (let searchedBytes = 0; searched < files.length && searchedBytes < MAX_BYTES; searched++) {
    const id = files[searched]!;
    searchedBytes += bytes[id]!;
    const lines = linesUsing(snapshot, id, name);
    const doubt = lines.size > 0 ? doubtOf(id, [...lines.values()]) : 0;
    for (const [line, text] of lines) hits.push({ id, line, text, doubt });
  }

  const uses = hits
    .sort((left, right) => rankOfRole(snapshot, left.id) - rankOfRole(snapshot, right.id) || left.doubt - right.doubt)
    .slice(offset, offset + limit)
    .map(({ id, line, text }): SymbolUse => {
      const around = touching(snapshot.definitions(id), [line, line]).at(-1);
      const within = around ? qualifiedName(around) : null;
      return { path: snapshot.paths.of(id), line, within, text: shownOf(text.trim(), name) };
    });
  return { uses, total: hits.length, unsearched: files.length - searched };
}

/** Code comes before tests, and what is generated comes last. */
export function rankOfRole({ catalog: { flags } }: Snapshot, id: number): number {
  return flags[id]! & FLAG.generated ? 2 : flags[id]! & FLAG.test ? 1 : 0;
}

/**
 * No types are known, so a file may mean something else of the same name. Among code, and again among tests, such files
 * come later: those that never write the owner before it, those that define a namesake, and those in another language.
 */
function doubtsAbout(snapshot: Snapshot, name: string, owner: string | undefined, definers: Set<number>) {
  const languageOf = (id: number) => languageFamilyOf(snapshot.paths.of(id));
  const languages = new Set(Array.from(definers, languageOf));
  const qualified = owner && new RegExp(String.raw`${escaped(owner)}[?!]?(?:\.|::|->)${escaped(name)}`, 'i');
  return (id: number, lines: string[]) => {
    if (definers.size === 0 || definers.has(id)) return 0;
    if (qualified && lines.some((line) => qualified.test(line))) return 0;
    if (!languages.has(languageOf(id))) return 3;
    if (named(snapshot.definitions(id), name).some((one) => one.kind !== 'test')) return 2;
    return qualified ? 1 : 0;
  };
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Those with the name's rarest word or pair of words. A name such as `x` has no word, and may be anywhere. */
function sourcesThatMayHold(snapshot: Snapshot, name: string): number[] {
  const words = new Words().scan(Buffer.from(name));
  const lists = Array.from(words.hashes.subarray(0, words.count), (hash, at) =>
    sourcesWith(snapshot, words.continues(at) ? hashOfPair(words.hashes[at - 1]!, hash) : hash, FIELD.body),
  );
  const { byPath, flags } = snapshot.catalog;
  return (
    lists.sort((left, right) => left.length - right.length)[0] ??
    [...byPath].filter((id) => flags[id]! & (FLAG.implementation | FLAG.test))
  );
}

/** By line number. Lines that are only a comment, or that declare the name, are left out. */
export function linesUsing(snapshot: Snapshot, id: number, name: string): Map<number, string> {
  const bytes = snapshot.text(snapshot.whole(id));
  const found = new Map<number, string>();
  let [line, start] = [1, 0];
  for (let hit = bytes.indexOf(name); hit >= 0; ) {
    let end = bytes.indexOf(LINE_FEED, start);
    for (; end >= 0 && end < hit; end = bytes.indexOf(LINE_FEED, start)) [line, start] = [line + 1, end + 1];
    const text = bytes.toString('utf8', start, end < 0 ? undefined : end);
    if (placeOf(name, text) >= 0 && !COMMENT_LINE.test(text)) found.set(line, text);
    hit = end < 0 ? -1 : bytes.indexOf(name, end + 1);
  }
  if (found.size === 0) return found;
  for (const { lines } of named(snapshot.definitions(id), name)) {
    // Decorators and modifiers may stand above the name.
    let line = lines[0];
    while (line < lines[1] && !found.has(line)) line++;
    found.delete(line);
  }
  return found;
}

const [ENDS_IN_NAME, STARTS_IN_NAME] = [/[\p{L}\p{N}_]$/u, /^[\p{L}\p{N}_]/u];

/** Where the name first stands on its own, or -1. */
function placeOf(name: string, text: string): number {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at + name.length, at + name.length + 2)];
    if (!ENDS_IN_NAME.test(before) && !STARTS_IN_NAME.test(after)) return at;
  }
  return -1;
}

/** A long line is cut around the name. */
function shownOf(text: string, name: string): string {
  const start = text.length > LONGEST_LINE ? placeOf(name, text) - LONGEST_LINE / 2 : 0;
  return shortened(start > 0 ? `…${text.slice(start).replace(/^[\udc00-\udfff]/, '')}` : text, LONGEST_LINE);
}
