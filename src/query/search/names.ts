// Which of the files and symbols that the intent names the repository has, and which it lacks.

import { whyLeftOut } from '../../lookup/absence.js';
import type { Notice } from '../../model/evidence.js';
import { joinPath } from '../../model/paths.js';
import type { WholeIndex } from '../../model/snapshot.js';
import { FIELD, termOf } from '../../text/terms.js';
import { hashOfName, hashOfPair } from '../../text/word-hash.js';
import { Words } from '../../text/words.js';
import type { Location } from '../intent/locations.js';
import type { Intent } from '../intent/read.js';
import type { Term } from './terms.js';

const MAX_NAMED = 5;
const MAX_PRESENT = 8;

/** In code spans, called, or with two humps or more, which few product names have. */
const SYMBOL =
  /(?<![\w/.$-])(?:(?<=`)[A-Za-z_]\w*(?=`|\()|[A-Za-z_]\w*(?=\(\))|[A-Za-z][a-z\d]+(?:[A-Z][a-z\d]+){2,}|[a-z]{2,}[A-Z][a-z]{2,})(?![\w/-]|\.\w)/g;

const words = new Words();

export function namesIn(
  snapshot: WholeIndex,
  intent: Intent,
  terms: Term[],
  unplaced: Location[],
): { present: string[]; missing: Notice[] } {
  // A file that is named in full and again by its last segment is told of once.
  const named = unplaced.slice(0, 2 * MAX_NAMED).filter(({ path }) => !isProjectName(snapshot, path));
  const distinct = named.filter(({ path }) => !named.some((other) => other.path.endsWith(`/${path}`)));
  const files = distinct.slice(0, MAX_NAMED).map(({ path }): Notice => {
    const leftOut = whyLeftOut(snapshot, joinPath('', path) ?? path);
    return { code: 'named_but_missing', what: 'file', name: path, leftOut };
  });
  const written = [...new Set(`${intent.title}\n${intent.prose}`.match(SYMBOL))].filter(({ length }) => length <= 100);
  const absent = new Set(written.filter((name) => isAbsent(snapshot, name)));
  const symbols = [...absent]
    .slice(0, MAX_NAMED)
    .map((name): Notice => ({ code: 'named_but_missing', what: 'symbol', name }));
  const defined = terms.filter(({ kind }) => kind === 'name');
  const present = new Set([
    ...defined.filter(({ title, prose }) => title + prose > 0).map(({ spelling }) => spelling),
    // A field or a setting has no definition. One plain word is as often a value.
    ...written.filter((name) => !absent.has(name) && /[a-z\d](?:_[a-z]|[A-Z])|[A-Z]_[A-Z]/.test(name)),
    ...defined.map(({ spelling }) => spelling),
  ]);
  return { present: [...present].slice(0, MAX_PRESENT), missing: [...files, ...symbols] };
}

/** A project may be called `Chart.js` or `Notes.md`. Its README then says so at the top. */
function isProjectName(snapshot: WholeIndex, name: string): boolean {
  const [readme] = snapshot.paths.at('README.md');
  return (
    readme !== undefined && !name.includes('/') && snapshot.text(snapshot.whole(readme)).subarray(0, 500).includes(name)
  );
}

/** Only a name of several words is told of: one plain word in backticks is as often a value or a command. */
function isAbsent(snapshot: WholeIndex, name: string): boolean {
  const { hashes, count } = words.scan(Buffer.from(name));
  // A one-letter word is not indexed, so a name that has one cannot be looked up as a whole.
  for (let at = 1; at < count; at++) if (!words.continues(at)) return false;
  if (count < 2) return false;
  const identifier = hashes.subarray(0, count).reduce((hash, next) => hashOfPair(hash, next));
  const terms = [
    [identifier, FIELD.body],
    [identifier, FIELD.name],
    [hashOfName(name), FIELD.defines],
  ] as const;
  return (['code', 'test', 'data'] as const).every((collection) =>
    terms.every(([hash, field]) => snapshot.postings(termOf(hash, field, collection)).length === 0),
  );
}
