// Rewrites what a grammar would stumble on, mostly macros, before it is parsed. Every offset stays the same.

const blank = (text: string) => ' '.repeat(text.length);

const C_MACRO = String.raw`[A-Z][A-Z\d]{0,30}_[A-Z\d_]{1,60}`;
const C_MACROS = new RegExp(
  [
    // LIB_BEGIN_NAMESPACE, alone on its line
    `^${C_MACRO}$`,
    // class LIB_API Name {
    String.raw`(?<=\b(?:class|struct) )${C_MACRO}(?= \w+\s*(?:[:{]|final\b))`,
    // LIB_INLINE int name(
    String.raw`\b${C_MACRO}(?= (?!const \w+ ?[=;,)])[\w:]{1,60}(?:<[^\n;]{0,80}>)?[ *&]{1,4}\w)(?<!#\s*\w+\s+\w+)`,
  ].join('|'),
  'gm',
);

/** Hides the macros that stand for a keyword or an attribute. */
export function withoutCMacros(text: string): string {
  return text.replace(C_MACROS, blank);
}

/** Makes a module of a macro that wraps items, such as `cfg_unix! { … }`, whose body would be bare tokens. */
export function withoutRustMacros(text: string): string {
  return text.replace(
    /(?<=^ {0,8})\w{4,60}!(?= \{\n\s*(?:\/\/\/|#\[|(?:pub|fn|impl|use|mod|struct|enum|trait)\b))/gm,
    (name) => 'mod _'.padEnd(name.length),
  );
}

/**
 * Joins each block of comment lines into one line. Some grammars look past the rest of a block after each comment in it,
 * for an indent or a semicolon. No other character changes, so a line that only looks like a comment does no harm.
 */
function withJoinedComments(text: string, marker: RegExp): string {
  const pieces: string[] = [];
  let copied = 0;
  let last: { end: number; leastIndent: number } | undefined;
  for (const { 0: line, index } of text.matchAll(/\S[^\n]*/g)) {
    if (!marker.test(line)) {
      last = undefined;
      continue;
    }
    const indent = index - text.lastIndexOf('\n', index) - 1;
    // In Python a comment that is indented less may end a definition, so it keeps its own line.
    if (last && indent >= last.leastIndent) {
      pieces.push(text.slice(copied, last.end), ' '.repeat(index - last.end));
      copied = index;
    }
    last = { end: index + line.length, leastIndent: Math.min(indent, last?.leastIndent ?? indent) };
  }
  return pieces.join('') + text.slice(copied);
}

export function withJoinedPythonComments(text: string): string {
  return withJoinedComments(text, /^#/);
}

/** `#[` starts an attribute. */
export function withJoinedPhpComments(text: string): string {
  return withJoinedComments(text, /^(?:\/\/|#(?!\[))/);
}

/** A block comment that has a line to itself is first made a line comment. */
export function withJoinedScriptComments(text: string): string {
  return withJoinedComments(text.replace(/^([ \t]*)\/\*(?=(?:(?!\*\/).){1,400}\*\/[ \t]*$)/gm, '$1//'), /^\/\//);
}

/** Ruby's grammar fails an assertion on a heredoc name of 256 characters, so such a `<<` becomes another operator. */
export function withoutLongHeredocNames(text: string): string {
  return text.replace(/<<(?=[~-]?(?:[\w\P{ASCII}]{200}|'[^']{200}|"[^"]{200}|`[^`]{200}))/gu, '+ ');
}

/** A tag's attributes may hold a `>`, as in Vue's `generic="T extends Map<K, V>"`. */
const SCRIPT = /^[ \t]*<script\b(?:[^>"']|"[^"]{0,500}"|'[^']{0,500}'){0,500}>([\s\S]*?)(?:<\/script>|(?![\s\S]))/gm;

/** Blanks all of a component but what is inside its `<script>` elements. */
export function onlyScripts(text: string): string {
  const blanked = (markup: string) => markup.replace(/[^\n]+/g, blank);
  let kept = '';
  for (const { 0: element, 1: script, index } of text.matchAll(SCRIPT)) {
    const start = index + element.replace(/<\/script>$/, '').length - script!.length;
    kept += blanked(text.slice(kept.length, start)) + script;
  }
  return kept + blanked(text.slice(kept.length));
}
