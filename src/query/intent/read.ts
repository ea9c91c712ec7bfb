// Reads an issue or a request into what ranking weighs apart: its title, its prose, its code and logs, and what it names.
import { type Location, locationsIn } from './locations.js';
import { type Passage, passagesOf, type Zone } from './zones.js';

export interface Intent {
  title: string;
  /** Inline code stays, in its backticks. */
  prose: string;
  /** Code and logs. */
  code: string;
  locations: Location[];
  /** What may be the ids of issues and decisions. */
  ids: string[];
}

/** In characters. Of a text longer than `read`, both ends are read. */
const LONGEST = { read: 400_000, title: 1000, prose: 24_000, code: 12_000 };

/** A smaller share of a passage says nothing, so among very many passages some are skipped. */
const SMALLEST_SHARE = 120;

const MOST_IDS = 300;
const ID = /(?<![\w/&#.-])(?:#\d+|[A-Za-z]+-[a-z\d][a-z\d.]*|[A-Z]+\d{2,})(?![\w/-])/g;

/** In an indexed issue the escape character has become `␛`, and a copy from a terminal may have `^[` or U+FFFD for it. */
const ESCAPE = String.raw`(?:[\x1b␛]|\^\[(?=\[[\d?mK]|[(\\\]])|\ufffd)`;

/** Colours and cursor moves, the reset that `tput` prints, and the marks around a link. */
const TERMINAL_CODE = new RegExp(
  String.raw`${ESCAPE}(?:\[[\d;:?]{0,60}[A-Za-z]|\(B|\]8;[^\s\x07␇\x1b␛]{0,500}(?:[\x07␇]|${ESCAPE}\\))`,
  'g',
);
const INVISIBLE = /[\u200b\ufeff]/g;

const HOST = /\b(?:https?|ftp):\/\/[^\s/)>\]]*/g;
const LONG_RUN = /[A-Za-z\d+/=]{12,}/g;

export function readIntent(title: string, text: string): Intent {
  const heading = asShown(title.slice(0, LONGEST.title)).trim();
  const body = asShown(bothEnds(text, LONGEST.read)).replace(/\r\n?/g, '\n');
  const passages: Passage[] = [{ zone: 'title', lines: [heading] }, ...passagesOf(withoutTitle(body, heading))];
  const textsOf = (zone: Zone) =>
    passages.filter((passage) => passage.zone === zone).map(({ lines }) => withoutNoise(lines.join('\n')));
  return {
    title: withoutNoise(heading),
    prose: sharing(textsOf('prose'), LONGEST.prose),
    code: sharing(textsOf('code'), LONGEST.code),
    locations: locationsIn(passages),
    ids: idsIn(passages),
  };
}

function asShown(text: string): string {
  return text.replace(TERMINAL_CODE, '').replace(INVISIBLE, '');
}

function withoutTitle(text: string, title: string): string {
  const start = /^\s*(?:#{1,6} +)?/.exec(text)![0].length;
  const end = text.indexOf('\n', start);
  const first = text.slice(start, end < 0 ? undefined : end);
  return first.trim() === title ? text.slice(start + first.length) : text;
}

function withoutNoise(text: string): string {
  return text.replace(HOST, ' ').replace(LONG_RUN, (run) => (isEncoded(run) ? ' ' : run));
}

/** A hash or an address, or a long run where digits are scattered as they are in no name. */
function isEncoded(run: string): boolean {
  if (!/\d/.test(run)) return run.length > 200;
  if (/^(?:0x)?[\da-f]+$/i.test(run)) return true;
  return run.length >= 40 && !/[a-z]{12}|\/[a-z]{4,}\//.test(run) && run.match(/\d+/g)!.length * 16 > run.length;
}

/** Short texts stay whole, and the long ones share what is left equally. */
function sharing(texts: string[], most: number): string {
  if (texts.reduce((sum, { length }) => sum + length + 1, 0) <= most) return texts.join('\n');
  const count = Math.min(texts.length, Math.floor(most / SMALLEST_SHARE));
  const step = (texts.length - 1) / Math.max(1, count - 1);
  let kept = texts;
  if (shareOf(texts, most) < SMALLEST_SHARE)
    kept = Array.from({ length: count }, (_, at) => texts[Math.round(at * step)]!);
  const share = shareOf(kept, most);
  return kept.map((text) => bothEnds(text, share)).join('\n');
}

function shareOf(texts: string[], most: number): number {
  let left = most - texts.length;
  for (const [at, length] of Uint32Array.from(texts, (text) => text.length)
    .sort()
    .entries()) {
    const share = Math.floor(left / (texts.length - at));
    if (length > share) return share;
    left -= length;
  }
  return most;
}

function bothEnds(text: string, most: number): string {
  if (text.length <= most) return text;
  const half = (most - 1) >> 1;
  return `${text.slice(0, half)}\n${text.slice(-half)}`;
}

function idsIn(passages: Passage[]): string[] {
  const inOrder = [
    ...passages.filter(({ zone }) => zone !== 'code'),
    ...passages.filter(({ zone }) => zone === 'code'),
  ];
  // `- [ ] #1` numbers a checklist item, and names no issue.
  const text = inOrder
    .flatMap(({ lines }) => lines)
    .join('\n')
    .replace(/\[[ x]\] #\d+/gi, '');
  const ids = [
    ...new Set(
      text
        .match(ID)
        ?.filter(({ length }) => length <= 100)
        .map((id) => id.replace(/\.+$/, '')),
    ),
  ];
  // Any hyphenated word may be an id, so those with a number go first.
  return [...ids.filter((id) => /\d/.test(id)), ...ids.filter((id) => !/\d/.test(id))].slice(0, MOST_IDS);
}
