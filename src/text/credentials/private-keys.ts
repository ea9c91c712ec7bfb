// A private key is known by its armour and by the Base64 next to it. What stands between the lines is never parsed, so
// any prefix, quoting or join will do.
import { groupBy } from '../../model/collections.js';
import { looksRandom, type Span } from './span.js';

const SPACE = '(?:[ +_]|%20|%2520|&nbsp;|&#32;)';

/** Any PEM, PGP or SSH2 header or footer, the lines around a PuTTY key, or a header that was itself put in Base64. */
const ARMOUR = new RegExp(
  [
    `(?:-{4,5} ?(?:BEGIN|END)(?:${SPACE}[A-Z0-9]{1,12}){1,5} ?-{4,5})`,
    `(?:BEGIN|END)(?:${SPACE}[A-Z0-9]{1,12}){0,3}${SPACE}PRIVATE${SPACE}KEY`,
    String.raw`Private-Lines(?::|%3A)${SPACE}\d+|Private-MAC(?::|%3A)${SPACE}[\da-f]*`,
    'LS0tLS1CRUdJTi[A-Za-z0-9+/]{34}',
  ].join('|'),
  'g',
);

/** How far apart two lines of one key may stand: a log's fields fit, and so do PGP's headers. */
const WIDEST_GAP = 1000;
const MOST_BREAKS = 10;

/** Without both header and footer, nothing else says where the key stops. */
const MOST_BREAKS_UNCLOSED = 2;

/** The rest of a line that escapes cut into short pieces, and a last line that is short and padded. */
const TAIL =
  /^(?:(?:\\{1,4}\/|%2[BF]|%3D|\\u00(?:2B|3[dD]))[A-Za-z0-9+/=]{0,64}){0,64}(?:(?:\\[rn]|[^A-Za-z]){1,80}(?=[A-Za-z])[A-Za-z0-9+/]{2,64}={1,2}(?=$|\n|\\[rn]))?/;

interface Range {
  start: number;
  end: number;
}

interface Armour extends Range {
  opensKey: boolean;
  closesKey: boolean;
}

/** Only the stretches between two armour lines are read, each once. */
export function* privateKeys(text: string): Generator<Span> {
  let before: Armour = { start: 0, end: 0, opensKey: false, closesKey: false };
  const last: Armour = { ...before, start: text.length, end: text.length };
  for (const after of [...Array.from(text.matchAll(ARMOUR), armourOf), last]) {
    const key = before.opensKey || after.closesKey ? keyBetween(text, before, after) : null;
    if (key) yield { kind: 'private key', ...key };
    before = after;
  }
}

function armourOf({ 0: found, index }: RegExpExecArray): Armour {
  const label = found.startsWith('LS0t') ? Buffer.from(found, 'base64').toString('latin1') : found;
  const isPrivate = /PRIVATE|Private-/.test(label);
  const opens = /BEGIN|Lines/.test(label);
  return { start: index, end: index + found.length, opensKey: isPrivate && opens, closesKey: isPrivate && !opens };
}

/** Null where code merely mentions a header or a footer. */
function keyBetween(text: string, before: Armour, after: Armour): Range | null {
  if (before.opensKey && after.closesKey && isWrappedNarrowly(text.slice(before.end, after.start)))
    return { start: before.start, end: after.end };
  const lines = keyLines(text, before.end, after.start);
  if (lines.length === 0) return null;
  const isNear = (left: Range, right: Range, breaks: number) =>
    right.start - left.end <= WIDEST_GAP && text.slice(left.end, right.start).split('\n').length <= breaks + 1;

  if (!before.opensKey) {
    const first = lines.findLastIndex((line, at) => !isNear(line, lines[at + 1] ?? after, MOST_BREAKS_UNCLOSED)) + 1;
    return first < lines.length ? { start: lines[first]!.start, end: after.end } : null;
  }
  if (!isNear(before, lines[0]!, MOST_BREAKS)) return null;
  if (after.closesKey && lines.every((line, at) => isNear(line, lines[at + 1] ?? after, MOST_BREAKS)))
    return { start: before.start, end: after.end };
  const { end } = lines.find((line, at) => !lines[at + 1] || !isNear(line, lines[at + 1]!, MOST_BREAKS_UNCLOSED))!;
  return { start: before.start, end: end + TAIL.exec(text.slice(end, after.start))![0].length };
}

/** The shortest key, Ed25519, has 64 characters, of which a last line may hold 15. */
const SHORTEST_BODY = 48;

/** Lines too short to be judged alone. Unlike the words of code, they have one length, and are random when joined. */
function isWrappedNarrowly(body: string): boolean {
  const runs = body.replace(/\\[rn]|%0[AD]|&#\w{2,3};/g, ' ').match(/[A-Za-z0-9+/]+/g) ?? [];
  // A prefix that every line repeats counts once.
  const distinctLength = (some: string[]) => [...new Set(some)].join('').length;
  const whole = distinctLength(runs);
  return [...groupBy(runs, ({ length }) => length)].some(([width, lines]) => {
    const joined = lines.join('');
    return width <= 16 && joined.length >= SHORTEST_BODY && distinctLength(lines) * 2 > whole && looksRandom(joined);
  });
}

/** The runs of Base64 that are too random or too long to be a name. */
function keyLines(text: string, from: number, to: number): Range[] {
  const lines: Range[] = [];
  for (const { 0: run, index } of text.slice(from, to).matchAll(/[A-Za-z0-9+/]{16}[A-Za-z0-9+/]*={0,2}/g)) {
    // A short run can be a name like `PKCS8EncodedKeySpec`, which has whole words in it.
    const isKey =
      run.length >= 60 ? /\w/.test(run) : looksRandom(run) && (run.length >= 32 || !/[a-z]{5}|Key/.test(run));
    if (isKey) lines.push({ start: from + index, end: from + index + run.length });
  }
  return lines;
}
