import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { outlineOf } from '../../src/indexer/analysis/outline.js';
import { loadGrammars } from '../../src/indexer/parse/grammars.js';
import { qualifiedName } from '../../src/model/records.js';

async function outline(path: string, text: string) {
  return outlineOf(await loadGrammars([path]), path, Buffer.from(text));
}

async function listed(path: string, text: string) {
  return (await outline(path, text))?.definitions.map(
    (one) => `${one.lines.join('-')} ${one.kind} ${qualifiedName(one)}: ${one.signature}`,
  );
}

/** The first line of each part. */
async function heads(path: string, text: string) {
  const lines = text.split('\n');
  return (await outline(path, text))?.cuts?.map((cut) => lines[cut.lines[0] - 1]!.trim());
}

const repeated = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join('');
const statements = (count: number) => repeated(count, (at) => `    total += priceOf(items[${at}], 'é🛒');\n`);

describe('definitions', () => {
  it('reads .c', async () => {
    const text = `LIB_BEGIN_DECLS
LIB_API LIB_INLINE int add(int a) {
  return a;
}
struct LIB_PACKED point { int x; };
#define LIB_CALL int f(void)
`;
    expect(await listed('cart.c', text)).toEqual([
      '2-4 function add: LIB_API LIB_INLINE int add(int a)',
      '5-5 struct point: struct LIB_PACKED point',
      '6-6 macro LIB_CALL: #define LIB_CALL int f(void)',
    ]);
  });

  it('reads .cpp', async () => {
    const text = `#define MAX(a, b) ((a) > (b) ? (a) : (b))
int prototype(int a);
static const int limit = 3;
typedef struct node { int a; } node_t;
typedef void (*handler)(int);
static char *
copy(const char *text) { int local = 1; }
namespace shop {
template <typename T>
class Cart : public Base {
  int size() const { return 1; }
  bool operator==(const Cart& o) { return true; }
};
template <typename T>
void Cart<T>::add(T item) {}
Cart::~Cart() {}
}
TEST(CartTest, Adds) {}
`;
    expect(await listed('cart.cpp', text)).toEqual([
      '1-1 macro MAX: #define MAX(a, b) ((a) > (b) ? (a) : (b))',
      '3-3 constant limit: static const int limit = 3',
      '4-4 type node_t: typedef struct node { int a; } node_t',
      '4-4 struct node: typedef struct node',
      '5-5 type handler: typedef void (*handler)(int)',
      '6-7 function copy: static char * copy(const char *text)',
      '8-17 module shop: namespace shop',
      '9-13 class shop.Cart: class Cart : public Base',
      '11-11 method shop.Cart.size: int size() const',
      '12-12 method shop.Cart.operator==: bool operator==(const Cart& o)',
      '14-15 method shop.Cart.add: void Cart<T>::add(T item)',
      '16-16 method shop.Cart.~Cart: Cart::~Cart()',
      '18-18 test CartTest.Adds: TEST(CartTest, Adds)',
    ]);
  });

  it('reads .cs', async () => {
    const text = `namespace Shop {
  [Serializable]
  public class Cart : Base {
    const int Limit = 3;
    public int Size { get; set; }
    [Obsolete]
    public void Add(Item item) { }
  }
  interface IStore { void Get(); }
}
`;
    expect(await listed('cart.cs', text)).toEqual([
      '2-8 class Cart: public class Cart : Base',
      '4-4 constant Cart.Limit: const int Limit = 3',
      '5-5 property Cart.Size: public int Size',
      '6-7 method Cart.Add: public void Add(Item item)',
      '9-9 interface IStore: interface IStore',
      '9-9 method IStore.Get: void Get()',
    ]);
  });

  it('reads .go', async () => {
    const text = `package shop
const (
	Limit = 3
)
var a, b int
type Cart[T any] struct {
	items []T
}
type Store interface {
	Get(id string) error
}
type ID string
func (c *Cart[T]) Add(item T) error {
	var local = 1
	return nil
}
func New() *Cart { return nil }
`;
    expect(await listed('cart.go', text)).toEqual([
      '3-3 constant Limit: Limit = 3',
      '5-5 variable a: var a, b int',
      '5-5 variable b: var a, b int',
      '6-8 struct Cart: type Cart[T any] struct',
      '9-11 interface Store: type Store interface',
      '10-10 method Store.Get: Get(id string) error',
      '12-12 type ID: type ID string',
      '13-16 method Cart.Add: func (c *Cart[T]) Add(item T) error',
      '17-17 function New: func New() *Cart',
    ]);
  });

  it('reads .java', async () => {
    const text = `@Entity
public class Cart {
  static final int LIMIT = 3;
  Cart() {}
  @Override
  public String toString() { return ""; }
  interface Store { void get(); }
  enum Colour { RED }
}
`;
    expect(await listed('cart.java', text)).toEqual([
      '1-9 class Cart: public class Cart',
      '3-3 constant Cart.LIMIT: static final int LIMIT = 3',
      '4-4 method Cart.Cart: Cart()',
      '5-6 method Cart.toString: public String toString()',
      '7-7 interface Cart.Store: interface Store',
      '7-7 method Cart.Store.get: void get()',
      '8-8 enum Cart.Colour: enum Colour',
      '8-8 constant Cart.Colour.RED: RED',
    ]);
  });

  it('reads .js', async () => {
    const text = `const fs = require('fs');
let count = 0;
exports.read = function (path) {};
module.exports.write = (path) => {};
module.exports = function createApp() {};
Cart.prototype.add = function (item) {};
const api = {
  get(url) {},
  'post': function (url) {},
};
const View = () => <p>hi</p>;
`;
    expect(await listed('cart.js', text)).toEqual([
      '2-2 variable count: let count = 0',
      '3-3 function read: exports.read = function (path)',
      '4-4 function write: module.exports.write = (path)',
      '5-5 function createApp: module.exports = function createApp()',
      '6-6 method Cart.add: Cart.prototype.add = function (item)',
      '7-10 constant api: const api',
      '8-8 method api.get: get(url)',
      "9-9 method api.post: 'post': function (url)",
      '11-11 function View: const View = ()',
    ]);
  });

  it('reads .php', async () => {
    const text = `<?php
function total($cart) {}
#[Entity]
class Cart {
  const LIMIT = 3;
  public function add(Item $item): void {}
}
trait Priced {}
`;
    expect(await listed('cart.php', text)).toEqual([
      '2-2 function total: function total($cart)',
      '3-7 class Cart: class Cart',
      '5-5 constant Cart.LIMIT: const LIMIT = 3',
      '6-6 method Cart.add: public function add(Item $item): void',
      '8-8 trait Priced: trait Priced',
    ]);
  });

  it('reads .py', async () => {
    const text = `LIMIT = 3
@dataclass
class Cart(Base):
    size = 1
    @property
    # why
    def total(self, tax: int = 0) -> int:
        def helper(): pass
        return 1
    class Meta:
        pass
if True:
    async def fetch(url): pass
`;
    expect(await listed('cart.py', text)).toEqual([
      '1-1 constant LIMIT: LIMIT = 3',
      '2-11 class Cart: class Cart(Base)',
      '4-4 field Cart.size: size = 1',
      '5-9 method Cart.total: def total(self, tax: int = 0) -> int',
      '10-11 class Cart.Meta: class Meta',
      '13-13 function fetch: async def fetch(url)',
    ]);
  });

  it('reads .rb', async () => {
    const text = `module Shop
  LIMIT = 3
  class Cart < Base
    def add(item)
    end
    def self.empty?
    end
    def [](i) end
  end
end
RSpec.describe Cart do
  it 'adds items' do
  end
end
`;
    expect(await listed('cart.rb', text)).toEqual([
      '1-10 module Shop: module Shop',
      '2-2 constant Shop.LIMIT: LIMIT = 3',
      '3-9 class Shop.Cart: class Cart < Base',
      '4-5 method Shop.Cart.add: def add(item)',
      '6-7 method Shop.Cart.empty?: def self.empty?',
      '8-8 method Shop.Cart.[]: def [](i) end',
      '11-14 test Cart: RSpec.describe Cart',
      "12-13 test Cart.adds items: it 'adds items'",
    ]);
  });

  it('reads .rs', async () => {
    const text = `const LIMIT: u8 = 3;
#[derive(Debug)]
pub struct Cart<T> { items: Vec<T> }
impl<T> fmt::Display for Cart<T> {
    #[inline]
    fn fmt(&self) -> Result { todo!() }
}
pub trait Store { fn get(&self); }
macro_rules! cart { () => {} }
mod tests { fn adds() {} }
cfg_rt! {
    pub fn spawn() {}
}
`;
    expect(await listed('cart.rs', text)).toEqual([
      '1-1 constant LIMIT: const LIMIT: u8 = 3',
      '2-3 struct Cart: pub struct Cart<T>',
      '4-7 impl Cart: impl<T> fmt::Display for Cart<T>',
      '5-6 method Cart.fmt: fn fmt(&self) -> Result',
      '8-8 trait Store: pub trait Store',
      '8-8 method Store.get: fn get(&self)',
      '9-9 macro cart: macro_rules! cart',
      '10-10 module tests: mod tests',
      '10-10 function tests.adds: fn adds()',
      '12-12 function spawn: pub fn spawn()',
    ]);
  });

  it('reads .sh', async () => {
    const text = `LIMIT=3
export NAME=x
build() {
  local a=1
}
function clean { :; }
`;
    expect(await listed('cart.sh', text)).toEqual([
      '1-1 constant LIMIT: LIMIT=3',
      '2-2 constant NAME: export NAME=x',
      '3-5 function build: build()',
      '6-6 function clean: function clean',
    ]);
  });

  it('reads .ts', async () => {
    const text = `import { a } from './a';
export const LIMIT = 3;
/** Doc. */
@Component({ a: 1 })
export class Cart<T> extends Base {
  @Input()
  add(item: T,
      count = 1): void {
    const local = () => 1;
  }
  onClick = (event: Event) => {};
}
export const total = async (cart: Cart) => 1;
export interface Item { id: string }
type Id = string | number;
enum Colour { Red }
namespace Shop { export function open(): void {} }
export default function () {}
describe('a cart', () => {
  it.each([1])('adds items', () => { const x = 1; });
});
`;
    expect(await listed('cart.ts', text)).toEqual([
      '2-2 constant LIMIT: export const LIMIT = 3',
      '4-12 class Cart: export class Cart<T> extends Base',
      '6-10 method Cart.add: add(item: T, count = 1): void',
      '11-11 method Cart.onClick: onClick = (event: Event)',
      '13-13 function total: export const total = async (cart: Cart)',
      '14-14 interface Item: export interface Item',
      '14-14 field Item.id: id: string',
      '15-15 type Id: type Id = string | number',
      '16-16 enum Colour: enum Colour',
      '16-16 constant Colour.Red: Red',
      '17-17 module Shop: namespace Shop',
      '17-17 function Shop.open: function open(): void',
      "19-21 test a cart: describe('a cart')",
      "20-20 test a cart.adds items: it.each([1])('adds items')",
    ]);
  });

  it('reads .tsx', async () => {
    const text = `export const View = ({ name }: Props) => <p>{name}</p>;
`;
    expect(await listed('cart.tsx', text)).toEqual(['1-1 function View: export const View = ({ name }: Props)']);
  });

  it.each([
    ['#!/bin/sh\nrun() { :; }\n'],
    ['#!/usr/bin/env python3\ndef run(): pass\n'],
    ['#!/usr/bin/env node\nfunction run() {}\n'],
  ])('reads the script %j', async (text) => {
    expect((await outline('bin/tool', text))?.definitions).toMatchObject([{ name: 'run', lines: [2, 2] }]);
  });

  it('names a closure only in a long function', async () => {
    const names = async (length: number) =>
      (
        await outline('a.js', `function outer() {\n  const inner = () => 1;\n${statements(length)}}\n`)
      )?.definitions.map(qualifiedName);
    expect(await names(10)).toEqual(['outer']);
    expect(await names(80)).toEqual(['outer', 'outer.inner']);
  });

  it.each(['', "'", '"'])('reads Ruby with a very long heredoc name in %j', async (quote) => {
    const text = `def run; end\nx = <<${quote}${'A'.repeat(300)}${quote}\ntext\n`;
    expect((await outline('a.rb', text))?.definitions[0]?.name).toBe('run');
  });

  it('shortens a long signature', async () => {
    const found = await outline('a.py', `def wide(\n${repeated(90, (at) => `  argument${at},\n`)}): pass\n`);
    expect(found?.definitions[0]?.signature).toMatch(/^def wide\(argument0, .{179}…$/);
  });
});

describe('parts', () => {
  const method = (name: string) => `  /**\n   * ${name}\n   */\n  @logged\n  ${name}() {\n${statements(20)}  }\n\n`;

  it('are the imports, the head of a class, and each method with its comment', async () => {
    const imports = repeated(8, (at) => `import { item${at} } from './item${at}.js';\n`);
    const text = `${imports}\n// A cart.\nclass Cart {\n${method('add')}${method('remove')}${method('clear')}}\n`;
    expect((await outline('a.ts', text))?.cuts?.map(({ lines }) => lines)).toEqual([
      [1, 9],
      [10, 11],
      [12, 38],
      [39, 65],
      [66, 93],
    ]);
  });

  it('split a long function at its blank lines', async () => {
    const text = `function long() {\n${repeated(3, (at) => `    step${at}();\n${statements(46)}\n`)}}\n`;
    expect(await heads('a.js', text)).toEqual(['function long() {', 'step1();', 'step2();']);
  });

  it('merge a run of tiny definitions', async () => {
    const text = `${repeated(20, (at) => `const LIMIT_${at} = ${at};\n`)}function sum() {\n${statements(60)}}\n`;
    expect(await heads('a.js', text)).toEqual(['const LIMIT_0 = 0;', 'function sum() {']);
  });

  it('stay small where the lines are long', async () => {
    const cuts = (await outline('a.js', `const rows = [\n${repeated(30, () => `'${'x'.repeat(900)}',\n`)}];\n`))!.cuts!;
    expect(Math.max(...cuts.map(({ start, end }) => end - start))).toBeLessThanOrEqual(5000);
  });

  it('are at most 4,000', async () => {
    const text = repeated(4100, (at) => `def f${at}(): return '${'x'.repeat(200)}'\n`);
    expect((await outline('a.py', text))?.cuts).toHaveLength(2050);
  });

  it('are none for a small text', async () => {
    expect(
      (await outline('a.js', `function a() {\n${statements(9)}}\nfunction b() {\n${statements(9)}}\n`))?.cuts,
    ).toBeNull();
  });

  it('tile any text', async () => {
    const grammars = await loadGrammars(['a.ts']);
    const piece = fc.constantFrom(
      `class A {\n${method('a')}${method('b')}}`,
      `function f() {\n${statements(90)}}`,
      'let a = 1;',
      '/* é */',
      '// note\n',
      '}',
      '\n',
      '\n\n',
    );
    let cutTexts = 0;
    const property = fc.property(fc.array(piece, { minLength: 4, maxLength: 12 }), (pieces) => {
      const text = pieces.join('');
      const bytes = Buffer.from(text);
      const cuts = outlineOf(grammars, 'a.ts', bytes)?.cuts;
      if (!cuts) return;
      cutTexts++;
      const lines = text.split(/(?<=\n)/);
      const parts = cuts.map(({ start, end }) => bytes.toString('utf8', start, end));
      expect(parts.join('')).toBe(text);
      expect(parts).not.toContain('');
      expect(cuts.map(({ lines: [first, last] }) => lines.slice(first - 1, last).join(''))).toEqual(parts);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
    expect(cutTexts).toBeGreaterThan(30);
  });
});

describe('falling back', () => {
  it.each(['a.lua', 'Makefile', 'bin/data'])('happens for %s', async (path) => {
    expect(await outline(path, 'function run() {}\n')).toBeNull();
  });

  it('happens for broken code, and not for one error', async () => {
    expect(await outline('a.go', ') ] } = ) ] }\n'.repeat(40))).toBeNull();
    expect(await listed('a.js', 'function a() { let = = 1; }\nfunction b() {}\n')).toEqual([
      '1-1 function a: function a()',
      '2-2 function b: function b()',
    ]);
  });

  it.each([
    ['a.js', 'unclosed brackets', '('.repeat(100_000)],
    ['a.cpp', 'endless ambiguity', 'a<'.repeat(5000)],
    ['a.js', 'one huge line', `x=[${'1,'.repeat(300_000)}]`],
  ])('leaves the thread sound in %s after %s', async (path, _, text) => {
    const sound = path === 'a.js' ? 'function run() {}\n' : 'int run() {}\n';
    const before = await outline(path, sound);
    expect(await outline(path, text)).toBeNull();
    expect(before?.definitions).toHaveLength(1);
    expect(await outline(path, sound)).toEqual(before);
  });
});
