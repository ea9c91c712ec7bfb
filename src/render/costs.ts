// What entries cost. Before they are chosen, a price is arithmetic on stored sizes. Afterwards the pack is measured, once.
//
// Both encodings split text by a pattern before they merge bytes, and no token spans two splits. There is always a split
// after a letter that a space or a line feed follows, before a lone space, and where `formats.ts` joins its pieces. So
// texts that are cut only there can be counted apart, remembered, and added up exactly.
import { estimateTokens } from '../model/answer.js';
import type { Prices } from '../model/evidence.js';
import type { Tokenizer } from '../model/request.js';
import { FLAG, type Piece, type Snapshot } from '../model/snapshot.js';
import { ALL_FORMATS, FORMATS, type Format } from './formats.js';
import { type LaidOutFile, MAX_BLANK_BYTES } from './layout.js';

/** Counts the tokens of a line or two. */
export type CountLine = (text: string) => number;

export interface Counter {
  tokenizer: Tokenizer;
  countLine: CountLine;
  /** The cost of a piece's text, with what encloses it unless it is joined to another, and without the fence's language. */
  countText(piece: Piece, isJoined: boolean): number;
  /** Paths, numbers and markup are denser than code. */
  markupBytesPerToken: number;
}

/** What some markup costs in the format in which it is dearest. */
export function dearest(count: CountLine, markup: (format: Format) => string): number {
  return Math.max(count(markup(FORMATS.markdown)), count(markup(FORMATS.xml)));
}

export function leastFraming(count: CountLine): number {
  return dearest(count, ({ preamble, ending }) => preamble + ending);
}

/** In XML, the dearer format: a block's tag with a usual reason, two of its attributes, and the line that says what it lies within. */
const MARKUP_BYTES = { block: 68, lines: 18, symbols: 11, within: 32 };

export function pricesOf(
  { catalog }: Snapshot,
  { tokenizer, countLine, countText, markupBytesPerToken }: Counter,
): Prices {
  return {
    tokenizer,
    framing: leastFraming(countLine),
    hasBriefing: true,
    of({ piece }, isJoined) {
      if (isJoined) return countText(piece, true);
      const { object, lines, symbolBytes, withinBytes } = piece;
      const bytes =
        MARKUP_BYTES.block +
        catalog.pathLength[object.id]! +
        (lines ? MARKUP_BYTES.lines : 0) +
        (symbolBytes && symbolBytes + MARKUP_BYTES.symbols) +
        (withinBytes && withinBytes + MARKUP_BYTES.within);
      return countText(piece, false) + Math.round(bytes / markupBytesPerToken);
    },
  };
}

/** For each of the laid-out `pieces`, the most that it adds to a pack in any format. The first of a block has its heading. */
export function measure(files: LaidOutFile[], pieces: Piece[], { countLine, countText }: Counter): number[] {
  const costs = pieces.map(() => 0);
  files.forEach(({ section, language, blocks }, at) => {
    let opening = section === files[at - 1]?.section ? 0 : dearest(countLine, (format) => format.section(section));
    for (const {
      members,
      above: { markdown, xml },
    } of blocks) {
      for (const member of members) costs[member] = countText(pieces[member]!, member !== members[0]);
      const heading = Math.max(countLine(markdown[0] + markdown[1]) + countLine(language), countLine(xml[0] + xml[1]));
      costs[members[0]!]! += opening + heading;
      opening = 0;
    }
  });
  return costs;
}

/** Bytes ÷ 4, rounded up for each fragment, so that the sum is never below that of the whole pack. */
export function estimateCounter(snapshot: Snapshot): Counter {
  // One more for the line feed that a text may lack.
  const quotedLength = (bytes: Buffer) =>
    Math.max(
      ...ALL_FORMATS.map(({ enclose }) => enclose(bytes, '')).map(
        ({ open, text, close }) => open.length + text.length + 1 + close.length,
      ),
    );
  const usualMarkup = quotedLength(Buffer.alloc(0));
  return {
    tokenizer: 'estimate',
    countLine: (text) => Math.ceil(Buffer.byteLength(text) / 4),
    countText: (piece, isJoined) =>
      estimateTokens(
        snapshot.catalog.flags[piece.object.id]! & FLAG.hardToQuote
          ? quotedLength(snapshot.text(piece))
          : piece.bytes + (isJoined ? MAX_BLANK_BYTES : usualMarkup),
      ),
    markupBytesPerToken: 4,
  };
}

/** `recall` gives the cached cost of the text with a hash, and calls its second argument on a miss. */
export function exactCounter(
  snapshot: Snapshot,
  tokenizer: Tokenizer,
  count: (text: string) => number,
  recall: (hash: string, count: () => number) => number,
): Counter {
  const countLine = lineCounterOf(count);
  return {
    tokenizer,
    countLine,
    // A joined part keeps the price of a fence, which covers whatever its joint does to the tokens.
    countText: (piece) => recall(piece.hash, () => bodyCost(snapshot.text(piece), count, countLine)),
    markupBytesPerToken: 3.6,
  };
}

const MAX_CACHED_WORDS = 200_000;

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
