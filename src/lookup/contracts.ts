// What a rule or a contract brings in, and what replaces it. Whether `@name` is an import depends on who reads the file
// that holds it, and on whether such a file exists, so all of this is read from the indexed text and not stored.

import { baseName } from '../model/paths.js';
import { remembered } from '../model/remembered.js';
import type { IndexedObject, Snapshot } from '../model/snapshot.js';
import { linkCode, TIER_RANK, tierOfKind } from '../model/vocabulary.js';
import { importedPaths, importsIn } from '../text/imports.js';
import { linked } from './graph.js';
import { filesNamed } from './postings.js';

/** Cursor saves every mention of a file as a link. A rule that links to more code files is a map, and imports none. */
const MOST_LINKED_CODE = 3;

export const importsOf = remembered((snapshot: Snapshot, importer: number): number[] => {
  const object = snapshot.object(importer);
  const text = isProse(object) ? snapshot.text(snapshot.whole(object.id)).toString() : '';
  const found = [...new Set(importsIn(text).map(({ target }) => target))].flatMap((target) => {
    const objects = importedPaths(target, object.path)
      .map((path) => snapshot.paths.at(path))
      .find(({ length }) => length > 0);
    // A file of many objects is a tracker.
    return objects?.length === 1 ? { id: objects[0]!, target } : [];
  });
  const code = found.filter(
    ({ id, target }) => snapshot.catalog.tier[id] === TIER_RANK.source && text.includes(`mdc:${target}`),
  );
  return found.filter((one) => code.length <= MOST_LINKED_CODE || !code.includes(one)).map(({ id }) => id);
});

/** In code, `@name` is a decorator. */
function isProse({ kind, path }: IndexedObject): boolean {
  return tierOfKind(kind) !== 'source' || (kind === 'file' && !baseName(path).includes('.'));
}

/** The path of the `AGENTS.override.md` that replaces an `AGENTS.md`. An empty one replaces nothing. */
export function overrideOf(snapshot: Snapshot, contract: number): string | undefined {
  return overridesOf(snapshot, 'AGENTS.override.md').get(contract);
}

/** By the id of the contract that each replaces. */
const overridesOf = remembered((snapshot: Snapshot, name: string) => {
  const overrides = new Map<number, string>();
  for (const id of filesNamed(snapshot, name)) {
    const path = snapshot.paths.of(id);
    if (baseName(path) !== name || snapshot.text(snapshot.whole(id)).toString().trim() === '') continue;
    for (const beside of snapshot.paths.at(path.replace(/override\.md$/, 'md')))
      if (snapshot.object(beside).kind === 'context') overrides.set(beside, path);
  }
  return overrides;
});

/** Of a contract that is an index of documents, no more than these are looked at. */
const MOST_LINKS_READ = 50;

/** On a line that makes its link required reading. */
const DIRECTIVE = /\b(?:instructions?|guidelines?|rules|conventions|standards|read|follow|must)\b/i;

/**
 * Many an AGENTS.md is a few lines that point at the real instructions. These are the documents that it tells its reader
 * to read, in its own order, or else the only one that it links to.
 */
export const requiredReadingOf = remembered((snapshot: Snapshot, contract: number): number[] => {
  const lines = snapshot.text(snapshot.whole(contract)).toString().split('\n');
  // The README is written for users. An import or its words may still bring it in.
  const documents = linkedDocuments(snapshot, contract).filter(({ path }) => !/^readme\b/i.test(path));
  const directives = lines.filter((line) => DIRECTIVE.test(line)).join('\n');
  const placeOf = ({ path }: IndexedObject) =>
    Math.max(directives.indexOf(baseName(path)), directives.indexOf(encodeURI(baseName(path))));
  const required =
    documents.length === 1
      ? documents
      : documents.filter((one) => placeOf(one) >= 0).sort((left, right) => placeOf(left) - placeOf(right));
  return required.map(({ id }) => id);
});

function linkedDocuments(snapshot: Snapshot, contract: number): IndexedObject[] {
  const documents: IndexedObject[] = [];
  for (const id of linked(snapshot, contract, linkCode('references', true))) {
    const target = snapshot.object(id);
    if (target.kind === 'document' && documents.push(target) === MOST_LINKS_READ) break;
  }
  return documents;
}
