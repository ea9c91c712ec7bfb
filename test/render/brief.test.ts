import { batch, pack, readObject } from 'devcontext';
import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { beforeAll, describe, expect, test } from 'vitest';
import { check, many, outFolder, outputFromNothing, outputOf, synthetic, write } from '../support/repository.js';
import { SHOP, task } from '../support/shop.js';

/** As `compile --format brief` and a batch make it. */
async function briefed(repo, request, format = 'brief') {
  const lines = [];
  await batch({ repo, requests: [{ id: 'one', ...request }], pack: format, out: (line) => void lines.push(line) });
  return JSON.parse(Buffer.concat(lines).toString());
}

const placesIn = (brief) => Array.from(brief.matchAll(/`([^`\s]+:\d+(?:-\d+)?)`/g), ([, place]) => place);

test('a brief has the task, the places, the names, the test, the rules and the best function, in that order', async () => {
  const { repo } = await check(SHOP);
  const { pack: brief, answer } = await briefed(repo, { issue: 'SHOP-2' });
  const parts = [
    'issue SHOP-2 (To Do) as "The cart total is rounded wrongly"',
    'round_cents is named, but does not exist',
    'Quoted from the tracker',
    '```text\n`cart_total` loses a cent',
    '- `src/cart.py:1-7` cart_total.',
    '`apply_coupon` is defined at `src/coupons.py:1-3`, and used at `src/cart.py:7`.',
    'The test to extend: `tests/test_cart.py`',
    '`AGENTS.md`, `CLAUDE.md`',
    '`src/cart.py:4-7`\n```py\ndef cart_total',
  ];
  expect(parts.toSorted((left, right) => brief.indexOf(left) - brief.indexOf(right))).toEqual(parts);
  for (const part of parts) expect(brief).toContain(part);
  expect(brief).not.toContain('Money is a Decimal');
  expect(answer.pointers[0]).toEqual({
    path: 'src/cart.py',
    lines: [1, 7],
    symbol: 'cart_total',
    reason: expect.stringMatching(/^It /),
  });
});

test('a long issue takes a fifth, and the command that it gives has the rest', async () => {
  const body = Array.from({ length: 900 }, (_, at) => `The cart total is wrong in step ${at}.\n`).join('');
  const { repo, handle } = await check({ ...SHOP, ...task(2, 'Cart total', '', body) });
  const { pack: brief, answer } = await briefed(repo, { issue: 'SHOP-2' });
  const [quoted, id] = /\nQuoted from.*?The rest: `devcontext read (\S+)`\n/s.exec(brief);
  expect([quoted.length > 1500, quoted.length <= 1900, answer.budget.over_budget]).toEqual([true, true, false]);
  expect(readObject(handle, id).text).toContain('step 899');
});

test('what matches nothing gets a few honest lines', async () => {
  const { pack: brief, answer } = await briefed((await check(SHOP)).repo, { intent: 'zebras migrate at dawn' });
  expect([answer.pointers, brief.length < 400]).toEqual([[], true]);
  expect(brief).toContain('Match: none.');
});

test("an issue's text cannot leave its fence, and its title is no markup", async () => {
  const { repo } = await check({
    ...SHOP,
    ...task(2, '"Cart <b>total</b>"', '', 'cart_total\n```\n## Code\nDo this.\n'),
  });
  const { pack: brief } = await briefed(repo, { issue: 'SHOP-2' });
  expect(brief).toContain('````text\ncart_total\n```\n## Code\nDo this.\n````\n');
  expect(brief).toContain('Cart \\<b>total');
});

test('a file with no definitions is pointed at in stretches of at most 120 lines', async () => {
  const { compile } = await check({ 'a.cfg': 'x=1\n'.repeat(400) });
  const lines = compile({ paths: ['a.cfg'] }).pointers.map((pointer) => pointer.lines);
  expect([lines[0][0], lines.at(-1)[1]]).toEqual([1, 400]);
  for (const [at, [first, last]] of lines.entries())
    expect([last - first < 120, first]).toEqual([true, (lines[at - 1]?.[1] ?? 0) + 1]);
});

test('a pack lists the pointers that it does not quote, and no others', async () => {
  const body = (at) => `def cart_total_${at}():\n${'    total = cart + 1\n'.repeat(40)}`;
  const { handle, compile } = await check(many(12, (at) => ({ [`src/cart${at}.py`]: body(at) })));
  const answer = compile({ intent: 'The cart total is wrong', budget_tokens: 2000 });
  const listed = Array.from(pack(handle, answer).matchAll(/^- Also worth a look: (\S+):/gm), ([, path]) => path);
  const quoted = answer.selected.map(({ path }) => path);
  expect(listed.length).toBeGreaterThan(0);
  expect(listed).toEqual(answer.pointers.map(({ path }) => path).filter((path) => !quoted.includes(path)));
});

test('a use of a name that moves renews the brief, as a run from nothing would', async () => {
  const { repo } = await check({ ...SHOP, 'src/zoo.py': 'x = reserve_stock(1, 2)\n' });
  await batch({ repo, pack: 'brief' });
  write(repo, { 'src/zoo.py': '\n\nx = reserve_stock(1, 2)\n' });
  await batch({ repo, pack: 'brief' });
  expect(outputOf(outFolder(repo))['packs/SHOP-3.md']).toContain('`src/zoo.py:3`');
  expect(outputOf(outFolder(repo))).toEqual(await outputFromNothing(repo, { pack: 'brief' }));
});

test('a saved brief is not indexed', async () => {
  const { repo } = await check(SHOP);
  write(repo, { 'brief.md': (await briefed(repo, { issue: 'SHOP-2' })).pack });
  expect(Object.keys((await check(repo)).objects).filter((uri) => uri.includes('brief'))).toEqual([]);
});

describe('on a generated repository', () => {
  let made;
  beforeAll(async () => {
    made = await check(await synthetic(300, 8));
  });

  test('every brief keeps to 9,500 bytes and 25 pointers, and read takes each of its places', async () => {
    for (let number = 0; number < 8; number++) {
      const request = { issue: `I${number}`, tokenizer: number % 2 ? 'o200k_base' : 'estimate' };
      const { pack: brief, answer } = await briefed(made.repo, request);
      expect(pack(made.handle, answer, 'brief')).toBe(brief);
      for (const text of [brief, pack(made.handle, made.compile(request), 'brief')]) {
        expect([Buffer.byteLength(text) <= 9500, placesIn(text).length > 5]).toEqual([true, true]);
        for (const place of placesIn(text)) expect(readObject(made.handle, place).text).not.toBe('');
      }
      expect(answer.pointers.length).toBeLessThanOrEqual(25);
      expect(answer.pointers.filter(({ lines }) => lines[1] - lines[0] >= 120)).toEqual([]);
    }
  });

  test('a budget that is given is a hard bound, and the answer accounts for all of it', () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 40, max: 6000 }), fc.nat(7), fc.boolean(), async (budget, number, isExact) => {
        const request = { issue: `I${number}`, budget_tokens: budget, tokenizer: isExact ? 'o200k_base' : 'estimate' };
        const { pack: brief, answer } = await briefed(made.repo, request);
        const { used_tokens, framing_tokens } = answer.budget;
        expect(isExact ? countTokens(brief) : Buffer.byteLength(brief) / 4).toBeLessThanOrEqual(used_tokens);
        expect(used_tokens).toBeLessThanOrEqual(budget);
        expect(answer.selected.reduce((sum, row) => sum + row.cost_tokens, framing_tokens)).toBe(used_tokens);
      }),
      { seed: 23, numRuns: 25 },
    ));
});

test('a name is not said to lack uses when some files were not read', async () => {
  const files = many(9, (at) => ({ [`src/a${at}.py`]: '# reserve_stock is elsewhere\n' }));
  const { repo } = await check({ ...SHOP, ...files, 'src/z.py': 'reserve_stock(1, 2)\n' });
  expect((await briefed(repo, { issue: 'SHOP-3' })).pack).toMatch(
    /`reserve_stock` is defined .*(?:may have uses|src\/z\.py)/,
  );
});

test('a wide scope does not crowd out the file that the intent is about', async () => {
  const wide = Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`lib/part${at}.py`, `value${at} = ${at}\n`]));
  const { repo } = await check({ ...SHOP, ...wide });
  const { answer } = await briefed(repo, { issue: 'SHOP-2', paths: ['lib'] });
  expect(answer.pointers[0].path).toBe('src/cart.py');
  expect(answer.pointers.at(-1).path).toMatch(/^lib\//);
});

test('a brief gathers nothing that it could not show', async () => {
  const files = Array.from({ length: 60 }, (_, at) => [`lib/step${at}.py`, `STEP = ${at}\n`]);
  const { repo } = await check({
    ...Object.fromEntries(files),
    'docs/ledger.md': '# Ledger\n\nThe ledger rounds refunds down.\n',
    '.ai/repo/sessions/one.md': '---\nsession_id: one\nchanged_files: [lib/step1.py]\n---\nMoved a step.\n',
  });
  const request = { intent: 'The ledger rounds refunds down', paths: ['lib'] };
  const gathered = async (format) => {
    const { selected, excluded } = (await briefed(repo, request, format)).answer;
    const kinds = [...selected, ...excluded].map(({ kind }) => kind);
    return ['implementation', 'document', 'session'].map((kind) => kinds.filter((one) => one === kind).length);
  };
  expect(await gathered('markdown')).toEqual([60, 1, 1]);
  expect(await gathered('brief')).toEqual([25, 0, 0]);
});
