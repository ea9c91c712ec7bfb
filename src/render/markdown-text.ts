// Other people's text as Markdown that shows it and obeys none of it. Most readers see the source, so only what a
// renderer would act on is escaped.
import { oneLine } from '../text/printable.js';

const MAY_BE_MARKUP = /[\\`<&\]*~#]|_(?![A-Za-z\d])/;
const MAY_CHANGE = new RegExp(`[^ -~]|${MAY_BE_MARKUP.source}`);

/** With no definition and no target, brackets are text. With nothing to close it, so is the start of emphasis. */
const MARKUP = new RegExp(
  [
    // An escape, a code span, a tag, an entity and a link's target.
    /[\\`]|<(?! )|&(?=#?\w+;)|(?<=\])\(/,
    // What could close emphasis. The stars of `f(*args)` cannot.
    /(?<=[^ *])(?!(?<=\()\*+[A-Za-z]+[ ,:)])\*+|(?<=[^ ~])~+/,
    // What would close a heading.
    /(?<![^ ])#(?=#*$)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

const NAME = /[\p{L}\p{N}_./-]*[\p{L}\p{N}_]|[./-]+/gu;
const CLOSES_EMPHASIS = /_(?![\p{L}\p{N}_])/u;

/** For the middle of a line. */
export function inlineText(text: string): string {
  if (!MAY_CHANGE.test(text)) return text;
  const line = oneLine(text);
  if (!MAY_BE_MARKUP.test(line)) return line;
  // Backslashes in `pkg/__init__.py` would spoil it for a reader who copies it.
  return line
    .replace(MARKUP, (marks) => marks.replace(/./g, '\\$&'))
    .replace(NAME, (name) => (CLOSES_EMPHASIS.test(name) ? `\`${name}\`` : name));
}

/** Where a block may begin: a heading, a quotation, a list, a rule, a fence, or a link's definition. */
export function blockText(text: string): string {
  if (/^[A-Za-z]/.test(text)) return inlineText(text);
  return inlineText(text)
    .trimStart()
    .replace(/^[#>+*~[-]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

/** For what a reader will copy. Nothing in it is escaped. */
export function codeSpan(text: string): string {
  const line = oneLine(text);
  if (!line.includes('`')) return `\`${line}\``;
  const fence = '`'.repeat(Math.max(...line.match(/`+/g)!.map(({ length }) => length)) + 1);
  return `${fence} ${line} ${fence}`;
}
