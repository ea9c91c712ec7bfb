// What an entry costs: an upper bound on what it adds to a pack in any format.
//
// Both encodings split text by a pattern before they merge bytes, and no token spans two splits. There is always a split
// after a letter that a space or a line feed follows, before a lone space, and where `formats.ts` joins its pieces. So
// texts that are cut only there can be counted apart, remembered, and added up exactly.
import { estimateTokens } from '../model/answer.js';
import type { Found, Prices, SharedCost } from '../model/evidence.js';
import type { Lines } from '../model/identifier.js';
import type { Tokenizer } from '../model/request.js';
import { FLAG, type Objects, type Piece } from '../model/snapshot.js';
import { ALL_FORMATS, languageOf } from './formats.js';
import { type CountLine, dearest, leastFraming } from './framing.js';
import { gapNote, SECTIONS, sectionOf, underNote } from './layout.js';
import { reasonOf } from './reasons.js';
import { enclosingOf, shownSymbols, signatureLine, symbolsOf } from './symbols.js';

/** What is held back for the briefing and the closing list. They may also have what the entries leave. */
const RESERVE = 550;

const MAX_CACHED_WORDS = 200_000;

/** The keys of one object's shared markup. */
const KEY = {
  file: 0,
  enclosing: (line: number) => 4 * line + 1,
  from: (line: number) => 4 * line + 2,
  to: (line: number) => 4 * line + 3,
};

export interface Counter {
  tokenizer: Tokenizer;
  countLine: CountLine;
  /** The cost of a piece's text and of what encloses it, without the fence's language. */
  countBody(piece: Piece): number;
}

export function pricesOf(objects: Objects, { tokenizer, countLine, countBody }: Counter): Prices {
  const sections = new Map(
    SECTIONS.map((title, key) => [
      title,
      { owner: -1, key, tokens: dearest(countLine, ({ section }) => [section(title)]), waivedBy: null },
    ]),
  );
  /** What is the same for a piece in every request. */
  const known = new WeakMap<Piece, { own: number; shared: SharedCost[] }>();
  const fixedCostsOf = ({ uri, kind, path, lines }: Found, piece: Piece) => {
    let costs = known.get(piece);
    if (!costs) {
      const block = { uri, kind, path, lines, symbols: shownSymbols([symbolsOf(objects, piece)]) };
      // The gap before a block ends above it, so its numbers are no longer than these.
      const gap = lines && gapNote(lines);
      let heading = 0;
      let growth = 0;
      for (const format of ALL_FORMATS) {
        const full = countLine(format.block(block, null));
        heading = Math.max(heading, full + (gap ? countLine(format.note(gap)) : 0));
        // What it adds to the heading of a block that it is joined to.
        if (lines && block.symbols.length > 0)
          growth = Math.max(growth, full - countLine(format.block({ uri, kind, path, lines, symbols: [] }, null)));
      }
      heading += countLine(languageOf(block));
      const own = lines ? Math.min(heading, growth + JOIN_TOKENS) : heading;
      const shared = lines ? headingOfRun(piece.object.id, lines, heading - own) : [];
      const enclosing = enclosingOf(objects, piece);
      if (enclosing) {
        const tokens = dearest(countLine, ({ note }) => [note(underNote(signatureLine(enclosing)))]);
        shared.push({ owner: piece.object.id, key: KEY.enclosing(enclosing.lines[0]), tokens, waivedBy: null });
      }
      costs = { own: own + countBody(piece), shared };
      known.set(piece, costs);
    }
    return costs;
  };
  return {
    tokenizer,
    framing_tokens: leastFraming(countLine),
    reserve: RESERVE,
    costOf(candidate) {
      const { piece } = candidate;
      return piece ? fixedCostsOf(candidate, piece).own : estimateTokens(Number(candidate.facts.bytes) || 0);
    },
    sharedCostsOf(candidate) {
      const { piece } = candidate;
      if (!piece) return [];
      const [best] = candidate.evidence;
      const reason = reasonOf(best!.cause);
      const heading = dearest(countLine, (format) => [format.file(candidate, reason), format.reason(reason)]);
      return [
        sections.get(sectionOf(candidate, best))!,
        { owner: piece.object.id, key: KEY.file, tokens: heading, waivedBy: null },
        ...fixedCostsOf(candidate, piece).shared,
      ];
    },
  };
}

/** For longer line numbers, and a count of the symbols that are not shown. */
const JOIN_TOKENS = 4;

/** Adjacent parts are one block, so a part pays for a heading only if it touches none that is selected already. */
function headingOfRun(owner: number, [first, last]: Lines, tokens: number): SharedCost[] {
  return [
    { owner, key: KEY.from(first), tokens, waivedBy: [KEY.to(first - 1), KEY.from(last + 1)] },
    { owner, key: KEY.to(last), tokens: 0, waivedBy: null },
  ];
}

/** Bytes ÷ 4, rounded up for each fragment, so that the sum is never below that of the whole pack. */
export function estimateCounter(objects: Objects): Counter {
  // One more for the line feed that a text may lack.
  const quotedLength = (bytes: Buffer) =>
    Math.max(
      ...ALL_FORMATS.map(({ enclose }) => enclose(bytes, '')).map(
        ({ open, text, close }) => open.length + text.length + 1 + close.length,
      ),
    );
  const usualMarkup = quotedLength(Buffer.alloc(0));
  const countBody = (piece: Piece) =>
    estimateTokens(
      objects.catalog.flags[piece.object.id]! & FLAG.hardToQuote
        ? quotedLength(objects.text(piece))
        : piece.bytes + usualMarkup,
    );
  return { tokenizer: 'estimate', countLine: (text) => Math.ceil(Buffer.byteLength(text) / 4), countBody };
}

/** `remembered` gives the cached cost of the text with a hash, and calls its second argument on a miss. */
export function exactCounter(
  objects: Objects,
  tokenizer: Tokenizer,
  count: (text: string) => number,
  remembered: (hash: string, count: () => number) => number,
): Counter {
  const countLine = lineCounterOf(count);
  return {
    tokenizer,
    countLine,
    countBody: (piece) => remembered(piece.hash, () => bodyCost(objects.text(piece), count, countLine)),
  };
}

/** Lines are made of few distinct words, so each word is counted once. */
function lineCounterOf(count: (text: string) => number): CountLine {
  const known = new Map<string, number>();
  const countWord = (word: string) => {
    if (known.size > MAX_CACHED_WORDS) known.clear();
    return known.get(word) ?? known.set(word, count(word)).get(word)!;
  };
  return (line) => {
    let sum = 0;
    let start = 0;
    for (let at = line.indexOf(' ', 1); at > 0; at = line.indexOf(' ', at + 1)) {
      if (!isVisibleAscii(line.charCodeAt(at - 1)) || !isVisibleAscii(line.charCodeAt(at + 1))) continue;
      sum += countWord(line.slice(start, at));
      start = at;
    }
    return sum + countWord(line.slice(start));
  };
}

function isVisibleAscii(code: number): boolean {
  return code > 0x20 && code < 0x7f;
}

/** A placeholder for the code fence's language. Any word of letters has the same token boundaries. */
const LANGUAGE = 'x';

/**
 * The cost of a text and its fence or CDATA, without the language. Only the first word is counted per format; the rest
 * is counted once.
 */
function bodyCost(bytes: Buffer, count: (text: string) => number, countLine: CountLine): number {
  const rests = new Map<string, number>();
  const costs = ALL_FORMATS.map((format) => {
    const { open, text, close } = format.enclose(bytes, LANGUAGE);
    const whole = text.toString();
    const ended = whole === '' || whole.endsWith('\n') ? whole : `${whole}\n`;
    const split = ended.search(/[A-Za-z][ \n]/) + 1;
    const rest = split === 0 ? '' : ended.slice(split);
    if (!rests.has(rest)) rests.set(rest, count(rest));
    const start = count(open + ended.slice(0, ended.length - rest.length)) - Number(open.includes(LANGUAGE));
    return start + rests.get(rest)! + countLine(close);
  });
  return Math.max(...costs);
}
