import { findSymbol } from 'devcontext';
import { describe, expect, test } from 'vitest';
import { outlineOf } from '../../src/indexer/analysis/outline.js';
import { loadGrammars } from '../../src/indexer/parse/grammars.js';
import { qualifiedName } from '../../src/model/records.js';
import { symbolText } from '../../src/render/lookups.js';
import { check } from '../support/repository.js';

async function outline(path, text) {
  return outlineOf(await loadGrammars([path]), path, Buffer.from(text));
}

async function listed(path, text) {
  const { definitions } = await outline(path, text);
  return definitions.map((one) => `${one.lines.join('-')} ${one.kind} ${qualifiedName(one)}`);
}

test('Kotlin', async () => {
  const text = `package depot

@Serializable
data class Crate(val width: Int) {
    val label = "crate"
    fun volume(depth: Int): Int {
        val area = width * depth
        return area * 2
    }
    companion object {
        const val MOST = 9
    }
}
interface Carrier {
    fun lift()
}
object Dock
enum class Side {
    PORT, STARBOARD
}
typealias Crates = List<Crate>
fun String.stamped() = this
`;
  expect(await listed('Crate.kt', text)).toMatchInlineSnapshot(`
    [
      "3-13 class Crate",
      "4-4 field Crate.width",
      "5-5 field Crate.label",
      "6-9 method Crate.volume",
      "11-11 constant Crate.MOST",
      "14-16 interface Carrier",
      "15-15 method Carrier.lift",
      "17-17 class Dock",
      "18-20 enum Side",
      "19-19 constant Side.PORT",
      "19-19 constant Side.STARBOARD",
      "21-21 type Crates",
      "22-22 function stamped",
    ]
  `);
});

test('Swift', async () => {
  const text = `@MainActor
struct Kiln {
    var heat: Int
    init(heat: Int) { self.heat = heat }
    func fire() -> Int {
        let peak = heat * 2
        return peak
    }
}
extension Kiln {
    func cool() {}
}
protocol Glazed {
    var shine: Int { get }
    func dip()
}
enum Clay { case red, white }
typealias Kilns = [Kiln]
actor Potter {}
`;
  expect(await listed('Kiln.swift', text)).toMatchInlineSnapshot(`
    [
      "1-9 struct Kiln",
      "3-3 field Kiln.heat",
      "4-4 method Kiln.init",
      "5-8 method Kiln.fire",
      "10-12 impl Kiln",
      "11-11 method Kiln.cool",
      "13-16 interface Glazed",
      "14-14 field Glazed.shine",
      "15-15 method Glazed.dip",
      "17-17 enum Clay",
      "17-17 constant Clay.red",
      "17-17 constant Clay.white",
      "18-18 type Kilns",
      "19-19 class Potter",
    ]
  `);
});

test('Scala', async () => {
  const text = `trait Loom {
  def width: Int
}
case class Yarn(metres: Int)
object Weaver {
  val speed = 3
  def weave(yarn: Yarn): Int = {
    val rows = yarn.metres
    rows * speed
  }
  type Cloth = List[Yarn]
}
enum Dye:
  case Indigo, Madder
`;
  expect(await listed('Loom.scala', text)).toMatchInlineSnapshot(`
    [
      "1-3 trait Loom",
      "2-2 method Loom.width",
      "4-4 class Yarn",
      "4-4 field Yarn.metres",
      "5-12 class Weaver",
      "6-6 field Weaver.speed",
      "7-10 method Weaver.weave",
      "11-11 type Weaver.Cloth",
      "13-14 enum Dye",
      "14-14 constant Dye.Indigo",
      "14-14 constant Dye.Madder",
    ]
  `);
});

test('Elixir', async () => {
  const text = `defmodule Mill.Stone do
  @doc "Grinds."
  def grind(grain) do
    sift(grain)
  end

  def turn(times) when times > 0, do: times
  defp sift, do: :ok
  defmacro ready?(x), do: x

  test "grinds rye" do
    grind(:rye)
  end
end
`;
  expect(await listed('stone.ex', text)).toMatchInlineSnapshot(`
    [
      "1-14 module Mill.Stone",
      "3-5 function Mill.Stone.grind",
      "7-7 function Mill.Stone.turn",
      "8-8 function Mill.Stone.sift",
      "9-9 function Mill.Stone.ready?",
      "11-13 test Mill.Stone.grinds rye",
    ]
  `);
});

test('Dart', async () => {
  const text = `class Raft {
  final int logs;
  Raft(this.logs);
  Raft.small() : logs = 2;
  @override
  int load() {
    final each = 40;
    return logs * each;
  }
  int get width => logs;
}
Future<Raft> launch() async {
  return Raft(3);
}
mixin Floats {}
extension Steering on Raft {
  void turn() {}
}
enum Bank { left }
typedef Fleet = List<Raft>;
const mostLogs = 9;
`;
  expect(await listed('raft.dart', text)).toMatchInlineSnapshot(`
    [
      "1-11 class Raft",
      "2-2 field Raft.logs",
      "3-3 method Raft.Raft",
      "4-4 method Raft.small",
      "5-9 method Raft.load",
      "10-10 method Raft.width",
      "12-14 function launch",
      "15-15 trait Floats",
      "16-18 impl Raft",
      "17-17 method Raft.turn",
      "19-19 enum Bank",
      "19-19 constant Bank.left",
      "20-20 type Fleet",
      "21-21 constant mostLogs",
    ]
  `);
});

test.each(['Lamp.vue', 'Lamp.svelte'])('the scripts of %s, and nothing of its markup or styles', async (path) => {
  const text = `<template><p>function notCode() {} é🕯</p></template>
<script context="module">export const WATTS = 40;</script>
<script setup lang="ts" generic="T extends Map<string, number>">
function dim(by: number): number {
  return WATTS - by;
}
</script>
<style>.lamp { color: red }</style>
`;
  expect(await listed(path, text)).toEqual(['2-2 constant WATTS', '4-6 function dim']);
});

describe('members', () => {
  test.each([
    [
      'a.js',
      'exports.one = exports.two = function () {};\nexports.once = wrap(() => 1);\nclass A { size = 1; }',
      ['one', 'two', 'once', 'A.size'],
    ],
    [
      'a.ts',
      'interface A {\n  save(): void;\n  size: number;\n}\nenum B { Red, Blue = 2 }',
      ['A.save', 'A.size', 'B.Red', 'B.Blue'],
    ],
    ['a.py', 'class A:\n    price: int = 0\n    SOLD = 1\n', ['A.price', 'A.SOLD']],
    ['a.hpp', 'class A {\n  virtual int area() const = 0;\n};\nenum B { kRed };', ['A.area', 'B.kRed']],
    ['a.rb', 'class A\n  attr_accessor :nick, :age\nend\n', ['A.nick', 'A.age']],
    ['a.php', '<?php\nclass A {\n  private int $days = 30;\n}\nenum B { case Red; }', ['A.days', 'B.Red']],
    ['a.rs', 'enum A { Red, Mixed(u8) }', ['A.Red', 'A.Mixed']],
    ['A.java', 'enum A { RED }', ['A.RED']],
    ['A.cs', 'enum A { Red }', ['A.Red']],
  ])('of %s', async (path, text, names) => {
    expect((await outline(path, text)).definitions.map(qualifiedName)).toEqual(expect.arrayContaining(names));
  });

  test('an export of what is defined above is no second definition', async () => {
    expect(await listed('a.js', 'function f() {}\nexports.f = f;\n')).toEqual(['1-1 function f']);
  });

  test('do not cut their type into parts', async () => {
    const fields = Array.from(
      { length: 40 },
      (_, at) => `  aRatherLongNameForTheField${at}: Map<string, number>;\n`,
    ).join('');
    const { cuts } = await outline('a.ts', `interface A {\n${fields}}\ninterface B {\n${fields}}\n`);
    expect(cuts.map(({ lines }) => lines)).toEqual([
      [1, 42],
      [43, 84],
    ]);
  });
});

test('symbol says when the language of a use has no definitions', async () => {
  const { handle } = await check({
    'moon.lua': 'function rise_time()\n  return 6\nend\n',
    'sun.py': 'print(set_time)\n',
  });
  expect(symbolText(findSymbol(handle, 'rise_time'))).toContain('Definitions are not read in .lua files');
  expect(findSymbol(handle, 'set_time')).not.toHaveProperty('unparsed_extensions');
});
