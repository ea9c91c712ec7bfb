// The outline of a source file: what it defines, and its parts.
import type { Definition } from '../../model/records.js';
import type { Cut } from './cut.js';
import { cutAtDefinitions } from './cut-at-definitions.js';
import { type DefinitionNode, definitionTree, Matches } from './definitions.js';
import { languageOf, type SourceLanguage } from './languages.js';
import { SourceLines } from './source-lines.js';
import { findMatches, type Grammar, type Match } from './syntax-matches.js';

export type Grammars = ReadonlyMap<SourceLanguage, Grammar>;

export interface Outline {
  /** By first line, the outer before the inner. */
  definitions: Definition[];
  /** Null when the text stays whole. */
  cuts: Cut[] | null;
}

/** Macros leave errors in most C and C++, so code is broken only when more than this share of it made no sense. */
const MOST_UNREAD = 0.5;

/** Null for an unknown language, broken code, or a parse that takes too much work. `bytes` are UTF-8 with LF. */
export function outlineOf(grammars: Grammars, path: string, bytes: Buffer): Outline | null {
  const language = languageOf(path, bytes);
  if (!language) return null;
  const grammar = grammars.get(language);
  if (!grammar) throw new Error(`The grammar of ${path} is not loaded.`);
  const text = bytes.toString();
  const source = new SourceLines(text);
  const matches = new Matches(source, language.query.includes('@test'));
  if (!findMatches(grammar, language.prepare?.(text) ?? text, matches)) return null;
  if (unreadLength(matches.all, text.length) > MOST_UNREAD * text.length) return null;
  const roots = definitionTree(matches);
  return {
    definitions: roots.flatMap(flatten).sort((a, b) => a.lines[0] - b.lines[0]),
    cuts: cutAtDefinitions(bytes, source, roots, language.comment),
  };
}

function flatten({ definition, children }: DefinitionNode): Definition[] {
  return [definition, ...children.flatMap(flatten)];
}

/** How much of the text is inside an error and in no definition. */
function unreadLength(matches: Match[], length: number): number {
  const errors = matches.filter(({ kind }) => kind === 'error');
  if (errors.length === 0) return 0;
  const isUnread = new Uint8Array(length);
  for (const { start, end } of errors) isUnread.fill(1, start, end);
  for (const { kind, start, end } of matches) if (kind !== 'error') isUnread.fill(0, start, end);
  return isUnread.reduce((sum, one) => sum + one, 0);
}
