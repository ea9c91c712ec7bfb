import { pack } from 'devcontext';
import { describe, expect, test } from 'vitest';
import { sectionsOf } from '../../src/text/sections.js';
import { check, frontMatter, many, uris } from '../support/repository.js';

const SETTINGS = { 'devcontext.yaml': 'stop_early: false\n' };
const CODE = many(40, (at) => ({
  [`src/cart${at}.py`]: `def cart_total_${at}(items):\n${`    items = rounding(items, ${at})\n`.repeat(80)}`,
}));
const chapters = (name, count) =>
  Array.from({ length: count }, (_, at) => `## ${name} ${at}\n\n${`Notes on ${name} ${at} go on. `.repeat(20)}\n`).join(
    '\n',
  );
const LONG = `# Guide\n\n${chapters('Lore', 10)}\n## Money\n\nRounding happens once.\n\n## Tests\n\nYou must always run them.\n\n${chapters('Tale', 10)}`;

async function packed(files, request = {}) {
  const { handle, compile } = await check({ ...SETTINGS, ...CODE, ...files });
  const answer = compile({ intent: 'The cart total has a rounding error', budget_tokens: 4000, ...request });
  const tokens = Object.fromEntries(answer.budget.tiers.map(({ tier, tokens }) => [tier, tokens]));
  const rules = answer.selected.filter(({ tier }) => tier === 'governance');
  const paths = [...new Set(rules.map(({ path }) => path))].sort();
  return { answer, tokens, rules, paths, text: pack(handle, answer, 'markdown') };
}

describe('a rule too large for its share', () => {
  test.each([
    ['AGENTS.md', LONG],
    ['.claude/rules/all.md', LONG.replaceAll('\n', '\r\n')],
    ['.ai/repo/rules/money.md', frontMatter('id: money\nversion: 2\nscope: src/**', LONG)],
  ])('%s gives its best sections, within the share', async (path, content) => {
    const { text, tokens, answer } = await packed({ [path]: content });
    expect(text).toContain('## Money\n\nRounding happens once.');
    expect(text).toContain('## Tests\n\nYou must always run them.');
    expect(tokens.governance).toBeLessThan(0.2 * 4000);
    expect(tokens.source).toBeGreaterThan(2500);
    expect(answer.excluded).toContainEqual(expect.objectContaining({ path, reason: 'budget' }));
  });

  test('leaves the other rules their part, and is paid for once if it has a copy', async () => {
    const { paths, text } = await packed({ 'AGENTS.md': LONG, 'CLAUDE.md': LONG, 'src/AGENTS.md': 'Use tabs.\n' });
    expect(paths).toEqual(['AGENTS.md', 'src/AGENTS.md']);
    expect(text.split('Rounding happens once.')).toHaveLength(2);
  });

  test.each([
    ['the same lines', 'You must always run them.\n', 1],
    ['those lines and more', 'You must always run them.\nThen push.\n\n\n', 1],
    ['other lines', 'You must never skip them.\n', 2],
  ])('gives a section once, when another rule has %s under its heading', async (_, body, times) => {
    const { text } = await packed({ 'AGENTS.md': LONG, '.github/copilot-instructions.md': `## Tests\n\n${body}` });
    expect(text.match(/^## Tests$/gm)).toHaveLength(times);
    expect(text).toContain('You must always run them.');
  });

  test('gives a section that two rules share only once', async () => {
    const shared = `## Ledger\n\n${'Keep the ledger tidy. '.repeat(12)}\n\n`;
    const urgent = many(6, (at) => ({
      [at]: `## Tests ${at}\n\n${`You must always test the cart total ${at}. `.repeat(7)}\n\n`,
    }));
    const { answer, text } = await packed({
      'src/AGENTS.md': `${Object.values(urgent).join('')}${shared}\n`,
      'AGENTS.md': shared + chapters('Lore', 20),
    });
    expect(text.match(/## Ledger/g)).toHaveLength(1);
    expect(answer.excluded).toContainEqual(expect.objectContaining({ path: 'src/AGENTS.md', reason: 'duplicate' }));
  });

  test('is whole when the code leaves room', async () => {
    const { rules } = await packed({ 'AGENTS.md': LONG }, { intent: 'zebra', budget_tokens: 6000 });
    expect(uris(rules)).toEqual(['context/AGENTS.md']);
  });

  test('gives nothing once it is superseded', async () => {
    const { paths } = await packed({
      '.ai/repo/rules/old.md': frontMatter('id: old\nscope: src/**', LONG),
      '.ai/repo/rules/new.md': frontMatter('id: new\nsupersedes: old', 'Round twice.\n'),
    });
    expect(paths).toEqual(['.ai/repo/rules/new.md']);
  });

  test('is whole or absent under declared_only, where no link is followed', async () => {
    const files = { 'AGENTS.md': `Read [this](GUIDE.md).\n\n${LONG}`, 'GUIDE.md': 'Use tabs.\n' };
    const { rules, answer } = await packed(files, { paths: ['src'], declared_only: true });
    expect(rules).toEqual([]);
    expect(uris(answer.excluded)).toContain('context/AGENTS.md');
  });
});

describe('a document that a contract links to', () => {
  test.each([
    'See [the guide](docs/GUIDE.md) for full instructions.\n\nThe [past](docs/PAST.md) is long.',
    '@docs/GUIDE.md\n\nThe [past](docs/PAST.md) is long.',
    'Read the [README](README.md) and [the guide](docs/GUIDE.md).',
    'More is in [the guide](docs/GUIDE.md#money).',
  ])('arrives by %j', async (contract) => {
    const { rules } = await packed({
      'AGENTS.md': contract,
      'docs/GUIDE.md': 'Use tabs.\n',
      'docs/PAST.md': 'Once.\n',
      'README.md': 'Hello.\n',
    });
    expect(uris(rules)).toEqual(['context/AGENTS.md', 'document/docs/GUIDE.md']);
    expect(rules[1].discovered_by[0].reason).toBe('AGENTS.md links to it.');
  });

  test.each(['', 'shares: off\n'])('stays within the share even with room to spare, under %j', async (config) => {
    const files = { 'AGENTS.md': 'Read [this](GUIDE.md).', 'GUIDE.md': LONG, 'devcontext.yaml': config };
    const { text, tokens } = await packed(files, { intent: 'zebra', budget_tokens: 8000 });
    expect(text).toContain('You must always run them.');
    expect(tokens.governance).toBeLessThan(0.15 * 8000);
  });
});

test.each([
  ['front matter', '---\na: 1\n---\n\n# Title\n\nText.\n'],
  ['front matter with a comment and a blank line', '---\n# why\na: 1\n\nb: 2\n---\nText.\n'],
  ['an underlined heading', 'Title\n=====\n\n## Part\n\nText.\n'],
  ['a line across the page', `# Title\n\n${'Text. '.repeat(150)}\n\n---\n\n`],
])('%s is no section of its own', (_, first) => {
  expect(sectionsOf(`${first}## Next\n\nMore.\n`).map(({ text }) => text)).toEqual([first, '## Next\n\nMore.\n']);
});

test('sections cover the text, and keep a heading with its text and a fence whole', () => {
  const fence = `\`\`\`sh\n${'# not a heading\n\n'.repeat(100)}\`\`\`\n`;
  const list = '- One more item of a long list.\n'.repeat(60);
  const sections = sectionsOf(`# A\n\n## B\n\nRun:\n\n${fence}## C\n\n${list}`);
  expect(sections[0].text).toBe(`# A\n\n## B\n\nRun:\n\n${fence}`);
  expect(sections.slice(1).map(({ heading }) => heading)).toEqual(['## C', '## C', '## C']);
  expect(
    sections
      .slice(1)
      .map(({ text }) => text)
      .join(''),
  ).toBe(`## C\n\n${list}`);
  expect(sections.map(({ lines }) => lines[0])).toEqual([1, ...sections.slice(0, -1).map(({ lines }) => lines[1] + 1)]);
});

test('a section that a rule in hand already says is not sent again', async () => {
  const { text } = await packed(
    { 'AGENTS.md': LONG, 'CLAUDE.md': LONG.replace('always run them.', 'always run them. Use tabs.') },
    { have: ['AGENTS.md'] },
  );
  expect(text).toContain('Use tabs.');
  expect(text).not.toContain('Rounding happens once.');
});
