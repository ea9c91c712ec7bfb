// The sentence for each cause of being selected.
import type { Cause, Named } from '../model/evidence.js';
import { identityOf } from '../model/identifier.js';
import type { Edge } from '../model/vocabulary.js';

/** What the object is to the one that it was reached from, forward and in reverse. */
const PHRASES: Record<Edge, [string, string]> = {
  belongs_to: ['It is the parent or milestone of', 'It belongs to'],
  depends_on: ['It is a dependency of', 'It depends on'],
  governed_by: ['It governs', 'It is governed by'],
  references: ['It is referenced by', 'It references'],
  put_in_force: ['It is put in force by', 'It puts in force'],
  tracks: ['It is tracked by', 'It tracks'],
  implemented_by: ['It implements', 'It is implemented by'],
  tested_by: ['It tests', 'It is tested by'],
  defined_in: ['It defines', 'It is defined in'],
  supersedes: ['It is superseded by', 'It supersedes'],
  related_to: ['It is related to', 'It is related to'],
  about: ['It is the subject of', 'It is about'],
  exercises: ['It is exercised by', 'It exercises'],
  evidences: ['It is evidenced by', 'It evidences'],
  serves: ['It is served by', 'It serves'],
};

export function reasonOf(cause: Cause, isOfFile = false): string {
  const [subject, object] = isOfFile ? ['Its file', 'its file'] : ['It', 'it'];
  switch (cause.kind) {
    case 'seed':
      return cause.lines ? `The request names lines ${cause.lines.join('-')}.` : 'The request names it.';
    case 'always_applies':
      return 'It applies to all work in the repository.';
    case 'blocking_rule':
      return 'It is a blocking rule.';
    case 'policy':
      return `It is the repository's ${cause.objectKind}.`;
    case 'link':
      return `${PHRASES[cause.link.edge][cause.link.forward ? 0 : 1]} ${nameOf(cause.from)}.`;
    case 'supersedes':
      return `It supersedes ${nameOf(cause.older)}.`;
    case 'newest_version':
      return `It is the newest version of ${nameOf(cause.older)}.`;
    case 'scope':
      return `It is in ${cause.declaredBy ? `the scope of ${nameOf(cause.declaredBy)}` : 'the requested path'} (${cause.pattern || '.'}).`;
    case 'governs':
      return `It governs ${cause.path}${cause.isInferred ? ', which the work is likely to touch' : ''}.`;
    case 'session_changed':
      return `It changed ${cause.path}, which is in scope.`;
    case 'session_on_branch':
      return `It is a session on the branch ${cause.branch}.`;
    case 'words':
      return `${subject} matches ${quoted(cause.terms)}.`;
    case 'path_words':
      return `Its path has ${quoted(cause.terms)}.`;
    case 'defines':
      return `${subject} defines ${quoted(cause.terms)}.`;
    case 'within':
      return `It is part of ${quoted(cause.terms)}.`;
    case 'literal':
      return `${subject} has the text ${quoted(cause.terms)}.`;
    case 'mention':
      return `The intent mentions ${cause.text}.`;
    case 'trace':
      return `The trace passes through ${cause.text}.`;
    case 'similar_commits':
      return `Commits about ${quoted(cause.terms)} changed ${object}.`;
    case 'changed_with':
      return `${subject} has changed together with ${cause.path}.`;
    case 'near_matches':
      return 'It lies near the files that match.';
    case 'tests':
      return `${subject} tests ${cause.path}.`;
    case 'tested_by':
      return `${subject} is tested by ${cause.path}.`;
    case 'comment_on':
      return `It is a comment on ${nameOf(cause.from)}.`;
    case 'linked_from':
      return `${nameOf(cause.from)} links to it.`;
    case 'used_by':
      return `It defines ${cause.name}, which ${cause.path} uses.`;
    case 'uses':
      return `It uses ${some(cause.names, NAMES_TOLD)}, from ${cause.path}.`;
    case 'uses_removed':
      return `It still uses ${some(cause.names, NAMES_TOLD)}, which the change removes from ${cause.path}.`;
    case 'changed':
      return changeReason(cause);
    case 'of_file':
      return reasonOf(cause.cause, true);
    case 'given':
      return cause.reason;
  }
}

const NAMES_TOLD = 3;
const PLACES_TOLD = 12;

function changeReason({ base, isNew, lines, renamedFrom }: Extract<Cause, { kind: 'changed' }>): string {
  if (isNew) return `It is new since ${base}.`;
  const places = [...new Set(lines.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`)))];
  const noun = places.length === 1 && lines[0]![0] === lines[0]![1] ? 'line' : 'lines';
  const where = places.length > 0 ? `, at ${noun} ${some(places, PLACES_TOLD)}` : '';
  return `It has changed since ${base}${where}.${renamedFrom === undefined ? '' : ` It was ${renamedFrom}.`}`;
}

/** `a, b and 3 more` */
export function some(names: string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** Uses the path where the identifier has percent escapes, which are hard to read. */
export function nameOf({ uri, kind, path }: Named): string {
  return uri.includes('%') && kind !== 'issue' ? path : identityOf(uri);
}

/** `"a", "b" and "c"` */
function quoted(words: string[]): string {
  const last = words.length - 1;
  return words.reduce((list, word, at) => `${list}${at === 0 ? '' : at < last ? ', ' : ' and '}"${word}"`, '');
}
