// Searches one file's definitions. It may have tens of thousands and be asked as often, so each table is made once.
import { groupBy } from '../model/collections.js';
import type { Lines } from '../model/identifier.js';
import { type Definition, qualifiedName } from '../model/records.js';

/** As the index gives them: by first line, the outer before the inner. */
type Definitions = readonly Definition[];

function once<Table>(make: (all: Definitions) => Table): (all: Definitions) => Table {
  const known = new WeakMap<Definitions, Table>();
  return (all) => known.get(all) ?? known.set(all, make(all)).get(all)!;
}

const byLoweredName = once((all) => groupBy(all, ({ name }) => name.toLowerCase()));
const functionNames = once((all) => new Set(all.filter(isFunction).map(qualifiedName)));
const byLine = once((all) => {
  const table: Definition[][] = [];
  for (const one of all) {
    for (let line = one.lines[0]; line <= one.lines[1]; line++) {
      table[line] ??= [];
      table[line]!.push(one);
    }
  }
  return table;
});

/** So few are searched sooner than a table is made. */
const FEW = 64;

export function isFunction({ kind }: Definition): boolean {
  return kind === 'function' || kind === 'method';
}

export function namedInAnyCase(all: Definitions, name: string): Definitions {
  return byLoweredName(all).get(name.toLowerCase()) ?? [];
}

export function named(all: Definitions, name: string): Definition[] {
  return (all.length > FEW ? namedInAnyCase(all, name) : all).filter((one) => one.name === name);
}

/** What is defined inside a function cannot be used from another file. */
export function isLocal(all: Definitions, { parent }: Definition): boolean {
  return parent !== null && functionNames(all).has(parent);
}

/** Those that have any of the lines, in their order. */
export function touching(all: Definitions, [first, last]: Lines): Definition[] {
  const covering = byLine(all).slice(first, last + 1);
  return [...new Set(covering.flat())];
}
