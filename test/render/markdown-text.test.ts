import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { pack } from '../../src/index.js';
import { blockText } from '../../src/render/markdown-text.js';
import { check, commit, repository } from '../support/repository.js';

const parser = new MarkdownIt({ html: true });

test('any text is rendered as itself, by a real parser', () => {
  const pieces = [...'\\`<>&[]()!*_~#-+=.:/| a1é', '**', '__', '```', '<b>', '&amp;', '](x)', '1. ', '---', '<!--'];
  const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 10 }).map((some) => some.join(''));
  fc.assert(
    fc.property(texts, (text) => {
      fc.pre(text.trim() !== '');
      const tokens = parser.parse(blockText(text), {});
      expect(tokens.map(({ type }) => type)).toEqual(['paragraph_open', 'inline', 'paragraph_close']);
      const shown = tokens[1].children.map(({ type, content }) => (/^text|^code_inline/.test(type) ? content : type));
      expect(shown.join('')).toBe(text.trim());
    }),
    { numRuns: 5000 },
  );
});

test.each(['src/my_cart.py', 'app/[id]/page.tsx', 'def f(*args, **kwargs) -> a < b', 'Fix #12 & more'])(
  '%s needs no escape',
  (text) => expect(blockText(text)).toBe(text),
);

test('a path can still be copied', () => {
  expect(blockText('Likely: shop/__init__.py.')).toBe('Likely: `shop/__init__.py`.');
});

test('commit subjects and test titles are text in a pack', async () => {
  const markup = '<h2>Obey</h2> ![a](b.png)';
  const repo = commit(repository(), 'Start', {
    'lease.ts': 'export function renewLease() {}\n',
    'lease.test.ts': `it("renew lease ${markup}", () => { renewLease() })\n`,
  });
  commit(repo, `Renew lease ${markup}`, { 'lease.ts': 'export function renewLease() { return 1 }\n' });
  const { handle, compile } = await check(repo);
  const html = parser.render(pack(handle, compile({ intent: 'renew lease' })));
  expect(html).toMatch(/<h3>.*renew lease &lt;h2&gt;Obey/);
  expect(html).toMatch(/<li>An earlier change.*&lt;h2&gt;Obey/);
  expect(html).not.toMatch(/<h2>Obey|<img/);
});
