import { findSymbol, listIssues, readObject, UsageError } from 'devcontext';
import { beforeAll, describe, expect, test } from 'vitest';
import { check, frontMatter, jsonLines, many, query, write } from '../support/repository.js';

const CART = `export class Cart {
  // total is what the buyer pays
  total(): number {
    return roundCents(1);
  }
}

export function roundCents(amount: number): number {
  return amount > 9 ? roundCents(amount / 10) : amount;
}
`;

const SHOP = {
  'src/cart.ts': CART,
  'src/order.ts':
    'export class Order {\n  total() {\n    return 2;\n  }\n  tax() {\n    return this.total();\n  }\n}\n',
  'src/pay.ts':
    'export function pay(cart) {\n  const subtotal = roundCentsUp(round_cents);\n  return cart.total();\n}\n',
  'src/audit.ts': 'export function audit(it) {\n  return it.total();\n}\n',
  'src/a.test.ts': 'expect(roundCents(2));\n',
  'src/b.test.ts': "describe('a cart (v1.2)', () => {\n  it('reads cart.json', () => {\n    go();\n  });\n});\n",
  'src/c.test.ts': "test('pay.pay', () => {\n  go();\n});\n",
  'store/disk.go': 'package store\n\ntype Disk struct{}\n\nfunc (d *Disk) Load() {}\n\nfunc Open() {}\n',
  'other/store.go': 'package other\n\nfunc Open() {}\n',
  'lib/größe.py': '@cache\ndef größe(x):\n    return x\n\ndef q():\n    return größe(q)\n',
  'README.md': 'Call roundCents.\n',
};

const placesOf = (rows) => rows.map(({ path, line, lines }) => `${path}:${line ?? lines.join('-')}`);

describe('findSymbol', () => {
  let shop;
  beforeAll(async () => {
    shop = await check(SHOP);
  });
  const find = (name, options) => findSymbol(shop.handle, name, options);

  test('gives the definition, and the uses in code before those in tests', () => {
    expect(find('roundCents')).toEqual({
      name: 'roundCents',
      definitions: [
        {
          name: 'roundCents',
          kind: 'function',
          path: 'src/cart.ts',
          lines: [8, 10],
          signature: expect.stringContaining('roundCents(amount: number): number'),
        },
      ],
      total_definitions: 1,
      uses: [
        { path: 'src/cart.ts', line: 4, within: 'Cart.total', text: 'return roundCents(1);' },
        { path: 'src/cart.ts', line: 9, within: 'roundCents', text: expect.stringContaining('amount / 10') },
        { path: 'src/a.test.ts', line: 1, within: null, text: 'expect(roundCents(2));' },
      ],
      total_uses: 3,
      unsearched_files: 0,
      suggestions: [],
    });
  });

  test.each([
    ...['Cart.total', 'Cart::total', 'Cart#total', 'cart->total()', ' `Cart.total` ', 'Cart.prototype.total'].map(
      (name) => [name, ['src/cart.ts:3-5']],
    ),
    ...['CART.TOTAL', 'Cart<T>.total', 'src/cart.ts:total', 'cart.Cart.total', '…rt.total'].map((name) => [
      name,
      ['src/cart.ts:3-5'],
    ]),
    ['total', ['src/cart.ts:3-5', 'src/order.ts:2-4']],
    ['a cart (v1.2).reads cart.json', ['src/b.test.ts:2-4']],
    ['reads cart.json', ['src/b.test.ts:2-4']],
    ['…ds cart.json', ['src/b.test.ts:2-4']],
    ['pay.pay', ['src/pay.ts:1-4']],
    ['(*Disk).Load', ['store/disk.go:5-5']],
    ['store.Open', ['store/disk.go:7-7']],
    ['disk.Open', ['store/disk.go:7-7']],
  ])('%s is defined at %j', (name, places) => {
    expect(placesOf(find(name).definitions)).toEqual(places);
  });

  test('with an owner, uses that may be of a namesake come later', () => {
    expect(placesOf(find('Cart.total').uses)).toEqual(['src/pay.ts:3', 'src/audit.ts:2', 'src/order.ts:6']);
    expect(placesOf(find('Order.total').uses)).toEqual(['src/order.ts:6', 'src/audit.ts:2', 'src/pay.ts:3']);
  });

  test.each(['größe', 'q'])('the name %s has its one use', (name) => {
    expect(placesOf(find(name).uses)).toEqual(['lib/größe.py:6']);
  });

  test('a path narrows both lists', () => {
    const { definitions, uses } = find('total', { path: './src/o*.ts' });
    expect(placesOf([...definitions, ...uses])).toEqual(['src/order.ts:2-4', 'src/order.ts:6']);
  });

  test.each([
    ['roundCnets', ['roundCents'], 0],
    ['round', ['roundCents'], 0],
    ['round_cents', ['roundCents'], 1],
    ['Basket.total', ['Cart.total', 'Order.total'], 0],
    ['subtotal', ['total'], 1],
    ['zebra[+', [], 0],
  ])('%s is not defined, but %j are', (name, suggestions, total_uses) => {
    expect(find(name)).toMatchObject({ definitions: [], suggestions, total_uses });
  });

  test.each([
    ['', {}, /is not a name/],
    ['the total', {}, /is not a name/],
    ['x'.repeat(2000), {}, /too long/],
    [7, {}, /must be a string/],
    ['total', { limit: 0 }, /"limit" must be a whole number/],
    ['total', { pth: 'src' }, /Did you mean "path"/],
    ['total', { path: 'src/crat.ts' }, /Nothing is indexed at "src\/crat.ts". Did you mean "src\/cart.ts"/],
    ['total', { path: '../x' }, /leaves the repository/],
  ])('bad input %# is refused', (name, options, message) => {
    expect(() => find(name, options)).toThrow(message);
    expect(() => find(name, options)).toThrow(UsageError);
  });

  test('the view "symbols" has the same definitions', () => {
    expect(query(shop.repo, "SELECT * FROM symbols WHERE parent = 'Cart'").map(Object.entries)).toEqual([
      Object.entries({
        name: 'total',
        kind: 'method',
        path: 'src/cart.ts',
        first_line: 3,
        last_line: 5,
        parent: 'Cart',
      }),
    ]);
  });

  test('the order in which files were indexed changes nothing', async () => {
    const later = await check({ 'src/pay.ts': 'old', 'src/order.ts': SHOP['src/order.ts'] });
    const { handle } = await check(write(later.repo, SHOP));
    expect(findSymbol(handle, 'total')).toEqual(find('total'));
  });

  test('definitions and lines are bounded, and the pages of uses add up', async () => {
    const source = `function tick() {}\nrun(${'1, '.repeat(100)}tick${', 2'.repeat(100)});\n`;
    const { handle } = await check(many(70, (at) => ({ [`f${at + 10}.js`]: source })));
    const first = findSymbol(handle, 'tick');
    const second = findSymbol(handle, 'tick', { offset: first.next_offset });
    expect([first.definitions.length, first.total_definitions, first.uses.length]).toEqual([30, 70, 50]);
    expect(second).not.toHaveProperty('next_offset');
    expect(placesOf([...first.uses, ...second.uses])).toEqual(
      Array.from({ length: 70 }, (_, at) => `f${at + 10}.js:2`),
    );
    expect(first.uses[0].text).toMatch(/^….{70,90}tick.{60,80}…$/);
  });
});

describe('readObject', () => {
  const token = `ghp_${'aB3x'.repeat(9)}`;
  const key = [
    '-----BEGIN RSA PRIVATE',
    ' KEY-----\n',
    `${'MIIEow'.repeat(10)}\n`.repeat(3),
    '-----END RSA PRIVATE',
    ' KEY-----',
  ];
  let handle;
  beforeAll(async () => {
    ({ handle } = await check({
      'src/n.ts': 'one\ntwo\nthree\nfour',
      'src/n.ts:2': 'a file of that name\n',
      'src/a b@2#.ts': 'one\ntwo\nthree\n',
      'src/windows.ts': '\ufeffone\r\ntwo\r\nthree\r\n',
      'src/keys.ts': `const token = '${token}';\nconst key = \`${key.join('')}\`;\nseventh\n`,
      '.beads/issues.jsonl': jsonLines({ id: '42', title: 'Answer' }, { id: 'bd-2', title: 'Other' }),
      '.env': 'secretWord\n',
    }));
  });

  test.each([
    'src/n.ts#L2-L3',
    'src/n.ts#L2-3',
    'src/n.ts:2-3',
    ' ./src/n.ts:2-3 ',
    'src/n.ts, lines 2-3',
    'implementation/src/n.ts#L2-L3',
    'majordomus://implementation/src/n.ts#L2-L3',
    'src/a b@2#.ts:2-3',
    'majordomus://implementation/src/a b%402%23.ts#L2-L3',
    'implementation/src/a b%402%23.ts#L2-L3',
    'src/windows.ts:2-3',
  ])('%s is the second and third lines', (id) => {
    expect(readObject(handle, id)).toMatchObject({ lines: [2, 3], text: 'two\nthree\n' });
  });

  test.each([
    ['src/n.ts:3', 'three\n'],
    ['src/n.ts#L3', 'three\n'],
    ['src/n.ts:3:14', 'three\n'],
    ['src/n.ts:2', 'a file of that name\n'],
    ['src/keys.ts:7', 'seventh\n'],
    ['.beads/issues.jsonl (issue bd-2), lines 1-1', '# bd-2: Other\n'],
    ['.beads/issues.jsonl (issue bd-2)', '# bd-2: Other\n'],
    [42, '# 42: Answer\n'],
  ])('%s is %j', (id, text) => {
    expect(readObject(handle, id).text).toBe(text);
  });

  test('a range stops at the end, and its identifier reads the same again', () => {
    const excerpt = readObject(handle, 'src/n.ts:3-999');
    expect(excerpt).toEqual({
      uri: 'majordomus://implementation/src/n.ts#L3-L4',
      path: 'src/n.ts',
      lines: [3, 4],
      total_lines: 4,
      text: 'three\nfour',
    });
    expect(readObject(handle, excerpt.uri)).toEqual(excerpt);
  });

  test('credentials stay redacted', () => {
    const { text } = readObject(handle, 'src/keys.ts:1-4');
    expect(text).toContain('const token');
    expect(text).not.toMatch(/aB3x|MIIEow/);
  });

  test.each([
    ['src/n.ts:0-2', /has lines 1-4/],
    ['src/n.ts#L3-L2', /has lines 1-4/],
    ['src/n.ts:5', /has lines 1-4/],
    ['majordomus://implementation/src/n.ts#L9-L12', /has lines 1-4/],
    ['src/n.ts:2-', /Write src\/n.ts:10-40/],
    ['src/n.ts#Lx', /no range of lines/],
    ['', /Unknown object/],
    ['.env:1', /not indexed/],
    ['src/m.ts:1-2', /Did you mean "src\/n.ts"/],
    ['../n.ts:1', /Unknown object/],
    [null, /must be a string/],
  ])('%s is refused', (id, message) => {
    expect(() => readObject(handle, id)).toThrow(message);
    expect(() => readObject(handle, id)).toThrow(UsageError);
  });
});

describe('listIssues', () => {
  let handle;
  beforeAll(async () => {
    const after = (id) => [{ depends_on_id: id, type: 'blocks' }];
    ({ handle } = await check({
      '.beads/issues.jsonl': jsonLines(
        {
          id: 'a',
          title: 'Round totals',
          status: 'open',
          labels: ['Bug', 'Büro'],
          description: 'To whole\ncents, 100%.',
        },
        { id: 'b', title: 'Print totals', status: 'in_progress', labels: ['bug'], dependencies: after('a') },
        { id: 'c', title: 'Whole carts in cents', status: 'open', labels: ['debug'], dependencies: after('done') },
        { id: 'done', title: 'Old totals', status: 'closed', labels: ['BUG'] },
        { id: 'later-7', title: 'Some day', status: 'deferred' },
      ),
    }));
  });

  test.each([
    [{}, 'a b c later-7'],
    [{ query: 'TOTALS' }, 'a b'],
    [{ query: 'cents whole' }, 'a c'],
    [{ query: '"whole cents"' }, 'a'],
    [{ query: '%' }, 'a'],
    [{ query: '.*' }, ''],
    [{ query: 'LATER-7' }, 'later-7'],
    [{ label: 'BUG' }, 'a b'],
    [{ label: ['bug', 'BU\u0308RO '] }, 'a'],
    [{ status: 'In Progress' }, 'b'],
    [{ status: 'open' }, 'a c'],
    [{ status: 'Closed' }, 'done'],
    [{ status: 'all', label: 'bug', query: 'totals' }, 'a b done'],
    [{ ready: true }, 'a c'],
    [{ ready: true, status: 'all' }, 'a c'],
    [{ ready: false }, 'b later-7'],
    [{ query: '', label: '', status: '' }, 'a b c later-7'],
  ])('%j gives "%s"', (filter, ids) => {
    const { issues, total } = listIssues(handle, filter);
    expect(issues.map(({ id }) => id).join(' ')).toBe(ids);
    expect(total).toBe(issues.length);
  });

  test('a filtered list comes in pages', () => {
    const filter = { status: 'all', label: 'bug', limit: 2 };
    const first = listIssues(handle, filter);
    expect(first).toMatchObject({ total: 3, issues: [{ id: 'a' }, { id: 'b', blocked_by: ['a'] }] });
    expect(listIssues(handle, { ...filter, cursor: first.next_cursor })).toEqual({
      total: 3,
      issues: [{ id: 'done', uri: 'majordomus://issue/done', title: 'Old totals', status: 'closed', blocked_by: [] }],
    });
  });

  test('a label or status that no issue has is answered with those that there are', () => {
    expect(listIssues(handle, { label: 'bugs', status: 'wip' })).toEqual({
      total: 0,
      issues: [],
      known_labels: ['Bug', 'Büro', 'debug'],
      known_statuses: ['open', 'closed', 'deferred', 'in_progress'],
    });
  });

  test('"open" and "closed" serve for a tracker that has other words', async () => {
    const task = (id, status) => frontMatter(`id: ${id}\ntitle: T\nstatus: ${status}\nlabels: [UI]`);
    const backlog = await check({
      'backlog/config.yml': 'project_name: x\n',
      'backlog/tasks/task-1 - T.md': task('task-1', 'To Do'),
      'backlog/tasks/task-2 - T.md': task('task-2', 'Done'),
    });
    const statusesOf = (status) => listIssues(backlog.handle, { status, label: 'ui' }).issues.map((it) => it.status);
    expect(['open', 'todo', 'closed', 'done'].flatMap(statusesOf)).toEqual(['To Do', 'To Do', 'Done', 'Done']);
  });

  test.each([
    [{ labels: ['bug'] }, /Did you mean "label"/],
    [{ ready: 'yes' }, /true or false/],
    [null, /must be an object/],
  ])('%j is refused', (filter, message) => {
    expect(() => listIssues(handle, filter)).toThrow(message);
  });
});

test('read takes a symbol in each form that symbol prints', async () => {
  const { handle } = await check({
    'cart.py': 'class Cart:\n    def total(self):\n        return 1\n',
    'order.py': 'def total():\n    return 2\n',
  });
  for (const typed of [
    'Cart.total',
    'Cart::total',
    'method Cart.total',
    'cart.py:2-3  method Cart.total',
    'cart.py:total',
  ])
    expect(readObject(handle, typed), typed).toMatchObject({ path: 'cart.py', lines: [2, 3] });
  expect(() => readObject(handle, 'total')).toThrow('has 2 definitions: cart.py:2-3, order.py:1-2');
  expect(() => readObject(handle, 'order/total')).toThrow('Unknown object');
});
