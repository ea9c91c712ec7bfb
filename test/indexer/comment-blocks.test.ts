import { expect, test } from 'vitest';
import { languageOf } from '../../src/indexer/analysis/languages.js';
import { outlineOf } from '../../src/indexer/analysis/outline.js';
import { loadGrammars } from '../../src/indexer/parse/grammars.js';

/** What a text defines, and how many times over the parser read it. */
async function parsed(path: string, text: string) {
  const bytes = Buffer.from(text);
  const language = languageOf(path, bytes)!;
  const grammar = (await loadGrammars([path])).get(language)!;
  let characters = 0;
  const newParser = () => {
    const parser = grammar.newParser();
    const parse = parser.parse.bind(parser);
    const counted = (read) => (index) => {
      characters += read(index).length;
      return read(index);
    };
    return Object.assign(parser, { parse: (read, old, options) => parse(counted(read), old, options) });
  };
  const outline = outlineOf(new Map([[language, { ...grammar, newParser }]]), path, bytes);
  const defined = outline?.definitions.map(({ name, lines }) => `${name} ${lines.join('-')}`);
  return { defined, passes: characters / text.length };
}

test.each([
  ['a.py', 'class Bed:\n  def dig(self):\n    pass\n', '  # sow(seed)\n', '  def last(self): pass\n'],
  ['b.py', 'def dig():\n', '  # sow(seed)\n\n', '  pass\ndef last(): pass\n'],
  ['c.py', 'rows = 1\n', '# sow(seed)\n    # rake()\n', 'def last(): pass\n'],
  ['d.js', 'beds\n', '  // sow(seed)\n', '  .dig()\nfunction last() {}\n'],
  ['e.ts', 'beds\n', '  /* sow(seed) */\n  // rake()\n', '  .dig()\nfunction last() {}\n'],
  ['f.tsx', 'beds\n', '  // sow(seed)\n', '  .dig()\nfunction last() {}\n'],
  ['g.php', '<?php\n$beds\n', '  // sow($seed)\n  # rake()\n', ';\nfunction last() {}\n'],
])('a long block of comments in %s is read a few times, and moves no line', async (path, before, comment, after) => {
  const text = before + comment.repeat(1000) + after;
  const { defined, passes } = await parsed(path, text);
  const count = text.split('\n').length - 1;
  expect(defined).toContain(`last ${count}-${count}`);
  expect(passes).toBeLessThan(8);
});

test('a comment that is indented less still ends a Python function', async () => {
  const text = 'def dig():\n  pass\n  # deep\n  # wide\n# Sowing\n# by hand\ndef sow(): pass\n';
  expect((await parsed('a.py', text)).defined).toEqual(['dig 1-4', 'sow 7-7']);
});

test.each([
  ['a.py', 'def dig():\n  """\n  # one\n  # two"""\ndef sow(): pass\n', ['dig 1-4', 'sow 5-5']],
  ['a.js', 'function dig() {\n  return `\n  // one\n  // two` }\nfunction sow() {}\n', ['dig 1-4', 'sow 5-5']],
  ['a.php', '<?php\n# one\n#[Pure] function dig() {}\n', ['dig 3-3']],
])('what only looks like a comment in %s keeps its meaning', async (path, text, defined) => {
  expect((await parsed(path, text)).defined).toEqual(defined);
});

test('any other text that is read over and over is given up in proportion to its length', async () => {
  const { defined, passes } = await parsed('a.js', `beds\n${'/* sow\n */ '.repeat(8000)}.dig()\n`);
  expect(defined).toBeUndefined();
  expect(passes).toBeLessThan(60);
});
