import { appendTo } from '../model/collections.js';
import type { ObjectColumns } from '../model/records.js';
import { COLUMN_TYPES, type Columns, readArrays } from './arrays.js';
import type { Connection } from './sqlite.js';

/** The tier of an id that no object has. */
const VACANT = 255;

const NAMES = Object.keys(COLUMN_TYPES) as (keyof Columns)[];

const eachColumn = (make: (name: keyof Columns) => Columns[keyof Columns]) =>
  Object.fromEntries(NAMES.map((name) => [name, make(name)])) as unknown as Columns;

/** Hands out object ids and patches the catalog's columns, so that an edit need not read every row. */
export class CatalogEditor {
  size: number;
  private readonly vacant: number[] = [];
  /** By identifier, without the mark of a duplicate. */
  private readonly removed = new Map<string, number[]>();
  private columns: Columns;

  constructor(connection: Connection, isNew: boolean) {
    this.columns = isNew ? eachColumn((name) => new COLUMN_TYPES[name](0)) : readArrays(connection);
    this.size = this.columns.tier.length;
    for (let id = this.size - 1; id >= 0; id--) if (this.columns.tier[id] === VACANT) this.vacant.push(id);
  }

  /** The ids for some objects that are about to be added. One that was just removed gets its id back. */
  idsFor(uris: string[]): number[] {
    const former = uris.map((uri) => this.removed.get(uri)?.pop());
    for (const ids of this.removed.values()) for (const id of ids) this.vacant.push(id);
    this.removed.clear();
    return former.map((id) => id ?? this.vacant.pop() ?? this.size++);
  }

  add(id: number, values: ObjectColumns<number>): void {
    if (id >= this.columns.tier.length) {
      this.columns = eachColumn((name) => {
        const larger = new COLUMN_TYPES[name](2 * this.size);
        larger.set(this.columns[name]);
        return larger;
      });
    }
    for (const name of NAMES) this.columns[name][id] = values[name];
  }

  remove(id: number, uri: string): void {
    for (const name of NAMES) this.columns[name][id] = name === 'tier' ? VACANT : 0;
    appendTo(this.removed, uri, id);
  }

  finish(): Columns {
    return eachColumn((name) => this.columns[name].subarray(0, this.size));
  }
}
