// The words from which a request's code is inferred.
import { touching } from '../../lookup/definitions.js';
import type { IndexedObject, Piece, Snapshot } from '../../model/snapshot.js';
import { isWorkKind, UNLISTED_ISSUE_KINDS } from '../../model/vocabulary.js';
import { boilerplateOf, withoutBoilerplate, withoutTitlePrefix } from './boilerplate.js';

export interface IntentText {
  /** The words that count most. */
  title: string;
  text: string;
}

const ABOUT_TEMPLATES = /\b(?:issue|bug[ _-]report|feature[ _-]request)[ _-](?:template|form)s?\b/i;

export function intentOf(snapshot: Snapshot, text: string | undefined, seeds: IndexedObject[]): IntentText | null {
  if (text !== undefined)
    return text.trim() === '' ? null : ownWordsOf(snapshot, { title: text.trim().split('\n', 1)[0]!, text });
  const work = seeds.find(({ kind }) => isWorkKind(kind));
  if (work) return ownWordsOf(snapshot, { title: work.title, text: snapshot.prose(work.id) });
  // The index keeps the prose of work only.
  const unlisted = seeds.find(({ kind }) => UNLISTED_ISSUE_KINDS.includes(kind));
  return unlisted ? { title: unlisted.title, text: snapshot.text(snapshot.whole(unlisted.id)).toString() } : null;
}

/** Without what the repository's issue templates wrote. */
function ownWordsOf(snapshot: Snapshot, intent: IntentText): IntentText {
  const boilerplate = boilerplateOf(snapshot);
  if (boilerplate.paths.length === 0) return intent;
  const title = withoutTitlePrefix(intent.title.trim(), boilerplate);
  const [first, ...rest] = intent.text.trimStart().split('\n');
  const body = first!.trim() === intent.title.trim() ? rest.join('\n') : intent.text;
  // No word finds a template, so work on the templates themselves names them.
  const named = ABOUT_TEMPLATES.test(title) ? boilerplate.paths : [];
  return { title, text: [title, withoutBoilerplate(body, boilerplate), ...named].join('\n') };
}

const NAMES_IN_TITLE = 5;

/** "More like this": the words of some parts, under the names that they define. */
export function intentLike(snapshot: Snapshot, parts: Piece[]): IntentText | null {
  if (parts.length === 0) return null;
  const names = parts.flatMap(({ object, lines }) =>
    touching(snapshot.definitions(object.id), lines!).map(({ name }) => name),
  );
  const title = [...new Set(names)].slice(0, NAMES_IN_TITLE).join(' ');
  // Indented, it is read as code, whatever fences it holds.
  const quoted = parts.map((piece) => snapshot.text(piece).toString().replace(/^/gm, '    '));
  return { title, text: [title, ...quoted].join('\n\n') };
}
