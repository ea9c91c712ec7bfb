// Where a name is defined, and its first few uses. Unlike `symbol`, it reads only a handful of files.
import type { Lines } from '../model/identifier.js';
import { overlap } from '../model/ranges.js';
import { qualifiedName } from '../model/records.js';
import type { Snapshot } from '../model/snapshot.js';
import { FIELD, termOf } from '../text/terms.js';
import { hashOfPair } from '../text/word-hash.js';
import { Words } from '../text/words.js';
import { isLocal, named } from './definitions.js';
import { isGenerated } from './find.js';
import { definersOf } from './postings.js';
import { linesUsing } from './symbol-uses.js';

export interface Whereabouts {
  definitions: { name: string; path: string; lines: Lines }[];
  uses: { path: string; line: number }[];
  /** Whether there may be other uses. */
  hasMore: boolean;
}

/** A name that more files define, or hold, says nothing of this work unless a likely file is one of them. */
const MOST = { definers: 2, holders: 40 };
const TOLD = { definitions: 2, uses: 4, usesInAFile: 2 };
/** It stops sooner once so many have a use. */
const FILES = { read: 6, told: 2 };

const words = new Words();

/** `likely` are the ids of the files to look in first. Undefined for a name that leads nowhere in particular. */
export function whereaboutsOf(snapshot: Snapshot, name: string, likely: number[]): Whereabouts | undefined {
  const { pathRank } = snapshot.catalog;
  const inOrder = (ids: number[]) => [
    ...likely.filter((id) => ids.includes(id)),
    ...ids
      .filter((id) => !likely.includes(id) && !isGenerated(snapshot, id))
      .sort((left, right) => pathRank[left]! - pathRank[right]!),
  ];
  const { hashes, count } = words.scan(Buffer.from(name));
  const definers = inOrder(definersOf(snapshot, name, MOST.holders));
  const definitions = definers
    .filter((id) => definers.length <= MOST.definers || likely.includes(id))
    .slice(0, TOLD.definitions)
    .flatMap((id) => {
      const all = snapshot.definitions(id);
      return named(all, name)
        .filter((one) => !isLocal(all, one))
        .map((one) => ({ name: qualifiedName(one), path: snapshot.paths.of(id), lines: one.lines }));
    });

  if (definitions.length === 0 && (count < 2 || definers.length > 0)) return undefined;
  // A single word is also in comments and in other names, so its holders are no better than any file.
  const identifier = count > 1 ? hashes.subarray(0, count).reduce((hash, next) => hashOfPair(hash, next)) : undefined;
  const holding = (collection: 'code' | 'test') =>
    identifier ? inOrder(snapshot.objectsWith(termOf(identifier, FIELD.body, collection), MOST.holders)) : [];
  const code = holding('code');
  const files = code.length > 0 ? [...code, ...holding('test')] : likely;
  const uses: Whereabouts['uses'] = [];
  let [read, hasMore] = [0, code.length === 0];
  for (const id of files.slice(0, FILES.read)) {
    if (new Set(uses.map(({ path }) => path)).size === FILES.told) break;
    read++;
    const isItself = (line: number) =>
      definitions.some(({ path, lines }) => overlap(lines, [line, line]) && path === snapshot.paths.of(id));
    const lines = [...linesUsing(snapshot, id, name)].flatMap(([line, text]) =>
      IMPORT.test(text) || isItself(line) ? [] : line,
    );
    const told = lines.slice(0, Math.min(TOLD.usesInAFile, TOLD.uses - uses.length));
    for (const line of told) uses.push({ path: snapshot.paths.of(id), line });
    hasMore ||= told.length < lines.length;
  }
  if (definitions.length + uses.length === 0) return undefined;
  return { definitions: definitions.slice(0, TOLD.definitions), uses, hasMore: hasMore || read < files.length };
}

/** An import, or one name of a long list of them. */
const IMPORT = /^\s*(?:(?:import|from|use|using)\s|(?:type )?\w+,\s*$)/;
