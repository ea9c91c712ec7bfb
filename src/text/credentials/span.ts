/** Where a credential stands in a text. */
export interface Span {
  kind: string;
  start: number;
  end: number;
}

/** The end of `\n`, `\x22`, `\u0022`, `%3D`, `%253D` or a terminal colour: a letter or digit that is part of no word. */
export const ESCAPE = String.raw`\\[a-z]|\\x[\da-fA-F]{2}|\\u[\da-fA-F]{4}|%(?:25)?[\da-fA-F]{2}|\[[\d;]{1,12}m`;

/** Random Base64 has about as many capitals as small letters. Names and paths have few, and hexadecimal has one case. */
export function looksRandom(text: string): boolean {
  const share = (others: RegExp) => text.replace(others, '').length / text.length;
  const small = share(/[^a-z]+/g);
  return small > 0 && small < 0.67 && share(/[^A-Z]+/g) > 0.17;
}
