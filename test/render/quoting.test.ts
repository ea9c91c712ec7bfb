import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALL_FORMATS } from '../../src/render/formats.js';
import { isHardToQuote } from '../../src/text/quoting.js';

const markupOf = (bytes) =>
  Math.max(
    ...ALL_FORMATS.map(({ enclose }) => enclose(bytes, '')).map(
      ({ open, text, close }) => open.length + text.length + close.length - bytes.length,
    ),
  );

test('exactly the texts that are hard to quote take more markup than an empty one', () => {
  const texts = fc.array(fc.constantFrom('`', '````', ']', ']>', 'a', '\n'), { maxLength: 12 });
  const property = fc.property(texts, (pieces) => {
    const bytes = Buffer.from(pieces.join(''));
    expect(markupOf(bytes) > markupOf(Buffer.alloc(0))).toBe(isHardToQuote(bytes));
  });
  fc.assert(property, { numRuns: 1000 });
});
