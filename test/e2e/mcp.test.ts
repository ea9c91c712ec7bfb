import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { withLock } from '../../src/store/lock.js';
import { CLI } from '../support/command.js';
import { commit, indexFile, issue, many, repository, write } from '../support/repository.js';

// Dense text, for which bytes ÷ 4 is far too low.
const dense = (seed, lines) => Array.from({ length: lines }, (_, at) => `total(${Math.sin(seed + at)})\n`).join('');
const client = new Client({ name: 'test', version: '1' });
let repo;

beforeAll(async () => {
  repo = repository({
    ...many(7, (at) => issue(`T${at}`, `title: Totals ${at} are wrong in src/f${at}.ts`)),
    ...many(600, (at) => ({ [`src/f${at}.ts`]: dense(at, 8) })),
    'src/cart.ts': 'export class Cart {\n  weigh() {\n    return 1;\n  }\n}\n',
    'src/ship.ts': 'export function ship(cart) {\n  return cart.weigh();\n}\n',
    ...issue('42', 'title: Weigh the cart\nlabels: [Bug]\nstatus: done'),
    'tabs.go': '\t\t\t\t\t\t"a"\n'.repeat(9000),
    'long.ts': dense(0, 9000),
    '.env': 'secretWord',
  });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', '--repo', repo], stderr: 'ignore' }),
  );
  // From here on the client checks every reply against its tool's output schema.
  await client.listTools();
});
afterAll(() => client.close());

async function call(name, input) {
  const { content, isError = false } = await client.callTool({ name, arguments: input });
  return { text: content[0].text, isError };
}

const dataOf = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;

test('it offers six read-only tools', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => annotations.readOnlyHint && name)).toEqual([
    'list_issues',
    'get_context',
    'explain',
    'read_object',
    'find_symbol',
    'plan',
  ]);
  expect(tools[1].inputSchema.properties).toHaveProperty('budget_tokens');
  expect(tools.map(({ outputSchema }) => outputSchema.type)).toEqual(tools.map(() => 'object'));
});

test('the open issues come in pages', async () => {
  const pages = [];
  do pages.push(JSON.parse((await call('list_issues', { limit: 3, cursor: pages.at(-1)?.next_cursor })).text));
  while (pages.at(-1).next_cursor);
  expect(pages.map(({ issues }) => issues.map(({ id }) => id).join())).toEqual(['T0,T1,T2', 'T3,T4,T5', 'T6']);
});

test.each([
  { issue: 'T1' },
  { issue: 'T1', format: 'xml' },
  { issue: 'T1', format: 'json' },
  { issue: 'T1', tokenizer: 'estimate' },
  { uris: ['long.ts'] },
])('the reply to %j is full but under 45,000 bytes and 25,000 tokens', async (input) => {
  const { content, structuredContent } = await client.callTool({ name: 'get_context', arguments: input });
  const tokens = countTokens(content[0].text);
  expect([tokens > 8000, tokens < 25_000]).toEqual([true, true]);
  for (const text of [content[0].text, JSON.stringify(structuredContent)])
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(45_000);
});

test('a default pack that would be too long is made smaller, and not cut', async () => {
  const wordy = (at) =>
    `export function totals${at}() {\n${'  // the totals are wrong whenever something happens\n'.repeat(60)}}\n`;
  write(
    repo,
    many(40, (at) => ({ [`wordy/w${at}.ts`]: wordy(at) })),
  );
  const { text } = await call('get_context', { paths: ['wordy'], format: 'xml' });
  write(repo, { wordy: null });
  expect([text.length > 35_000, text.length <= 45_000, text.endsWith('</context>\n')]).toEqual([true, true, true]);
});

test('it gives instructions, and its schemas are of the 2020-12 dialect', async () => {
  expect(client.getInstructions()).toContain('get_context');
  const { tools } = await client.listTools();
  expect(new Set(tools.flatMap((tool) => [tool.inputSchema.$schema, tool.outputSchema.$schema]))).toEqual(
    new Set(['https://json-schema.org/draft/2020-12/schema']),
  );
});

test.each([
  ['get_context', { issue: 42, budget_tokens: 900, floor: 0.5 }, { issue: '42', budget_tokens: '900', floor: '0.5' }],
  ['get_context', { issue: 42 }, { issue: 42, intent: '', diff: '', paths: [], have: null, format: null }],
  ['list_issues', { limit: 2, ready: true }, { limit: '2', ready: 'true', label: '', cursor: null }],
])('%s takes %j in the form %j too', async (name, plain, sent) => {
  expect(await call(name, sent)).toEqual({ ...(await call(name, plain)), isError: false });
});

test('a brief and a definition can be asked for', async () => {
  expect((await dataOf('get_context', { issue: 42, format: 'brief' })).pack).toMatch(/^# Brief.*`src\/cart.ts:1-5`/s);
  expect((await dataOf('read_object', { id: 'Cart.weigh' })).lines).toEqual([2, 4]);
});

test('initialize is answered while another run holds the index', async () => {
  const other = new Client({ name: 'test', version: '1' });
  await withLock(`${indexFile(repo)}.lock`, 'the index', {}, () =>
    other.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', '--repo', repo], stderr: 'ignore' }),
    ),
  );
  expect((await other.callTool({ name: 'list_issues' })).structuredContent.total).toBe(7);
  await other.close();
});

test('a reply is larger when asked, and a cut answer is still JSON that says so', async () => {
  expect(countTokens((await call('get_context', { issue: 'T1', budget_tokens: 40_000 })).text)).toBeGreaterThan(30_000);
  expect(JSON.parse((await call('get_context', { issue: 'T1', format: 'json' })).text).diagnostics[0].code).toBe(
    'reply_abridged',
  );
});

test('a long object is read in pages that add up to it', async () => {
  let whole = '';
  for (let offset = 0; offset !== null; ) {
    const { text } = await call('read_object', { id: 'long.ts', offset });
    const [note = '', next] = /\n\[The text goes on.* (\d+)\.\]$/.exec(text) ?? [];
    expect(countTokens(text)).toBeLessThan(25_000);
    whole += text.slice(0, text.length - note.length);
    offset = next ? Number(next) : null;
  }
  expect(whole).toBe(dense(0, 9000));
});

test.each([
  ['list_issues', { limit: 2 }, JSON.parse],
  ['get_context', { issue: 42, format: 'json' }, JSON.parse],
  ['explain', { id: 'src/cart.ts', issue: 42 }, JSON.parse],
  ['get_context', { issue: 42 }, (pack) => ({ pack })],
  ['get_context', { uris: ['long.ts'], format: 'xml' }, (pack) => ({ pack })],
  ['read_object', { id: 42 }, (text) => expect.objectContaining({ text })],
])('the structured content of %s with %j holds all that its text does', async (name, input, expected) => {
  const { content, structuredContent } = await client.callTool({ name, arguments: input });
  expect(structuredContent).toEqual(expected(content[0].text));
});

test('a symbol is found, and the place that the reply prints can be read', async () => {
  const { text } = await call('find_symbol', { name: 'Cart.weigh' });
  expect(text).toContain('src/ship.ts\n  2 in ship: return cart.weigh();\n');
  const [place] = /^\S+(?= +method Cart.weigh)/m.exec(text);
  expect(await dataOf('read_object', { id: place })).toMatchObject({
    lines: [2, 4],
    total_lines: 5,
    text: '  weigh() {\n    return 1;\n  }\n',
  });
  expect(await call('find_symbol', { name: 'wegh' })).toEqual({
    isError: false,
    text: expect.stringContaining('Did you mean: weigh?'),
  });
});

test('a page of uses shrinks to fit the reply, and says where to go on', async () => {
  const data = await dataOf('find_symbol', { name: 'total', limit: 1000 });
  expect(data).toMatchObject({ total_uses: 600 * 8 + 9000, next_offset: data.uses.length });
  expect(countTokens(JSON.stringify(data))).toBeLessThanOrEqual(24_000);
});

test('a page of text that JSON must escape fits as data too', async () => {
  expect(countTokens(JSON.stringify(await dataOf('read_object', { id: 'tabs.go' })))).toBeLessThanOrEqual(24_000);
});

test('a long range is read in pages that add up to it', async () => {
  const pages = [];
  do
    pages.push(await dataOf('read_object', { id: 'long.ts:1-99', max_tokens: 400, offset: pages.at(-1)?.next_offset }));
  while (pages.at(-1).next_offset);
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.map(({ text }) => text).join('')).toBe(dense(0, 99));
});

test('a plan is made around what is busy', async () => {
  const { next, under_way } = await dataOf('plan', { agents: '2', busy: ['T1'], only: ['T1', 'T2', 'T3'] });
  expect([next, under_way].map((issues) => issues.map(({ id }) => id).sort())).toEqual([['T2', 'T3'], ['T1']]);
});

test('issues are searched and filtered', async () => {
  const idsOf = async (filter) => (await dataOf('list_issues', filter)).issues.map(({ id }) => id);
  expect(await idsOf({ query: 'totals 3', ready: true })).toEqual(['T3']);
  expect(await idsOf({ label: 'bug' })).toEqual([]);
  expect(await idsOf({ label: 'bug', status: 'all' })).toEqual(['42']);
});

test('what the reader has is left out', async () => {
  const request = { issue: 42, have: ['src/cart.ts'] };
  expect((await dataOf('get_context', { issue: 42 })).pack).toContain('return 1;');
  expect((await dataOf('get_context', request)).pack).not.toContain('return 1;');
  expect(await dataOf('explain', { id: 'src/cart.ts', ...request })).toMatchObject({ standing: 'excluded' });
});

test('some lines are a seed', async () => {
  const { seeds } = await dataOf('get_context', { uris: ['src/cart.ts:2-4'], format: 'json' });
  expect(seeds).toMatchObject([{ uri: 'majordomus://implementation/src/cart.ts#L2-L4' }]);
});

test('a change is the work, and its base is never an option', async () => {
  commit(repo, 'Start');
  write(repo, { 'src/ship.ts': 'export function ship(cart) {\n  return cart.weigh() + 77;\n}\n' });
  expect((await dataOf('get_context', { diff: 'HEAD' })).pack).toContain('+ 77;');
  const { discovered_by } = await dataOf('explain', { id: 'src/ship.ts', diff: 'HEAD' });
  expect(discovered_by[0].selector).toBe('diff');
  expect(await call('get_context', { diff: '--stat' })).toEqual({
    isError: true,
    text: expect.stringContaining('takes a commit'),
  });
});

test('it notices edits between calls, and explains', async () => {
  expect(JSON.parse((await call('explain', { id: 'zebra.ts', intent: 'zebra' })).text).standing).toBe('unknown');
  write(repo, { 'zebra.ts': 'stripes' });
  expect(JSON.parse((await call('explain', { id: 'zebra.ts', intent: 'zebra' })).text).standing).toBe('selected');
  expect((await call('read_object', { id: 'majordomus://implementation/zebra.ts' })).text).toBe('stripes');
});

test.each([
  ['read_object', { id: '.env' }, /not indexed/],
  ['read_object', { id: '../outside.ts' }, /Unknown object/],
  ['read_object', { id: 'src/cart.ts:9-12' }, /has lines 1-5/],
  ['find_symbol', { name: ' ' }, /not a name/],
  ['get_context', { issue: 'T11' }, /Did you mean "T1"/],
  ['get_context', { paths: ['../x'] }, /leaves the repository/],
  ['get_context', { budget: 5 }, /budget/],
  ['get_context', { budget_tokens: 'many' }, /budget_tokens/],
  ['get_contxt', {}, /Did you mean "get_context"/],
])('%s with %j is a tool error', async (name, input, message) => {
  expect(await call(name, input)).toEqual({ isError: true, text: expect.stringMatching(message) });
});
