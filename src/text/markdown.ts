// Markdown's structure, as markdown-it reads it. Inline syntax costs more than blocks, and is parsed only on request.
import MarkdownIt, { type Token } from 'markdown-it';
import { lazy } from '../model/collections.js';
import { lineEndsOf } from './lines.js';

export type BlockKind = 'heading' | 'paragraph' | 'fence' | 'indented' | 'html' | 'list' | 'quote' | 'rule';

export interface Block {
  kind: BlockKind;
  /** The first and the last, counted from 1. */
  lines: [number, number];
  /** Those lines as typed. */
  text: string;
  /** The same without the marks of a heading or of code. Empty for a list, a quote or a rule. */
  content: string;
  /** A heading's level, and otherwise 0. */
  level: number;
}

const KINDS: Record<string, BlockKind> = {
  heading_open: 'heading',
  paragraph_open: 'paragraph',
  fence: 'fence',
  code_block: 'indented',
  html_block: 'html',
  bullet_list_open: 'list',
  ordered_list_open: 'list',
  blockquote_open: 'quote',
  hr: 'rule',
};

/**
 * A longer quote is read as several. For each quote markdown-it looks ahead to the next blank line, so without this
 * limit 40 kB of short quotes with no blank line between them take seconds.
 */
const LONGEST_QUOTE_LINES = 100;

/** Inline syntax is parsed in pieces of this length, because each unclosed `<!--` is searched to the end. */
const INLINE_PIECE = /.{1,4000}/gs;

const LINE_END = /\r\n?|\n/;

/** Making a parser takes milliseconds, and most commands need none. */
const parser = lazy(() => {
  const made = new MarkdownIt('commonmark');
  made.core.ruler.disable(['inline', 'text_join']);
  // Targets are looked up as paths and never shown in a browser, so they stay as typed.
  made.normalizeLink = (target) => target;
  const quoteRule = new MarkdownIt('zero').enable('blockquote').block.ruler.getRules('')[0]!;
  made.block.ruler.at(
    'blockquote',
    (state, start, end, silent) => quoteRule(state, start, Math.min(end, start + LONGEST_QUOTE_LINES), silent),
    { alt: ['paragraph', 'reference', 'blockquote', 'list'] },
  );
  return made;
});

const outliner = lazy(() => {
  const made = new MarkdownIt('commonmark').disable(['list', 'blockquote', 'reference']);
  made.core.ruler.disable(['inline', 'text_join']);
  return made;
});

/** Lists and quotes are read as paragraphs, which takes less than half the time. */
export function headingsAndFences(text: string): Pick<Block, 'kind' | 'lines'>[] {
  return outliner()
    .parse(text, {})
    .flatMap(({ type, map }) => {
      const kind = KINDS[type];
      return map && (kind === 'heading' || kind === 'fence') ? { kind, lines: [map[0] + 1, map[1]] } : [];
    });
}

/** The top-level blocks. */
export function blocksOf(text: string): Block[] {
  return blocksWhere(text, (token) => token.level === 0);
}

/** The blocks that hold no others, also those inside lists and quotes. */
export function leafBlocksOf(text: string): Block[] {
  return blocksWhere(text, (_, kind) => kind !== 'list' && kind !== 'quote');
}

export function isCode({ kind }: Block): boolean {
  return kind === 'fence' || kind === 'indented';
}

/** The lines of a text, with code blocks and HTML comments left empty. */
export function proseLines(text: string): string[] {
  return rewrittenLines(text, (block) => (isCode(block) ? lineEndsOf(block.text) : uncommented(block)));
}

/** Drops HTML comments, but not what looks like one in code. Lines keep their numbers. */
export function withoutComments(text: string): string {
  if (!text.includes('<!--')) return text;
  // Without a fence, a comment that starts its line cannot be in code. Every task of Backlog.md has such comments, and
  // parsing costs about a millisecond a file.
  if (!/```|~~~|[^\n]<!--/.test(text)) return htmlWithoutComments(text);
  return rewrittenLines(text, (block) => (isCode(block) ? block.text : uncommented(block))).join('\n');
}

/** The targets of the inline links and images on a line. */
export function linksOn(line: string): string[] {
  if (!line.includes('](')) return [];
  return inlineTokens(line).flatMap((token) => {
    const target = token.attrGet('href') ?? token.attrGet('src');
    return target ? String(target) : [];
  });
}

export function withoutCodeSpans(line: string): string {
  if (!line.includes('`')) return line;
  return inlineTokens(line)
    .map(({ type, content, markup }) => (type === 'code_inline' ? ' ' : content || markup))
    .join('');
}

/** A paragraph with its code spans blanked, and all else as typed. A span may wrap, and lines keep their numbers. */
export function withoutSpansAsTyped(paragraph: string): string {
  const runs = [...paragraph.matchAll(/`+/g)];
  // A span ends at the next run of the same length. markdown-it's tokens have no positions, so they cannot serve here.
  const closers: (number | undefined)[] = [];
  const nextOfLength = new Map<number, number>();
  for (let at = runs.length - 1; at >= 0; at--) {
    closers.push(nextOfLength.get(runs[at]![0].length));
    nextOfLength.set(runs[at]![0].length, at);
  }
  closers.reverse();
  let kept = '';
  let from = 0;
  for (let at = 0; at < runs.length; at++) {
    const { index, 0: run } = runs[at]!;
    const closer = closers[at];
    if (closer === undefined || paragraph[index - 1] === '\\') continue;
    const end = runs[closer]!.index + run.length;
    kept += `${paragraph.slice(from, index)} ${lineEndsOf(paragraph.slice(index, end))}`;
    from = end;
    at = closer;
  }
  return kept + paragraph.slice(from);
}

function blocksWhere(text: string, isWanted: (token: Token, kind: BlockKind) => boolean): Block[] {
  const lines = text.split(LINE_END);
  const tokens = parser().parse(text, {});
  const blocks: Block[] = [];
  tokens.forEach((token, at) => {
    const kind = KINDS[token.type];
    if (!kind || !token.map || !isWanted(token, kind)) return;
    const [start, end] = token.map;
    blocks.push({
      kind,
      lines: [start + 1, end],
      text: lines.slice(start, end).join('\n'),
      content: (kind === 'heading' || kind === 'paragraph' ? tokens[at + 1]! : token).content,
      level: kind === 'heading' ? Number(token.tag.slice(1)) : 0,
    });
  });
  return blocks;
}

/** `rewrite` must keep a block's number of lines. */
function rewrittenLines(text: string, rewrite: (block: Block) => string): string[] {
  const lines = text.split(LINE_END);
  for (const block of leafBlocksOf(text)) {
    const rewritten = rewrite(block);
    if (rewritten === block.text) continue;
    for (const [at, line] of rewritten.split('\n').entries()) lines[block.lines[0] - 1 + at] = line;
  }
  return lines;
}

function uncommented({ kind, text }: Block): string {
  if (!text.includes('<!--')) return text;
  if (kind === 'html') return htmlWithoutComments(text);
  let kept = '';
  let from = 0;
  for (const { type, content } of inlineTokens(text)) {
    const start = type === 'html_inline' && content.startsWith('<!--') ? text.indexOf(content, from) : -1;
    if (start < 0) continue;
    kept += text.slice(from, start) + lineEndsOf(content);
    from = start + content.length;
  }
  return kept + text.slice(from);
}

/** markdown-it does not look inside a block of HTML. A comment that is never closed stays, so that no text is lost. */
function htmlWithoutComments(html: string): string {
  const end = html.lastIndexOf('-->') + 3;
  return html.slice(0, end).replace(/<!(?=--).*?-->/gs, lineEndsOf) + html.slice(end);
}

function inlineTokens(text: string): Token[] {
  return (text.match(INLINE_PIECE) ?? []).flatMap((piece) => {
    const tokens: Token[] = [];
    parser().inline.parse(piece, parser(), {}, tokens);
    return tokens;
  });
}
