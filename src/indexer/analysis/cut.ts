// Cuts a large text whose syntax was not read: at blank lines and low indentation, which show declarations in nearly
// every language. Markdown is cut at its headings, and not inside fenced code.
import type { Lines } from '../../model/identifier.js';
import { headingsAndFences } from '../../text/markdown.js';

export interface Cut {
  lines: Lines;
  /** In bytes. */
  start: number;
  end: number;
}

/** About 1,500 tokens. Below it a whole file costs little, and reads better than its pieces. */
const LARGEST_UNCUT = 6000;

/** A part is between these sizes when its lines allow: roughly 30 to 100 lines of code. */
const SMALLEST_PART = 1200;
const LARGEST_PART = 3600;

/** A file that would have more parts gets larger ones, which bounds the work of ranking them. */
const MOST_PARTS = 2000;

const TAB = 0x09;
const NEWLINE = 0x0a;
const SPACE = 0x20;
const CLOSERS = new Set([...')]}.'].map((character) => character.charCodeAt(0)));

/** Null when the text stays whole. */
export function cutIntoParts(bytes: Buffer, isMarkdown: boolean): Cut[] | null {
  if (bytes.length <= LARGEST_UNCUT) return null;
  const { starts, costs } = lineStarts(bytes);
  // Markdown's marks are ASCII, so the bytes need no decoding.
  if (isMarkdown) weighStructure(bytes.toString('latin1'), costs);
  const scale = Math.max(1, bytes.length / (MOST_PARTS * SMALLEST_PART));
  const cuts: Cut[] = [];
  for (let first = 0; first < starts.length; ) {
    const start = starts[first]!;
    let best = starts.length;
    if (bytes.length - start > LARGEST_PART * scale) {
      for (let line = first + 1; line < starts.length; line++) {
        const size = starts[line]! - start;
        if (size < SMALLEST_PART * scale) continue;
        if (size > LARGEST_PART * scale && best < starts.length) break;
        if (best === starts.length || costs[line]! < costs[best]!) best = line;
      }
    }
    cuts.push({ lines: [first + 1, best], start, end: starts[best] ?? bytes.length });
    first = best;
  }
  return cuts.length > 1 ? cuts : null;
}

/** Makes a cut before a heading free, and one inside fenced code costly. */
function weighStructure(markdown: string, costs: number[]): void {
  for (const { kind, lines } of headingsAndFences(markdown)) {
    const [first, last] = lines;
    if (kind === 'heading') costs[first - 1] = 0;
    if (kind === 'fence') for (let line = first; line < last; line++) costs[line]! += 80;
  }
}

/** Where each line starts, and the cost of cutting before it. */
export function lineStarts(bytes: Buffer): { starts: number[]; costs: number[] } {
  // Searching a string is several times faster than searching a buffer.
  const text = bytes.toString('latin1');
  const starts: number[] = [];
  const costs: number[] = [];
  let followsBlank = false;
  for (let start = 0; start < bytes.length; ) {
    let at = start;
    let indentation = 0;
    for (; bytes[at] === SPACE || bytes[at] === TAB; at++) indentation += bytes[at] === TAB ? 4 : 1;
    const first = bytes[at] ?? NEWLINE;
    let cost = Math.min(indentation, 16) + (followsBlank ? 1 : 20);
    if (first === NEWLINE || CLOSERS.has(first)) cost += 40;
    followsBlank = first === NEWLINE;
    starts.push(start);
    costs.push(cost);
    start = text.indexOf('\n', at) + 1 || bytes.length;
  }
  return { starts, costs };
}
