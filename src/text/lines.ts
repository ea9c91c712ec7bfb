import type { Lines } from '../model/identifier.js';

export const LINE_FEED = 0x0a;

/** Where some lines start and end in a text, in bytes. Undefined when the text does not have them all. */
export function byteRange(text: Buffer, [first, last]: Lines): [start: number, end: number] | undefined {
  let start = 0;
  let at = 0;
  for (let line = 1; line <= last; line++) {
    if (at >= text.length) return undefined;
    if (line === first) start = at;
    at = text.indexOf(LINE_FEED, at) + 1 || text.length;
  }
  return first >= 1 && first <= last ? [start, at] : undefined;
}

export function lineCountOf(text: Buffer): number {
  let count = 0;
  for (let at = 0; at < text.length; at = text.indexOf(LINE_FEED, at) + 1 || text.length) count++;
  return count;
}

/** What can stand in for a text, so that the lines after it keep their numbers. */
export function lineEndsOf(text: string): string {
  return text.replace(/[^\n]+/g, '');
}
