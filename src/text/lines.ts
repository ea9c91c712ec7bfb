import type { Lines } from '../model/identifier.js';

export const LINE_FEED = 0x0a;

/** One text is asked for the lines of each of its sections and definitions, so it is searched only once. */
const knownBounds = new WeakMap<Buffer, Uint32Array>();

/** Where each line starts, and then where the text ends. The text must not change afterwards. */
function boundsOf(text: Buffer): Uint32Array {
  if (!knownBounds.has(text)) {
    const starts: number[] = [];
    for (let at = 0; at < text.length; at = text.indexOf(LINE_FEED, at) + 1 || text.length) starts.push(at);
    knownBounds.set(text, Uint32Array.from([...starts, text.length]));
  }
  return knownBounds.get(text)!;
}

/** Where some lines start and end in a text, in bytes. Undefined when the text does not have them all. */
export function byteRange(text: Buffer, [first, last]: Lines): [start: number, end: number] | undefined {
  const bounds = boundsOf(text);
  return first >= 1 && first <= last && last < bounds.length ? [bounds[first - 1]!, bounds[last]!] : undefined;
}

/** What can stand in for a text, so that the lines after it keep their numbers. */
export function lineEndsOf(text: string): string {
  return text.replace(/[^\n]+/g, '');
}
