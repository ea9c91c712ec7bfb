import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { explain, select } from '../../src/index.js';
import { referenceWalk } from '../support/reference-walk.js';
import { check, frontMatter, issue, jsonLines, many, query, short, uris } from '../support/repository.js';

const rule = (id, version, fields = '') => ({
  [`.ai/repo/rules/${id}-${version}.md`]: frontMatter(`id: ${id}\nversion: ${version}\n${fields}`),
});
const milestone = { '.ai/repo/project/milestones/M.yaml': 'id: M' };

/** Each candidate's tier and relevance, without inference. */
async function declared(files, request) {
  const { candidates } = select((await check(files)).handle, { declared_only: true, ...request });
  return Object.fromEntries(
    [...candidates.values()].map(({ uri, tier, relevance }) => [short(uri), `${tier} ${relevance}`]),
  );
}

describe('relation', () => {
  const graph = {
    ...milestone,
    ...issue('A', 'milestone: M\ndepends_on: B'),
    ...issue('B', 'depends_on: C'),
    ...issue('C'),
    ...issue('S', 'milestone: M'),
    ...issue('X', 'milestone: M\ncancelled: true'),
  };

  test('what a seed declares is the task, and the rest is history', async () => {
    expect(await declared(graph, { issue: 'A' })).toEqual({
      'issue/A': 'task 1',
      'milestone/M': 'task 0.95',
      'issue/B': 'task 0.9',
      'issue/C': 'history 0.81',
      'issue/S': 'history 0.428',
      'issue/X': 'history 0.428',
    });
  });

  test("a milestone seed's open issues are the task", async () => {
    expect(await declared(graph, { milestone: 'M', max_depth: 1 })).toEqual({
      'milestone/M': 'task 1',
      'issue/A': 'task 0.45',
      'issue/S': 'task 0.45',
      'issue/X': 'history 0.45',
    });
  });

  test('successors and newest versions come whatever the depth and the floor', async () => {
    const adr = (id, fields) => ({ [`.ai/repo/adrs/${id}.md`]: frontMatter(`id: ${id}\n${fields}`) });
    const files = {
      ...issue('A', 'governed_by: [r@1, d1]'),
      ...rule('r', 1),
      ...rule('r', 2),
      ...adr('d1', ''),
      ...adr('d2', 'supersedes: d1'),
      ...adr('d3', 'supersedes: d2'),
    };
    const { selected, conflicts } = (await check(files)).compile({
      issue: 'A',
      max_depth: 1,
      floor: 0.9,
      declared_only: true,
    });
    expect(selected.map(({ uri, relevance }) => `${short(uri)} ${relevance}`)).toEqual([
      'issue/A 1',
      'rule/r@2 0.9',
      'adr/d3 0.9',
    ]);
    expect(conflicts).toHaveLength(3);
  });

  test('the fast walk agrees with the plain one', async () => {
    const fields = ['depends_on', 'parent', 'related', 'governed_by'];
    const edge = fc.tuple(fc.nat(11), fc.constantFrom(...fields), fc.nat(11));
    const request = fc.record({
      seeds: fc.uniqueArray(fc.nat(11), { minLength: 1, maxLength: 3 }),
      max_depth: fc.nat(4),
      floor: fc.constantFrom(0, 0.25, 0.35, 0.63),
    });
    const agrees = async (links, requests) => {
      const rowOf = (at) =>
        Object.fromEntries([
          ['id', `n${at}`],
          ...fields.map((field) => [
            field,
            links.filter(([from, by]) => from === at && by === field).map(([, , to]) => `n${to}`),
          ]),
        ]);
      const { repo, handle } = await check({
        '.beads/issues.jsonl': jsonLines(...Array.from({ length: 12 }, (_, at) => rowOf(at))),
      });
      for (const { seeds, ...options } of requests) {
        const named = seeds.map((seed) => `majordomus://issue/n${seed}`);
        const expected = referenceWalk(query(repo, 'SELECT * FROM edges'), named, options.max_depth, options.floor);
        const { candidates } = select(handle, { uris: named, declared_only: true, ...options });
        expect([...candidates.keys()].sort()).toEqual([...expected.keys()].sort());
        for (const [uri, { weight, depth }] of expected) {
          expect(Math.abs(candidates.get(uri).relevance - weight)).toBeLessThan(0.00051);
          expect(candidates.get(uri).depth).toBe(depth);
        }
      }
    };
    await fc.assert(
      fc.asyncProperty(fc.array(edge, { maxLength: 24, size: 'max' }), fc.array(request, { minLength: 8 }), agrees),
      { numRuns: 30 },
    );
  });
});

test('scope_path offers what is under a path, and contract what governs it', async () => {
  const files = {
    ...issue('A', 'scope: [lib/]'),
    'lib/a.ts': '1',
    'lib/in/AGENTS.md': '2',
    'library/x.ts': '3',
    'library/AGENTS.md': '4',
    'docs/a.md': '5',
    'docs/b.txt': '6',
    '.ai/x/README.md': frontMatter('kind: context\nid: c\nscope: explicit\npaths: [docs]'),
  };
  expect(await declared(files, { issue: 'A', paths: ['docs/*.md'] })).toEqual({
    'issue/A': 'task 1',
    'implementation/lib/a.ts': 'source 0.8',
    'context/lib/in/AGENTS.md': 'governance 0.9',
    'document/docs/a.md': 'knowledge 0.8',
    'context/c': 'governance 0.9',
  });
});

test('governance is always offered, and blocking rules on request', async () => {
  const files = {
    '.ai/repo/policy.yaml': 'a: 1',
    '.ai/repo/scope.yaml': '',
    'AGENTS.md': 'x',
    ...rule('hard', 1, 'class: blocking'),
    ...rule('soft', 1, 'class: advisory'),
  };
  const always = {
    'policy/.ai/repo/policy.yaml': 'governance 1',
    'scope/.ai/repo/scope.yaml': 'governance 1',
    'context/AGENTS.md': 'governance 0.85',
  };
  expect(await declared(files, {})).toEqual(always);
  expect(await declared(files, { all_blocking_rules: true })).toEqual({ ...always, 'rule/hard@1': 'governance 0.6' });
});

test('session_state prefers the sessions in scope to those of the branch', async () => {
  const session = (id, branch, changed) => ({
    [`.ai/repo/sessions/${id}.md`]: frontMatter(`session_id: ${id}\nbranch: ${branch}\nchanged_files: [${changed}]`),
  });
  const files = {
    ...session('file', 'x', 'lib/a.ts'),
    ...session('folder', 'x', 'lib/'),
    ...session('mine', 'main', 'library/b.ts'),
  };
  expect(await declared(files, { paths: ['lib/a.ts'], branch: 'main' })).toEqual({
    'session/file': 'knowledge 0.75',
    'session/folder': 'knowledge 0.75',
  });
  expect(await declared(files, { paths: ['other'], branch: 'main' })).toEqual({ 'session/mine': 'knowledge 0.5' });
});

describe('the cost follows the budget', () => {
  test('a hub is cut to open issues first, then by identifier', async () => {
    const files = {
      ...milestone,
      ...many(30, (at) => issue(`I${10 + at}`, `milestone: M\ncancelled: ${at < 20}`)),
      'devcontext.yaml': 'max_candidates: 3',
    };
    const { selected, diagnostics } = (await check(files)).compile({ issue: 'I39', declared_only: true });
    expect(uris(selected)).toEqual(['issue/I39', 'milestone/M', 'issue/I30', 'issue/I31', 'issue/I32']);
    expect(diagnostics).toMatchObject([
      { code: 'selection_capped', message: expect.stringMatching(/at least 20 more/) },
    ]);
  });

  test('a scope of a thousand files is capped, fills the budget, and leaves room for a declared decision', async () => {
    const files = {
      ...issue('A', 'title: Round totals\nscope: [src]\ngoverned_by: d'),
      '.ai/repo/adrs/d.md': frontMatter('id: d', 'Words. '.repeat(1500)),
      ...many(1000, (at) => ({
        [`src/f${at}.ts`]: `// ${at} ${at === 777 ? 'total' : ''}\n${'let x = 1;\n'.repeat(100)}`,
      })),
    };
    const { selected, excluded, budget, diagnostics } = (await check(files)).compile({ issue: 'A' });
    expect(uris(selected)).toContain('adr/d');
    expect(uris(selected)[1]).toBe('implementation/src/f777.ts');
    expect(selected.length + excluded.length).toBeLessThan(250);
    expect(budget.used_tokens).toBeGreaterThan(0.96 * budget.limit_tokens);
    expect(diagnostics).toMatchObject([{ code: 'selection_capped' }]);
  });
});

test.each([
  [{ issue: 'CART-13' }, /Unknown issue "CART-13". Did you mean "CART-12"\?/],
  [{ issue: 'M' }, /which is no issue/],
  [{ uris: ['src/crat.ts'] }, /Did you mean "src\/cart.ts"\?/],
  [{ budget: 5 }, /Unknown request field "budget". Did you mean "budget_tokens"\?/],
  [{ budget_tokens: 1.5 }, /"budget_tokens" must be a whole number above 0/],
  [{ floor: -1 }, /"floor" must be a number from 0 to 1/],
  [{ paths: ['src/../../x'] }, /leaves the repository/],
  [{ paths: ['/etc'] }, /leaves the repository/],
])('%j is refused by compile, and reported by select', async (request, message) => {
  const { handle, compile } = await check({ ...issue('CART-12'), ...milestone, 'src/cart.ts': '' });
  expect(() => compile(request)).toThrow(message);
  expect(select(handle, request).diagnostics).toMatchObject([
    { code: 'invalid_request', message: expect.stringMatching(message) },
  ]);
});

test('a seed may be an id, a slug, an identifier or a path', async () => {
  const { compile } = await check(issue('I007', 'slug: bond'));
  for (const name of ['I007', 'i7', 'bond', 'majordomus://issue/I007', './.ai/repo/project/issues/I007.yaml'])
    expect(uris(compile({ issue: name }).seeds)).toEqual(['issue/I007']);
});

test('an empty scope and an unmatched intent are diagnostics', async () => {
  const { diagnostics } = (await check({ 'a.ts': 'words' })).compile({ paths: ['nowhere'], intent: 'zebra' });
  expect(diagnostics.map(({ code }) => code)).toEqual(['empty_scope', 'intent_unmatched']);
});

test('explain gives each standing, the route, and a budget that is enough', async () => {
  const files = {
    ...issue('A', 'depends_on: B\ngoverned_by: r@1'),
    ...issue('B', 'tracks: big.ts'),
    ...rule('r', 1),
    ...rule('r', 2),
    'big.ts': 'x'.repeat(4000),
    'far.ts': '',
    'yarn.lock': '',
  };
  const { handle, compile } = await check(files);
  const request = { issue: 'A', budget_tokens: 200, declared_only: true };
  const standings = ['B', 'big.ts', 'r@1', 'far.ts', 'yarn.lock', 'nope'].map(
    (id) => explain(handle, id, request).standing,
  );
  expect(standings).toEqual(['selected', 'excluded', 'deduplicated', 'not_reached', 'not_indexed', 'unknown']);
  const { route, selected_at_budget } = explain(handle, 'big.ts', request);
  expect(route.map(({ uri, edge }) => `${short(uri)} ${edge}`)).toEqual([
    'issue/A null',
    'issue/B depends_on',
    'implementation/big.ts tracks',
  ]);
  expect(uris(compile({ ...request, budget_tokens: selected_at_budget }).selected)).toContain('implementation/big.ts');
  expect(selected_at_budget).toBeLessThan(1100);
});
