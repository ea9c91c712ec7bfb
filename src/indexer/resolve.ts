// The step that needs all files at once: numbers duplicate ids, and finds each reference's target.
import { identityOf, withoutDuplicateMark } from '../model/identifier.js';
import { type Lookup, type NameMatcher, nameKey, nameMatcher, replacedAmong } from '../model/names.js';
import { compareText } from '../model/order.js';
import { asListed } from '../model/paths.js';
import type { LinkRows } from '../store/links.js';
import type { IndexWriter } from '../store/writer.js';

export const NOT_FOUND = 'was not found';
const CHOICES_NAMED = 8;

export function resolve(rows: LinkRows, writer: IndexWriter): void {
  const { touched } = writer;
  // An archived object loses or regains its id when a live one comes or goes, whose id may be spelt another way.
  const archived = [...touched.keys].flatMap((key) => rows.named(key).filter(({ isArchived }) => isArchived));
  for (const uri of new Set([...touched.uris, ...archived.map(({ uri }) => withoutDuplicateMark(uri))]))
    numberDuplicates(rows, writer, uri);
  const names = new Map<string, NameMatcher>();
  const named = (key: string) => names.get(key) ?? names.set(key, nameMatcher(rows.named(key))).get(key)!;
  for (const reference of rows.pending(touched.keys)) {
    const { target, problem } = find(reference.lookup, rows, named);
    if (target !== reference.target || problem !== reference.problem) rows.settle(reference.id, target, problem);
  }
}

/**
 * Of objects with the same id, an open one keeps it, else the first by path. The others get `~2`, `~3` and so on. An
 * archived one keeps it only while no live one has it.
 */
function numberDuplicates(rows: LinkRows, writer: IndexWriter, plainUri: string): void {
  const claimants = rows.claimants(plainUri);
  claimants.sort(
    (left, right) =>
      left.archived - right.archived ||
      right.open - left.open ||
      compareText(left.path, right.path) ||
      left.line - right.line ||
      compareText(left.hash, right.hash),
  );
  const [first] = claimants;
  const isTaken = first?.archived && replacedAmong(rows.named(nameKey(identityOf(plainUri)))).has(first.id);
  claimants.forEach(({ id, uri }, position) => {
    const rank = position + (isTaken ? 2 : 1);
    const due = rank === 1 ? plainUri : `${plainUri}~${rank}`;
    if (uri !== due) writer.rename(id, due);
  });
}

function find(
  lookup: Lookup,
  rows: LinkRows,
  named: (key: string) => NameMatcher,
): { target: number | null; problem: string | null } {
  const matches = lookup.name === undefined ? [] : named(nameKey(lookup.name))(lookup);
  if (matches.length === 1) return { target: matches[0]!.id, problem: null };
  if (matches.length > 1) {
    const choices = matches.slice(0, CHOICES_NAMED).map(({ uri, path }) => `${uri} (${path})`);
    return { target: null, problem: `is ambiguous between ${choices.join(' and ')}` };
  }
  for (const written of lookup.paths ?? []) {
    const path = asListed(written, rows.isListed);
    const objects = rows.objectsAt(path);
    if (objects.length === 1) return { target: objects[0]!, problem: null };
    if (rows.isListed(path)) return { target: null, problem: null };
  }
  return { target: null, problem: NOT_FOUND };
}
