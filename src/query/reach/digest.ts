// A hash of plain data, and of every object that the data gives the id of.
import type { Snapshot } from '../../model/snapshot.js';
import { GrowableArray } from '../../model/typed-arrays.js';
import { shortHash } from '../../text/hash.js';

/** `Value`, if it holds no function, behind which something could be read that a digest does not see. */
export type Plain<Value> = Value extends (...values: never[]) => unknown
  ? never
  : Value extends Uint8Array | Uint32Array
    ? Value
    : Value extends Map<number, infer Inner>
      ? Map<number, Plain<Inner>>
      : Value extends object
        ? { [Key in keyof Value]: Plain<Value[Key]> }
        : Value;

/** Each stands for one type or constant, and is a number that no data holds. */
const [UNDEFINED, NULL, FALSE, TRUE, TEXT, LIST, RECORD] = [1, 2, 3, 4, 5, 6, 7].map((one) => one * Number.MIN_VALUE);

const nameHashes = new Map<string, number>();

/** An object's id must be given as `id`, among `ids`, or as a key of a map. That is how its own digest gets in. */
export class Digest {
  private readonly values = new GrowableArray(new Float64Array(1024));

  constructor(private readonly snapshot: Snapshot) {}

  of<Value>(name: string, value: Value & Plain<Value>): number {
    const { values } = this;
    values.length = 0;
    this.field(name, value);
    return shortHash(new Uint8Array(values.numbers.buffer, 0, values.length * Float64Array.BYTES_PER_ELEMENT));
  }

  private field(name: string, value: unknown): void {
    if (value === undefined) return;
    this.number(nameHashes.get(name) ?? nameHashes.set(name, shortHash(name)).get(name)!);
    if (name === 'id') this.object(value as number);
    else if (name === 'ids') {
      const ids = value as ArrayLike<number>;
      this.number(ids.length);
      for (let at = 0; at < ids.length; at++) this.object(ids[at]!);
    } else this.value(value);
  }

  private object(id: number): void {
    this.number(id * 256 + this.snapshot.catalog.flags[id]!);
    this.number(this.snapshot.digest(id));
  }

  private value(value: unknown): void {
    if (typeof value === 'number') this.number(value);
    else if (typeof value === 'string') this.text(value);
    else if (typeof value === 'boolean') this.number(value ? TRUE! : FALSE!);
    else if (value === null || value === undefined) this.number(value === null ? NULL! : UNDEFINED!);
    else if (Array.isArray(value) || ArrayBuffer.isView(value)) this.list(value as ArrayLike<unknown>);
    else if (value instanceof Map) this.list(Array.from(value, ([id, entry]) => ({ id, entry })));
    else {
      this.number(RECORD!);
      // An object's facts have names that its file chose, so they count as text, with nothing read into them.
      for (const name in value) {
        const field = (value as Record<string, unknown>)[name];
        this.field(name, name === 'facts' ? JSON.stringify(field) : field);
      }
      this.number(-RECORD!);
    }
  }

  private list(items: ArrayLike<unknown>): void {
    this.number(LIST!);
    this.number(items.length);
    for (let at = 0; at < items.length; at++) this.value(items[at]);
  }

  private text(text: string): void {
    this.number(TEXT!);
    this.number(text.length);
    for (let at = 0; at < text.length; at++) this.number(text.charCodeAt(at));
  }

  private number(value: number): void {
    const { values } = this;
    values.reserve(1)[values.length++] = value;
  }
}
