// "Where to look", in words. It holds no figure that a small edit elsewhere would change.
import type { Answer, LikelyFile, Match, Pointer, Precedent } from '../model/answer.js';
import { overlap } from '../model/ranges.js';
import { counted, shortened } from '../text/printable.js';
import type { LaidOutFile } from './layout.js';
import { innermostOf, shownName } from './symbols.js';

export interface BriefingLine {
  text: string;
  /** Lines with a lower one are kept first when room is short. */
  priority: number;
}

export const MATCHES: Record<Match, string> = {
  strong: 'strong. One file stands out.',
  fair: 'fair. Several files could be the place.',
  weak: 'weak. Little code matches, so take what follows as a guess.',
  none: 'none. Next to no code matches.',
};

const FILES_DESCRIBED = 5;
const NEXT_NAMED = 5;
const TESTS_NAMED = 3;
const SYMBOLS_NAMED = 4;
const PATHS_NAMED = 4;
const BLOCKERS_NAMED = 10;

/** The diagnostics that a reader of the pack needs too. */
const TOLD = new Set(['named_but_missing', 'thread_cut', 'empty_scope', 'change_not_shown']);
const MAX_TOLD = 12;

export function briefingOf(answer: Answer, files: LaidOutFile[]): BriefingLine[] {
  const { match, likely_files = [], likely_tests = [], precedents = [], test_command, blocked_by = [] } = answer;
  const held = new Map(files.map((file) => [file.first.path, file]));
  const isHeld = ({ path }: LikelyFile) => held.has(path);
  const likely =
    match === 'none' ? likely_files.filter(({ path }) => held.get(path)?.first.tier === 'task') : likely_files;
  const described = likely.filter(isHeld).slice(0, FILES_DESCRIBED);
  const had = new Set(answer.excluded.flatMap(({ reason, path }) => (reason === 'already_had' ? path : [])));
  const unquoted = unquotedPointers(answer);
  const isNew = (file: LikelyFile) =>
    !isHeld(file) && !had.has(file.path) && !unquoted.some(({ path }) => path === file.path);
  const next = likely.filter(isNew).slice(0, NEXT_NAMED);
  const heldTests = files
    .filter((file) => file.section === 'Tests' && (match !== 'none' || !isOnlyInferred(file)))
    .map(({ first }) => first.path);
  const likelyTests = match === 'none' ? [] : likely_tests.map(({ path }) => path);
  const tests = [...new Set([...likelyTests, ...heldTests])].slice(0, TESTS_NAMED);
  const told = answer.diagnostics.filter(({ code }) => TOLD.has(code)).slice(0, MAX_TOLD);
  const lines = (priority: number, texts: (string | false | undefined)[], step = 0) =>
    texts.flatMap((text, at) => (text ? { text, priority: priority + at * step } : []));
  return [
    ...lines(0, [answer.intent && `The work: ${answer.intent}`, match && `Match: ${MATCHES[match]}`]),
    ...lines(
      1,
      described.map((file) => fileLine(file, held.get(file.path)!)),
      2,
    ),
    ...lines(6, unquoted.map(pointerLine), 1),
    ...lines(6, [next.length > 0 && `Next likeliest, not included: ${next.map(({ path }) => path).join(', ')}`]),
    ...lines(4, [
      tests.length > 0 && `Tests to extend: ${tests.join(', ')}`,
      test_command && `Run the tests with: ${test_command}`,
    ]),
    ...lines(5, precedents.map(precedentLine), 2),
    ...lines(
      2,
      told.map(({ message }) => message),
      1,
    ),
    ...lines(2, [blocked_by.length > 0 && `Blocked by: ${firstFew(blocked_by, BLOCKERS_NAMED)}`]),
  ];
}

export function unquotedPointers({ pointers = [], selected }: Answer): Pointer[] {
  return pointers.filter(
    (pointer) =>
      !selected.some(({ path, lines }) => path === pointer.path && (!lines || overlap(lines, pointer.lines))),
  );
}

function pointerLine({ path, lines, symbol }: Pointer): string {
  return `Also worth a look: ${path}:${lines.join('-')}${symbol === null ? '' : ` (${shownName(symbol)})`}`;
}

function isOnlyInferred({ entries }: LaidOutFile): boolean {
  return entries.every(({ discovered_by }) =>
    discovered_by.every(({ selector }) => selector === 'intent_match' || selector === 'history'),
  );
}

function fileLine({ path, lines, reason }: LikelyFile, { entries }: LaidOutFile): string {
  const symbols = [...new Set(entries.flatMap((entry) => innermostOf(entry.symbols ?? [])))].map(shownName);
  return `Likely: ${path} (${counted(lines, 'line')}). ${reason}${symbols.length > 0 ? ` Below: ${firstFew(symbols, SYMBOLS_NAMED)}` : ''}`;
}

export function precedentLine({ commit, subject, issue, paths }: Precedent): string {
  const closed = issue === undefined || subject.includes(issue) ? '' : ` (${issue})`;
  return `An earlier change like this: ${commit.slice(0, 10)} "${shortened(subject, 110)}"${closed}, in ${firstFew(paths, PATHS_NAMED)}`;
}

export function firstFew(names: string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ' and more' : '');
}
