// Which objects hold a word or define a name.
import { COLLECTIONS, type Snapshot } from '../model/snapshot.js';
import { FIELD, fileNameTerm, termOf } from '../text/terms.js';
import { hashOfName } from '../text/word-hash.js';

/** The code and test files that have a word or a name in a field. */
export function sourcesWith(snapshot: Snapshot, hash: number, field: number): number[] {
  return (['code', 'test'] as const).flatMap((collection) => snapshot.objectsWith(termOf(hash, field, collection)));
}

/** The code files that define a name, in any letter case. */
export function definersOf(snapshot: Snapshot, name: string, most?: number): number[] {
  return snapshot.objectsWith(termOf(hashOfName(name), FIELD.defines, 'code'), most);
}

/** The objects of every file with this name, in any letter case and in no order. */
export function filesNamed(snapshot: Snapshot, name: string): number[] {
  return COLLECTIONS.flatMap((collection) => snapshot.objectsWith(fileNameTerm(name, collection)));
}
