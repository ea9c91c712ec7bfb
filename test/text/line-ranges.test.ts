import { expect, test, vi } from 'vitest';
import { byteRange } from '../../src/text/lines.js';

test('lines are found by bytes, with or without a last line end', () => {
  const text = Buffer.from('é\n\nab');
  expect([byteRange(text, [1, 1]), byteRange(text, [2, 3])]).toEqual([
    [0, 3],
    [3, 6],
  ]);
  expect([byteRange(text, [0, 1]), byteRange(text, [2, 1]), byteRange(text, [3, 4])]).toEqual(Array(3).fill(undefined));
});

test('a text is searched once, however many of its lines are asked for', () => {
  const text = Buffer.from('row\n'.repeat(200));
  const search = vi.spyOn(text, 'indexOf');
  for (let line = 1; line <= 200; line++) expect(byteRange(text, [line, line])).toEqual([4 * line - 4, 4 * line]);
  expect(search).toHaveBeenCalledTimes(200);
});
