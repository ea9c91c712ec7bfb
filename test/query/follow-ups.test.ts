import { batch, explain, pack, select, spend } from 'devcontext';
import { expect, test } from 'vitest';
import { check, issue, jsonLines, many, short, uris } from '../support/repository.js';

const lines = (count) => Array.from({ length: count }, (_, at) => `export const value${at + 1} = ${at};\n`).join('');
const FILES = {
  ...issue(42, 'title: Count\nscope: [src]'),
  'src/a.ts': lines(9),
  'src/b.ts': lines(3),
  'src/odd @1 #2.ts': lines(4),
};
const had = ({ excluded }) => excluded.filter(({ reason }) => reason === 'already_had');

test('what the reader has is excluded and costs nothing, a seed too', async () => {
  const { compile, handle } = await check(FILES);
  const request = { issue: '42', have: ['42', 'src/a.ts'] };
  const answer = compile(request);
  expect(had(answer).map(({ uri, cost_tokens }) => [short(uri), cost_tokens])).toEqual([
    ['issue/42', 0],
    ['implementation/src/a.ts', 0],
  ]);
  expect(answer.selected.map(({ path }) => path).sort()).toEqual(['src/b.ts', 'src/odd @1 #2.ts']);
  expect(pack(handle, answer)).not.toContain('value9');
  expect(explain(handle, 'src/a.ts', request)).toMatchObject({
    standing: 'excluded',
    detail: 'The reader has it already.',
    selected_at_budget: null,
  });
  expect(uris(had(spend(handle, select(handle, request), answer.seeds, 1000, {})))).toEqual(uris(had(answer)));
  expect(compile({ issue: '42', have: ['src'] }).selected.map(({ kind }) => kind)).toEqual(['issue']);
});

test('of a text that the reader has in part, the rest comes', async () => {
  const { compile } = await check(FILES);
  const request = { paths: ['src/a.ts'], have: ['src/a.ts#L3-L4', 'src/a.ts, lines 4-6'] };
  const rangesOf = (rows) => rows.filter(({ path }) => path === 'src/a.ts').map((row) => row.lines);
  expect(rangesOf(compile(request).selected)).toEqual([
    [1, 2],
    [7, 9],
  ]);
  expect(rangesOf(had(compile(request)))).toEqual([[3, 6]]);
  expect(rangesOf(compile({ ...request, declared_only: true }).selected)).toEqual([undefined]);
  expect(rangesOf(compile({ ...request, have: ['src/a.ts#L1-L4', 'src/a.ts#L5-L900'] }).selected)).toEqual([]);
});

test('a copy of what the reader has is not sent, and an unknown name is a warning', async () => {
  const { compile } = await check({ 'a.ts': lines(2), 'z.ts': lines(2) });
  const answer = compile({ paths: ['.'], have: ['z.ts', 'gone.ts'] });
  expect(answer.selected).toEqual([]);
  expect(answer.diagnostics).toMatchObject([{ code: 'unknown_have', message: expect.stringContaining('gone.ts') }]);
});

test('every printed form of an identifier is accepted back', async () => {
  const { compile, handle } = await check(FILES);
  const odd = 'implementation/src/odd %401 %232.ts';
  const forms = {
    'issue/42': ['42', '#42', 'issue/42', 'majordomus://issue/42', '.ai/repo/project/issues/42.yaml (issue 42)'],
    'implementation/src/a.ts': ['src/a.ts', './src/a.ts', 'src\\a.ts', 'implementation/src/a.ts', 'src/a.ts (9 lines)'],
    'implementation/src/a.ts#L2-L5': [
      'src/a.ts#L2-L5',
      'src/a.ts, lines 2-5',
      'src/a.ts:2-5',
      'implementation/src/a.ts#L2-L5',
      'majordomus://implementation/src/a.ts#L2-L5',
    ],
    'implementation/src/a.ts#L7-L7': ['src/a.ts:7', 'src/a.ts:7:12', 'src/a.ts#L7'],
    'implementation/src/a.ts#L7-L9': ['src/a.ts#L7-L50'],
    [odd]: ['src/odd @1 #2.ts', 'src/odd %401 %232.ts', odd],
    [`${odd}#L1-L2`]: ['src/odd @1 #2.ts, lines 1-2', `${odd}#L1-L2`],
  };
  for (const [meant, spellings] of Object.entries(forms)) {
    for (const typed of spellings) {
      expect(uris(compile({ uris: [typed] }).seeds), typed).toEqual([meant]);
      expect(explain(handle, typed, { issue: '42' }), typed).toMatchObject({
        uri: `majordomus://${meant}`,
        standing: 'selected',
      });
      expect(uris(had(compile({ issue: '42', have: [typed] }))), typed).toEqual([meant]);
    }
  }
  expect(() => compile({ uris: ['src/a.ts#L20-L30'] })).toThrow('src/a.ts has lines 1-9');
  expect(() => compile({ uris: ['src/a.ts#L5-L2'] })).toThrow('names no lines');
});

test("an issue's id may be a number, and a batch takes `have`", async () => {
  const { compile, repo } = await check(FILES);
  expect(compile({ issue: 42 })).toEqual(compile({ issue: '42' }));
  expect(() => compile({ issue: 4.2 })).toThrow('or a whole number');
  const answers = [];
  const out = (line) => void answers.push(JSON.parse(Buffer.from(line).toString()).answer);
  await batch({ repo, out, requests: jsonLines({ id: 1, issue: 42, have: ['src/b.ts'] }) });
  expect(answers.map((answer) => uris(had(answer)))).toEqual([['implementation/src/b.ts']]);
});

test('what the reader has leaves its room to other code, call after call', async () => {
  const body = (at) => `def cart_total_${at}(items):\n${`    items = rounding(items, ${at})\n`.repeat(50)}`;
  const { compile } = await check(many(40, (at) => ({ [`src/cart${at}.py`]: body(at) })));
  const have = [];
  for (let call = 0; call < 4; call++) {
    const { selected } = compile({ intent: 'Cart total rounding', budget_tokens: 4500, have });
    expect(selected.length).toBeGreaterThan(5);
    have.push(...selected.map(({ uri }) => uri));
  }
});

test('seeds that overlap pay once for the lines that they share', async () => {
  const { compile } = await check({ 'src/a.ts': lines(300) });
  const requiredFor = (...ranges) => compile({ uris: ranges.map((one) => `src/a.ts#${one}`) }).budget.required_tokens;
  expect(requiredFor('L1-L100', 'L2-L101')).toBeLessThan(requiredFor('L1-L101') + 10);
});
