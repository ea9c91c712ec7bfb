import { appendTo } from '../model/collections.js';
import type { ObjectRecord } from '../model/records.js';
import { type Catalog, FLAG } from '../model/snapshot.js';
import { doubled } from '../model/typed-arrays.js';
import { TIER_RANK, tierOfKind } from '../model/vocabulary.js';
import { readArrays } from './arrays.js';
import type { Connection } from './sqlite.js';

/** The tier of an id that no object has. */
const VACANT = 255;

/** The part of the catalog that describes each object on its own. */
export type Columns = Pick<Catalog, 'tier' | 'flags' | 'bytes' | 'words'> & { digests: Float64Array };

/** Hands out object ids and patches the catalog's columns, so that an edit need not read every row. */
export class CatalogEditor {
  size = 0;
  private readonly vacant: number[] = [];
  /** By identifier, without the mark of a duplicate. */
  private readonly removed = new Map<string, number[]>();
  private tier = new Uint8Array(1024);
  private flags = new Uint8Array(1024);
  private bytes = new Uint32Array(1024);
  private words = new Uint32Array(1024);
  private digests = new Float64Array(1024);

  constructor(connection: Connection, isNew: boolean) {
    if (isNew) return;
    const stored = readArrays(connection);
    this.size = stored.tier.length;
    this.makeRoom();
    for (const name of ['tier', 'flags', 'bytes', 'words', 'digests'] as const) this[name].set(stored[name]);
    for (let id = this.size - 1; id >= 0; id--) if (stored.tier[id] === VACANT) this.vacant.push(id);
  }

  /**
   * The ids for some objects that are about to be added. One that was just removed gets its id back, or an edit to one
   * issue of an export would renumber all the others, and no request that reaches them could be skipped.
   */
  idsFor(uris: string[]): number[] {
    const former = uris.map((uri) => this.removed.get(uri)?.pop());
    for (const ids of this.removed.values()) for (const id of ids) this.vacant.push(id);
    this.removed.clear();
    return former.map((id) => id ?? this.vacant.pop() ?? this.size++);
  }

  add(id: number, { kind, open, bytes, words, isGenerated, isHardToQuote, cuts }: ObjectRecord, digest: number): void {
    this.makeRoom();
    this.tier[id] = TIER_RANK[tierOfKind(kind)];
    this.flags[id] = (open ? FLAG.open : 0) | (kind === 'test' || kind === 'implementation' ? FLAG[kind] : 0);
    if (isGenerated) this.flags[id] |= FLAG.generated;
    if (isHardToQuote) this.flags[id] |= FLAG.hardToQuote;
    if (cuts !== null) this.flags[id] |= FLAG.cut;
    this.digests[id] = digest;
    this.bytes[id] = bytes;
    this.words[id] = words;
  }

  remove(id: number, uri: string): void {
    this.tier[id] = VACANT;
    this.flags[id] = this.bytes[id] = this.words[id] = this.digests[id] = 0;
    appendTo(this.removed, uri, id);
  }

  finish(): Columns {
    const { tier, flags, bytes, words, digests, size } = this;
    return {
      tier: tier.subarray(0, size),
      flags: flags.subarray(0, size),
      bytes: bytes.subarray(0, size),
      words: words.subarray(0, size),
      digests: digests.subarray(0, size),
    };
  }

  private makeRoom(): void {
    while (this.tier.length < this.size) {
      this.tier = doubled(this.tier);
      this.flags = doubled(this.flags);
      this.bytes = doubled(this.bytes);
      this.words = doubled(this.words);
      this.digests = doubled(this.digests);
    }
  }
}
