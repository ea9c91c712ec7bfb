// Many an AGENTS.md is a few lines that point at the real instructions.
import { baseName } from '../../model/paths.js';
import type { IndexedObject, Snapshot } from '../../model/snapshot.js';
import { linkCode } from '../../model/vocabulary.js';
import { linked } from './graph.js';

/** Of a contract that is an index of documents, no more than these are looked at. */
const MOST_LINKS_READ = 50;

/** On a line that makes its link required reading. */
const DIRECTIVE = /\b(?:instructions?|guidelines?|rules|conventions|standards|read|follow|must)\b/i;

/** The documents that a contract tells its reader to read, in its own order, or else the only one that it links to. */
export function requiredReadingOf(snapshot: Snapshot, contract: number): number[] {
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
}

function linkedDocuments(snapshot: Snapshot, contract: number): IndexedObject[] {
  const documents: IndexedObject[] = [];
  for (const id of linked(snapshot, contract, linkCode('references', true))) {
    const target = snapshot.object(id);
    if (target.kind === 'document' && documents.push(target) === MOST_LINKS_READ) break;
  }
  return documents;
}
