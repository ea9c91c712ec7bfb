// The names that some code uses. No types are known, so a use is a name, with what it is a member of.
import { lineEndsOf } from '../text/lines.js';

/** These say a name without using it: strings, comments, imports, a default export and a closing tag. */
const NOT_A_USE = new RegExp(
  [
    /"""[\s\S]{0,4000}?"""|"[^"\n]{0,400}"|'[^'\n]{0,400}'/,
    /\/\/.*|\/\*.*|(?<!\S)#(?:[ \t].*)?$|^[ \t]*\*(?:[ \t/].*)?$/,
    /^[ \t]*(?:import|from [\w.]+ import|(?:pub )?use) (?:[^\n{(]*(?:\{[^}]{0,4000}\}|\([^)]{0,4000}\))|.*)/,
    /^export (?:(?:type )?\{[^}]{0,4000}\}|default \w+;?$)|<\/\w+>/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** The code without what uses no name. Its lines keep their numbers. */
export function bareCode(text: string): string {
  return text.replace(NOT_A_USE, (said) => (said.includes('\n') ? lineEndsOf(said) : ' '));
}

const IS_IN_NAME = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

/**
 * Calls `visit` with the bounds of each name in bare code. `owner` is what stands before its `.`, `->` or `::`: a name,
 * or the empty string for a result such as `f()`. It is undefined for a name that stands alone.
 */
export function eachName(
  code: string,
  visit: (start: number, end: number, owner: () => string | undefined) => void,
): void {
  let [start, end, lastStart, lastEnd] = [0, 0, 0, -1];
  const owner = () => {
    const before = code.slice(Math.max(0, start - 2), start);
    const dot = before === '->' || before === '::' ? 2 : before.endsWith('.') && before !== '..' ? 1 : 0;
    if (dot === 0) return undefined;
    return lastEnd === start - dot ? code.slice(lastStart, lastEnd) : '';
  };
  const isInName = (at: number) =>
    at < code.length && code.charCodeAt(at) < 128 && IS_IN_NAME[code.charCodeAt(at)] === 1;
  for (; start < code.length; start++) {
    if (!isInName(start)) continue;
    for (end = start + 1; isInName(end); ) end++;
    visit(start, end, owner);
    lastStart = start;
    lastEnd = end;
    start = end;
  }
}
