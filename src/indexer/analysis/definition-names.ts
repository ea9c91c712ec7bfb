// Reads a definition's name, and the owners written with it, from the text that a query captured.
import type { Match, Span } from './syntax-matches.js';

const LONGEST_NAME = 200;
const WORD = /[\p{L}\p{N}_$]+/gu;
const TEST_WORD = /\b(?:[fx]?(?:describe|it|test)|context|suite|specify|scenario|feature)\b/;
const TEST_CALL = new RegExp(`^${TEST_WORD.source}`);
const TEST_MACRO = /^(?:TYPED_)?TEST(?:_[FP])?\s*\(\s*(\w+)\s*,\s*(\w+)/;
const NO_OWNER = new Set(['module', 'exports', 'prototype', 'this', 'self', 'window', 'globalThis']);

/** A macro that the parser cannot expand makes a statement look like a function. */
const C_KEYWORD = /^(?:if|else|for|while|do|switch|catch|return|namespace|struct|class|enum|sizeof)$/;

export const mayCallTest = (code: string) => TEST_WORD.test(code);

/** The owners, outermost first, and then the name. Empty when the match defines nothing with a name. */
export function namesOf(match: Match, text: string): string[] {
  const read = ({ start, end }: Span) => text.slice(start, Math.min(end, start + LONGEST_NAME));
  if (match.declarator) return declaredNames(read(match.declarator));
  const name = read(match.name!);
  if (match.callee) return TEST_CALL.test(read(match.callee)) ? [unquoted(name)].filter(Boolean) : [];
  if (match.owner) return [...lastWord(read(match.owner).replace(/\[.*/s, '')), name];
  if (match.kind === 'impl') return lastWord(withoutTypeArguments(name));
  if (name === 'module.exports')
    return [/function\s+([\w$]+)/.exec(read({ ...match, end: match.bodyStart! }))?.[1] ?? 'exports'];
  if (/^[\w$]+$/.test(name)) return [name];
  if (/^:\w+$/.test(name)) return [name.slice(1)];
  if (/^['"]/.test(name)) return [unquoted(name)].filter(Boolean);
  if (name.startsWith('[')) return [unquoted(name)];
  if (/.[[(]./.test(withoutTypeArguments(name))) return [];
  const names = split(withoutTypeArguments(name));
  return names.filter((one, at) => at === names.length - 1 || !NO_OWNER.has(one));
}

function declaredNames(declarator: string): string[] {
  const test = TEST_MACRO.exec(declarator);
  if (test) return test.slice(1);
  const operator = /\boperator\b\s*(?:\(\)|[^(]+)/.exec(declarator);
  const head = withoutTypeArguments(declarator.slice(0, operator?.index)).replace(/^[\s*&(]+/, '');
  const qualified = head
    .replace(/[()[].*/s, '')
    .replace(/\s*::\s*/g, '::')
    .trim();
  const names = split(qualified.split(/[\s*&]/).at(-1)!);
  if (operator) return [...names, operator[0].replace(/\s+/g, ' ').trim()];
  return C_KEYWORD.test(names.at(-1) ?? '') ? [] : names;
}

function withoutTypeArguments(name: string): string {
  const shorter = name.replace(/(?<=\w\s*)<[^<>]*>/g, '');
  return shorter === name ? name : withoutTypeArguments(shorter);
}

const split = (name: string) => name.split(/\s*(?:::|\.)\s*/).filter(Boolean);
const lastWord = (text: string) => text.match(WORD)?.slice(-1) ?? [];
const unquoted = (text: string) =>
  text
    .replace(/^['"`]|['"`]$/g, '')
    .replace(/\s+/g, ' ')
    .trim();
