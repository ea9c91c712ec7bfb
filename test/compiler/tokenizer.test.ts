import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LONGEST_PIECE } from '../../src/compiler/byte-pairs.js';
import { tokenCounter } from '../../src/compiler/tokenizer.js';

const FRAGMENTS = [
  ...['cart', 'Total', 'HTTPServer', "don't", "WE'LL", '12345', '_', '();', '```', '/*', '<|endoftext|>'],
  ...[' ', '    ', '\t', '\n', '\n\n', '\r\n', '\u00a0', 'é', 'ß', 'Привет', '合計', '👍🏽', '\u0301', '\0', '\ud800'],
];

test.each(['o200k_base', 'cl100k_base'])('%s counts as gpt-tokenizer does', async (encoding) => {
  const { countTokens } = await import(`gpt-tokenizer/encoding/${encoding}`);
  const count = tokenCounter(encoding);
  const agree = (text) => expect(count(text)).toBe(countTokens(text, { disallowedSpecial: new Set() }));
  const fragment = fc.oneof(fc.constantFrom(...FRAGMENTS), fc.string(), fc.string({ unit: 'grapheme' }));
  fc.assert(fc.property(fc.array(fragment, { maxLength: 40 }), (fragments) => void agree(fragments.join(''))));
  for (const length of [0, LONGEST_PIECE, LONGEST_PIECE + 1]) agree(`${'ab'.repeat(length).slice(0, length)} end`);
});
